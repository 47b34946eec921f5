"""Draws gates against depth: `python -m scripts.draw_records`.

One picture has the shipped chips. The other has a stored result of `minimize chip --front --json`.
"""

import json
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tttchip.hdl.records import CATALOGUE, CHIPS, Entry
from tttchip.logic.core.library import GATES

CHECKOUT = Path(__file__).parents[1]
IMAGES = CHECKOUT / "docs" / "images"
FRONT = CHECKOUT / "bench" / "results" / "front.json"
REPORTED_IN_THE_BOOK = 818
FRONT_RANGE = 2  # circuits more than this many times the smallest would flatten the picture


def _axes(figure: Figure) -> Axes:
    axes = figure.subplots()
    axes.set(xlabel="depth", ylabel="gates in the chip")
    axes.spines[["top", "right"]].set_visible(False)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return axes


def _label(axes: Axes, chip: Entry, above: bool) -> None:
    axes.annotate(
        f"{chip.name}\n{chip.cost} gates, depth {chip.depth}",
        (chip.depth, chip.cost),
        xytext=(0, 8 if above else -8),
        textcoords="offset points",
        ha="center",
        va="bottom" if above else "top",
    )


def draw_chips(axes: Axes, chips: list[Entry]) -> None:
    for chip in chips:
        above = chip.depth == min(other.depth for other in chips)  # clear of its neighbour
        axes.plot(chip.depth, chip.cost, "o", color="tab:blue")
        _label(axes, chip, above)
    right = 1.2 * max(chip.depth for chip in chips)
    axes.axhline(REPORTED_IN_THE_BOOK, color="gray", linestyle="--", linewidth=1)
    label = f"the book's answer: {REPORTED_IN_THE_BOOK} gates reported"
    axes.text(0.99 * right, REPORTED_IN_THE_BOOK + 15, label, ha="right", color="dimgray")
    axes.set(xlim=(0, right), ylim=(0, 900))


def draw_front(axes: Axes, chips: list[Entry]) -> None:
    stored = json.loads(FRONT.read_bytes())
    shown = [each for each in stored["front"] if each["cost"] <= FRONT_RANGE * stored["cost"]]
    depths, costs = zip(*sorted((each["depth"], each["cost"]) for each in shown), strict=True)
    axes.step(
        depths, costs, ".-", where="post", color="tab:orange", label="one search with --front"
    )
    records = [chip for chip in chips if chip.is_record]
    points = [chip.depth for chip in records], [chip.cost for chip in records]
    axes.plot(*points, "o", color="tab:blue", label="the records")
    for chip in records:
        place = chip.depth, chip.cost
        axes.annotate(
            chip.name, place, (-7, 0), textcoords="offset points", ha="right", va="center"
        )
    axes.margins(y=0.15)
    axes.set_xlim(left=0)
    axes.legend(frameon=False)


def main() -> None:
    chips = [CATALOGUE[name] for name in CHIPS if CATALOGUE[name].basis == GATES]
    for name, draw in (("gates-depth.png", draw_chips), ("front.png", draw_front)):
        figure = Figure(figsize=(6.4, 3.6), dpi=150, layout="constrained")
        draw(_axes(figure), chips)
        figure.savefig(IMAGES / name, metadata={"Software": None})


if __name__ == "__main__":
    main()

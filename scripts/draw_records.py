"""Draws gates against depth for the shipped chips: `python -m scripts.draw_records`."""

from pathlib import Path

from matplotlib.figure import Figure

from tttchip.flow.report import gate_report
from tttchip.hdl.chips import CHIPS

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "gates-depth.png"
REPORTED_IN_THE_BOOK = 818


def main() -> None:
    figure = Figure(figsize=(6.4, 3.6), dpi=150, layout="constrained")
    axes = figure.subplots()
    counts = gate_report(list(CHIPS)).counts
    chips = [next(count for count in counts if count.circuit == name) for name in CHIPS]
    for chip in chips:
        above = chip.depth == min(other.depth for other in chips)  # clear of its neighbour
        axes.plot(chip.depth, chip.gates, "o", color="tab:blue")
        axes.annotate(
            f"{chip.circuit}\n{chip.gates} gates, depth {chip.depth}",
            (chip.depth, chip.gates),
            xytext=(0, 8 if above else -8),
            textcoords="offset points",
            ha="center",
            va="bottom" if above else "top",
        )
    right = 1.2 * max(chip.depth for chip in chips)
    axes.axhline(REPORTED_IN_THE_BOOK, color="gray", linestyle="--", linewidth=1)
    label = f"the book's answer: {REPORTED_IN_THE_BOOK} gates reported"
    axes.text(0.99 * right, REPORTED_IN_THE_BOOK + 15, label, ha="right", color="dimgray")
    axes.set(xlabel="depth", ylabel="gates in the chip", xlim=(0, right), ylim=(0, 900))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(PICTURE, metadata={"Software": None})


if __name__ == "__main__":
    main()

"""Rewrites the tables in the manual that change with the record circuits: `make tables`."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from tttchip.flow.report import gate_report
from tttchip.hdl.moves import CIRCUITS, FLAT
from tttchip.sim.faults import coverage

CHECKOUT = Path(__file__).parents[1]
PURPOSES = {
    "small": "the default chip: fewest gates",
    "fast": "a shallow chip, nearly as small",
    "fastest": "the shallowest chip",
    "rules": "a chip written to be read",
    FLAT: "all nine outputs, without chips",
}


def _markdown(headings: Sequence[str], rows: Iterable[Sequence[str | int | None]]) -> str:
    table = list(rows)
    rule = ["---:" if isinstance(cell, int) else "---" for cell in table[0]]
    cells = [
        [f"{cell:,}" if isinstance(cell, int) else cell or "" for cell in row] for row in table
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in (headings, rule, *cells))


def gate_table() -> str:
    report = gate_report(CIRCUITS)
    rows = []
    for name in CIRCUITS:
        core, *top = (count for count in report.counts if count.circuit == name)
        whole = top[0] if top else core
        figures = (core.gates, core.depth, core.and_or_not, core.nand, whole.gates)
        rows.append((f"`{name}`", PURPOSES[name], *figures))
    headings = ("circuit", "what it is", "gates", "depth", "AND/OR/NOT", "NAND only", "whole board")
    return f"{_markdown(headings, rows)}\nCounted by {report.tool} with `make synth`.\n"


def fault_table() -> str:
    rows = (
        (f"`{found.circuit}`", len(found.faults), found.exposed, found.fewest_boards)
        for found in map(coverage, CIRCUITS)
    )
    return _markdown(("circuit", "faults", "exposed", "fewest boards that show one"), rows)


TABLES: dict[str, Callable[[], str]] = {
    "README.md": gate_table,
    "docs/verification.md": fault_table,
}


def refreshed(page: str) -> str:
    """The text of one of `TABLES`, with a new table between its two marks."""
    before, _, after = re.split(
        r"(?<=<!-- make tables -->\n)(.*)(?=<!-- end -->)",
        (CHECKOUT / page).read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    return before + TABLES[page]() + after


if __name__ == "__main__":
    for name in TABLES:
        (CHECKOUT / name).write_text(refreshed(name), encoding="utf-8")

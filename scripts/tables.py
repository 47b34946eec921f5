"""Rewrites the tables in the manual from the records and the stored benchmarks: `make tables`."""

import re
from collections.abc import Callable
from pathlib import Path

from bench import (
    cells_table,
    fpga_tables,
    headlines,
    large_tables,
    linear_tables,
    minimizer_tables,
    records,
    shrink_tables,
)
from scripts.markdown import markdown
from tttchip.flow.report import gate_report
from tttchip.hdl.records import CATALOGUE, CIRCUITS
from tttchip.sim.faults import coverage

CHECKOUT = Path(__file__).parents[1]
_BETWEEN_MARKS = re.compile(r"(?<=<!-- make tables -->\n).*?(?=<!-- end -->)", re.DOTALL)


def gate_table() -> str:
    report = gate_report(CIRCUITS, mapped=False)
    rows = []
    for name, entry in CATALOGUE.items():
        core, *top = (count for count in report.counts if count.circuit == name)
        whole = top[0] if top else core
        rows.append((f"`{name}`", entry.purpose, core.basis, core.gates, core.depth, whole.gates))
    headings = ("circuit", "what it is", "basis", "cells", "depth", "whole board")
    return f"{markdown(headings, rows)}\nCounted by {report.tool} with `make synth`.\n"


def fault_table() -> str:
    rows = (
        (f"`{found.circuit}`", len(found.faults), found.exposed, found.fewest_boards)
        for found in map(coverage, CIRCUITS)
    )
    return markdown(("circuit", "faults", "exposed", "fewest boards that show one"), rows)


# What goes between each pair of marks in a page, in their order.
TABLES: dict[str, tuple[Callable[[], str], ...]] = {
    "README.md": (gate_table, headlines.headline_table, shrink_tables.short_table),
    "docs/chip/fpga.md": fpga_tables.TABLES,
    "docs/minimize/linear.md": (linear_tables.linear_table,),
    "docs/minimize/shrink.md": shrink_tables.TABLES,
    "docs/minimize/libraries.md": (cells_table.area_table,),
    "docs/minimize/large.md": large_tables.TABLES,
    "docs/minimize/results.md": minimizer_tables.TABLES,
    "examples/README.md": (records.record_tables,),
    "docs/chip/verification.md": (fault_table,),
}


def refreshed(page: str) -> str:
    """The text of one of `TABLES`, with a new table between each pair of marks."""
    *befores, after = _BETWEEN_MARKS.split((CHECKOUT / page).read_text(encoding="utf-8"))
    pairs = zip(befores, TABLES[page], strict=True)
    return "".join(before + table() for before, table in pairs) + after


if __name__ == "__main__":
    for name in TABLES:
        (CHECKOUT / name).write_text(refreshed(name), encoding="utf-8")

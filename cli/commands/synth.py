"""`tttchip synth`: the gate report."""

import sys
from pathlib import Path

import click
from rich.table import Table

from tttchip.cli.options import circuits_option, require_right
from tttchip.cli.output import (
    CIRCUIT_WRONG,
    json_option,
    notices,
    plain_table,
    print_json,
    results,
)
from tttchip.flow.export.verilog import CHIP_MODULE
from tttchip.flow.report import BUDGET, Count, Report, gate_report
from tttchip.hdl.records import MoveCircuit


@click.command()
@circuits_option
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="build/synth.json",
    show_default=True,
    help="Where the report is saved as JSON.",
)
@json_option
def synth(circuits: list[MoveCircuit], out: Path, as_json: bool) -> None:
    """Count the gates of the exported Verilog with Yosys.

    A gate is any function of two inputs. Exits with 1 if a circuit is wrong on a playable board,
    or if a chip has 2,000 gates or more.
    """
    require_right(*circuits)
    report = gate_report(circuits)
    if as_json:
        print_json(report.as_json())
    else:
        _print(report)
    report.save(out)
    notices.print(f"Saved {out}")
    if not report.within_budget:
        sys.exit(CIRCUIT_WRONG)


def _print(report: Report) -> None:
    results.print(f"Gates of two inputs in the exported Verilog, as counted by {report.tool}\n")
    results.print(_sizes(report), _types(report), sep="\n")
    results.print()
    for count in [count for count in report.counts if count.breaks_budget] or report.counts[:1]:
        results.print(_verdict(count), style="bold")


def _sizes(report: Report) -> Table:
    table = plain_table(
        text=("circuit", "module"),
        figures=("gates", "depth", "margin", "AND/OR/NOT", "NAND only"),
    )
    for count in report.counts:
        figures = (count.gates, count.depth, count.margin, count.and_or_not, count.nand)
        table.add_row(
            count.circuit,
            count.module,
            *("" if figure is None else f"{figure:,}" for figure in figures),
            style="bold" if count is report.counts[0] else None,
        )
    table.caption = f"The margin is to {BUDGET:,} gates, a limit only for {CHIP_MODULE}.\n"
    table.caption_justify = "left"
    return table


def _types(report: Report) -> Table:
    kinds = tuple(sorted({kind for count in report.counts for kind in count.gates_by_type}))
    table = plain_table(text=("circuit", "module"), figures=kinds)
    table.collapse_padding = True
    for count in report.counts:
        numbers = (f"{count.gates_by_type.get(kind, 0):,}" for kind in kinds)
        table.add_row(count.circuit, count.module, *numbers)
    return table


def _verdict(count: Count) -> str:
    size = f"has {count.gates:,} gates and depth {count.depth}"
    if count.module != CHIP_MODULE:
        return f"The {count.circuit} circuit {size}."
    if count.breaks_budget:
        return f"The {count.circuit} chip {size}: it must have fewer than {BUDGET:,}."
    return f"The {count.circuit} chip {size}: {count.margin:,} under the budget of {BUDGET:,}."

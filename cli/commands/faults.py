"""`tttchip faults`: how many stuck gates the boards expose."""

import sys
from typing import Any

import click

from tttchip.cli.options import circuits_option, require_right
from tttchip.cli.output import FAILED, json_option, plain_table, print_json, results
from tttchip.hdl.records import MoveCircuit
from tttchip.sim.faults import Coverage, coverage


@click.command()
@circuits_option
@json_option
def faults(circuits: list[MoveCircuit], as_json: bool) -> None:
    """Stick each gate at 0 and at 1, and count the faults that show.

    A fault shows if it makes one of the 4,520 boards wrong. Exits with 1 if a circuit is wrong
    without any, and with 2 if a record hides a fault, since that gate could be removed.
    """
    require_right(*circuits)
    found = list(map(coverage, circuits))
    if as_json:
        print_json({each.circuit: _as_json(each) for each in found})
    else:
        _print(found)
    if not all(each.acceptable for each in found):
        sys.exit(FAILED)


def _print(found: list[Coverage]) -> None:
    table = plain_table(
        text=("circuit",), figures=("gates", "faults", "exposed", "share", "fewest boards")
    )
    for each in found:
        counts = (f"{count:,}" for count in (each.gates, len(each.faults), each.exposed))
        share = f"{each.exposed / len(each.faults):.1%}" if each.faults else ""
        table.add_row(each.circuit, *counts, share, f"{each.fewest_boards:,}")
    results.print(table)
    for each in found:
        for fault in () if each.acceptable else each.hidden:
            gate = f"gate {fault.gate} of {each.circuit}"
            results.print(f"FAIL: no board shows {gate} stuck at {fault.stuck_at}")


def _as_json(found: Coverage) -> dict[str, Any]:
    return {
        "gates": found.gates,
        "faults": len(found.faults),
        "exposed": found.exposed,
        "fewest_boards": found.fewest_boards,
        "hidden": [{"gate": fault.gate, "stuck_at": fault.stuck_at} for fault in found.hidden],
    }

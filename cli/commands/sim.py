"""`tttchip sim`: every playable board through the exported Verilog."""

import sys
from pathlib import Path

import click

from tttchip.cli.options import circuits_option
from tttchip.cli.output import CIRCUIT_WRONG, FAILED, notices, results
from tttchip.flow.tools import install_command
from tttchip.hdl.records import MoveCircuit
from tttchip.sim.exhaustive import BUILTIN, SIMULATORS, Run, default_simulator, simulate
from tttchip.sim.launch import missing_libpython
from tttchip.solver.board import CELLS
from tttchip.solver.notation import draw_board, side_by_side
from tttchip.solver.oracle import good_moves
from tttchip.tb.verdict import Mismatch

WAVES_FOLDER = Path("build/waves")
MISMATCHES_DRAWN = 3


@click.command()
@circuits_option
@click.option(
    "--simulator",
    type=click.Choice(SIMULATORS, case_sensitive=False),
    help="[default: icarus, or amaranth if Icarus is missing]",
)
@click.option("--waves", is_flag=True, help=f"Write a trace of each run to {WAVES_FOLDER}/.")
def sim(circuits: list[MoveCircuit], simulator: str | None, waves: bool) -> None:
    """Simulate all 4,520 playable boards, and compare with minimax.

    cocotb drives the eight-chip top and the bare chip. Exits with 1 if any board is wrong.
    """
    simulator = simulator or _choose_simulator()
    runs = []
    with notices.status(f"Simulating in {simulator}") as status:
        for run in simulate(circuits, simulator, WAVES_FOLDER if waves else None):
            status.stop()
            _print(run, simulator, max(len(each.name) for each in circuits))
            status.start()
            runs.append(run)
    wrong = {mismatch.board for run in runs for mismatch in run.wrong}
    checked = min(run.boards for run in runs)
    passed = all(run.passed for run in runs)
    verdict = "PASS" if passed else "FAIL"
    results.print(f"{verdict}: {checked:,} boards checked, {len(wrong):,} wrong", style="bold")
    if not passed:
        sys.exit(CIRCUIT_WRONG if wrong else FAILED)


def _choose_simulator() -> str:
    simulator = default_simulator()
    if simulator == BUILTIN:
        install = f"Install Icarus with: {install_command('iverilog')}"
        notices.print(
            "Icarus Verilog can't be used, so Amaranth's own simulator takes its place.\n"
            "That takes minutes, and runs the design and not the exported Verilog.\n"
            f"{missing_libpython() or install}"
        )
    return simulator


def _print(run: Run, simulator: str, name_width: int) -> None:
    outcome = run.breakdown or f"{run.boards:,} boards, {len(run.wrong):,} wrong"
    results.print(f"{run.circuit:<{name_width}}  {run.module:<15} {simulator}: {outcome}")
    for mismatch in run.wrong[:MISMATCHES_DRAWN]:
        results.print(f"\n{_draw(mismatch)}\n")
    if run.waves:
        notices.print(f"Saved {run.waves}")


def _draw(mismatch: Mismatch) -> str:
    board, bits = mismatch
    signs = {cell: {"0": "", "1": "*"}.get(bits[-cell], "?") for cell in CELLS}
    drawings = {
        "expected": draw_board(board, good_moves(board)),
        "actual": draw_board(board, signs),
    }
    legend = "* is a move, ? is X or Z on an output" if "?" in signs.values() else "* is a move"
    return f"{board}, X to move: g is {bits} ({legend})\n{side_by_side(drawings)}"

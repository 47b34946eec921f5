"""Every playable board through a chip or a flat circuit, against the oracle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tttchip.flow.export.verilog import CHIP_MODULE, FLAT_MODULE, MOVES_MODULE, move_finder
from tttchip.flow.tools import find_tool
from tttchip.hdl.chips import make_chip
from tttchip.hdl.moves import make_move_finder
from tttchip.hdl.records import MoveCircuit, named_circuit
from tttchip.sim.builtin import answers
from tttchip.sim.launch import COCOTB_SIMULATORS, WAVE_SUFFIXES, missing_libpython, run_bench
from tttchip.solver.board import Board, playable_boards
from tttchip.tb.verdict import Mismatch, mismatches, through_wirings

BUILTIN = "amaranth"
SIMULATORS = (*COCOTB_SIMULATORS, BUILTIN)


@dataclass(frozen=True)
class Run:
    """One module on all boards. `breakdown` says why the bench gave no verdict, if it gave none."""

    circuit: str
    module: str
    boards: int
    wrong: Sequence[Mismatch]
    waves: Path | None
    breakdown: str | None = None

    @property
    def passed(self) -> bool:
        return self.boards == len(playable_boards()) and not self.wrong and not self.breakdown


def default_simulator() -> str:
    """Icarus if it is here and cocotb can drive it, else Amaranth's own."""
    return "icarus" if find_tool("iverilog") and not missing_libpython() else BUILTIN


def simulate(
    circuits: Sequence[str | MoveCircuit], simulator: str, waves: Path | None = None
) -> Iterator[Run]:
    """For each of the circuits, its top and then its bare chip. `waves` is a folder."""
    suffix = WAVE_SUFFIXES.get(simulator, ".vcd")
    for circuit in map(named_circuit, circuits):
        for module in (MOVES_MODULE, CHIP_MODULE) if circuit.is_chip else (FLAT_MODULE,):
            trace = waves / f"{Path(circuit.name).name}_{module}{suffix}" if waves else None
            if simulator == BUILTIN:
                yield _in_amaranth(circuit, module, trace)
            else:
                yield _in_cocotb(circuit, module, trace, simulator)


def _in_cocotb(circuit: MoveCircuit, module: str, waves: Path | None, simulator: str) -> Run:
    bench = "chip" if module == CHIP_MODULE else "moves"
    sources = move_finder(circuit).sources
    run = run_bench(bench, module, sources, tests=1, simulator=simulator, waves=waves)
    wrong = [Mismatch(Board(*board), g) for board, g in run.reports.get("mismatches", ())]
    breakdown = None if run.passed or wrong else "; ".join(run.problems)
    return Run(circuit.name, module, run.reports.get("boards", 0), wrong, waves, breakdown)


def _in_amaranth(circuit: MoveCircuit, module: str, waves: Path | None) -> Run:
    if module == CHIP_MODULE:
        votes = answers(make_chip(circuit), playable_boards(), waves)
        found = {board: through_wirings(votes, board) for board in votes}
    else:
        found = answers(make_move_finder(circuit), playable_boards(), waves)
    return Run(circuit.name, module, len(found), mismatches(found), waves)

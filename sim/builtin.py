"""Boards through a component in Amaranth's own simulator, which needs no outside program."""

from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from amaranth.hdl import Cat
from amaranth.sim import Simulator

from tttchip.hdl.chips import make_chip
from tttchip.hdl.moves import FlatMoves
from tttchip.hdl.ports import Chip, MoveFinder
from tttchip.hdl.records import MoveCircuit, named_circuit
from tttchip.solver.board import Board
from tttchip.solver.symmetry import WIRINGS
from tttchip.tb.verdict import through_wirings


def answers(
    component: Chip | MoveFinder, boards: Iterable[Board], waves: Path | None = None
) -> dict[Board, str]:
    """For each board, the bits of `g` from the highest down, or a chip's bits `c`, `s`, `m`."""
    inputs = Cat(component.x, component.o)
    if isinstance(component, Chip):
        outputs = Cat(component.m, component.s, component.c)
    else:
        outputs = Cat(component.g)
    found = {}

    async def bench(context: Any) -> None:
        for board in boards:
            context.set(inputs, board.x | board.o << 9)
            found[board] = f"{context.get(outputs):0{len(outputs)}b}"
            await context.delay(1e-9)

    simulator: Any = Simulator(component)  # its stubs have no types
    simulator.add_testbench(bench)
    if waves:
        waves.parent.mkdir(parents=True, exist_ok=True)
    with simulator.write_vcd(str(waves)) if waves else nullcontext():
        simulator.run()
    return found


def moves_by(circuit: str | MoveCircuit, board: Board) -> int:
    """The mask of the moves that one of `CIRCUITS`, or any `MoveCircuit`, offers on a board."""
    circuit = named_circuit(circuit)
    if not circuit.is_chip:
        return int(answers(FlatMoves(circuit.circuit), [board])[board], 2)
    votes = answers(make_chip(circuit), [wiring.view(board) for wiring in WIRINGS])
    return int(through_wirings(votes, board), 2)

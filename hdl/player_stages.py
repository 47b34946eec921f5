"""The good moves with registers cut into the circuit, so that its depth can't slow the clock.

The board holds still while the player thinks. So this is no pipeline: paths need not pass equally
many registers, and a few dozen of them are enough.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from amaranth.hdl import Module, Signal

from tttchip.hdl.netlist import CircuitComponent
from tttchip.hdl.ports import MoveFinder
from tttchip.logic.builder import FALSE, Builder
from tttchip.logic.circuit import Circuit, vector
from tttchip.solver.board import CELLS
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS, voters

SETTLE_CLOCKS = 12
GATES_PER_CLOCK = 10


class Cuts(NamedTuple):
    """The signals that get a register, and the most registers on any path to an output."""

    signals: tuple[int, ...]
    clocks: int


def cut_every(circuit: Circuit, gates: int) -> Cuts:
    """Register each gate that ends a run of `gates` gates without a register."""
    run = [0] * circuit.first_gate
    clocks = [0] * circuit.first_gate
    signals = []
    for signal, gate in enumerate(circuit.gates, circuit.first_gate):
        length = 1 + max(run[gate.a], run[gate.b])
        is_cut = length == gates
        run.append(0 if is_cut else length)
        clocks.append(max(clocks[gate.a], clocks[gate.b]) + is_cut)
        if is_cut:
            signals.append(signal)
    return Cuts(tuple(signals), max(clocks[output.signal] for output in circuit.outputs))


def plan_cuts(circuit: Circuit) -> Cuts:
    """Cuts that settle in time, as close to `GATES_PER_CLOCK` apart as that allows."""
    plans = (cut_every(circuit, gates) for gates in count(GATES_PER_CLOCK))
    return next(plan for plan in plans if plan.clocks <= SETTLE_CLOCKS)


def all_nine(circuit: Circuit) -> Circuit:
    """A circuit for `g`: eight wired copies of a chip, or the circuit itself if it is flat."""
    if circuit.output_names != tuple(CHIP_OUTPUTS):
        return circuit
    builder = Builder(circuit.inputs)
    x, o = builder.inputs[:9], builder.inputs[9:]
    views = ([side[cell - 1] for side in (x, o) for cell in w.cells] for w in WIRINGS)
    chips = [dict(zip(CHIP_OUTPUTS, builder.include(circuit, v), strict=True)) for v in views]
    g = (builder.or_(*(chips[chip][output] for chip, output in voters(cell))) for cell in CELLS)
    return builder.build(dict(zip(vector("g", 9), g, strict=True)))


def opened_at(circuit: Circuit, signals: Sequence[int]) -> Circuit:
    """The circuit with `signals` led out to `d`, and their readers fed from `q`."""
    builder = Builder(circuit.inputs + vector("q", len(signals)))
    stored = dict(zip(signals, builder.inputs[len(circuit.inputs) :], strict=True))
    literals = [FALSE, *builder.inputs[: len(circuit.inputs)]]
    outputs = {}
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        literal = builder.gate(table, literals[a], literals[b])
        if signal in stored:
            outputs[f"d[{len(outputs)}]"] = literal
        literals.append(stored.get(signal, literal))
    outputs |= {out.name: literals[out.signal] ^ out.inverted for out in circuit.outputs}
    return builder.build(outputs)


class StagedMoves(MoveFinder):
    """`g` is right once `x` and `o` have held a playable board for `SETTLE_CLOCKS` clocks.

    `circuit` is a chip, or a flat circuit for all nine outputs.
    """

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = all_nine(circuit)
        super().__init__()

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        cuts = plan_cuts(self._circuit).signals
        gates: Any = CircuitComponent(opened_at(self._circuit, cuts))
        m.submodules.gates = gates
        m.d.comb += [gates.x.eq(self.x), gates.o.eq(self.o), self.g.eq(gates.g)]
        if cuts:
            stored = Signal(len(cuts), reset_less=True)
            m.d.sync += stored.eq(gates.d)
            m.d.comb += gates.q.eq(stored)
        return m

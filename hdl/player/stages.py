"""The good moves with registers cut into the circuit, so that its depth can't slow the clock.

The board holds still while the player thinks. So this is no pipeline: paths need not pass equally
many registers, so far fewer of them are needed.
"""

from math import ceil
from typing import Any

from amaranth.hdl import Module, Signal

from tttchip.hdl.netlist import CircuitComponent
from tttchip.hdl.ports import MoveFinder
from tttchip.hdl.records import eight_copies
from tttchip.logic.builder import FALSE, Builder
from tttchip.logic.circuit import Circuit, vector
from tttchip.solver.symmetry import CHIP_OUTPUTS

SETTLE_CLOCKS = 7

# The longest run of gates without a register, in any circuit of up to 160 levels.
GATES_PER_CLOCK = 20

# For each signal that has a register, the gates that read the register in its place.
Cuts = dict[int, set[int]]


def plan_cuts(circuit: Circuit) -> Cuts:
    """Few registers, such that no run is too long and no path has more than `SETTLE_CLOCKS`.

    The levels are split into bands, and registers stand only between bands, which bounds how many
    a path can pass. A wire into a later band gets one only if the run would else grow too long.
    """
    band_levels = ceil(circuit.depth / (SETTLE_CLOCKS + 1)) or 1
    limit = max(band_levels, GATES_PER_CLOCK)
    band = [(level - 1) // band_levels for level in circuit.levels]
    gates = list(enumerate(circuit.gates, circuit.first_gate))

    # The longest run that starts at each gate and stays within its band.
    ahead = [1] * len(band)
    for reader, (_, a, b) in reversed(gates):
        for signal in (a, b):
            if band[signal] == band[reader]:
                ahead[signal] = max(ahead[signal], ahead[reader] + 1)

    cuts: Cuts = {}
    run = [0] * len(band)
    for reader, (_, a, b) in gates:
        run[reader] = 1
        for signal in (a, b):
            too_long = run[signal] + ahead[reader] > limit
            if band[signal] < band[reader] and (too_long or signal in cuts):
                cuts.setdefault(signal, set()).add(reader)
            else:
                run[reader] = max(run[reader], run[signal] + 1)
    return cuts


def all_nine(circuit: Circuit) -> Circuit:
    """A circuit for `g`: eight wired copies of a chip, or the circuit itself if it is flat."""
    return eight_copies(circuit) if circuit.output_names == tuple(CHIP_OUTPUTS) else circuit


def opened_at(circuit: Circuit, cuts: Cuts) -> Circuit:
    """The circuit with the registers' inputs as `d`, ahead of `g`, and their outputs as `q`."""
    builder = Builder(circuit.inputs + vector("q", len(cuts)))
    stored = dict(zip(cuts, builder.inputs[len(circuit.inputs) :], strict=True))
    literals = [FALSE, *builder.inputs[: len(circuit.inputs)]]
    for reader, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        left, right = (stored[s] if reader in cuts.get(s, ()) else literals[s] for s in (a, b))
        literals.append(builder.gate(table, left, right))
    d = {f"d[{bit}]": literals[signal] for bit, signal in enumerate(cuts)}
    g = {out.name: literals[out.signal] ^ out.inverted for out in circuit.outputs}
    return builder.build(d | g)


class StagedMoves(MoveFinder):
    """`g` is right once `x` and `o` have held a playable board for `SETTLE_CLOCKS` clocks.

    `circuit` is a chip, or a flat circuit for all nine outputs.
    """

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = all_nine(circuit)
        super().__init__()

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        cuts = plan_cuts(self._circuit)
        gates: Any = CircuitComponent(opened_at(self._circuit, cuts))
        m.submodules.gates = gates
        m.d.comb += [gates.x.eq(self.x), gates.o.eq(self.o), self.g.eq(gates.g)]
        if cuts:
            stored = Signal(len(cuts), reset_less=True)
            m.d.sync += stored.eq(gates.d)
            m.d.comb += gates.q.eq(stored)
        return m

"""The good moves, made safe to use on any input."""

from collections.abc import Iterable
from typing import Any

from amaranth.hdl import Cat, Module, Mux, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.moves import FlatMoves
from tttchip.solver.board import LINES


class Advisor(wiring.Component):
    """Combinational, and defined on all 2^18 inputs: `g` is 0 unless the board is `playable`.

    `moves` is any combinational component from `x` and `o` to `g`; the default is `FlatMoves()`.
    """

    x: Signal
    o: Signal
    g: Signal
    playable: Signal

    def __init__(self, moves: Any = None) -> None:
        self._moves = FlatMoves() if moves is None else moves
        super().__init__({"x": In(9), "o": In(9), "g": Out(9), "playable": Out(1)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.moves = moves = self._moves
        m.d.comb += [moves.x.eq(self.x), moves.o.eq(self.o)]

        # Inverting x turns the difference into a sum: this counts 9 + marks(o) - marks(x).
        ones, twos, fours, eights, _ = count_ones(m, [*self.o, *(~mark for mark in self.x)])
        nine_or_ten = eights & ~fours & (ones ^ twos)
        overlap = (self.x & self.o).any()
        over = has_line(self.x) | has_line(self.o) | (self.x | self.o).all()
        m.d.comb += [
            self.playable.eq(nine_or_ten & ~overlap & ~over),
            self.g.eq(Mux(self.playable, moves.g, 0)),
        ]
        return m


def has_line(marks: Value) -> Value:
    """Whether nine marks hold three in a row."""
    return Cat(Cat(marks[cell - 1] for cell in line).all() for line in LINES).any()


def count_ones(m: Module, bits: Iterable[Value]) -> Value:
    """How many of `bits` are set, by a tree of full adders made of plain gates."""
    digits: list[Value] = []
    column = list(bits)
    while column:
        carries: list[Value] = []
        while len(column) > 1:
            a, b, *third = column[:3]
            total, carry = (
                Signal(name=f"{role}_{len(digits)}_{len(carries)}") for role in ("sum", "carry")
            )
            if third:
                m.d.comb += [total.eq(a ^ b ^ third[0]), carry.eq(Mux(a ^ b, third[0], a))]
            else:
                m.d.comb += [total.eq(a ^ b), carry.eq(a & b)]
            column = [*column[3:], total]
            carries.append(carry)
        digits.append(column[0])
        column = carries
    return Cat(digits)

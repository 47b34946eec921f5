"""How the player chooses: the candidates of a level, random bits, and an even pick among them."""

from typing import Any

from amaranth.hdl import Cat, Module, Mux, Signal, Value
from amaranth.lib import enum, wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.advisor import count_ones
from tttchip.solver.board import CELLS, CORNERS, LINES, MIDDLE, mask_of

# The fewest bits that split evenly, to within 1%, among any number of candidates up to nine.
FRACTION_BITS = 10


class Level(enum.Enum, shape=2):
    """How well the machine plays. The unused code 3 plays as `PERFECT`."""

    EASY = 0
    MEDIUM = 1
    PERFECT = 2


class Generator(wiring.Component):
    """A 16-bit LFSR that steps on every clock, so a draw depends on the moment it is made.

    `alert` is 1 three times in four. `fraction` is uniform, and shares no bit of the state with
    the `alert` of the same clock or the one before.
    """

    STATES = range(1, 1 << 16)

    alert: Signal
    fraction: Signal

    def __init__(self) -> None:
        self.state = Signal(16, init=0xACE1)
        super().__init__({"alert": Out(1), "fraction": Out(FRACTION_BITS)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        state = self.state
        feedback = state[15] ^ state[13] ^ state[12] ^ state[10]
        m.d.sync += state.eq(Cat(feedback, state[:-1]))
        m.d.comb += [self.alert.eq(state[:2].any()), self.fraction.eq(state[-FRACTION_BITS:])]
        return m


class Candidates(wiring.Component):
    """The `cells` that a level picks from, on a playable board whose good moves are `g`."""

    x: Signal
    o: Signal
    g: Signal
    level: Any
    alert: Signal
    cells: Signal

    def __init__(self) -> None:
        board = {"x": In(9), "o": In(9), "g": In(9)}
        super().__init__({**board, "level": In(Level), "alert": In(1), "cells": Out(9)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        empty = Signal(9)
        wins = Signal(9)
        blocks = Signal(9)
        m.d.comb += [
            empty.eq(~(self.x | self.o)),
            wins.eq(empty & _completing(self.x)),
            blocks.eq(empty & _completing(self.o)),
        ]

        def choose(*preferences: Value) -> None:
            # Ending on any empty cell keeps the moves legal, whatever circuit `g` comes from.
            m.d.comb += self.cells.eq(_first_of(*preferences, empty))

        with m.If(self.level == Level.EASY):
            m.d.comb += self.cells.eq(Mux(self.alert & wins.any(), wins, empty))
        with m.Elif(self.level == Level.MEDIUM):
            choose(wins, blocks, empty & mask_of([MIDDLE]), empty & mask_of(CORNERS))
        with m.Else():
            # Wins and blocks need no AND with `g`. A win is always good; without one, a block is
            # either the only way not to lose, or the board is lost and every move is good.
            choose(wins, blocks, empty & self.g)
        return m


def _completing(marks: Value) -> Value:
    """The cells in which one more mark would make a line."""

    def rest_of(line: tuple[int, ...], cell: int) -> Value:
        return Cat(marks[other - 1] for other in line if other != cell).all()

    return Cat(Cat(rest_of(line, cell) for line in LINES if cell in line).any() for cell in CELLS)


def _first_of(preferred: Value, *others: Value) -> Value:
    """The first mask that is not empty."""
    return Mux(preferred.any(), preferred, _first_of(*others)) if others else preferred


class Picker(wiring.Component):
    """Of the n `cells`, counted from 0, picks number floor(n * `fraction` / 2^10).

    `fraction` is read one clock before `choice` answers; `cells` must hold over both clocks.
    """

    cells: Signal
    fraction: Signal
    choice: Signal

    def __init__(self) -> None:
        super().__init__({"cells": In(9), "fraction": In(FRACTION_BITS), "choice": Out(4)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        rank = Signal(4)
        count = Signal(4)
        scaled = Signal(4)
        unused_remainder = Signal(FRACTION_BITS)
        m.d.comb += [
            count.eq(count_ones(m, self.cells)),
            Cat(unused_remainder, scaled).eq(_product(m, self.fraction, count)),
        ]
        m.d.sync += rank.eq(scaled)

        # The chosen cell is the one with `rank` candidates before it.
        before: Value = Cat()
        for cell in CELLS:
            passed = Signal(range(cell), name=f"before_{cell}")
            m.d.comb += passed.eq(before)
            with m.If(self.cells[cell - 1] & (passed == rank)):
                m.d.comb += self.choice.eq(cell)
            before = passed + self.cells[cell - 1]
        return m


def _product(m: Module, fraction: Value, count: Value) -> Value:
    """`count` times a fraction, by shifts and adds that need no multiplier."""
    parts = [Signal.like(fraction, name=f"addend_{place}") for place in range(len(count))]
    m.d.comb += [part.eq(Mux(bit, fraction, 0)) for part, bit in zip(parts, count, strict=True)]
    terms = [part.shift_left(place) for place, part in enumerate(parts)]
    return (terms[0] + terms[1]) + (terms[2] + terms[3])

"""What must be true of a player on every clock, as components that watch its ports.

Each has the player's inputs, left free, and an output `holds`. The player's own state is not
looked into: it shows itself at the ports within `LATENCY` clocks, which induction can span.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from amaranth.hdl import (
    Cat,
    ClockDomain,
    ClockSignal,
    Const,
    Module,
    Mux,
    ResetSignal,
    Signal,
    Value,
)
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.player.control import LATENCY, Level, PlayerPorts, Result, cell_mask
from tttchip.solver.board import CELLS, Board, playable_boards
from tttchip.solver.oracle import Value as Worth
from tttchip.solver.oracle import value


class Property(wiring.Component):
    """Drives `player` from free inputs, and shows the board so that a trace can be read."""

    clock: Signal
    reset: Signal
    new_game: Signal
    machine_first: Signal
    level: Signal
    cell: Signal
    move: Signal
    take_reply: Signal
    person: Signal
    machine: Signal
    offered: Signal
    holds: Signal

    def __init__(self, player: PlayerPorts) -> None:
        self.player = player
        controls = ("clock", "reset", "new_game", "machine_first", "move", "take_reply")
        super().__init__(
            dict.fromkeys(controls, In(1))
            | {"level": In(2), "cell": In(4)}
            | {"person": Out(9), "machine": Out(9), "offered": Out(9), "holds": Out(1)}
        )

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.player = player = self.player
        m.domains.sync = ClockDomain()
        # The player powers up in any state, so the first clock is a reset and proves nothing.
        powered_up = Signal(reset_less=True)
        m.d.sync += powered_up.eq(1)
        m.d.comb += [ClockSignal().eq(self.clock), ResetSignal().eq(self.reset | ~powered_up)]
        m.d.comb += [
            player.new_game.eq(self.new_game),
            player.machine_first.eq(self.machine_first),
            player.level.eq(self.level),
            player.move.payload.eq(self.cell),
            player.move.valid.eq(self.move),
            player.reply.ready.eq(self.take_reply),
            self.person.eq(player.person),
            self.machine.eq(player.machine),
            self.offered.eq(Mux(player.reply.valid, cell_mask(player.reply.payload), 0)),
        ]
        m.d.comb += self.holds.eq(Cat(self.conditions(m)).all() | ~powered_up)
        return m

    def conditions(self, m: Module) -> list[Value]:
        raise NotImplementedError


class OneMarkATurn(Property):
    """The sides take turns, `LATENCY` clocks apart, and a turn adds its one mark and no other."""

    def conditions(self, m: Module) -> list[Value]:
        player = self.player
        # A second scorekeeper, which knows only the rules of the handshake.
        person, machine = Signal(9), Signal(9)
        machine_to_move = Signal()
        just_reset = Signal(init=1)
        wait = Signal(range(LATENCY + 1), init=LATENCY)

        playing = player.result == Result.PLAYING
        empty = ~(person | machine)
        asked = Mux(player.move.valid & player.move.ready & playing, cell_mask(self.cell), 0)
        turn_ends = [machine_to_move.eq(~machine_to_move), wait.eq(LATENCY)]
        m.d.sync += just_reset.eq(0)
        with m.If(self.new_game | just_reset):
            m.d.sync += [person.eq(0), machine.eq(0), wait.eq(LATENCY)]
            m.d.sync += machine_to_move.eq(self.machine_first)
        with m.Elif(wait != 0):
            m.d.sync += wait.eq(wait - 1)
        with m.Elif((asked & empty).any()):
            m.d.sync += [person.eq(person | asked), *turn_ends]
        with m.Elif(player.reply.valid & player.reply.ready):
            m.d.sync += [machine.eq(machine | self.offered), *turn_ends]

        due = (wait == 0) & ~self.new_game & ~ResetSignal()
        replying = playing & machine_to_move
        return [
            player.person == person,
            player.machine == machine,
            player.reply.valid == due & replying,
            player.move.ready == due & ~replying,
            ~player.reply.valid | (self.offered & empty).any(),
        ]


class NoCellOverwritten(Property):
    """Until a new game starts, a mark stays where it is, and no cell is given a second one."""

    def conditions(self, m: Module) -> list[Value]:
        player = self.player
        marks = Cat(player.person, player.machine)
        kept = Signal.like(marks)
        m.d.sync += kept.eq(Mux(self.new_game, 0, marks))
        return [
            ~(kept & ~marks).any(),
            ~(player.person & player.machine).any(),
            ~(self.offered & (player.person | player.machine)).any(),
        ]


class PerfectNeverLoses(Property):
    """With `level` at 2 or 3, the person never wins.

    What makes this inductive: the person is never left a board that the oracle calls won.
    """

    def conditions(self, m: Module) -> list[Value]:
        player = self.player
        m.d.comb += player.level.eq(self.level | Level.PERFECT.value)
        # Showing the empty board between turns spares the solver the diagram on those clocks.
        x, o = Signal(9), Signal(9)
        with m.If(player.reply.valid | player.move.ready & (player.result == Result.PLAYING)):
            m.d.comb += [x.eq(player.person), o.eq(player.machine | self.offered)]
        return [player.result != Result.PERSON_WON, _is_among(m, _safe_boards(), x, o)]


def _safe_boards() -> set[Board]:
    """The boards, finished ones included, that the player to move can't force a win from."""
    after_a_move = (board.play(cell) for board in playable_boards() for cell in board.empty_cells)
    return {board for board in (Board(), *after_a_move) if value(board) is not Worth.WIN}


def _is_among(m: Module, boards: Collection[Board], x: Value, o: Value) -> Value:
    """Whether `x` and `o` are one of `boards`, by a decision diagram over the cells."""

    @cache
    def matches(rests: frozenset[Board], bit: int) -> Value:
        if not rests or bit == len(CELLS):
            return Const(bool(rests))
        empty, cross, nought = (
            matches(
                frozenset(Board(b.x >> 1, b.o >> 1) for b in rests if (b.x & 1, b.o & 1) == marks),
                bit + 1,
            )
            for marks in ((0, 0), (1, 0), (0, 1))
        )
        node = Signal()
        m.d.comb += node.eq(Mux(x[bit], cross, Mux(o[bit], nought, empty)))
        return node

    return matches(frozenset(boards), 0) & ~(x & o).any()

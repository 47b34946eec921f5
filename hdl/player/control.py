"""A clocked opponent that keeps the board, checks the person's moves and answers them."""

from typing import Any

from amaranth.hdl import Cat, Module, Mux, ResetSignal, Signal, Value
from amaranth.lib import enum, stream, wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.advisor import has_line
from tttchip.hdl.player.choice import Candidates, Generator, Level, Picker
from tttchip.hdl.player.stages import SETTLE_CLOCKS, StagedMoves
from tttchip.hdl.records import load_record
from tttchip.solver.board import CELLS

__all__ = ["LATENCY", "Level", "Player", "PlayerPorts", "Result"]

DEFAULT_CIRCUIT = "flat"

# The circuit settles; then one clock each stores the candidates, the rank and the cell.
LATENCY = SETTLE_CLOCKS + 3


class Result(enum.Enum, shape=2):
    """Bit 0 is the machine's and bit 1 the person's; a draw sets both."""

    PLAYING = 0
    MACHINE_WON = 1
    PERSON_WON = 2
    DRAW = 3


class Phase(enum.Enum, shape=3):
    START = 0  # after a reset: begin a game
    SETTLE = 1  # the board has changed: wait for its good moves, and store the candidates
    RANK = 2  # draw a random rank among the candidates
    PICK = 3  # find the cell of that rank
    WAIT = 4  # offer that cell, or listen for the person's move


class PlayerPorts(wiring.Component):
    """The ports of `Player`, which describes them."""

    new_game: Signal
    machine_first: Signal
    level: Any
    move: Any
    reply: Any
    refused: Signal
    person: Signal
    machine: Signal
    result: Any
    hint: Signal

    def __init__(self) -> None:
        super().__init__(
            {
                "new_game": In(1),
                "machine_first": In(1),
                "level": In(Level, init=Level.PERFECT),
                "move": In(stream.Signature(4)),
                "reply": Out(stream.Signature(4)),
                "refused": Out(1),
                "person": Out(9),
                "machine": Out(9),
                "result": Out(Result),
                "hint": Out(9),
            }
        )


class Player(PlayerPorts):
    """Plays tic-tac-toe against a person, or against whatever drives `move`.

    `move` and `reply` carry cells 1 to 9. The board changes only when one of them transfers, or
    when a game starts. Exactly `LATENCY` clocks later, `reply.valid` rises if the machine is to
    move, and `move.ready` otherwise.

    - `move`: the person's move. One that is out of range, to a marked cell or after the end is
      taken too, but changes nothing, and `refused` is high for the next clock.
    - `reply`: the machine's move. It holds until it is taken.
    - `new_game`: clears the board and reads `machine_first`, as does a reset. Neither stream
      transfers during either.
    - `level`: read once a move, so it may change during a game.
    - `person`, `machine`, `result`: the marks of each side, and how the game stands.
    - `hint`: while `move.ready`, the cells that the perfect level would choose from.

    `moves` is any component whose `g` follows its `x` and `o` within `SETTLE_CLOCKS`. The default
    is the flat circuit in stages.
    """

    def __init__(self, moves: Any = None) -> None:
        self._moves = StagedMoves(load_record(DEFAULT_CIRCUIT)) if moves is None else moves
        self.generator = Generator()
        super().__init__()

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.generator = generator = self.generator
        m.submodules.candidates = candidates = Candidates()
        m.submodules.picker = picker = Picker()
        m.submodules.moves = moves = self._moves

        # The board as the circuit wants it: `x` is to move, and `o` has just moved.
        x, o = Signal(9, name="x"), Signal(9, name="o")
        machine_to_move = Signal()
        with m.If(has_line(o)):
            m.d.comb += self.result.eq(Mux(machine_to_move, Result.PERSON_WON, Result.MACHINE_WON))
        with m.Elif((x | o).all()):
            m.d.comb += self.result.eq(Result.DRAW)
        m.d.comb += [
            self.machine.eq(Mux(machine_to_move, x, o)),
            self.person.eq(Mux(machine_to_move, o, x)),
            moves.x.eq(x),
            moves.o.eq(o),
            candidates.x.eq(x),
            candidates.o.eq(o),
            candidates.g.eq(moves.g),
            candidates.level.eq(Mux(machine_to_move, self.level, Level.PERFECT)),
            candidates.alert.eq(generator.alert),
            picker.fraction.eq(generator.fraction),
        ]

        phase = Signal(Phase)
        timer = Signal(range(SETTLE_CLOCKS + 1))
        with m.Switch(phase):
            with m.Case(Phase.SETTLE):
                m.d.sync += timer.eq(timer + 1)
                with m.If(timer == SETTLE_CLOCKS):
                    m.d.sync += [picker.cells.eq(candidates.cells), phase.eq(Phase.RANK)]
            with m.Case(Phase.RANK):
                m.d.sync += phase.eq(Phase.PICK)
            with m.Case(Phase.PICK):
                m.d.sync += [self.reply.payload.eq(picker.choice), phase.eq(Phase.WAIT)]

        playing, waiting, is_legal, move_taken = (
            Signal(name=name) for name in ("playing", "waiting", "is_legal", "move_taken")
        )
        chosen = Signal(4)
        mark = Signal(9)
        m.d.comb += [
            playing.eq(self.result == Result.PLAYING),
            waiting.eq(
                (phase == Phase.WAIT) & ~self.new_game & ~ResetSignal(allow_reset_less=True)
            ),
            is_legal.eq(playing & (mark & ~(x | o)).any()),
            move_taken.eq(self.move.valid & self.move.ready),
            self.reply.valid.eq(waiting & playing & machine_to_move),
            self.move.ready.eq(waiting & ~(playing & machine_to_move)),
            self.hint.eq(Mux(self.move.ready & playing, picker.cells, 0)),
            chosen.eq(Mux(machine_to_move, self.reply.payload, self.move.payload)),
            mark.eq(cell_mask(chosen)),
        ]
        m.d.sync += self.refused.eq(move_taken & ~is_legal)

        think = [phase.eq(Phase.SETTLE), timer.eq(0)]
        with m.If(self.new_game | (phase == Phase.START)):
            m.d.sync += [x.eq(0), o.eq(0), machine_to_move.eq(self.machine_first), *think]
        with m.Elif(move_taken & is_legal | self.reply.valid & self.reply.ready):
            m.d.sync += [x.eq(o), o.eq(x | mark), machine_to_move.eq(~machine_to_move), *think]
        return m


def cell_mask(cell: Value) -> Value:
    """The mask of a cell number; empty if the number is out of range."""
    return Cat(cell == number for number in CELLS)

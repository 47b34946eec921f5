"""Judging a design against the oracle."""

from dataclasses import dataclass

from tttchip.flow.read.design import Design
from tttchip.logic.errors import CircuitError
from tttchip.sim.check.answers import Answers, answers_of
from tttchip.sim.check.games import Seat, play_out
from tttchip.sim.check.interface import Interface, PortOptions, find_interface
from tttchip.sim.check.mistakes import Flaw, Mistake, find_mistake
from tttchip.solver.board import Board


@dataclass(frozen=True)
class Verdict:
    """`mistakes` has one for each wrong board, those with the fewest marks first."""

    design: Design
    interface: Interface
    answers: Answers
    mistakes: tuple[Mistake, ...]
    seats: tuple[Seat, Seat]

    @property
    def passed(self) -> bool:
        return not self.mistakes

    @property
    def bad_moves(self) -> int:
        """The number of boards on which a bad move is offered."""
        return sum(mistake.fault.is_bad_move for mistake in self.mistakes)

    @property
    def omissions(self) -> int:
        """The number of boards that are wrong only in leaving good moves out."""
        return len(self.mistakes) - self.bad_moves

    def by_fault(self) -> dict[Flaw, list[Mistake]]:
        """The faults that occur, worst first."""
        groups = {fault: [m for m in self.mistakes if m.fault is fault] for fault in Flaw}
        return {fault: mistakes for fault, mistakes in groups.items() if mistakes}

    def wrong_in_play(self, seat: Seat) -> int:
        return len({mistake.board for mistake in self.mistakes}.intersection(seat.boards))


def judge(design: Design, options: PortOptions | None = None) -> Verdict:
    """Try the design on every playable board, and in every game that it can play."""
    interface = find_interface(design.circuit, options or PortOptions())
    answers = answers_of(design.circuit, interface)
    boards = sorted(answers, key=_simplicity)
    if design.with_x_high:
        other = answers_of(design.with_x_high, interface)
        if undefined := [board for board in boards if answers[board] != other[board]]:
            raise CircuitError(
                f"an output of {design.name} is undefined (x or z) on "
                f"{len(undefined):,} playable boards, such as {undefined[0]}"
            )
    one_move = interface.kind.gives_one_move
    found = (find_mistake(board, answers[board], one_move=one_move) for board in boards)
    first, second = (play_out(answers, goes_first=f, one_move=one_move) for f in (True, False))
    return Verdict(design, interface, answers, tuple(filter(None, found)), (first, second))


def _simplicity(board: Board) -> tuple[int, Board]:
    return (board.x | board.o).bit_count(), board

"""What the searches need to know of a game, and tic-tac-toe in those terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from tttchip.solver.board import Board, has_line

State = TypeVar("State")


class Game(Protocol[State]):
    """Two players: MAX, who moves at the root, and MIN."""

    @property
    def root(self) -> State: ...

    def moves(self, state: State, /) -> Sequence[int]:
        """The legal moves from left to right; none once the game is over."""

    def result(self, state: State, move: int, /) -> State: ...

    def max_to_move(self, state: State, /) -> bool: ...

    def utility(self, state: State, /) -> float:
        """What a finished game is worth to MAX."""


class Decision(NamedTuple):
    """A state's value to MAX, moves that reach that value, and the nodes visited to learn it."""

    value: float
    moves: tuple[int, ...] = ()
    nodes: int = 1


def by_outcome(turn: int) -> int:
    """Every win is worth 1."""
    return 1


def by_speed(turn: int) -> int:
    """A win on turn n of the game is worth 10 - n."""
    return 10 - turn


@dataclass(frozen=True)
class TicTacToe:
    """The game from `root` on. MAX is whoever moves there, be it X or O."""

    root: Board
    prize: Callable[[int], int] = by_outcome

    def moves(self, board: Board) -> Sequence[int]:
        return () if has_line(board.o) else board.empty_cells

    def result(self, board: Board, move: int) -> Board:
        return board.play(move)

    def max_to_move(self, board: Board) -> bool:
        return (_turns(board) - _turns(self.root)) % 2 == 0

    def utility(self, board: Board) -> float:
        prize = self.prize(_turns(board)) if has_line(board.o) else 0
        return -prize if self.max_to_move(board) else prize


def _turns(board: Board) -> int:
    return (board.x | board.o).bit_count()

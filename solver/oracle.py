"""The ground truth: memoized minimax. No chip shares its logic."""

from enum import IntEnum
from functools import cache

from tttchip.solver.board import Board, has_line, mask_of


class Value(IntEnum):
    """What the player to move gets if both sides play their best."""

    LOSS = -1
    DRAW = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()


@cache
def value(board: Board) -> Value:
    """The minimax value of a playable or just finished board."""
    if has_line(board.o):
        return Value.LOSS
    return max((move_value(board, cell) for cell in board.empty_cells), default=Value.DRAW)


def move_value(board: Board, cell: int) -> Value:
    """What the mover gets by marking the empty `cell`."""
    return Value(-value(board.play(cell)))


@cache
def good_moves(board: Board) -> int:
    """The mask of the moves that keep a playable board's value."""
    return mask_of(cell for cell in board.empty_cells if move_value(board, cell) == value(board))

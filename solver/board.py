"""Boards, seen from the player to move.

Cells are numbered 1 to 9 by rows. A set of cells is a mask in which bit j-1 is cell j.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

CELLS = range(1, 10)
LINES = ((1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 4, 7), (2, 5, 8), (3, 6, 9), (1, 5, 9), (3, 5, 7))
CORNERS = (1, 3, 7, 9)
SIDES = (2, 4, 6, 8)
MIDDLE = 5


def mask_of(cells: Iterable[int]) -> int:
    """The mask that holds these cells."""
    return sum(1 << (cell - 1) for cell in set(cells))


@cache
def cells_of(mask: int) -> tuple[int, ...]:
    """The cells of a mask, in ascending order."""
    return tuple(cell for cell in CELLS if mask >> (cell - 1) & 1)


ALL_CELLS = mask_of(CELLS)
LINE_MASKS = tuple(mask_of(line) for line in LINES)


@cache
def has_line(marks: int) -> bool:
    """Whether the mask holds three in a row."""
    return any(marks & line == line for line in LINE_MASKS)


class Board(NamedTuple):
    """`x` holds the marks of the player to move and `o` the opponent's, whoever started."""

    x: int = 0
    o: int = 0

    @property
    def empty_cells(self) -> tuple[int, ...]:
        return cells_of(ALL_CELLS & ~(self.x | self.o))

    @property
    def is_over(self) -> bool:
        return has_line(self.x) or has_line(self.o) or not self.empty_cells

    @property
    def is_playable(self) -> bool:
        lead = self.o.bit_count() - self.x.bit_count()
        return not self.x & self.o and lead in (0, 1) and not self.is_over

    def play(self, cell: int) -> "Board":
        """The board that the opponent faces once the mover has marked `cell`."""
        return Board(x=self.o, o=self.x | 1 << (cell - 1))

    def __str__(self) -> str:
        signs = "".join(
            "x" if cell in cells_of(self.x) else "o" if cell in cells_of(self.o) else "."
            for cell in CELLS
        )
        return f"{signs[:3]}/{signs[3:6]}/{signs[6:]}"


@cache
def playable_boards() -> tuple[Board, ...]:
    """Every board on which a move is due, sorted by `(x, o)`."""
    masks = range(ALL_CELLS + 1)
    boards = (Board(x, o) for x in masks for o in masks if not x & o)
    return tuple(board for board in boards if board.is_playable)

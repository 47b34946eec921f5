"""The eight symmetries of the board, which are also the wirings of the eight chips."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tttchip.solver.board import CELLS, Board, mask_of, playable_boards

# The cell of its own view that each output of the chip speaks for: corner, side, middle.
CHIP_OUTPUTS = {"c": 1, "s": 2, "m": 5}


class Wiring(NamedTuple):
    """The board cells that feed chip cells 1 to 9."""

    cells: tuple[int, ...]

    def view_mask(self, mask: int) -> int:
        """A set of board cells as the chip sees it."""
        return mask_of(seen for seen in CELLS if mask >> (self.cells[seen - 1] - 1) & 1)

    def view(self, board: Board) -> Board:
        """The board as the chip sees it."""
        return Board(self.view_mask(board.x), self.view_mask(board.o))

    def target(self, output: str) -> int:
        """The board cell that the chip's output `c`, `s` or `m` goes to."""
        return self.cells[CHIP_OUTPUTS[output] - 1]

    def __str__(self) -> str:
        return "".join(map(str, self.cells))


WIRINGS = tuple(
    Wiring(tuple(map(int, digits)))
    for digits in (
        "123456789",
        "147258369",
        "321654987",
        "369258147",
        "741852963",
        "789456123",
        "963852741",
        "987654321",
    )
)


def voters(cell: int) -> list[tuple[int, str]]:
    """The (chip number, output) pairs that are ORed into `g` for a board cell."""
    return [
        (chip, output)
        for chip, wiring in enumerate(WIRINGS)
        for output in CHIP_OUTPUTS
        if wiring.target(output) == cell
    ]


def canonical(board: Board) -> Board:
    """The least of a board's eight images."""
    return min(wiring.view(board) for wiring in WIRINGS)


def distinct(boards: Iterable[Board]) -> tuple[Board, ...]:
    """One board for each symmetry class among `boards`, sorted."""
    return tuple(sorted({canonical(board) for board in boards}))


@cache
def playable_classes() -> tuple[Board, ...]:
    """One playable board for each symmetry class."""
    return distinct(playable_boards())

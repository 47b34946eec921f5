"""The fifteen early boards, of 627 up to symmetry, on which the `rules` chip needs to be told."""

from typing import NamedTuple

from tttchip.solver.board import Board
from tttchip.solver.notation import parse_board
from tttchip.solver.symmetry import WIRINGS


class Opening(NamedTuple):
    """Some moves on a board with x to move. The same goes for each image of the board."""

    board: str
    moves: tuple[int, ...]
    reason: str


# These look safe, since they leave o no fork. The rules don't see o's traps, nor those that x
# could set from the middle.
BLUNDERS = (
    Opening("o../.../...", (2, 3, 4, 6, 7, 8, 9), "only the middle stops every trap of a corner"),
    Opening(".o./.../...", (4, 6, 7, 9), "a reply on neither of o's lines leaves it a trap"),
    Opening(".../.o./...", (2, 4, 6, 8), "a side leaves both diagonals open for a trap"),
    Opening("ox./.../...", (3, 6, 8), "o has a trap: at 7, or at 5 if x takes 8"),
    Opening(".x./.o./...", (8,), "x's marks threaten nothing, and every move of o is a trap"),
    Opening("xo./.../..o", (4,), "o's forced reply at 7 is a trap"),
    Opening(".o./.x./...", (8,), "it only draws, where every other move sets a trap"),
    Opening(".x./o../.o.", (1, 3), "o's forced reply is a quiet win at 3, or a trap at 1"),
)

# These win without making a threat. On each board o's marks are stuck on one line that x blocks.
QUIET_WINS = (
    Opening("oox/x../...", (8,), "no one reply stops all of x's forks"),
    Opening("..x/x.o/..o", (8,), "no one reply stops all of x's forks"),
    Opening("xx./o../o..", (6,), "o must block at 3, and then x's block at 5 is a fork"),
    Opening("x.x/o../o..", (8,), "o must block at 2, and then x forks at 9"),
)

# x seems to have room for a trap, but o's forks come first.
ONLY_DRAWS = (
    Opening("x../..o/o..", (3,), "o's forced reply at 2 is no fork"),
    Opening(".x./..o/o..", (5,), "o's forced reply at 8 is no fork"),
)

CORNERED = Opening("xxo/o../.o.", (5, 6, 7, 9), "o forks whatever x does")


def images(opening: Opening, cell: int) -> list[Board]:
    """The images of the opening's board in which one of its moves falls on `cell`."""
    board = parse_board(opening.board).board
    return sorted({w.view(board) for w in WIRINGS if w.cells[cell - 1] in opening.moves})

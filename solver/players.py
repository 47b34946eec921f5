"""Ways to choose a move. Each function takes a playable board and gives cells in ascending order.

A level names its candidates; whoever plays it picks one of them at random.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache

from tttchip.solver.board import CORNERS, MIDDLE, SIDES, Board, cells_of, has_line
from tttchip.solver.oracle import Value, good_moves, move_value, value

Cells = tuple[int, ...]
Player = Callable[[Board], Cells]

# How often the easy level notices that it can win at once.
EASY_ALERTNESS = Fraction(3, 4)


def winning_cells(board: Board) -> Cells:
    """Where the mover completes a line."""
    return tuple(cell for cell in board.empty_cells if has_line(board.play(cell).o))


def blocking_cells(board: Board) -> Cells:
    """Where the opponent threatens to complete a line."""
    return winning_cells(Board(x=board.o, o=board.x))


def forking_cells(board: Board) -> Cells:
    """Where the mover, without winning yet, is left with two threats at once."""
    quiet = (cell for cell in board.empty_cells if cell not in winning_cells(board))
    return tuple(cell for cell in quiet if len(blocking_cells(board.play(cell))) >= 2)


def empty_among(board: Board, cells: Iterable[int]) -> Cells:
    """Those of `cells` that hold no mark."""
    return tuple(sorted(set(cells).intersection(board.empty_cells)))


def best_by(score: Callable[[int], int], cells: Cells) -> Cells:
    """The cells that share the highest score."""
    top = max(map(score, cells))
    return tuple(cell for cell in cells if score(cell) == top)


@cache
def distance(board: Board) -> int:
    """The moves left, of both sides, if the winner hurries and the loser holds out."""
    if board.is_over:
        return 0
    lengths = [move_distance(board, cell) for cell in perfect(board)]
    return min(lengths) if value(board) is Value.WIN else max(lengths)


def move_distance(board: Board, cell: int) -> int:
    """The moves left if the mover marks `cell`, that move included."""
    return 1 + distance(board.play(cell))


def losing_replies(board: Board, cell: int) -> Cells:
    """The opponent's replies to `cell` that lose against best play."""
    after = board.play(cell)
    replies = () if after.is_over else after.empty_cells
    return tuple(reply for reply in replies if move_value(after, reply) is Value.LOSS)


def trap_moves(board: Board) -> Cells:
    """The good moves that leave the opponent the most ways to go wrong."""
    return best_by(lambda cell: len(losing_replies(board, cell)), perfect(board))


def merit(board: Board, cell: int) -> int:
    """Orders moves of equal value: a faster win, a slower loss, a draw with more traps."""
    match move_value(board, cell):
        case Value.WIN:
            return -move_distance(board, cell)
        case Value.LOSS:
            return move_distance(board, cell)
        case Value.DRAW:
            return len(losing_replies(board, cell))


def easy(board: Board, *, alert: bool = True) -> Cells:
    """A win if there is one and the player is `alert` (see `EASY_ALERTNESS`), else any cell."""
    return (alert and winning_cells(board)) or board.empty_cells


def medium(board: Board) -> Cells:
    """Win, else block, else the centre, else a corner, else a side. A fork beats it."""
    return (
        winning_cells(board)
        or blocking_cells(board)
        or empty_among(board, [MIDDLE])
        or empty_among(board, CORNERS)
        or empty_among(board, SIDES)
    )


def perfect(board: Board) -> Cells:
    """Every good move."""
    return cells_of(good_moves(board))


def earnest(board: Board) -> Cells:
    """The good moves that win at once, else those that block, else all, as in `ttt_player`."""
    good = perfect(board)
    blocks = tuple(cell for cell in blocking_cells(board) if cell in good)
    return winning_cells(board) or blocks or good


def impossible(board: Board) -> Cells:
    """The good moves of the highest `merit`."""
    return best_by(lambda cell: merit(board, cell), perfect(board))


LEVELS: dict[str, Player] = {
    "easy": easy,
    "medium": medium,
    "perfect": perfect,
    "impossible": impossible,
}

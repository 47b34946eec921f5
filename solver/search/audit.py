"""The searches and players, held against the oracle on every playable board."""

from collections import Counter
from functools import cache

from tttchip.solver import oracle
from tttchip.solver.board import Board, has_line, playable_boards
from tttchip.solver.players import Player, perfect
from tttchip.solver.search.compare import Method
from tttchip.solver.search.deepening import CutOff
from tttchip.solver.search.minimax import minimax
from tttchip.solver.symmetry import canonical


def disagreements(search: Method) -> int:
    """The boards on which a search gives a wrong value, no move, or a move that is not good."""

    def agrees(board: Board) -> bool:
        value, moves, *_ = search(board)
        return value == str(oracle.value(board)) and set() < set(moves) <= set(perfect(board))

    return sum(not agrees(board) for board in playable_boards())


def mistakes(player: Player) -> int:
    """The boards on which any of a player's candidates is not good.

    The player must treat symmetric boards alike: it is asked about one board of each class.
    """
    sizes = _class_sizes().items()
    return sum(size for board, size in sizes if not set(player(board)) <= set(perfect(board)))


def mistakes_at_depth(depth: int, *, extend: bool) -> int:
    """The mistakes of a search that is cut off at `depth`, however it breaks ties."""
    return mistakes(lambda board: minimax(CutOff(board, depth=depth, extend=extend)).moves)


def can_be_beaten(player: Player) -> bool:
    """Whether any game from the empty board, with either side first, ends in the player's loss."""

    @cache
    def loses(board: Board, *, to_move: bool) -> bool:
        if board.is_over:
            return to_move and has_line(board.o)
        cells = player(board) if to_move else board.empty_cells
        return any(loses(board.play(cell), to_move=not to_move) for cell in cells)

    return loses(Board(), to_move=True) or loses(Board(), to_move=False)


@cache
def _class_sizes() -> Counter[Board]:
    return Counter(map(canonical, playable_boards()))

"""Newell and Simon's player: eight rules and no search. The first rule that applies decides."""

from tttchip.solver.board import CORNERS, MIDDLE, SIDES, Board, cells_of
from tttchip.solver.players import (
    Cells,
    Player,
    blocking_cells,
    empty_among,
    forking_cells,
    winning_cells,
)


def _against_forks(board: Board) -> Cells:
    """Take the opponent's one forking cell. Of several, escape by a threat that is safe to make."""
    forks = forking_cells(Board(x=board.o, o=board.x))

    def forces_harmless_reply(cell: int) -> bool:
        after = board.play(cell)
        return any(reply not in forking_cells(after) for reply in blocking_cells(after))

    if len(forks) <= 1:
        return forks
    return tuple(filter(forces_harmless_reply, board.empty_cells)) or forks


def _opposite_corners(board: Board) -> Cells:
    return empty_among(board, (10 - cell for cell in cells_of(board.o) if cell in CORNERS))


RULES: dict[str, Player] = {
    "win": winning_cells,
    "block": blocking_cells,
    "fork": forking_cells,
    "block a fork": _against_forks,
    "centre": lambda board: empty_among(board, [MIDDLE]),
    "opposite corner": _opposite_corners,
    "corner": lambda board: empty_among(board, CORNERS),
    "side": lambda board: empty_among(board, SIDES),
}


def deciding_rule(board: Board) -> str:
    """The name of the first rule that applies to a playable board."""
    return next(name for name, rule in RULES.items() if rule(board))


def newell_simon(board: Board) -> Cells:
    """Every cell that the deciding rule allows."""
    return RULES[deciding_rule(board)](board)

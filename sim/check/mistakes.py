"""The ways in which an answer can be wrong, and why a move is good or bad, in words."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from tttchip.solver.board import Board, cells_of
from tttchip.solver.oracle import Value, good_moves, move_value, value
from tttchip.solver.players import blocking_cells, forking_cells, impossible, winning_cells

_VERBS = {Value.WIN: "wins", Value.DRAW: "draws", Value.LOSS: "loses"}


class Flaw(Enum):
    """Worst first. A board counts under the first that applies."""

    DISAGREEMENT = "answers one way as Yosys builds it, and another in simulation"
    UNDEFINED = "has an output that is undefined (x or z)"
    NO_ANSWER = "does not answer in time"
    TAKEN_CELL = "offers a cell that is taken"
    SEVERAL_MOVES = "offers more than one move"
    WIN_TO_LOSS = "offers a move that turns a win into a loss"
    DRAW_TO_LOSS = "offers a move that turns a draw into a loss"
    WIN_TO_DRAW = "offers a move that turns a win into a draw"
    NO_MOVE = "offers no move"
    OMITS_WIN = "leaves out a move that wins"
    OMITS_DRAW = "leaves out a move that draws"
    OMITS_ON_LOST_BOARD = "leaves out a move on a lost board"

    @property
    def is_unsettled(self) -> bool:
        """Whether there is no one answer to judge."""
        return self in (Flaw.DISAGREEMENT, Flaw.UNDEFINED, Flaw.NO_ANSWER)

    @property
    def is_bad_move(self) -> bool:
        """Otherwise it is unsettled, or only leaves good moves out."""
        return self in (Flaw.TAKEN_CELL, Flaw.SEVERAL_MOVES, *_BLUNDERS.values())


_BLUNDERS = {
    (Value.WIN, Value.LOSS): Flaw.WIN_TO_LOSS,
    (Value.DRAW, Value.LOSS): Flaw.DRAW_TO_LOSS,
    (Value.WIN, Value.DRAW): Flaw.WIN_TO_DRAW,
}
_OMISSIONS = {
    Value.WIN: Flaw.OMITS_WIN,
    Value.DRAW: Flaw.OMITS_DRAW,
    Value.LOSS: Flaw.OMITS_ON_LOST_BOARD,
}


class Mistake(NamedTuple):
    """A wrong answer. `cell` is the move that shows it: one offered, or one left out."""

    board: Board
    offered: int
    fault: Flaw
    cell: int

    def explanation(self) -> list[str]:
        """Sentences, in which X is the player to move."""
        board, cell = self.board, self.cell
        best = impossible(board)[0]
        match self.fault:
            case Flaw.TAKEN_CELL:
                return [f"Cell {cell} already holds a mark.", _good(board, best)]
            case Flaw.SEVERAL_MOVES:
                return [f"{self.offered.bit_count()} bits of a one-hot output are set."]
            case Flaw.OMITS_ON_LOST_BOARD:
                return [f"Cell {cell} is good: every move loses, so none is worse than another."]
            case Flaw.WIN_TO_LOSS | Flaw.DRAW_TO_LOSS | Flaw.WIN_TO_DRAW:
                return [f"Cell {cell} is bad: {_outcome(board, cell)}.", _good(board, best)]
            case _:
                return [_good(board, cell)]


def find_mistake(board: Board, offered: int | Flaw, *, one_move: bool) -> Mistake | None:
    """With `one_move`, any single good move is right; without it, only all of them."""
    if isinstance(offered, Flaw):
        return Mistake(board, 0, offered, cells_of(good_moves(board))[0])
    good, cells = good_moves(board), cells_of(offered)
    if taken := cells_of(offered & (board.x | board.o)):
        return Mistake(board, offered, Flaw.TAKEN_CELL, taken[0])
    if one_move and len(cells) > 1:
        return Mistake(board, offered, Flaw.SEVERAL_MOVES, cells[0])
    if offered & ~good:
        worst = min(cells, key=lambda cell: move_value(board, cell))
        return Mistake(board, offered, _BLUNDERS[value(board), move_value(board, worst)], worst)
    if not offered:
        return Mistake(board, offered, Flaw.NO_MOVE, impossible(board)[0])
    if not one_move and (omitted := cells_of(good & ~offered)):
        return Mistake(board, offered, _OMISSIONS[value(board)], omitted[0])
    return None


def narrate(board: Board, cells: Sequence[int], players: str = "XO") -> str:
    """Such as `X 5, O 3 (blocks, forks), X 2 (blocks), O 9 (wins)`."""
    told = []
    for turn, cell in enumerate(cells):
        effects = ", ".join(_effects(board, cell))
        told.append(f"{players[turn % 2]} {cell}" + (f" ({effects})" if effects else ""))
        board = board.play(cell)
    return ", ".join(told)


def _effects(board: Board, cell: int) -> list[str]:
    if cell in winning_cells(board):
        return ["wins"]
    return ["blocks"] * (cell in blocking_cells(board)) + ["forks"] * (cell in forking_cells(board))


def _good(board: Board, cell: int) -> str:
    return f"Cell {cell} is good: {_outcome(board, cell)}."


def _outcome(board: Board, cell: int) -> str:
    line, later = [cell], board.play(cell)
    while not later.is_over:
        line.append(_natural_move(later))
        later = later.play(line[-1])
    return f"it {_VERBS[move_value(board, cell)]}, as in {narrate(board, line)}"


def _natural_move(board: Board) -> int:
    """A best move; a player who is lost anyway still blocks."""
    best = impossible(board)
    return next((cell for cell in best if cell in blocking_cells(board)), best[0])

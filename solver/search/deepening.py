"""Iterative deepening: alpha-beta up to a horizon, where an evaluation stands in for the result."""

from collections.abc import Sequence
from dataclasses import dataclass

from tttchip.solver.board import LINE_MASKS, Board
from tttchip.solver.players import blocking_cells, winning_cells
from tttchip.solver.search.alphabeta import alphabeta
from tttchip.solver.search.game import Decision, TicTacToe

# The features: lines that hold one mark of a player, or two, and none of the other's.
WEIGHTS = {1: 1, 2: 3}
WON = 100  # more than any sum of weights


def evaluate(board: Board) -> int:
    """The mover's weighted features less the opponent's."""

    def prospects(own: int, other: int) -> int:
        unblocked = (line for line in LINE_MASKS if not line & other)
        return sum(WEIGHTS.get((line & own).bit_count(), 0) for line in unblocked)

    return prospects(board.x, board.o) - prospects(board.o, board.x)


@dataclass(frozen=True)
class CutOff(TicTacToe):
    """Tic-tac-toe that ends after `depth` moves or, with `extend`, once no threat is open then."""

    depth: int = 9
    extend: bool = True
    try_first: tuple[int, ...] = ()

    def moves(self, board: Board) -> Sequence[int]:
        moves = super().moves(board)
        if board == self.root:
            return sorted(moves, key=lambda move: move not in self.try_first)
        if not moves or len(self.root.empty_cells) - len(moves) < self.depth:
            return moves
        return (winning_cells(board) or blocking_cells(board)) if self.extend else ()

    def utility(self, board: Board) -> float:
        if board.is_over:
            return WON * super().utility(board)
        return evaluate(board) if self.max_to_move(board) else -evaluate(board)


def iterative_deepening(board: Board, max_depth: int = 9) -> Decision:
    """Search one move deeper each round, starting with the last round's choice.

    The value is `WON` or `-WON` for a decided game, and else an evaluation.
    """
    decision = Decision(evaluate(board), nodes=0)
    for depth in range(1, min(max_depth, len(board.empty_cells)) + 1):
        deeper = alphabeta(CutOff(board, depth=depth, try_first=decision.moves))
        decision = deeper._replace(nodes=decision.nodes + deeper.nodes)
        if abs(decision.value) == WON:
            break
    return decision

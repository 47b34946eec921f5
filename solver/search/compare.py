"""Every game search on one board, side by side."""

from collections.abc import Callable
from multiprocessing.pool import Pool
from time import perf_counter
from typing import NamedTuple

from tttchip.solver import oracle, players
from tttchip.solver.board import Board
from tttchip.solver.search.alphabeta import alphabeta
from tttchip.solver.search.deepening import iterative_deepening
from tttchip.solver.search.expectiminimax import expectiminimax
from tttchip.solver.search.game import Decision, TicTacToe, by_speed
from tttchip.solver.search.minimax import minimax, parallel_minimax
from tttchip.solver.search.newell_simon import deciding_rule, newell_simon
from tttchip.solver.search.sss import sss


class Answer(NamedTuple):
    """`value` is win, draw or loss. A method that proves none, or counts no nodes, has None."""

    value: str | None
    moves: tuple[int, ...]
    nodes: int | None = None
    note: str = ""


Method = Callable[[Board], Answer]


def exact_searches(pool: Pool) -> dict[str, Method]:
    """The searches that must agree with the oracle."""
    return {
        "minimax": lambda board: _exact(minimax(TicTacToe(board))),
        "speed": lambda board: _scored(minimax(TicTacToe(board, by_speed))),
        "parallel": lambda board: _scored(parallel_minimax(TicTacToe(board, by_speed), pool)),
        "alphabeta": lambda board: _exact(alphabeta(TicTacToe(board))),
        "sss": lambda board: _exact(sss(TicTacToe(board))),
        "deepening": lambda board: _exact(iterative_deepening(board)),
    }


def side_by_side(board: Board, pool: Pool) -> list[tuple[str, Answer, float]]:
    """Each method's name, its answer, and the seconds that it took."""
    methods: dict[str, Method] = {
        "oracle": lambda board: Answer(str(oracle.value(board)), players.perfect(board)),
        **exact_searches(pool),
        "expectiminimax": _gamble,
        "newell-simon": lambda board: Answer(None, newell_simon(board), note=deciding_rule(board)),
        "traps": _traps,
    }
    rows = []
    for name, method in methods.items():
        start = perf_counter()
        answer = method(board)
        rows.append((name, answer, perf_counter() - start))
    return rows


def _exact(decision: Decision) -> Answer:
    sign = (decision.value > 0) - (decision.value < 0)
    return Answer(str(oracle.Value(sign)), decision.moves, decision.nodes)


def _scored(decision: Decision) -> Answer:
    return _exact(decision)._replace(note=f"score {decision.value}")


def _gamble(board: Board) -> Answer:
    chance, moves, nodes = expectiminimax(TicTacToe(board))
    return Answer(None, moves, nodes, f"wins {chance.numerator} in {chance.denominator}")


def _traps(board: Board) -> Answer:
    moves = players.trap_moves(board)
    losing = players.losing_replies(board, moves[0])
    return Answer(None, moves, note=f"losing replies: {len(losing)}")

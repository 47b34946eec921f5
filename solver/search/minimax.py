"""Minimax over the whole tree, in one process or in several. Both name every best move."""

import signal
from collections.abc import Sequence
from functools import partial
from multiprocessing.pool import Pool

from tttchip.solver.search.game import Decision, Game, State


def minimax(game: Game[State]) -> Decision:
    return _search(game, game.root)


def parallel_minimax(game: Game[State], pool: Pool) -> Decision:
    """Each of the root's moves is a task for the pool. The game must be picklable."""
    moves = game.moves(game.root)
    children = [game.result(game.root, move) for move in moves]
    replies = pool.map(partial(_search, game), children, chunksize=1)
    return _back_up(game, game.root, moves, replies)


def worker_pool(jobs: int | None = None) -> Pool:
    """`jobs` processes, or one for each core, that leave Ctrl-C to their parent."""
    return Pool(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))


def _search(game: Game[State], state: State) -> Decision:
    moves = game.moves(state)
    replies = [_search(game, game.result(state, move)) for move in moves]
    return _back_up(game, state, moves, replies)


def _back_up(
    game: Game[State], state: State, moves: Sequence[int], replies: Sequence[Decision]
) -> Decision:
    if not moves:
        return Decision(game.utility(state))
    values = [reply.value for reply in replies]
    best = max(values) if game.max_to_move(state) else min(values)
    best_moves = tuple(move for move, value in zip(moves, values, strict=True) if value == best)
    return Decision(best, best_moves, 1 + sum(reply.nodes for reply in replies))

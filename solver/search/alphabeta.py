"""Alpha-beta pruning. It names the leftmost best move only: the others may have been cut off."""

from math import inf

from tttchip.solver.search.game import Decision, Game, State


def alphabeta(game: Game[State]) -> Decision:
    return _search(game, game.root, alpha=-inf, beta=inf)


def _search(game: Game[State], state: State, alpha: float, beta: float) -> Decision:
    """Higher up, MAX is already sure of `alpha` and MIN of `beta`."""
    moves = game.moves(state)
    if not moves:
        return Decision(game.utility(state))
    maximizing = game.max_to_move(state)
    best, best_move, nodes = -inf if maximizing else inf, moves[0], 1
    for move in moves:
        reply = _search(game, game.result(state, move), alpha, beta)
        nodes += reply.nodes
        if maximizing and reply.value > best:
            best, best_move, alpha = reply.value, move, max(alpha, reply.value)
        elif not maximizing and reply.value < best:
            best, best_move, beta = reply.value, move, min(beta, reply.value)
        if alpha >= beta:
            break
    return Decision(best, (best_move,), nodes)

"""Stockman's SSS*: best-first search among MAX's strategies. It names the leftmost best move."""

from bisect import insort
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from tttchip.solver.search.game import Decision, Game, State

# A node is the list of branches taken from the root, each counted from the left.
Node = tuple[int, ...]


class _Entry(NamedTuple):
    """`merit` is an upper bound on the best strategy through `node`."""

    node: Node
    merit: float
    solved: bool = False


def sss(game: Game[State], on_purge: Callable[[State], None] = lambda state: None) -> Decision:
    """`on_purge` is told of each state that is dropped from the queue."""
    states: dict[Node, State] = {(): game.root}
    queue = [_Entry((), inf)]
    best_moves: tuple[int, ...] = ()

    def push(entry: _Entry) -> None:
        insort(queue, entry, key=lambda queued: (-queued.merit, queued.node))  # ties: leftmost

    def open_child(parent: Node, branch: int, merit: float) -> None:
        state = states[parent]
        states[*parent, branch] = game.result(state, game.moves(state)[branch])
        push(_Entry((*parent, branch), merit))

    def purge_below(parent: Node) -> None:
        for node in sorted(e.node for e in queue if e.node[: len(parent)] == parent):
            on_purge(states[node])
        queue[:] = [e for e in queue if e.node[: len(parent)] != parent]

    while True:
        node, merit, solved = queue.pop(0)
        state, parent = states[node], node[:-1]
        if not solved and not game.moves(state):
            push(_Entry(node, min(merit, game.utility(state)), solved=True))
        elif not solved:
            # Each of MAX's moves starts a strategy of its own; MIN's are met one after another.
            for branch in range(len(game.moves(state)) if game.max_to_move(state) else 1):
                open_child(node, branch, merit)
        elif not node:
            return Decision(merit, best_moves, len(states))
        elif game.max_to_move(states[parent]):
            # This node left the queue first, so none of its siblings can do better.
            purge_below(parent)
            push(_Entry(parent, merit, solved=True))
            if not parent:
                best_moves = (game.moves(game.root)[node[-1]],)
        elif node[-1] + 1 < len(game.moves(states[parent])):
            open_child(parent, node[-1] + 1, merit)
        else:
            push(_Entry(parent, merit, solved=True))

"""A* on the 8-puzzle."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple

from tttchip.solver.errors import GameError
from tttchip.solver.search.puzzle import GOAL, manhattan, show, slides


class Solution(NamedTuple):
    """The blank's moves, the heuristic's estimate of their number, and the nodes generated."""

    moves: tuple[str, ...]
    estimate: int
    nodes: int

    @property
    def branching_factor(self) -> float | None:
        return effective_branching_factor(self.nodes, len(self.moves)) if self.moves else None


def astar(start: str, heuristic: Callable[[str], int] = manhattan) -> Solution:
    """A shortest solution, provided that the heuristic never overestimates."""
    estimate = heuristic(start)
    # Ordered by f = g + h, then by h: among equals, the node nearest the goal goes first.
    frontier: list[tuple[int, int, str, tuple[str, ...]]] = [(estimate, estimate, start, ())]
    cheapest = {start: 0}
    nodes = 0
    while frontier:
        _, _, state, moves = heappop(frontier)
        if state == GOAL:
            return Solution(moves, estimate, nodes)
        if len(moves) > cheapest[state]:
            continue
        cost = len(moves) + 1
        for move, child in slides(state):
            nodes += 1
            if child not in cheapest or cost < cheapest[child]:
                cheapest[child] = cost
                remaining = heuristic(child)
                heappush(frontier, (cost + remaining, remaining, child, (*moves, move)))
    raise GameError(f"{show(start)} is unsolvable")


def effective_branching_factor(nodes: int, depth: int) -> float:
    """The b for which b + b^2 + ... + b^depth = nodes."""
    low, high = 0.0, float(nodes ** (1 / depth))
    while high - low > 1e-9:
        middle = (low + high) / 2
        if sum(middle**level for level in range(1, depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return high

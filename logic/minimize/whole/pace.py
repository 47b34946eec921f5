"""Budgets and temperatures for rounds that anneal hundreds or thousands of cells at once."""

import math
from typing import NamedTuple

from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.round import Budget
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.windows.schedule import generation_length
from tttchip.logic.minimize.windows.warmth import Warmth

MOVES_PER_SECOND = 400_000  # on a few gates
CELLS_PER_SLOWING = 300  # each so many add as much again to a move's time
HOT, HOTTEST = 0.35, 0.6  # the first is for so many moves a cell:
FEW_MOVES = 300
HOTTER = 0.1  # for ten times the moves
COOLED = 0.58  # of the first temperature; below it only the quench gains


class Pace(NamedTuple):
    """A generation's share of the search, each round's budget, and a seed for each round."""

    share: float
    budget: Budget
    seeds: list[int]


def _slowness(circuit: Network) -> float:
    return 1 + circuit.size / CELLS_PER_SLOWING


def moves_per_cell(budget: Budget, circuit: Network) -> float:
    rate = MOVES_PER_SECOND / _slowness(circuit) / max(1, circuit.library.width - 1)
    return (budget.steps or rate * (budget.seconds or 0)) / max(1, circuit.size)


def pace_of(search: Search, circuit: Network, jobs: int) -> Pace:
    """By steps, it takes about as long as a generation of windows, and needs but one core."""
    share, amount = generation_length(search, circuit.size)
    chance = search.chance()
    if search.steps is None:
        return Pace(share, Budget(amount, None), [chance.getrandbits(63) for _ in range(jobs)])
    steps = math.ceil(amount / _slowness(circuit))
    if search.steps - search.steps_made < 2 * steps:
        steps = round(amount)
    return Pace(steps / search.steps, Budget(None, steps), [chance.getrandbits(63)])


def cooling(budget: Budget, circuit: Network) -> Warmth:
    ease = (1 + moves_per_cell(budget, circuit)) / FEW_MOVES
    hot = min(HOTTEST, HOT + HOTTER * math.log10(ease))
    return Warmth(hot, COOLED * hot).of(circuit.library)

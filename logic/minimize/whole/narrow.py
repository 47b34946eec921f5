"""A generation for one *narrow* window: hundreds of cells or more that a few signals decide.

A ROM is one. Its cells can share so much that small windows leave a fifth too many.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tttchip.logic.core.builder import tidy
from tttchip.logic.core.limits import MAX_PORTS
from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.round import Annealed, Round
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.whole.pace import cooling, pace_of
from tttchip.logic.minimize.windows.graph import INSIDE, cells_in_use, grow_region
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.schedule import gain
from tttchip.logic.minimize.windows.window import MAX_LISTED_LEAVES, Window

NARROW = "narrow"
LEAST_CELLS, MOST_CELLS = 250, 4000
TRIES, MOST_WORK = 1000, 1 << 23  # regions that are grown, and those times the signals


class NarrowRound(NamedTuple):
    problem: Problem
    round: Round


def narrow_window(circuit: Network, seed: int) -> Window | None:
    """The largest that is found. The signals that decide one have many readers, so look there."""
    if circuit.size < LEAST_CELLS:
        return None
    used, first = cells_in_use(circuit), circuit.first_gate
    readers = np.bincount(circuit.fanins.ravel(), minlength=circuit.signals).astype(float)
    weights = used[first:] * (1 + readers[first:]) * readers[circuit.fanins].min(axis=1) ** 2
    tries = min(TRIES, 1 + MOST_WORK // circuit.signals)
    pivots = first + np.random.RandomState(seed).choice(
        circuit.size, tries, p=weights / sum(weights)
    )
    region = grow_region(
        circuit.fanins, first, used, pivots, MAX_LISTED_LEAVES, MOST_CELLS, True, seed
    )
    inside, early = used & (region[0] == INSIDE), region[1]
    read_outside = np.append(circuit.fanins[~inside[first:]], circuit.drivers >> 1)
    ports = (inside & early).sum() + MAX_LISTED_LEAVES, inside[np.unique(read_outside)].sum()
    if (inside & ~early).sum() < LEAST_CELLS or max(ports) > MAX_PORTS:
        return None
    return Window(circuit, used, region, MAX_LISTED_LEAVES, seed)


class Narrow:
    """Each core anneals the window, and the best counts."""

    def __init__(
        self, problem: WideProblem, search: Search, jobs: int, circuit: Network, window: Window
    ) -> None:
        self._problem, self._search, self._circuit, self._window = problem, search, circuit, window
        _, budget, seeds = pace_of(search, window.circuit, jobs)
        warmth = cooling(budget, window.circuit)
        rounds = (Round(window.circuit, 0, seed, budget, *warmth) for seed in seeds)
        self.rounds = [NarrowRound(window.problem, each) for each in rounds]

    def found(self, outcomes: Sequence[Annealed | None]) -> list[Network]:
        window, bodies = self._window, [each.best for each in outcomes if each]
        whole = window.replaced_by(min([*bodies, window.circuit], key=window.problem.price))
        assert whole
        self._found = tidy(whole.without_unused())
        self._problem.record_steps(self._circuit, self._found)
        return [self._found]

    def advance(self) -> None:
        self._search.gains[NARROW] = gain(self._circuit, self._found)
        self._search.go_on_from(self._found)

"""When a whole circuit is kept warm, and how warm.

A window that is quenched, and kept only if it gains, finds the near gains soonest. A budget that
is ample for the circuit then does better with one long cooling: each window walks at the same
temperature, and is put back as it ends, whether cheaper or not. Standard cells gain nothing by it.
"""

import math
from typing import NamedTuple

from tttchip.logic.core.library import Library
from tttchip.logic.minimize.storage.checkpoint import Search

FIRST, LAST = 0.2, 0.9  # the shares of the budget between which the circuit is warm
AMPLE_MOVES = 2000  # for each cell, in the whole budget
HOT, HOTTEST, COLD = 0.3, 0.5, 0.18  # for gates
HOTTER = 0.1  # for ten times the moves
TABLE_SCALE = 0.4
MOVES_PER_CELL = 70  # in a warm window


class Warmth(NamedTuple):
    """The temperatures at which a generation begins and ends."""

    hot: float
    cold: float

    def at(self, spent: float) -> float:
        return self.hot + (self.cold - self.hot) * spent

    def of(self, library: Library) -> "Warmth":
        """For its cells, where these are for gates."""
        scale = TABLE_SCALE if library.width > 2 else 1
        return Warmth(scale * self.hot, scale * self.cold)

    def between(self, begin: float, end: float) -> "Warmth":
        """The part of a whole cooling that falls between two shares of the budget."""
        shares = ((at - FIRST) / (LAST - FIRST) for at in (begin, end))
        return Warmth(*(self.at(min(1, max(0, spent))) for spent in shares))


def warmth_of(search: Search, circuit_size: int, library: Library, length: float) -> Warmth | None:
    """For the coming generation, whose `length` is a share of the budget."""
    if library.parts or not (search.generation and FIRST < search.progress + length / 2 < LAST):
        return None
    moves = search.steps_made / search.progress / max(1, circuit_size)
    if moves < AMPLE_MOVES:
        return None
    whole = Warmth(min(HOTTEST, HOT + HOTTER * math.log10(moves / AMPLE_MOVES)), COLD).of(library)
    return whole.between(search.progress, search.progress + length)

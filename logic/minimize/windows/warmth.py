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
QUENCH = 0.15, 0.12
HOTTER = 0.1  # for ten times the moves
TABLE_SCALE = 0.4
MOVES_PER_CELL = 70  # in a warm window


class Warmth(NamedTuple):
    """The temperatures at which a generation begins and ends."""

    hot: float
    cold: float

    def at(self, spent: float) -> float:
        return self.hot + (self.cold - self.hot) * spent

    def between(self, begin: float, end: float, first: float, last: float) -> "Warmth":
        """A part of a cooling that lasts from `first` to `last`."""
        shares = ((at - first) / (last - first) for at in (begin, end))
        return Warmth(*(self.at(min(1, max(0, spent))) for spent in shares))


def _scaled(library: Library, hot: float, cold: float) -> Warmth:
    scale = TABLE_SCALE if library.width > 2 else 1
    return Warmth(scale * hot, scale * cold)


def quench(library: Library) -> Warmth:
    return _scaled(library, *QUENCH)


def cooling(moves_per_cell: float, library: Library) -> Warmth | None:
    """The whole of it, if the moves are ample."""
    if library.parts or moves_per_cell < AMPLE_MOVES:
        return None
    hot = min(HOTTEST, HOT + HOTTER * math.log10(moves_per_cell / AMPLE_MOVES))
    return _scaled(library, hot, COLD)


def warmth_of(search: Search, circuit_size: int, library: Library, length: float) -> Warmth | None:
    """For the coming generation of windows, whose `length` is a share of the budget."""
    if not (search.generation and FIRST < search.progress + length / 2 < LAST):
        return None
    whole = cooling(search.steps_made / search.progress / max(1, circuit_size), library)
    return whole and whole.between(search.progress, search.progress + length, FIRST, LAST)

"""The ways to anneal a window, and drawing one by what each has yielded lately.

Short, cold walks pay best at first, and long ones once those have run dry. Wide windows find what
control logic shares, while in arithmetic their proofs take longer than they are worth.
"""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.library import Library

Yields = NDArray[np.float64]  # for each plan: the cells that it has saved, its seconds and windows

MEMORY = 0.6  # the weight of the yields so far, from one generation to the next
PRIOR = 3.0  # cells that each plan is taken to have saved, at the rate of them all
LEAST_SHARE = 0.01  # of the time, which a plan keeps however little it yields
TABLES_HEAT = 0.55  # lookup tables melt sooner than gates


class WindowPlan(NamedTuple):
    """How large a window is, and how it is annealed."""

    leaves: int
    moves_per_cell: float
    hot: float
    cold: float
    stays_warm: bool = False


_FOR_GATES = (10, 40, 0.6), (13, 200, 0.85), (12, 100, 0.5), (20, 100, 0.7), (30, 50, 0.45)
_FOR_CELLS = (12, 40, 0.3), (11, 200, 0.75), (13, 200, 0.65), (20, 100, 0.55), (32, 30, 0.3)
_COLD, _COLD_CELLS = 0.25, 0.13


def plans_for(library: Library) -> tuple[WindowPlan, ...]:
    if library.parts:
        return tuple(WindowPlan(*plan, _COLD_CELLS) for plan in _FOR_CELLS)
    heat = TABLES_HEAT if library.width > 2 else 1
    return tuple(WindowPlan(n, moves, hot * heat, _COLD * heat) for n, moves, hot in _FOR_GATES)


def no_yields(plans: int) -> Yields:
    return np.zeros((plans, 3))


def choose_plan(yields: Yields, chance: random.Random) -> int:
    """Each gets a share of the time that grows with the square of what it saves in a second."""
    saved, seconds, windows = yields.T
    if not windows.all():
        return int(windows.argmin())
    rates = (saved + PRIOR) / (seconds + PRIOR * seconds.sum() / (saved.sum() + PRIOR))
    shares = np.maximum(LEAST_SHARE, rates**2 / (rates**2).sum())
    return chance.choices(range(len(shares)), (shares * windows / seconds).tolist())[0]

"""Whole weights whose sum sorts rows into given levels, with as few binary digits as can be found.

A linear program has a variable for each weight, and one for the least sum of each level but the
lowest. Rows join it only when they are violated. A search fixes the weights one at a time.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.network import Numbers
from tttchip.logic.minimize.starts.arithmetic import signed_digits

MOST_BITS = 14  # of a weight or a step
_NODES = 150  # of the search at one scale
_BRANCHES = 3
_NEW_ROWS = 8
_TOLERANCE = 1e-5


class Weighting(NamedTuple):
    """The thresholds between levels are `step` apart, or are uneven if that is 0."""

    weights: list[int]
    step: int


def _cost(weight: int) -> int:
    return len(signed_digits(weight))


class _Program:
    def __init__(
        self, bits: NDArray[np.float64], levels: Numbers, spend: Callable[[], None]
    ) -> None:
        self._bits, self._levels, self._spend = bits, levels, spend
        self.inputs, self.thresholds = bits.shape[1], int(levels.max())
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.silent()
        self._highs.setOptionValue("presolve", "off")
        self._highs.setOptionValue("threads", 1)
        count = self.inputs + self.thresholds
        self._highs.addVars(count, np.full(count, -np.inf), np.full(count, np.inf))
        for lower in range(self.inputs, count - 1):
            self._highs.addRow(0, np.inf, 2, [lower, lower + 1], [-1, 1])

    def limit(self, most: int, step: int) -> None:
        for weight in range(self.inputs):
            self.bound(weight, -most, most)
        for gap in range(self.thresholds - 1):
            self._highs.changeRowBounds(gap, step, step or np.inf)

    def bound(self, weight: int, low: int, high: int) -> None:
        self._highs.changeColBounds(weight, low, high)

    def _add_violated(self, values: NDArray[np.float64]) -> bool:
        self._spend()
        sums = self._bits @ values[: self.inputs]
        ends = np.concatenate([[-np.inf], values[self.inputs :], [np.inf]])
        misses = np.concatenate([ends[self._levels] - sums, sums + 1 - ends[self._levels + 1]])
        violated = np.flatnonzero(misses > _TOLERANCE)
        for miss in violated[np.argsort(-misses[violated])[:_NEW_ROWS]].tolist():
            is_above, row = divmod(miss, len(sums))
            ones = np.flatnonzero(self._bits[row]).tolist()
            threshold = self.inputs + self._levels[row] - 1 + is_above
            bounds = (-np.inf, -1) if is_above else (0, np.inf)
            self._highs.addRow(*bounds, len(ones) + 1, [*ones, threshold], [1] * len(ones) + [-1])
        return bool(len(violated))

    def _solve(self) -> bool:
        self._highs.run()
        return bool(self._highs.getModelStatus() == highspy.HighsModelStatus.kOptimal)

    def extreme(self, weight: int, sign: int) -> int | None:
        """The least whole value of a weight, or for a `sign` of -1 the greatest."""
        self._highs.changeColCost(weight, sign)
        try:
            while self._solve():
                values = np.array(self._highs.getSolution().col_value)
                if not self._add_violated(values):
                    return sign * math.ceil(sign * float(values[weight]) - _TOLERANCE)
            return None
        finally:
            self._highs.changeColCost(weight, 0)


def _cheapest(program: _Program, order: list[int], most: int) -> list[int] | None:
    best: list[int] | None = None
    weights, least, nodes = [0] * len(order), math.inf, 0

    def fix(depth: int, cost: int) -> None:
        nonlocal best, least, nodes
        nodes += 1
        weight = order[depth]
        if (low := program.extreme(weight, 1)) is None:
            return
        if (high := program.extreme(weight, -1)) is None:
            return
        for value in sorted(range(low, high + 1), key=lambda n: (_cost(n), abs(n)))[:_BRANCHES]:
            if nodes > _NODES or cost + _cost(value) + len(order) - depth - 1 >= least:
                break
            weights[weight] = value
            if depth == len(order) - 1:
                best, least = weights.copy(), cost + _cost(value)
            else:
                program.bound(weight, value, value)
                fix(depth + 1, cost + _cost(value))
        program.bound(weight, -most, most)

    fix(0, 0)
    return best


def find_weights(
    bits: NDArray[np.float64], levels: Numbers, order: list[int], spend: Callable[[], None]
) -> Weighting | None:
    """Weights are fixed in `order`. Even steps come first, since they leave nothing to decode."""
    program, widest = _Program(bits, levels, spend), 1 << MOST_BITS
    program.limit(widest, 0)
    if program.extreme(order[0], 1) is None:
        return None
    for is_even in (True, False) if program.thresholds > 1 else (False,):
        found = []
        for scale in (1 << place for place in range(MOST_BITS + 1)):
            most, step = (widest, scale) if is_even else (scale, 0)
            program.limit(most, step)
            if weights := _cheapest(program, order, most):
                found.append(Weighting(weights, step))
            if len(found) == 2 or (weights and max(map(_cost, weights)) == 1):
                break
        if found:
            return min(found, key=lambda each: sum(map(_cost, each.weights)))
    return None

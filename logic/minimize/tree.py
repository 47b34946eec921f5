"""A start as a decision tree, which suits few care rows of many inputs."""

import math
import random
from collections.abc import Iterator

from tttchip.logic.builder import FALSE, TRUE
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.minimize.rows import Rows

_NOISE = 0.05  # enough to make each seed's tree different


def _entropy(ones: int, zeros: int) -> float:
    return -sum(count * math.log(count / (ones + zeros)) for count in (ones, zeros) if count)


def _scored_splits(rows: Rows, ones: int, zeros: int) -> Iterator[tuple[float, int]]:
    all_ones, all_zeros = ones.bit_count(), zeros.bit_count()
    for literal, column in rows.columns.items():
        a, b = (ones & column).bit_count(), (zeros & column).bit_count()
        if 0 < a + b < all_ones + all_zeros:
            yield _entropy(a, b) + _entropy(all_ones - a, all_zeros - b), literal


def _grow(rows: Rows, demand: tuple[int, int], rng: random.Random) -> int:
    # A stack of our own: with many inputs, a tree can be deeper than Python's.
    todo: list[tuple[int, int] | int] = [demand]
    built: list[int] = []
    while todo:
        task = todo.pop()
        if isinstance(task, int):
            built.append(rows.builder.mux(task, built.pop(), built.pop()))
            rows.check_size()
            continue
        ones, zeros = task
        if not ones or not zeros:
            built.append(TRUE if ones else FALSE)
            continue
        splits = [(s * (1 + _NOISE * rng.random()), f) for s, f in _scored_splits(rows, *task)]
        if not splits:
            raise CircuitError("the specification wants both 0 and 1 for the same inputs")
        literal = min(splits)[1]
        column = rows.columns[literal]
        todo += [literal, (ones & column, zeros & column), (ones & ~column, zeros & ~column)]
    return built[0]


def decision_tree(rows: Rows, rng: random.Random) -> Circuit:
    """Split on whichever input best separates the 1s from the 0s, until none are mixed."""
    return rows.finish([_grow(rows, rows.demand(n), rng) for n in range(len(rows.spec.outputs))])

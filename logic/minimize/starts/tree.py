"""A start as a decision tree, which suits few care rows of many inputs."""

import random

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.builder import FALSE, TRUE
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.network import Circuit
from tttchip.logic.minimize.starts.rows import BITS_PER_MOVE, Rows, unpack

_NOISE = 0.05  # enough to make each seed's tree different

Bits = NDArray[np.uint8]  # a row of inputs for each case


def _entropy(ones: NDArray[np.int64], zeros: NDArray[np.int64]) -> NDArray[np.float64]:
    counts = np.array([ones, zeros])
    shares = np.maximum(counts, 1) / np.maximum(ones + zeros, 1)
    return np.asarray(-(counts * np.log(shares)).sum(axis=0))


def _best_split(ones: Bits, zeros: Bits, rng: random.Random) -> int:
    high_ones, high_zeros = ones.sum(axis=0, dtype=np.int64), zeros.sum(axis=0, dtype=np.int64)
    low_ones, low_zeros = len(ones) - high_ones, len(zeros) - high_zeros
    scores = _entropy(high_ones, high_zeros) + _entropy(low_ones, low_zeros)
    useful = np.flatnonzero((high_ones + high_zeros > 0) & (low_ones + low_zeros > 0)).tolist()
    if not useful:
        raise CircuitError("the specification wants both 0 and 1 for the same inputs")
    return int(min(useful, key=lambda index: scores[index] * (1 + _NOISE * rng.random())))


def _grow(rows: Rows, ones: Bits, zeros: Bits, rng: random.Random) -> int:
    # A stack of our own: with many inputs, a tree can be deeper than Python's.
    todo: list[tuple[Bits, Bits] | int] = [(ones, zeros)]
    built: list[int] = []
    while todo:
        task = todo.pop()
        if isinstance(task, int):
            built.append(rows.builder.mux(rows.builder.inputs[task], built.pop(), built.pop()))
            continue
        ones, zeros = task
        if not len(ones) or not len(zeros):
            built.append(TRUE if len(ones) else FALSE)
            continue
        rows.check_limits(15 + 32 * (ones.size + zeros.size) / BITS_PER_MOVE)
        todo.append(index := _best_split(ones, zeros, rng))
        todo += [(ones[ones[:, index] == bit], zeros[zeros[:, index] == bit]) for bit in (1, 0)]
    return built[0]


def decision_tree(rows: Rows, rng: random.Random) -> Circuit:
    """Split on whichever input best separates the 1s from the 0s, until none are mixed."""
    bits = np.zeros((rows.count, len(rows.columns)), np.uint8)
    for index, column in enumerate(rows.columns.values()):
        bits[:, index] = unpack(column, rows.count)
    outputs = []
    for output in range(len(rows.spec.outputs)):
        ones, zeros = (bits[unpack(column, rows.count) == 1] for column in rows.demand(output))
        outputs.append(_grow(rows, ones, zeros, rng))
    return rows.finish(outputs)

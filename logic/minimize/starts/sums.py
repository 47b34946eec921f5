"""A start for a table whose outputs step with a weighted sum of its inputs, as a neuron's do.

Rows with equal outputs form a level. Adders make the sum, and its high bits are decoded.
"""

import random
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.network import Circuit, Numbers
from tttchip.logic.minimize.starts.arithmetic import signed_digits, summed, with_constant
from tttchip.logic.minimize.starts.decomposition import decomposed
from tttchip.logic.minimize.starts.partial import Partial
from tttchip.logic.minimize.starts.rows import BITS_PER_MOVE, AbandonedError, Rows, pack, unpack

MOST_INPUTS, MOST_OUTPUTS, MOST_LEVELS = 32, 32, 256
_DECODED_BITS = 16


def _care_rows(rows: Rows) -> tuple[NDArray[np.float64], Numbers]:
    """The inputs of each row that matters, and its outputs as a number."""
    demands = [rows.demand(output) for output in range(len(rows.spec.outputs))]
    cares = {ones | zeros for ones, zeros in demands}
    if len(cares) != 1 or len(rows.columns) > MOST_INPUTS or len(demands) > MOST_OUTPUTS:
        raise AbandonedError
    kept = np.flatnonzero(unpack(cares.pop(), rows.count))
    words = np.zeros(len(kept), np.int64)
    for place, (ones, _) in enumerate(demands):
        words |= unpack(ones, rows.count)[kept].astype(np.int64) << place
    columns = [unpack(column, rows.count)[kept] for column in rows.columns.values()]
    return np.array(columns, np.float64).T, words


def _levels(bits: NDArray[np.float64], words: Numbers) -> tuple[Numbers, NDArray[np.float64]]:
    """Each row's level, by the rough weights that part the levels best (Fisher's discriminant)."""
    _, kinds, counts = np.unique(words, return_inverse=True, return_counts=True)
    if not 1 < len(counts) <= MOST_LEVELS:
        raise AbandonedError
    mean = bits.mean(axis=0)
    means = np.array([np.bincount(kinds, column) / counts for column in bits.T]).T - mean
    spread = bits.T @ bits - len(bits) * np.outer(mean, mean)
    values, vectors = np.linalg.eig(np.linalg.pinv(spread) @ (means.T * counts) @ means)
    weights = vectors[:, values.real.argmax()].real
    weights *= np.sign(weights[np.abs(weights).argmax()])
    return np.argsort(np.argsort(means @ weights))[kinds], weights


def _adders(rows: Rows, weights: list[int], constant: int, width: int) -> list[int]:
    """-x is NOT x, less 1."""
    columns = [list[int]() for _ in range(width)]
    for literal, weight in zip(rows.builder.inputs, weights, strict=True):
        for place, is_negative in signed_digits(weight):
            if place < width:
                columns[place].append(literal ^ is_negative)
                constant -= is_negative << place
    return summed(rows.builder, with_constant(columns, constant))


def weighted_sum(rows: Rows, rng: random.Random) -> Circuit:
    from tttchip.logic.minimize.starts.weights import find_weights  # loads HiGHS

    bits, words = _care_rows(rows)
    levels, rough = _levels(bits, words)
    order = sorted(range(len(rough)), key=lambda n: abs(rough[n]) * rng.uniform(0.7, 1.3))
    spend = partial(rows.check_limits, 50 + 16 * bits.size / BITS_PER_MOVE)
    if not (found := find_weights(bits, levels, order, spend)):
        raise AbandonedError
    sums = (bits @ np.array(found.weights)).astype(np.int64)
    span = int(sums.max() - sums.min())
    step = found.step or (1 if levels.max() > 1 else 1 << span.bit_length())
    # With even steps the high bits spell the level, and a lone threshold is the top bit.
    constant = int((levels * step - sums)[levels > 0].max() if step > 1 else -sums.min())
    shift = step.bit_length() - 1
    high = sums + constant >> shift
    width = int(high.max() - high.min()).bit_length()
    if width > _DECODED_BITS:
        raise AbandonedError
    literals = tuple(_adders(rows, found.weights, constant, shift + width)[shift:])
    table = np.full(1 << width, -1)
    table[high % len(table)] = words
    functions = [
        Partial(literals, *(pack((table >= 0) & (table >> place & 1 == bit)) for bit in (1, 0)))
        for place in range(len(rows.spec.outputs))
    ]
    return rows.finish(decomposed(rows, functions, rng))

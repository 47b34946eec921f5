"""Starts for an affine function: Paar's method, alone or after operations on rows and columns."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.affine import ones_of
from tttchip.logic.core.builder import Builder
from tttchip.logic.core.network import Circuit
from tttchip.logic.mapping.trees import ShallowTrees

Matrix = NDArray[Any]
TimeIsUp = Callable[[], bool]

_MAX_ENTRIES = 1 << 28  # of the matrix, as Paar's method widens it
_MAX_FACTORED = 1024  # rows and columns; each operation looks at all pairs of them
_DEEPEST = 40  # a limit beyond this one never binds, and 2 to its power still fits a word
_LEAST_GAIN = 2  # ones that an operation has to remove, since it costs a gate itself


class MatrixRecipe(NamedTuple):
    """An affine function, and whether its matrix is to be `factored` first."""

    inputs: Sequence[str]
    outputs: Sequence[str]
    sums: Sequence[int]
    factored: bool = False


def matrix_start(
    recipe: MatrixRecipe,
    seed: int,
    max_depth: int | None = None,
    time_is_up: TimeIsUp = lambda: False,
) -> Circuit:
    """Unless it is factored, it keeps any depth limit that can be kept.

    Once the time is up, what is left of each row is added up alone.
    """
    inputs, outputs, sums, factored = recipe
    chance, builder = np.random.default_rng(seed), Builder(inputs)
    matrix = np.zeros((len(sums), len(inputs)), np.uint8)
    for row, each in enumerate(sums):
        matrix[row, ones_of(each >> 1)] = 1
    terms = list(builder.inputs)
    factored &= max(matrix.shape) <= _MAX_FACTORED
    operations = _thin_out(matrix, chance, time_is_up) if factored else []
    for is_row, changed, added in operations:
        if not is_row:
            terms[added] = builder.xor(terms[added], terms[changed])
    totals = _paar(builder, matrix, terms, max_depth, chance, time_is_up)
    for is_row, changed, added in reversed(operations):
        if is_row:
            totals[changed] = builder.xor(totals[changed], totals[added])
    ends = zip(outputs, totals, sums, strict=True)
    return builder.build({name: total ^ each & 1 for name, total, each in ends})


def _thin_out(
    matrix: Matrix, chance: np.random.Generator, time_is_up: TimeIsUp
) -> list[tuple[bool, int, int]]:
    """Add one row or column to another for as long as that removes enough ones.

    Unlike Paar's method, this lets terms cancel. Returns for each operation whether it was on
    rows, the line that changed, and the line that was added.
    """
    sides, operations = (matrix.T, matrix), list[tuple[bool, int, int]]()
    overlaps = [side.astype(np.float32) @ side.T for side in sides]
    while not time_is_up():
        gains = [2 * each - each.diagonal() for each in overlaps]
        for each in gains:
            np.fill_diagonal(each, 0)
        if (most := max(each.max() for each in gains)) < _LEAST_GAIN:
            break
        ties = np.vstack(
            [np.insert(np.argwhere(each == most), 0, n, axis=1) for n, each in enumerate(gains)]
        )
        is_row, changed, added = chance.choice(ties).tolist()
        side, own, other = sides[is_row], overlaps[is_row], overlaps[1 - is_row]
        other -= np.outer(side[changed], side[changed])
        side[changed] ^= side[added]
        other += np.outer(side[changed], side[changed])
        own[changed] = own[:, changed] = (side & side[changed]).sum(axis=1)
        operations.append((bool(is_row), changed, added))
    return operations


def _paar(
    builder: Builder,
    matrix: Matrix,
    terms: list[int],
    max_depth: int | None,
    chance: np.random.Generator,
    time_is_up: TimeIsUp,
) -> list[int]:
    """Give the two columns that share the most rows a gate and a column of their own; repeat.

    A row fits in depth d while its terms' 2**level add up to 2**d at most.
    """
    width = min(len(terms) + int(matrix.sum()) // 2, _MAX_ENTRIES // len(matrix))
    wide, spans = np.zeros((len(matrix), width), np.uint8), np.ones(width, np.int64)
    wide[:, : len(terms)] = matrix
    weights = matrix.sum(axis=1, dtype=np.int64)
    least = (int(weights.max()) - 1).bit_length()
    slack = 2 ** min(_DEEPEST, max(least, max_depth or 0)) - weights
    luck = chance.random(width)  # breaks ties
    bounds = luck + len(matrix)  # on the rows that a column shares with any one other
    while len(terms) < width and not time_is_up():
        count = len(terms)
        if bounds[first := int(bounds[:count].argmax())] < 2:
            break
        rows = np.flatnonzero(wide[:, first])
        shared, waste = wide[rows, :count], abs(spans[:count] - spans[first])
        if max_depth is not None:
            shared &= waste <= slack[rows, None]
        shared[:, first] = 0
        overlaps = shared.sum(axis=0, dtype=np.int16)
        second = int((overlaps + luck[:count]).argmax())
        if overlaps[second] < int(bounds[first]):
            bounds[first] = overlaps[second] + luck[first]
            continue
        rows = rows[shared[:, second] == 1]
        wide[rows, first], wide[rows, second], wide[rows, count] = 0, 0, 1
        slack[rows] -= waste[second]
        spans[count], bounds[count] = 2 * spans[[first, second]].max(), len(rows) + luck[count]
        terms.append(builder.xor(terms[first], terms[second]))
    trees = ShallowTrees(builder)
    return [trees.xor(terms[n] for n in np.flatnonzero(row[: len(terms)])) for row in wide]

"""Rows for a window with too many leaves to list them all.

Random rows never set a wide AND, and the annealer would take it for a constant. So the rows breed:
those that give some signal a rare value have the most children, which differ in a few leaves.
"""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.core.specification import Specification

Bits = NDArray[np.uint8]  # a line for each signal, and a place in it for each row

BROOD, BROODS = 2048, 4
MUTATIONS = 4


def as_columns(bits: Bits) -> list[int]:
    lines = np.packbits(bits, axis=1, bitorder="little")
    return [int.from_bytes(line.tobytes(), "little") for line in lines]


def _as_bits(columns: list[int], rows: int) -> Bits:
    data = b"".join(column.to_bytes(rows // 8, "little") for column in columns)
    return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").reshape(-1, rows)


def _mutated(parents: Bits, chance: RandomState) -> Bits:
    """Every row has a bit flipped, half of them two, a third three, and so on."""
    leaves, rows = parents.shape
    children = parents.copy()
    for share in range(1, MUTATIONS + 1):
        places = np.arange(rows // share)
        children[chance.randint(leaves, size=len(places)), places] ^= 1
    return children


def telling_rows(context: Circuit, window: Network, chance: RandomState) -> Bits:
    """Values for the inputs of `context`, whose outputs feed `window`."""
    broods = [(chance.rand(len(context.inputs), BROOD) < chance.rand(BROOD)).astype(np.uint8)]
    while len(broods) < BROODS:
        columns = context.evaluate(as_columns(broods[-1]), BROOD)
        values = window.signal_values(columns[: len(window.inputs)], BROOD)
        if any(columns[len(window.inputs) :]):  # rows that matter may be rare too
            values += context.signal_values(as_columns(broods[-1]), BROOD)[context.first_gate :]
        rare = [min(value, value ^ (1 << BROOD) - 1, key=int.bit_count) for value in values]
        worth = np.array([(1 << 15) // (1 + rows.bit_count()) for rows in rare], np.uint16)
        fitness = np.cumsum((_as_bits(rare, BROOD) * worth[:, None]).max(axis=0) + 1)
        parents = np.searchsorted(fitness, chance.rand(BROOD) * fitness[-1])
        broods.append(_mutated(broods[-1][:, parents], chance))
    return np.hstack(broods)


def families(
    rows: list[list[bool]], size: int, context: Circuit, window: Network, chance: RandomState
) -> Bits:
    """These rows and their neighbours, so many in all.

    Where outputs may be free, half of those wander far among the rows in which they are not.
    """
    parents = np.array(rows, np.uint8).T[:, np.arange(size) // 2 % len(rows)]

    def free(bits: Bits) -> Bits:
        return _as_bits(context.evaluate(as_columns(bits), size)[len(window.inputs) :], size)

    children = _mutated(parents, chance)
    if context.drivers[len(window.inputs) :].any():
        wanderers, at_first = parents, free(parents)
        for _ in range(len(parents)):
            moved = _mutated(wanderers, chance)
            wanderers = np.where((free(moved) <= at_first).all(axis=0), moved, wanderers)
        children[:, ::2] = wanderers[:, ::2]
    children[:, : 2 * len(rows) : 2] = parents[:, : 2 * len(rows) : 2]
    return children


def posed(context: Circuit, window: Network, leaves: list[int], rows: int) -> Specification:
    """What the window has to give in some rows of the context's inputs."""
    inputs, outputs = window.inputs, window.output_names
    given, everywhere = context.evaluate(leaves, rows), (1 << rows) - 1
    columns, cares = given[: len(inputs)], [everywhere ^ free for free in given[len(inputs) :]]
    values = window.evaluate(columns, rows)
    ones = [care & value for care, value in zip(cares, values, strict=True)]
    zeros = [care & ~value for care, value in zip(cares, values, strict=True)]
    return Specification.of_function(inputs, outputs, rows, columns, ones, zeros)

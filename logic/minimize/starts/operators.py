"""A start for a table whose outputs are bits of a product, a square, a quotient or a root.

Inputs and outputs may come in any order and polarity. Outputs are told apart by figures that
such changes keep. Inputs are then paired one at a time, so that the two tables stay alike.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Circuit
from tttchip.logic.minimize.starts import arithmetic
from tttchip.logic.minimize.starts.partial import Partial
from tttchip.logic.minimize.starts.rows import BITS_PER_MOVE, AbandonedError, Rows, unpack

_MOST_PAIRINGS = 64  # that look right, for one operator; each is tried on the whole table

Colours = NDArray[np.uint64]  # with an axis for each input


class _Operator(NamedTuple):
    circuit: Circuit
    minorities: list[int]


def _circuits(count: int) -> Iterator[Circuit]:
    """Each operator on so many inputs, for each way to part them into two operands."""

    def finished(builder: Builder, bits: list[int]) -> Circuit:
        return builder.build(dict(zip(vector("y", len(bits)), bits, strict=True)))

    for unary in (arithmetic.square, arithmetic.square_root):
        builder = Builder(vector("x", count))
        yield finished(builder, unary(builder, builder.inputs))
    for width in range(count // 2, 1, -1):
        builder = Builder(vector("x", count))
        a, b = builder.inputs[width:], builder.inputs[:width]
        for signed in (False, True):
            yield finished(builder, arithmetic.product(builder, a, b, signed=signed))
        yield finished(builder, arithmetic.division(builder, a, b))
        yield finished(builder, arithmetic.division(builder, b, a))


def _functions(circuit: Circuit) -> list[Partial]:
    count = len(circuit.inputs)
    columns = circuit.evaluate(counting_columns(count), 1 << count)
    return [Partial((*range(count),), ones, ones ^ (1 << (1 << count)) - 1) for ones in columns]


def _minority(function: Partial) -> int:
    return min(function.ones.bit_count(), function.zeros.bit_count())


@lru_cache(maxsize=16)
def _operators(count: int) -> list[_Operator]:
    return [_Operator(each, list(map(_minority, _functions(each)))) for each in _circuits(count)]


def _signature(function: Partial) -> tuple[int, ...]:
    return _minority(function), *sorted(map(function.influence, range(len(function.literals))))


def _colours(functions: Sequence[Partial]) -> Colours:
    """For each row, a hash of how many inputs would change each output."""
    count = len(functions[0].literals)
    colours = np.zeros((2,) * count, np.uint64)
    for function in functions:
        values = unpack(function.ones, 1 << count).reshape(colours.shape)
        sensitivity = sum(values ^ np.flip(values, axis) for axis in range(count))
        colours = (colours + np.uint8(1) + sensitivity) * np.uint64(0x9E37_79B9_7F4A_7C15)
        colours ^= colours >> np.uint64(29)
    return colours.T  # so that axis n is variable n


def _pairings(ours: Colours, theirs: Colours) -> Iterator[list[tuple[int, int]]]:
    """For each of their inputs, one of ours and whether it is inverted, so that colours agree."""
    margins = [theirs]
    while margins[0].ndim > 1:
        margins.insert(0, margins[0].sum(-1))

    def extended(table: NDArray[np.uint64], free: list[int]) -> Iterator[list[tuple[int, int]]]:
        if not free:
            yield []
        paired = table.ndim - len(free)
        for place, variable in enumerate(free):
            sums = table.reshape(1 << paired, 1 << place, 2, -1).sum(1).sum(2)
            for inverted, step in enumerate((1, -1)):
                if np.array_equal(sums[:, ::step].ravel(), margins[paired].ravel()):
                    moved = np.moveaxis(table, paired + place, paired)
                    moved = np.ascontiguousarray(np.flip(moved, paired) if inverted else moved)
                    for rest in extended(moved, [*free[:place], *free[place + 1 :]]):
                        yield [(variable, inverted), *rest]

    return extended(np.ascontiguousarray(ours), list(range(ours.ndim)))


def _matched(rows: Rows, functions: list[Partial], operator: Circuit) -> list[int] | None:
    """The literal of each function, built by the operator."""
    bits = {_signature(bit): bit for bit in reversed(_functions(operator))}
    signatures = list(map(_signature, functions))
    if not bits.keys() >= set(signatures):
        return None
    literals = functions[0].literals
    columns, ones = counting_columns(len(literals)), (1 << (1 << len(literals))) - 1
    pairings = _pairings(_colours(functions), _colours([bits[each] for each in signatures]))
    for pairing in islice(pairings, _MOST_PAIRINGS):
        rows.check_limits(operator.size * (1 + (4 << len(literals)) / BITS_PER_MOVE))
        fed = [columns[variable] ^ ones * inverted for variable, inverted in pairing]
        given = list(enumerate(operator.evaluate(fed, 1 << len(literals))))[::-1]
        ends = {column ^ ones * turn: (bit, turn) for bit, column in given for turn in (0, 1)}
        if all(function.ones in ends for function in functions):
            built = rows.builder.include(operator, [literals[n] ^ turn for n, turn in pairing])
            return [built[bit] ^ turn for bit, turn in (ends[each.ones] for each in functions)]
    return None


def operator_start(rows: Rows) -> Circuit:
    functions = rows.functions()
    if not all(function.is_complete for function in functions):
        raise AbandonedError
    variables = range(len(rows.spec.inputs))
    unused = tuple(n for n in variables if not any(each.influence(n) for each in functions))
    functions = [function.cofactors(unused)[0] for function in functions]
    minorities = set(map(_minority, functions))
    for operator in _operators(len(variables) - len(unused)):
        rows.check_limits()
        if minorities <= set(operator.minorities) and (
            outputs := _matched(rows, functions, operator.circuit)
        ):
            return rows.finish(outputs)
    raise AbandonedError

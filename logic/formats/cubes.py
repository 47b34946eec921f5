"""What the cubes of a PLA mean: the care rows that they specify, and the circuit that they draw."""

from collections.abc import Iterator
from typing import NamedTuple

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit, transpose
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.functions import product, sum_of
from tttchip.logic.formats.limits import (
    MAX_COVERED_ROWS,
    MAX_GATES,
    MAX_TABLE_INPUTS,
    check_limit,
    check_table,
)
from tttchip.logic.formats.pla import Cube, Pla, positions
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.tables import NOTHING_SPECIFIED, check_whole_table
from tttchip.logic.formats.text import shown
from tttchip.logic.specification import Specification

_WORD_BITS = 63
# A row of a table that is too wide to number its rows costs this many times the work.
_WIDE_ROW_COST = 16


class _Table(NamedTuple):
    """For each row: the inputs that it spells, and the masks of the outputs that are 1 and 0."""

    rows: list[int]
    ones: list[int]
    zeros: list[int]


def specification(pla: Pla) -> Specification:
    table = _care_rows(pla)
    if not table.rows:
        raise CircuitError(NOTHING_SPECIFIED)
    inputs, outputs = len(pla.inputs), len(pla.outputs)
    return Specification.of_function(
        pla.inputs,
        pla.outputs,
        len(table.rows),
        transpose(table.rows, inputs),
        transpose(table.ones, outputs),
        transpose(table.zeros, outputs),
    )


def circuit(pla: Pla) -> Circuit:
    """The two levels as written: a product for each cube, shared by the outputs that use it."""
    if _lists_both_sets(pla):
        _care_rows(pla)  # refuses contradictions
    inverted = "f" not in pla.type
    builder = Builder(pla.inputs, share=False)
    terms: list[list[int]] = [[] for _ in pla.outputs]
    sums = 0
    for cube in pla.cubes:
        if outputs := cube.zeros if inverted else cube.ones:
            term = product(builder, cube.inputs, builder.inputs)
            for output in _members(outputs):
                sums += bool(terms[output])
                terms[output].append(term)
            check_limit(len(builder.gates) + sums, MAX_GATES, "gates", cube.line)
    pairs = zip(pla.outputs, terms, strict=True)
    return builder.build({name: sum_of(builder, listed) ^ inverted for name, listed in pairs})


def _lists_both_sets(pla: Pla) -> bool:
    return "f" in pla.type and "r" in pla.type


def _care_rows(pla: Pla) -> _Table:
    """The rows in which some output matters, in ascending order."""
    if not _lists_both_sets(pla):
        check_whole_table(len(pla.inputs), len(pla.outputs), pla.inputs_line)
    cubes = [c for c in pla.cubes if c.ones | c.zeros or (c.free and not _lists_both_sets(pla))]
    wide = len(pla.inputs) > MAX_TABLE_INPUTS
    _check_work(pla, cubes, MAX_COVERED_ROWS // (_WIDE_ROW_COST if wide else 1))
    table = _listed_rows(pla, cubes) if wide else _counted_rows(pla, cubes)
    check_table(len(table.rows), len(pla.inputs) + len(pla.outputs))
    for row, ones, zeros in zip(*table, strict=True):
        if ones & zeros:
            raise _contradiction(pla, row, next(_members(ones & zeros)))
    return table


def _check_work(pla: Pla, cubes: list[Cube], limit: int) -> None:
    covered = 0
    for cube in cubes:
        rows = 1 << cube.inputs.count("-")
        covered += rows
        check_table(rows, len(pla.inputs) + len(pla.outputs), cube.line)
        check_limit(covered, limit, "rows covered by cubes, overlaps included", cube.line)


def _counted_rows(pla: Pla, cubes: list[Cube]) -> _Table:
    """Paint the cubes into arrays that have an axis for each input."""
    import numpy as np  # slow to load, and every command loads this module

    shape = (2,) * len(pla.inputs)
    word = np.int64 if len(pla.outputs) <= _WORD_BITS else object
    ones, zeros, free = (np.zeros(shape, word) for _ in range(3))
    axis: dict[str, int | slice] = {"0": 0, "1": 1, "-": slice(None)}
    for cube in cubes:
        region = tuple(map(axis.__getitem__, reversed(cube.inputs)))
        for array, outputs in ((ones, cube.ones), (zeros, cube.zeros), (free, cube.free)):
            if outputs:
                array[region] |= outputs
    # A stated 1 or 0 outranks a don't-care: a circuit that obeys it is right on either reading.
    unlisted = (ones | zeros | free) ^ (1 << len(pla.outputs)) - 1
    if "r" not in pla.type:
        zeros = unlisted
    elif "f" not in pla.type:
        ones = unlisted
    rows = np.flatnonzero(ones | zeros)
    return _Table(rows.tolist(), ones.ravel()[rows].tolist(), zeros.ravel()[rows].tolist())


def _listed_rows(pla: Pla, cubes: list[Cube]) -> _Table:
    """Visit only the rows that the cubes cover, of a table that is too large to hold."""
    masks: dict[int, tuple[int, int]] = {}
    for cube in cubes:
        rows = [positions(cube.inputs, "1")]
        for bit in _members(positions(cube.inputs, "-")):
            rows += [row | 1 << bit for row in rows]
        for row in rows:
            ones, zeros = masks.get(row, (0, 0))
            masks[row] = (ones | cube.ones, zeros | cube.zeros)
        check_table(len(masks), len(pla.inputs) + len(pla.outputs), cube.line)
    rows = sorted(masks)
    return _Table(rows, [masks[row][0] for row in rows], [masks[row][1] for row in rows])


def _contradiction(pla: Pla, row: int, output: int) -> CircuitError:
    covering = [
        cube
        for cube in pla.cubes
        if row & ~positions(cube.inputs, "-") == positions(cube.inputs, "1")
    ]
    one = next(cube.line for cube in covering if cube.ones >> output & 1)
    zero = next(cube.line for cube in covering if cube.zeros >> output & 1)
    inputs = f"{row:0{len(pla.inputs)}b}"[::-1]
    cause = (
        f"contradiction: for inputs {shown(inputs)}, output {shown(pla.outputs[output])} "
        f"is 1 on line {one} and 0 on line {zero}"
    )
    return CircuitError(cause, line=max(one, zero))


def _members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def source(pla: Pla) -> Source:
    small = sum(len(cube.inputs) for cube in pla.cubes) <= 100_000
    return Source(circuit(pla) if small else None, specification(pla), is_cover=True)

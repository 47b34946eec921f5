"""Whether two circuits or tables give the same outputs: equal, different, or undecided.

An output that either side leaves free is not compared. Tables and narrow circuits are compared on
every row, which needs no solver. Wide circuits are joined in a miter, which is swept unless
algebra shows it to be 0. Two functions of the number of 1s are compared count by count.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.columns import counting_columns, transpose
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.limits import MAX_TABLE_INPUTS
from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.core.pairing import Pairing
from tttchip.logic.core.ports import BY_NAME, match_ports
from tttchip.logic.core.specification import Specification
from tttchip.logic.formats.reading import Origin, read_function
from tttchip.logic.formats.source import Source
from tttchip.logic.sat.algebra import is_zero_by_algebra
from tttchip.logic.sat.counting import outputs_by_count
from tttchip.logic.sat.solver import Stop, never
from tttchip.logic.sat.sweeping import Finding, find_true_row

# Evaluating keeps a column for every gate, so a long table goes through in blocks.
_BLOCK_ROWS = 1 << 13

Function = Network | Specification | Source | Origin


class Difference(NamedTuple):
    """By the first side's names: every input, and the two values of each output that differs."""

    inputs: dict[str, int]
    outputs: dict[str, tuple[int, int]]


class Comparison(NamedTuple):
    equal: bool | None  # None if it was stopped, or if there is no row in which both give a value
    difference: Difference | None
    ports: str  # how they were matched
    rows: int | None  # how many were compared, or None where the miter was swept
    has_dont_cares: bool


def compare(
    first: Function, second: Function, stop: Stop = never, pairing: Pairing = BY_NAME
) -> Comparison:
    """Ports are matched by name, or by position if no name matches."""
    a, b = with_shared_ports(_as_source(first), _as_source(second))
    if (len(a.inputs), len(a.outputs)) != (len(b.inputs), len(b.outputs)):
        raise CircuitError(f"the first has {a.summary}, but the second has {b.summary}")
    match = match_ports(a.sides(b), b.sides(a), pairing)
    sides = (
        _Side(a, a.inputs, a.outputs),
        _Side(
            b,
            [match.inputs.names[name] for name in a.inputs],
            [match.outputs.names[name] for name in a.outputs],
        ),
    )

    partial, rows = has_dont_cares(a) or has_dont_cares(b), None
    if listed := next((side for side in sides if side.table), None):
        assert listed.table
        finding, rows = _try_rows(sides, listed.columns, listed.table.cases, stop)
    elif len(a.inputs) <= MAX_TABLE_INPUTS:
        finding, rows = _try_rows(sides, counting_columns(len(a.inputs)), 1 << len(a.inputs), stop)
    elif not partial and (counted := _by_counting(sides)):
        finding = counted
    else:
        clashes, shared = _miter(sides, a)
        finding = Finding(True) if is_zero_by_algebra(clashes) else find_true_row(clashes, stop)
        if (
            partial
            and finding == Finding(True)
            and (common := find_true_row(shared, stop)).row is None
        ):
            finding, rows = Finding(False), 0 if common.decided else None
    difference = None if finding.row is None else _difference(sides, a, finding.row)
    equal = difference is None if finding.decided else None
    return Comparison(equal, difference, str(match), rows, partial)


def with_shared_ports(a: Source, b: Source) -> tuple[Source, Source]:
    """Equations need not mention an input that they don't depend on: `AB + AB'` equals `A`."""

    def widened(source: Source, other: Source) -> Source:
        own, theirs = set(source.inputs), set(other.inputs)
        is_within = own <= theirs or (other.with_ports and len(own) != len(theirs) and own & theirs)
        if not (source.with_ports and is_within):
            return source
        return source.with_ports(other.inputs, other.outputs)

    return widened(a, b), widened(b, a)


def has_dont_cares(source: Source) -> bool:
    if not (table := source.table):
        return source.dont_cares is not None
    rows = 1 << len(table.inputs)
    return any((group.ones | group.zeros).bit_count() < rows for group in table.groups)


def _as_source(function: Function) -> Source:
    if isinstance(function, Source):
        return function
    if not isinstance(function, Network | Specification):
        return read_function(function)
    return Source(table=function) if isinstance(function, Specification) else Source(function)


class _Values(NamedTuple):
    """The rows in which an output is 1, and 0. In the others it is free."""

    ones: int
    zeros: int

    def clash(self, other: "_Values") -> int:
        return self.ones & other.zeros | self.zeros & other.ones


class _Side:
    """A function with its ports in the order that both sides share."""

    def __init__(self, source: Source, inputs: Sequence[str], outputs: Sequence[str]) -> None:
        self.table = source.table
        self._source, self._inputs, self._outputs = source, inputs, outputs
        if self.table:
            plain = [((0, output),) for output in range(len(outputs))]
            if [group.members for group in self.table.groups] != plain:
                raise CircuitError("a relation can't be compared; use its `wrong_cases`")

    @property
    def columns(self) -> list[int]:
        """The inputs of the table's rows."""
        assert self.table
        by_name = dict(zip(self.table.inputs, self.table.views[0], strict=True))
        return [by_name[name] for name in self._inputs]

    def values(self, columns: Sequence[int], rows: int) -> list[_Values]:
        if self.table:
            words = [self._listed.get(row, 0) for row in transpose(columns, rows)]
            found = transpose(words, 2 * len(self._outputs))
            return list(map(_Values, found[::2], found[1::2]))
        given, everywhere = dict(zip(self._inputs, columns, strict=True)), (1 << rows) - 1

        def evaluate(circuit: Network | None) -> dict[str, int]:
            if not circuit:
                return {}
            found = circuit.evaluate([given[name] for name in circuit.inputs], rows)
            return dict(zip(circuit.output_names, found, strict=True))

        ones, free = evaluate(self._source.circuit), evaluate(self._source.dont_cares)
        cares = {name: everywhere ^ free.get(name, 0) for name in self._outputs}
        return [_Values(care & ones[name], care & ~ones[name]) for name, care in cares.items()]

    @cached_property
    def _listed(self) -> dict[int, int]:
        """For each row of the table, two bits for each output: whether it is 1, and whether 0."""
        assert self.table
        groups = dict(zip(self.table.outputs, self.table.groups, strict=True))
        wanted = [
            mask for name in self._outputs for mask in (groups[name].ones, groups[name].zeros)
        ]
        cases = self.table.cases
        return dict(zip(transpose(self.columns, cases), transpose(wanted, cases), strict=True))

    def by_count(self) -> list[list[int]] | None:
        """The outputs for each number of inputs that are 1, if that decides them."""
        circuit = self._source.circuit
        assert circuit
        places = {name: place for place, name in enumerate(circuit.output_names)}
        table = outputs_by_count(circuit)
        return [[row[places[name]] for name in self._outputs] for row in table] if table else None

    def include(self, builder: Builder) -> list[tuple[int, int]]:
        """Add the circuit. Returns literals for each output's value, and for its being free."""
        given = dict(zip(self._inputs, builder.inputs, strict=True))

        def include(circuit: Circuit | None) -> dict[str, int]:
            if not circuit:
                return {}
            found = builder.include(circuit, [given[name] for name in circuit.inputs])
            return dict(zip(circuit.output_names, found, strict=True))

        values, free = include(self._source.circuit), include(self._source.dont_cares)
        return [(values[name], free.get(name, FALSE)) for name in self._outputs]


def _try_rows(
    sides: Sequence[_Side], columns: Sequence[int], rows: int, stop: Stop
) -> tuple[Finding, int | None]:
    """Also in how many rows both sides give a value, once all are tried."""
    compared = 0
    for start in range(0, rows, _BLOCK_ROWS):
        if stop():
            return Finding(False), None
        count, shared = min(_BLOCK_ROWS, rows - start), 0
        block = [column >> start & (1 << count) - 1 for column in columns]
        for ours, theirs in zip(*(side.values(block, count) for side in sides), strict=True):
            if wrong := ours.clash(theirs):
                row = transpose(block, count)[(wrong & -wrong).bit_length() - 1]
                return Finding(True, row), rows
            shared |= (ours.ones | ours.zeros) & (theirs.ones | theirs.zeros)
        compared += shared.bit_count()
    return Finding(compared > 0), compared


def _by_counting(sides: Sequence[_Side]) -> Finding | None:
    if not ((ours := sides[0].by_count()) and (theirs := sides[1].by_count())):
        return None
    rows = ((1 << count) - 1 for count in range(len(ours)) if ours[count] != theirs[count])
    return Finding(True, next(rows, None))


def _difference(sides: Sequence[_Side], ports: Source, row: int) -> Difference:
    """Whatever found the row, the two sides themselves must show the difference."""
    bits = [row >> place & 1 for place in range(len(ports.inputs))]
    values = zip(ports.outputs, *(side.values(bits, 1) for side in sides), strict=True)
    outputs = {
        name: (ours.ones, theirs.ones) for name, ours, theirs in values if ours.clash(theirs)
    }
    assert outputs
    return Difference(dict(zip(ports.inputs, bits, strict=True)), outputs)


def _miter(sides: Sequence[_Side], ports: Source) -> tuple[Circuit, Circuit]:
    """Outputs that are 1 where the sides clash, and others for where both give a value."""
    builder = Builder(ports.inputs)
    clashes, shared = {}, {}
    for name, (ours, we_are_free), (theirs, they_are_free) in zip(
        ports.outputs, *[side.include(builder) for side in sides], strict=True
    ):
        shared[name] = builder.and_(we_are_free ^ 1, they_are_free ^ 1)
        clashes[name] = builder.and_(builder.xor(ours, theirs), shared[name])
    return builder.build(clashes), builder.build(shared)

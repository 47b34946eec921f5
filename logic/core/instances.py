"""The parts that a network is built from, and how they are wired.

Mostly a cell is one instance. But constants take tie cells, a sum and a carry may be one adder,
and a package holds several gates. A net is named by the literal that it carries.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tttchip.logic.core.columns import apply_cell, counting_columns
from tttchip.logic.core.parts import Part

if TYPE_CHECKING:
    from tttchip.logic.core.library import CellType, Library
    from tttchip.logic.core.network import Network


class Instance(NamedTuple):
    """The net at each pin. Spare inputs belong on ground, and spare outputs stay open."""

    part: Part
    reads: dict[str, int]
    drives: dict[str, int]


class _Gate(NamedTuple):
    net: int
    kind: "CellType"
    sources: tuple[int, ...]


@lru_cache(maxsize=4)  # ranking a circuit asks for its cost and its delay, several times
def instances(network: "Network", library: "Library") -> tuple[Instance, ...]:
    """In the order of their first nets, for a network that the library `has_parts_for`."""
    gates = list(_gates(network, library))
    constants = {net for gate in gates for net in gate.sources if net < 2}
    constants |= {net for net in network.drivers.tolist() if net < 2}
    found = _ties(constants, library) + _packages([g for g in gates if g.kind.share > 1], library)
    found += _joined(gates, library)
    placed = {net for instance in found for net in instance.drives.values()}
    found += (
        Instance(
            library.parts_by_name[kind.name],
            dict(zip(kind.pins, sources, strict=True)),
            {kind.output: net},
        )
        for net, kind, sources in gates
        if net not in placed
    )
    return tuple(sorted(found, key=lambda instance: min(instance.drives.values())))


def is_cell_for_cell(network: "Network", library: "Library") -> bool:
    """A quick test that each cell is one instance, and that there are no others."""
    functions, pins = network.functions, int(network.widths.sum())
    has_pairs = any(
        all((table, len(part.inputs)) in functions for table in tables)
        for part, tables in _doubles(library)
    )
    has_constants = np.count_nonzero(network.fanins) < pins or (network.drivers < 2).any()
    has_packages = any(library.match(*function).share > 1 for function in functions)
    return not (has_pairs or has_constants or has_packages or network.inverted_signals)


def _gates(network: "Network", library: "Library") -> Iterator[_Gate]:
    for signal, (table, sources) in enumerate(network.cells, network.first_gate):
        yield _Gate(2 * signal, library.match(table, len(sources)), tuple(2 * s for s in sources))
    for signal in sorted(network.inverted_signals):
        assert library.inverter
        yield _Gate(2 * signal + 1, library.inverter, (2 * signal,) * library.inverter.width)


def _ties(constants: set[int], library: "Library") -> list[Instance]:
    """One for each constant, or one for both. A constant that has no tie cell is a plain wire."""
    ties = [part for part in library.parts if not part.inputs and part.is_usable_logic]
    found = []
    for part in sorted(ties, key=lambda part: part.area / len(part.outputs[: len(constants) or 1])):
        pins = {part.table_of(output): output.name for output in part.outputs}
        if drives := {pin: net for net, pin in pins.items() if net in constants}:
            found.append(Instance(part, {}, drives))
            constants = constants - pins.keys()
    return found


def _joined(gates: Sequence[_Gate], library: "Library") -> list[Instance]:
    """Parts with two outputs, such as adders, where they are smaller than a cell for each."""
    doubles = _doubles(library)
    wanted = {(table, len(part.inputs)) for part, tables in doubles for table in tables}
    alike: dict[tuple[int, ...], dict[int, _Gate]] = defaultdict(dict)
    for gate in gates:
        table, width = gate.kind.table, gate.kind.width
        if (table, width) in wanted and gate.kind.share == 1:
            sources = tuple(sorted(gate.sources)) if _is_symmetric(table, width) else gate.sources
            alike[sources].setdefault(table, gate)
    found = []
    for here in (each for each in alike.values() if len(each) > 1):
        for part, tables in doubles:
            pair = [here[table] for table in tables if table in here]
            fits = len(pair) == 2 and pair[0].kind.width == len(part.inputs)
            if fits and part.area < pair[0].kind.cost + pair[1].kind.cost:
                lead = min(pair, key=lambda gate: _is_symmetric(gate.kind.table, gate.kind.width))
                reads = {pin.name: net for pin, net in zip(part.inputs, lead.sources, strict=True)}
                drives = {
                    o.name: here.pop(t).net for o, t in zip(part.outputs, tables, strict=True)
                }
                found.append(Instance(part, reads, drives))
    return found


@lru_cache(maxsize=4)
def _doubles(library: "Library") -> list[tuple[Part, list[int]]]:
    """The parts whose two outputs both read all inputs, smallest first, with their tables."""
    parts = (part for part in library.parts if len(part.outputs) == 2 and part.is_usable_logic)
    doubles = [
        (part, [part.table_of(output) for output in part.outputs])
        for part in sorted(parts, key=lambda part: part.area)
        if all(1 < len(part.pins_of(o)) == len(part.inputs) <= library.width for o in part.outputs)
    ]
    return [(part, tables) for part, tables in doubles if tables[0] != tables[1]]


@lru_cache(maxsize=256)
def _is_symmetric(table: int, width: int) -> bool:
    outcomes = {(row.bit_count(), table >> row & 1) for row in range(1 << width)}
    return len(outcomes) == width + 1


def _packages(gates: Sequence[_Gate], library: "Library") -> list[Instance]:
    """The widest gates first. Spare ones stand in for narrower gates if that saves a package."""
    by_kind: dict[CellType, list[_Gate]] = defaultdict(list)
    for gate in gates:
        by_kind[gate.kind].append(gate)
    found: list[Instance] = []
    spare: list[tuple[Instance, int, CellType]] = []
    for kind in sorted(by_kind, key=lambda kind: (-kind.width, kind.name)):
        stand_ins = [slot for slot in spare if _can_stand_in(slot[2], kind)]
        count = -(-max(0, len(by_kind[kind]) - len(stand_ins)) // kind.share)
        bought = [Instance(library.parts_by_name[kind.name], {}, {}) for _ in range(count)]
        own = [(package, place, kind) for package in bought for place in range(kind.share)]
        for gate, (package, place, _) in zip(by_kind[kind], own + stand_ins, strict=False):
            output = package.part.outputs[place]
            pins = package.part.pins_of(output)
            package.reads.update(zip(pins, _stretched(gate.sources, len(pins)), strict=True))
            package.drives[output.name] = gate.net
        found += bought
        spare = [s for s in spare + own if s[0].part.outputs[s[1]].name not in s[0].drives]
    return found


def _can_stand_in(wide: "CellType", narrow: "CellType") -> bool:
    columns = _stretched(counting_columns(narrow.width), wide.width)
    return apply_cell(wide.table, columns, (1 << (1 << narrow.width)) - 1) == narrow.table


def _stretched(sources: Sequence[int], width: int) -> list[int]:
    """With the last one on all the pins that are left."""
    return [*sources, *[sources[-1]] * (width - len(sources))]

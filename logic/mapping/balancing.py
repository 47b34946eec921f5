"""Making gates shallower by *SOP balancing* (Mishchenko, Brayton, Jang and Kravets, 2011).

A gate may be built anew from a cut, as an OR of ANDs whose late inputs come last. That finds the
distributive law, which no chain of gates over existing signals can.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.columns import BUFFER_TABLE, apply_cell, apply_table, counting_columns
from tttchip.logic.core.cover import irredundant, members
from tttchip.logic.core.network import Circuit
from tttchip.logic.mapping.trees import ShallowTrees

MOST_LEAVES, MOST_CUTS = 6, 16

_Tables = dict[tuple[int, ...], int]  # a signal's, over each of some sets of leaves
_Levels = Sequence[int] | dict[int, int]  # by signal
_Cubes = tuple[tuple[int, ...], ...]  # of literals: 2 * the leaf's place + inverted


class _Cut(NamedTuple):
    """A way to build a gate: as a sum of `cubes`, which may be `inverted`, or else as it stands."""

    level: int
    gates: int
    leaves: tuple[int, ...]
    table: int
    cubes: _Cubes | None = None
    inverted: int = 0


@lru_cache(maxsize=1 << 16)
def _cover(table: int, width: int) -> _Cubes:
    return tuple(
        (*(2 * n for n in members(cube.ones)), *(2 * n + 1 for n in members(cube.zeros)))
        for cube in irredundant(table, table, width)[0]
    )


@lru_cache(maxsize=1 << 16)
def _widened(table: int, places: tuple[int, ...], width: int) -> int:
    columns = counting_columns(width)
    return apply_cell(table, [columns[place] for place in places], (1 << (1 << width)) - 1)


def _joined_level(levels: Iterable[int]) -> int:
    """Of a tree that always joins the two signals that arrive first, by Kraft's inequality."""
    return max(0, sum(1 << level for level in levels) - 1).bit_length()


def _level(leaves: Sequence[int], cubes: _Cubes | None, levels: _Levels) -> int:
    if cubes is None:
        return 1 + max(levels[leaf] for leaf in leaves)
    return _joined_level(_joined_level(levels[leaves[n >> 1]] for n in cube) for cube in cubes)


def _as_sum(leaves: tuple[int, ...], table: int, levels: _Levels) -> _Cut:
    ones = (1 << (1 << len(leaves))) - 1
    covers = (_cover(table ^ ones * inverted, len(leaves)) for inverted in range(2))
    return min(
        _Cut(
            _level(leaves, cubes, levels), sum(map(len, cubes)) - 1, leaves, table, cubes, inverted
        )
        for inverted, cubes in enumerate(covers)
    )


def _ways(circuit: Circuit) -> list[list[_Cut]]:
    """For each gate: itself, and its earliest cuts, if all before it are as early as can be."""
    levels, ways = [0] * circuit.first_gate, list[list[_Cut]]()
    tables: list[_Tables] = [{(signal,): BUFFER_TABLE} for signal in range(circuit.first_gate)]
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        merged: _Tables = {}
        for ours, left in tables[a].items():
            for theirs, right in tables[b].items():
                if len(leaves := tuple(sorted({*ours, *theirs}))) <= MOST_LEAVES:
                    x = _widened(left, tuple(map(leaves.index, ours)), len(leaves))
                    y = _widened(right, tuple(map(leaves.index, theirs)), len(leaves))
                    merged[leaves] = apply_table(table, x, y, (1 << (1 << len(leaves))) - 1)
        cuts = sorted(_as_sum(*each, levels) for each in merged.items())[:MOST_CUTS]
        ways.append([_Cut(1 + max(levels[a], levels[b]), 0, (a, b), table), *cuts])
        levels.append(min(way.level for way in ways[-1]))
        tables.append({(signal,): BUFFER_TABLE} | {cut.leaves: cut.table for cut in cuts})
    return ways


def _chosen(circuit: Circuit, depth: int) -> dict[int, _Cut]:
    """For each gate that is needed, the way with the fewest new gates that is early enough."""
    first, ways = circuit.first_gate, _ways(circuit)
    earliest = [0] * first + [min(way.level for way in each) for each in ways]
    outputs, as_they_are = (circuit.drivers >> 1).tolist(), circuit.levels
    due, chosen = {signal: max(depth, earliest[signal]) for signal in outputs}, {}
    for signal in reversed(range(first, circuit.signals)):
        if signal not in due:
            continue
        punctual = (way for way in ways[signal - first] if way.level <= due[signal])
        chosen[signal] = way = min(punctual, key=lambda way: way.gates)
        levels = {leaf: earliest[leaf] for leaf in way.leaves}
        for leaf in way.leaves:  # each stays as late as it is, as far as the gate can wait
            for level in range(earliest[leaf] + 1, as_they_are[leaf] + 1):
                if _level(way.leaves, way.cubes, levels | {leaf: level}) <= due[signal]:
                    levels[leaf] = level
            due[leaf] = min(due.get(leaf, levels[leaf]), levels[leaf])
    return chosen


def balanced(circuit: Circuit, depth: int) -> Circuit:
    """The same function within this depth, or as near to it as one pass comes."""
    builder = Builder(circuit.inputs)
    trees, literals = ShallowTrees(builder), dict(enumerate([FALSE, *builder.inputs]))
    for signal, way in sorted(_chosen(circuit, depth).items()):
        leaves = [literals[leaf] for leaf in way.leaves]
        if way.cubes is None:
            literals[signal] = builder.gate(way.table, *leaves)
        else:
            terms = [trees.and_(leaves[n >> 1] ^ n & 1 for n in cube) for cube in way.cubes]
            literals[signal] = trees.or_(terms) ^ way.inverted
    ends = zip(circuit.output_names, circuit.drivers.tolist(), strict=True)
    return builder.build({name: literals[n >> 1] ^ n & 1 for name, n in ends})

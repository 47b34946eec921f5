"""Building a word of multiplexers anew, on one decoder.

The read port of a register file is mostly a tree of multiplexers for each bit. An OR of ANDs is a
third smaller, but pays only once many bits share its decoder, which no window gets to see.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.columns import AND
from tttchip.logic.core.network import Network
from tttchip.logic.mapping.assembly import Node, assemble
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.mapping.multiplexers import Multiplexer, Multiplexers
from tttchip.logic.sat import solver as sat
from tttchip.logic.sat.cnf import Encoder

MOST_CELLS = 100_000  # of a network that is searched
LEAST_BITS = 4  # of a word
MAX_CONFLICTS = 2000  # for one bit
_GROUPS = 2, 3  # ANDs that one cell may hold, as `a22oi` and `a222oi` do
_WIDEST_OR = 4

# For each signal, whether it is the complement of a sum; and each term's way and cube.
_Sums = dict[int, tuple[int, list[tuple[int, ...]]]]


class _Patch(NamedTuple):
    """`network` has an input for each signal that it `reads`, and gives the signals `drives`."""

    network: Network
    reads: list[int]
    drives: list[int]


def with_decoders(network: Network) -> Network:
    """The network with each word rebuilt that then costs less, and is proved the same."""
    if network.size > MOST_CELLS:
        return network
    found = Multiplexers(network)
    patching = _Patching(network, found)
    with sat.Solver() as solver:
        prover = cache(lambda: _Prover(network, solver))
        for word in found.words():
            patch = patching.cheapest(word)
            if patch and (wrong := prover().unproved(patch)):
                patch = patching.cheapest([bit for bit in word if bit.signal not in wrong])
                patch = None if patch and prover().unproved(patch) else patch
            if patch:
                patching.add(patch)
    if not patching.patches:
        return network
    nodes = _patched(network, patching.patches)
    return assemble(network, nodes, network.drivers.tolist(), network.library)


class _Patching:
    def __init__(self, network: Network, found: Multiplexers) -> None:
        self._library, self._found, self._fanout = network.library, found, found.fanout.copy()
        self._replaced: set[int] = set()
        self.patches: list[_Patch] = []

    def add(self, patch: _Patch) -> None:
        self._fanout.subtract(self._freed(patch)[1])
        self._replaced.update(patch.drives)
        self.patches.append(patch)

    def cheapest(self, word: list[Multiplexer]) -> _Patch | None:
        """None unless it saves something."""
        bits = [b for b in word if self._fanout[b.signal] and b.signal not in self._replaced]
        if len(bits) < LEAST_BITS or len(sums := self._sums(bits)) < LEAST_BITS:
            return None
        patch = min((self._patch(sums, n) for n in _GROUPS), key=lambda each: each.network.cost)
        return patch if patch.network.cost < self._freed(patch)[0] else None

    def _sums(self, bits: list[Multiplexer]) -> _Sums:
        """Of the bits whose ways all have cubes, and which are not inside another."""
        cubes, sums, inner = self._found.cubes(bits), _Sums(), set[int]()
        for bit in reversed(bits):
            turn = max(bit.choice) & 1
            ways = sorted(bit.choice.keys() - {turn})
            terms = [(way ^ turn, *cubes[bit.choice[way]]) for way in ways]
            if bit.signal not in inner and all(len(term) > 1 for term in terms):
                sums[bit.signal] = turn, terms
                inner |= self._found.cone(bit)
        return sums

    def _patch(self, sums: _Sums, group: int) -> _Patch:
        reads = sorted({n >> 1 for _, terms in sums.values() for term in terms for n in term} - {0})
        builder, outputs = Builder(map(str, reads)), {}
        given = dict(zip(reads, builder.inputs, strict=True)) | {0: FALSE}
        for signal, (turn, terms) in sums.items():
            read = ([given[literal >> 1] ^ literal & 1 for literal in term] for term in terms)
            level, size = [builder.and_(way, builder.and_(*cube)) for way, *cube in read], group
            while len(level) > 1:
                level = [builder.or_(*level[n : n + size]) for n in range(0, len(level), size)]
                size = _WIDEST_OR
            outputs[str(signal)] = level[0] ^ turn
        return _Patch(map_cells(builder.build(outputs), self._library), reads, list(sums))

    def _freed(self, patch: _Patch) -> tuple[float, Counter[int]]:
        """The cost of the cells that a patch makes needless, and the readers that go with them."""
        cells, freed, lost = self._found.cells, list(patch.drives), Counter[int]()
        kept = {*patch.drives, *patch.reads, *self._replaced}
        for signal in freed:
            for source in (each for each in cells[signal].inputs if each not in kept):
                lost[source] += 1
                if source in cells and lost[source] == self._fanout[source]:
                    freed.append(source)
        gone = (self._library.match(cells[n].table, len(cells[n].inputs)) for n in freed)
        return sum(cell.cost for cell in gone), lost


class _Prover:
    def __init__(self, network: Network, solver: sat.Solver) -> None:
        self._builder, self._solver = Builder(network.inputs), solver
        every = replace(network, drivers=2 * np.arange(network.signals))
        self._literals = self._builder.include(every, self._builder.inputs)
        self._encoder = Encoder(self._builder, solver)

    def unproved(self, patch: _Patch) -> set[int]:
        """The signals that may differ from their replacements, in rows too rare to be drawn."""
        builder, literals = self._builder, self._literals
        outputs = builder.include(patch.network, [literals[signal] for signal in patch.reads])
        differences = {
            signal: self._encoder.literal(builder.xor(output, literals[signal]))
            for output, signal in zip(outputs, patch.drives, strict=True)
        }
        solve = self._solver.solve
        return {
            n for n, differ in differences.items() if solve([differ], MAX_CONFLICTS) is not False
        }


def _patched(network: Network, patches: Iterable[_Patch]) -> Iterator[Node]:
    """Each of a patch's cells comes just before the first bit that needs it."""
    fresh, drivers = count(network.signals), dict[int, tuple[Network, dict[int, int], int]]()
    for body, reads, drives in patches:
        signals = dict(enumerate([0, *reads]))
        for signal, driver in zip(drives, body.drivers.tolist(), strict=True):
            drivers[signal] = body, signals, driver

    def placed(body: Network, signals: dict[int, int], own: int) -> Iterator[Node]:
        if own not in signals:
            table, sources = body.cell(own)
            for source in sources:
                yield from placed(body, signals, source)
            signals[own] = next(fresh)
            yield signals[own], table, [2 * signals[source] for source in sources]

    for signal, (table, sources) in enumerate(network.cells, network.first_gate):
        if signal in drivers:
            body, signals, driver = drivers[signal]
            yield from placed(body, signals, driver >> 1)
            yield signal, AND, [2 * signals[driver >> 1] + (driver & 1), TRUE]
        else:
            yield signal, table, [2 * source for source in sources]

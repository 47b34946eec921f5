"""Proofs by counting, for a circuit whose outputs depend only on how many of its inputs are 1.

SAT can't compare two such circuits of different shapes. But they are trees of adders, in which a
*group* of inputs acts on the rest through a few signals, its *exits*. So each group lists the
values that its exits can take with each count, and groups are joined until one is left.
"""

import heapq
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.builder import rebuilt
from tttchip.logic.core.network import Circuit, Network, Numbers

MAX_INPUTS, MAX_GATES = 4096, 100_000
MAX_BITS, MAX_WORK = 1 << 27, 1 << 31  # rows times signals at a time, and times gates in all
_JOINING_GATES = 100  # that take as long as sorting the rows
_TRIAL_ROWS = 256


class _TooHardError(Exception):
    pass


@dataclass(eq=False)
class _Group:
    """In each row: how many of the group's inputs are 1, and the value of each exit."""

    counts: Numbers
    exits: dict[int, NDArray[np.uint8]]


def outputs_by_count(network: Network) -> list[tuple[int, ...]] | None:
    """For each number of inputs that are 1. None if that does not decide them, or is too hard."""
    if not 1 < len(network.inputs) <= MAX_INPUTS or network.size > MAX_GATES:
        return None
    if not _seems_symmetric(network):
        return None
    circuit = rebuilt(network, share=True)
    try:
        whole = _Groups(circuit).joined()
    except _TooHardError:
        return None
    if not whole or len(whole.counts) != len(circuit.inputs) + 1:
        return None
    values = whole.exits | {0: np.zeros(len(whole.counts), np.uint8)}
    columns = [
        (values[literal >> 1] ^ literal & 1).tolist() for literal in circuit.drivers.tolist()
    ]
    return list(zip(*columns, strict=True))


def _seems_symmetric(network: Network) -> bool:
    chance, rows = random.Random(0), _TRIAL_ROWS
    columns = [chance.getrandbits(rows) for _ in network.inputs]
    shuffled = chance.sample(columns, len(columns))
    return network.evaluate(columns, rows) == network.evaluate(shuffled, rows)


class _Groups:
    def __init__(self, circuit: Circuit) -> None:
        self._gates = dict(enumerate(circuit.gates, circuit.first_gate))  # not yet evaluated
        self._outputs = set((circuit.drivers >> 1).tolist())
        self._readers: list[set[int]] = [set() for _ in range(circuit.signals)]
        for gate, (_, a, b) in self._gates.items():
            self._readers[a].add(gate)
            self._readers[b].add(gate)
        bit = np.arange(2, dtype=np.uint8)
        self._group = {n: _Group(np.arange(2), {n: bit}) for n in range(1, circuit.first_gate)}
        self._all, self._work = set(self._group.values()), 0
        self._bridges = [(4, gate) for gate in self._gates if self._ends(gate)]

    def _ends(self, gate: int) -> tuple[_Group, _Group] | None:
        """The groups of a gate's inputs, if it is waiting for nothing but their joining."""
        _, a, b = self._gates.get(gate, (0, 0, 0))
        return (self._group[a], self._group[b]) if a in self._group and b in self._group else None

    def _pairs(self) -> Iterator[tuple[_Group, _Group]]:
        """Those that a gate bridges, the ones with the fewest rows first."""
        while self._bridges:
            rows, gate = heapq.heappop(self._bridges)
            if ends := self._ends(gate):
                if (now := len(ends[0].counts) * len(ends[1].counts)) == rows:
                    yield ends
                else:
                    heapq.heappush(self._bridges, (now, gate))

    def joined(self) -> _Group | None:
        for one, other in self._pairs():
            self._spend(len(one.counts) * len(other.counts), len(one.exits) + len(other.exits))
            self._join(one, other)
        return self._all.pop() if len(self._all) == 1 else None

    def _spend(self, rows: int, signals: int, gates: int = _JOINING_GATES) -> None:
        self._work += rows * gates
        if self._work > MAX_WORK or rows * signals > MAX_BITS:
            raise _TooHardError

    def _join(self, one: _Group, other: _Group) -> None:
        counts = np.add.outer(one.counts, other.counts).ravel()
        values = {n: np.repeat(bits, len(other.counts)) for n, bits in one.exits.items()}
        values |= {n: np.tile(bits, len(one.counts)) for n, bits in other.exits.items()}
        self._evaluate(values)
        keys = np.packbits(np.array([*values.values()]), axis=0)
        order = np.lexsort([*keys, counts])
        differs = np.diff(counts[order]).astype(bool) | np.diff(keys[:, order]).any(axis=0)
        kept = order[np.append(True, differs)]
        group = _Group(counts[kept], {n: bits[kept] for n, bits in values.items()})
        self._all ^= {one, other, group}
        self._group |= dict.fromkeys(values, group)
        for gate in {gate for signal in values for gate in self._readers[signal]}:
            heapq.heappush(self._bridges, (0, gate))

    def _evaluate(self, values: dict[int, NDArray[np.uint8]]) -> None:
        """Add every gate that these signals decide, and drop those that are no exits."""
        ready = sorted({gate for signal in values for gate in self._readers[signal]})
        while ready:
            gate = heapq.heappop(ready)
            table, a, b = self._gates.get(gate, (0, 0, 0))
            if a in values and b in values:
                self._spend(len(values[a]), len(values), 1)
                values[gate] = np.uint8(table) >> (values[a] | values[b] << np.uint8(1)) & np.uint8(
                    1
                )
                del self._gates[gate]
                for reader in self._readers[gate]:
                    heapq.heappush(ready, reader)
                for source in {a, b}:
                    self._readers[source].remove(gate)
                    if not self._readers[source] and source not in self._outputs:
                        del values[source]

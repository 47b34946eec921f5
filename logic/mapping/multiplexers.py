"""Finding the multiplexers of a network that share their selects.

Synthesis blurs their trees, so they are found by what they do on random rows. That is no proof.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tttchip.logic.core.builder import FALSE, TRUE
from tttchip.logic.core.network import Cell, Network
from tttchip.logic.mapping.assembly import as_literal, reduced

LEAST_WAYS, MOST_WAYS = 4, 256  # of a multiplexer
SELECT_FANOUT = 8
_ROWS = 4096
_EVERY_ROW = (1 << _ROWS) - 1

Choice = dict[int, int]  # the literals that a signal passes on, each with the rows where it does


class Multiplexer(NamedTuple):
    signal: int
    choice: Choice

    @property
    def lines(self) -> frozenset[int]:
        """What a decoder has to give: the rows of each way that is not a constant."""
        return frozenset(rows for literal, rows in self.choice.items() if literal > TRUE)


class Multiplexers:
    def __init__(self, network: Network) -> None:
        chance = random.Random(0)
        columns = [chance.getrandbits(_ROWS) for _ in network.inputs]
        self._values = network.signal_values(columns, _ROWS)
        self.cells = dict(enumerate(network.cells, network.first_gate))
        self.fanout = Counter((network.drivers >> 1).tolist())
        self.fanout.update(source for cell in self.cells.values() for source in cell.inputs)
        self._selects = self._find_selects()

    def _find_selects(self) -> set[int]:
        """Signals with many readers, be it through an inverter, and what follows from them."""
        readers = self.fanout.copy()
        for signal, (_, sources) in self.cells.items():
            if len(sources) == 1:
                readers[sources[0]] += readers[signal]
        selects = {0, *(signal for signal, many in readers.items() if many >= SELECT_FANOUT)}
        for signal, (_, sources) in self.cells.items():
            if selects.issuperset(sources):
                selects.add(signal)
        return selects

    def _every_one(self) -> Iterator[Multiplexer]:
        choices: list[Choice] = []
        for signal, value in enumerate(self._values):
            choice = None
            if signal in self._selects:
                choice = {FALSE: value ^ _EVERY_ROW, TRUE: value}
            elif cell := self.cells.get(signal):
                choice = _choice(cell, choices)
            if choice and len((found := Multiplexer(signal, choice)).lines) >= LEAST_WAYS:
                yield found
                if self.fanout[signal] > 1:  # it would outlive a wider multiplexer
                    choice = None
            choices.append(choice or {2 * signal: _EVERY_ROW})

    def words(self) -> list[list[Multiplexer]]:
        """The largest first. A multiplexer joins the word that has all its lines but one."""
        words: dict[frozenset[int], list[Multiplexer]] = defaultdict(list)
        owners: dict[int, frozenset[int]] = {}
        for bit in sorted(self._every_one(), key=lambda bit: -len(bit.choice)):
            lines = bit.lines
            known = Counter(owners[line] for line in lines if line in owners).most_common(1)
            word = known[0][0] if known and known[0][1] >= len(lines) - 1 else lines
            words[word].append(bit)
            for line in lines:
                owners.setdefault(line, word)
        return sorted(map(sorted, words.values()), key=_gain, reverse=True)

    def cone(self, bit: Multiplexer) -> set[int]:
        """Its cells, the selects that they read, and those that these are decoded from."""
        found, seen = [bit.signal], {bit.signal, *(way >> 1 for way in bit.choice)}
        for signal in found:
            sources = self.cells[signal].inputs if signal in self.cells else ()
            if signal not in self._selects or self._selects.issuperset(sources):
                found += (fresh := set(sources) - seen)
                seen |= fresh
        return set(found)

    def cubes(self, word: list[Multiplexer]) -> dict[int, list[int]]:
        """For the rows of each way, literals of selects whose AND is 1 just there; or none."""
        cubes: dict[int, list[int]] = {}
        for bit in word:
            if fresh := [rows for rows in bit.choice.values() if not cubes.get(rows)]:
                selects = sorted(self._selects & self.cone(bit))
                cubes |= {rows: self._cube(rows, selects) for rows in fresh}
        return cubes

    def _cube(self, rows: int, selects: list[int]) -> list[int]:
        literals, left = [], _EVERY_ROW
        for literal in (2 * select + turn for select in selects for turn in (0, 1)):
            column = self._values[literal >> 1] ^ _EVERY_ROW * (literal & 1)
            if left & ~column and not rows & ~column:
                literals.append(literal)
                left &= column
        return literals if left == rows else []


def _gain(word: list[Multiplexer]) -> int:
    """A guess, which only sets the order."""
    return sum(len(bit.choice) - 3 for bit in word)


def _choice(cell: Cell, choices: list[Choice]) -> Choice | None:
    """None if the cell ever does more than pass a literal on."""
    cases: list[tuple[tuple[int, ...], int]] = [((), _EVERY_ROW)]
    for source in cell.inputs:
        cases = [
            ((*literals, literal), both)
            for literals, rows in cases
            for literal, own in choices[source].items()
            if (both := rows & own)
        ]
        if len(cases) > 4 * MOST_WAYS:
            return None
    choice: Choice = {}
    for literals, rows in cases:
        if len((rest := reduced(cell.table, literals)).inputs) > 1:
            return None
        choice[as_literal(rest)] = choice.get(as_literal(rest), 0) | rows
    return choice if len(choice) <= MOST_WAYS + 2 else None

"""The kernels behind one Python object: circuits go in, and circuits come out."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tttchip.logic.core.columns import transpose
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import Library
from tttchip.logic.core.network import Network
from tttchip.logic.core.specification import Specification
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.cells.moves import CellMoves
from tttchip.logic.minimize.anneal.gates.moves import GateMoves
from tttchip.logic.minimize.anneal.lookup.moves import LookupMoves
from tttchip.logic.minimize.anneal.moves import MoveSet
from tttchip.logic.minimize.anneal.net.layout import lay_out, packed, set_sample
from tttchip.logic.minimize.anneal.net.snapshot import FANIN, GATE, KIND
from tttchip.logic.minimize.anneal.net.state import Net
from tttchip.logic.minimize.anneal.net.timing import NO_LIMIT
from tttchip.logic.minimize.anneal.records import MAX_OUTPUTS, MAX_SIGNALS, borrow, pointer
from tttchip.logic.minimize.anneal.settings import PRICE_UNIT, set_deadlines, set_delays, set_kinds
from tttchip.logic.minimize.anneal.translate import Picture, network_of, picture_of
from tttchip.logic.minimize.anneal.walk import is_right, resume

FROZEN = 0.1  # a temperature at which one move in 20,000 may add a cell
_ROOM = 300  # gates, for a circuit to grow by while it is hot


class Saved(NamedTuple):
    """A graph, with its lateness, its cost and, in a walk that flattens, its delay."""

    rank: tuple[float, int, float]
    picture: Picture

    @property
    def size(self) -> int:
        return len(self.picture.lines)


def moves_for(library: Library) -> type[MoveSet]:
    """Gate moves take a gate's two pins to be alike, which those of a real cell are not."""
    if library.lut_inputs:
        return LookupMoves
    return CellMoves if library.parts or library.width > 2 else GateMoves


class Annealer:
    """A walk from a circuit that meets `spec`. Set any limits, `begin`, and then `walk`."""

    def __init__(
        self, spec: Specification, library: Library, start: Network, contrast: float = 1
    ) -> None:
        self._library, self._start = library, express(start, library)
        outputs, capacity = len(start.drivers), self._start.signals + _ROOM
        if capacity > MAX_SIGNALS or outputs > MAX_OUTPUTS:
            raise CircuitError("the circuit is too large to anneal as a whole")
        self._net = net = borrow(Net, max(capacity, outputs), self)
        self._moves = moves_for(library)(library, contrast, capacity)
        net.graph.first_gate, net.graph.outputs = start.first_gate, outputs
        net.graph.capacity = capacity
        net.timing.limit = net.timing.target = NO_LIMIT
        set_kinds(net.graph.kinds, self._moves, library)
        self._memory = lay_out(net, spec, self._moves.slots)
        self._learned = 0  # words
        self._set_safe(picture_of(self._start, self._moves))
        self.forget_best()

    def _set_safe(self, picture: Picture) -> None:
        safe = self._net.safe
        safe.gates = len(picture.lines)
        safe.line[: safe.gates], safe.output[: len(picture.outputs)] = picture

    def keep_to(self, deadlines: Deadlines) -> None:
        """Only lookup tables and standard cells can be timed with loads."""
        set_deadlines(self._net, self._moves, self._library, deadlines)
        assert self._moves.any_function or not self._net.timing.has_loads

    def flatten(self) -> None:
        """From now on, no path may grow, and the longest ones shrink where that costs nothing."""
        if self._net.timing.limit == NO_LIMIT:
            set_delays(self._net, self._moves, self._library, Deadlines(()))
        self._net.timing.target = 0

    def begin(self, seed: int) -> None:
        self._net.chance.state = seed
        resume(pointer(self._net))

    def walk(self, steps: int, temperature: float) -> None:
        self._moves.walk(self._net, steps, float(temperature))

    @property
    def steps(self) -> int:
        return self._net.progress.steps

    @property
    def work(self) -> int:
        """That of one move, roughly, in gates times words."""
        return (self._start.size + 50) * (self._net.tables.words + 8) * (self._library.width - 1)

    @property
    def best_cost(self) -> float | None:
        """That of the best graph so far, if it is on time."""
        progress = self._net.progress
        return None if progress.best_lateness else round(progress.best_cost / PRICE_UNIT, 2)

    def confine(self, gates: Iterable[int] | None) -> None:
        """Only these gates, and those that replace them, are to be roots; or with None, all."""
        frozen = self._net.sweep.frozen[: self._net.graph.capacity]
        frozen[:] = gates is not None
        frozen[list(gates or ())] = False

    def fanins(self, saved: Saved) -> dict[int, list[int]]:
        """The gates that each gate reads."""
        first, kinds = self._start.first_gate, self._moves.kinds
        return {
            line[GATE]: [
                n >> 1 for n in line[FANIN:][: kinds[line[KIND]].cell.width] if n >> 1 >= first
            ]
            for line in saved.picture.lines.tolist()
        }

    def return_to(self, saved: Saved) -> None:
        self._set_safe(saved.picture)
        resume(pointer(self._net))

    def tries(self, saved: Saved) -> bool:
        """Return to a graph, and say whether it is right on all rows, even those learned since."""
        self._set_safe(saved.picture)
        return is_right(pointer(self._net))

    def begin_with_sample(self, rows: Specification, seed: int) -> None:
        """For a table that is sampled. The first rows are the first to make way for others."""
        set_sample(self._net, self._memory[0], rows)
        self.begin(seed)

    @property
    def sample(self) -> list[int]:
        """Its rows, from the oldest on. Bit n of each is input n."""
        words, oldest = self._net.tables.words, self._net.sample.next_row
        lines = self._memory[0][1 : self._start.first_gate, :words]
        rows = transpose([int.from_bytes(line.tobytes(), "little") for line in lines], 64 * words)
        return rows[oldest:] + rows[:oldest]

    def learn(self, more: Specification) -> None:
        """Put these rows, whole words of them, in the place of a sampled table's oldest."""
        tables, whole = self._memory
        if not self._learned:  # other walks may share it
            self._memory = tables, whole = tables, whole.copy()
            self._net.sample.whole = whole.ctypes.data
        words = more.cases // 64
        whole[:, (self._learned + np.arange(words)) % whole.shape[1]] = packed(more, words)
        self._learned += words

    def now(self) -> Saved:
        """The graph as it is."""
        self.forget_best()
        self.walk(0, FROZEN)
        return self.set_best_aside()

    def forget_best(self) -> None:
        self._net.progress.best_lateness = math.inf

    def set_best_aside(self) -> Saved:
        """The best graph so far. The next best is sought from the graph as it is then."""
        progress, best = self._net.progress, self._net.best
        rank = progress.best_lateness, progress.best_cost, progress.best_delay
        lines, outputs = best.line[: best.gates], best.output[: self._net.graph.outputs]
        self.forget_best()
        return Saved(rank, Picture(lines.copy(), outputs.copy()))

    def circuit(self, saved: Saved) -> Network:
        return network_of(saved.picture, self._moves, self._start, self._library)

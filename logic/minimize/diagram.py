"""A start as a decision diagram, which finds the sharing in a whole truth table.

Each input is taken out by a multiplexer or by one of the two XOR (Davio) expansions. The order
of the inputs and the expansions are improved by a short hill climb.
"""

import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.builder import FALSE, TRUE, Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.minimize.rows import Rows, TooLargeError, unpack

MAX_DIAGRAM_BITS = 1 << 25  # in the whole truth table

MUX, XOR_ON_ZERO, XOR_ON_ONE = range(3)
Layout = list[tuple[int, int]]  # (input, expansion), from the outputs' end


class _Part(NamedTuple):
    """Where a function of the remaining inputs is 1 and where it is 0."""

    ones: int
    zeros: int

    def __xor__(self, other: "_Part") -> "_Part":
        return _Part(
            self.ones & other.zeros | self.zeros & other.ones,
            self.ones & other.ones | self.zeros & other.zeros,
        )


class _Diagrams:
    """Builds diagrams of one function, and counts the work."""

    def __init__(self, rows: Rows, max_gates: int) -> None:
        self.spec, self.max_gates, self.work = rows.spec, max_gates, 0
        self.inputs = [unpack(rows.columns[x], rows.count) for x in rows.builder.inputs]
        self.demands = [
            [unpack(column, rows.count).astype(bool) for column in rows.demand(output)]
            for output in range(len(self.spec.outputs))
        ]
        self.count = rows.count

    def _tables(self, layout: Layout) -> list[_Part]:
        address = np.zeros(self.count, np.int32)
        for index, _ in layout:
            address = address << 1 | self.inputs[index]

        def table(chosen: NDArray[np.bool_]) -> int:
            bits = np.zeros(1 << len(layout), np.uint8)
            bits[address] = chosen
            return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")

        self.work += 10 + (len(self.demands) * (self.count + (1 << len(layout))) >> 12)
        return [_Part(table(ones), table(zeros)) for ones, zeros in self.demands]

    def build(self, layout: Layout) -> Circuit | None:
        """The diagram's circuit, unless it would pass `max_gates`."""
        builder = Builder(self.spec.inputs)
        known: dict[tuple[int, int, int], int] = {}

        def node(depth: int, part: _Part) -> int:
            if not part.ones or not part.zeros:
                return TRUE if part.ones else FALSE
            if part.ones > part.zeros:
                return node(depth, _Part(part.zeros, part.ones)) ^ 1
            if (depth, *part) not in known:
                known[depth, part.ones, part.zeros] = expand(depth, part)
                if len(builder.gates) > self.max_gates:
                    raise TooLargeError
            return known[depth, part.ones, part.zeros]

        def expand(depth: int, part: _Part) -> int:
            half = 1 << len(layout) - depth - 1
            low = _Part(part.ones & (1 << half) - 1, part.zeros & (1 << half) - 1)
            high = _Part(part.ones >> half, part.zeros >> half)
            index, expansion = layout[depth]
            select, difference = builder.inputs[index], low ^ high
            if not difference.ones:
                return node(depth + 1, _Part(low.ones | high.ones, low.zeros | high.zeros))
            if not difference.zeros:
                merged = _Part(low.ones | high.zeros, low.zeros | high.ones)
                return builder.xor(select, node(depth + 1, merged))
            # The XOR forms are right only if both halves have the same don't-cares.
            if expansion == MUX or low.ones | low.zeros != high.ones | high.zeros:
                return builder.mux(select, node(depth + 1, high), node(depth + 1, low))
            base, select = (low, select) if expansion == XOR_ON_ZERO else (high, select ^ 1)
            change = builder.and_(select, node(depth + 1, difference))
            return builder.xor(node(depth + 1, base), change)

        try:
            outputs = [node(0, part) for part in self._tables(layout)]
        except TooLargeError:
            return None
        finally:
            self.work += len(known) + len(builder.gates)
        return builder.build(dict(zip(self.spec.outputs, outputs, strict=True)))


def _first_layouts(inputs: int, rng: random.Random) -> list[Layout]:
    """As written, as two interleaved operands, each reversed, and at random."""
    written = list(range(inputs))
    paired = sorted(written, key=lambda index: index % max(1, (inputs + 1) // 2))
    orders = [written, written[::-1], paired, paired[::-1], rng.sample(written, inputs)]
    layouts = [[(index, kind) for index in order] for order in orders for kind in range(3)]
    return rng.sample(layouts, len(layouts))


def _changed(layout: Layout, rng: random.Random) -> Layout:
    changed = layout.copy()
    index, expansion = changed.pop(place := rng.randrange(len(layout)))
    if rng.random() < 0.3:
        changed.insert(place, (index, (expansion + rng.randint(1, 2)) % 3))
    else:
        changed.insert(rng.randrange(len(layout)), (index, expansion))
    return changed


def decision_diagram(rows: Rows, rng: random.Random, max_gates: int, effort: int) -> Circuit:
    """The smallest diagram found while building about `effort` gates in all."""
    inputs = len(rows.spec.inputs)
    if len(rows.spec.outputs) << inputs > MAX_DIAGRAM_BITS:
        raise TooLargeError
    diagrams = _Diagrams(rows, max_gates)
    untried = _first_layouts(inputs, rng)
    best: Circuit | None = None
    best_layout: Layout = []
    while untried if best is None else inputs and diagrams.work < effort:
        layout = untried.pop() if untried else _changed(best_layout, rng)
        circuit = diagrams.build(layout)
        if circuit and (best is None or circuit.size <= best.size):
            best, best_layout = circuit, layout
            diagrams.max_gates = min(max_gates, 2 * circuit.size + 10)
    if best is None:
        raise TooLargeError
    return best

"""A start as a decision diagram, which finds the sharing in a whole truth table.

Each input is taken out by a multiplexer or by one of the two XOR (Davio) expansions. The order
of the inputs and the expansions are improved by a short hill climb.
"""

import random

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.network import Circuit
from tttchip.logic.minimize.starts.partial import Partial
from tttchip.logic.minimize.starts.rows import AbandonedError, Rows

MUX, XOR_ON_ZERO, XOR_ON_ONE = range(3)
Layout = list[tuple[int, int]]  # (input, expansion), from the outputs' end


class _Diagrams:
    """Builds diagrams of one function, and counts the work."""

    def __init__(self, rows: Rows) -> None:
        self.rows, self.spec, self.work = rows, rows.spec, 0

    def _tables(self, layout: Layout) -> list[tuple[int, int]]:
        self.work += 10 + (len(self.spec.outputs) * (self.rows.count + (1 << len(layout))) >> 12)
        return self.rows.whole_tables([index for index, _ in layout])

    def build(self, layout: Layout, max_gates: int) -> Circuit | None:
        """The diagram's circuit, unless it would pass `max_gates`."""
        builder = Builder(self.spec.inputs)
        expansions = {builder.inputs[index]: expansion for index, expansion in reversed(layout)}
        known: dict[Partial, int] = {}

        def node(part: Partial) -> int:
            if not part.ones or not part.zeros:
                return TRUE if part.ones else FALSE
            if part.ones > part.zeros:
                return node(~part) ^ 1
            if part not in known:
                known[part] = expand(part)
                if builder.size > max_gates:
                    raise AbandonedError
            return known[part]

        def expand(part: Partial) -> int:
            select, (low, high) = part.literals[-1], part.halves()
            difference = low ^ high
            if not difference.ones:
                return node(low.merged(high))
            if not difference.zeros:
                return builder.xor(select, node(low.merged(~high)))
            # The XOR forms are right only if both halves have the same don't-cares.
            expansion = expansions[select]
            if expansion == MUX or low.ones | low.zeros != high.ones | high.zeros:
                return builder.mux(select, node(high), node(low))
            base, select = (low, select) if expansion == XOR_ON_ZERO else (high, select ^ 1)
            change = builder.and_(select, node(difference))
            return builder.xor(node(base), change)

        try:
            outputs = [node(Partial(tuple(expansions), *pair)) for pair in self._tables(layout)]
        except AbandonedError:
            return None
        finally:
            self.work += len(known) + builder.size
        return builder.build(dict(zip(self.spec.outputs, outputs, strict=True)))


def _first_orders(inputs: int, rng: random.Random) -> list[list[int]]:
    """As two interleaved operands, as written, each reversed, and at random."""
    written = list(range(inputs))
    paired = sorted(written, key=lambda index: index % max(1, (inputs + 1) // 2))
    return [paired, paired[::-1], written, written[::-1], rng.sample(written, inputs)]


def _changed(layout: Layout, rng: random.Random) -> Layout:
    changed = layout.copy()
    index, expansion = changed.pop(place := rng.randrange(len(layout)))
    if rng.random() < 0.3:
        changed.insert(place, (index, (expansion + rng.randint(1, 2)) % 3))
    else:
        changed.insert(rng.randrange(len(layout)), (index, expansion))
    return changed


def _first_that_fits(
    rows: Rows, diagrams: _Diagrams, layouts: list[Layout]
) -> tuple[Circuit, Layout]:
    """Raise the limit in steps, so that a bad order is given up long before it is built."""
    limit = 0
    while limit < rows.max_gates:
        limit = min(rows.max_gates, max(256, 6 * limit))
        found: tuple[Circuit, Layout] | None = None
        for layout in layouts:
            before = diagrams.work
            if circuit := diagrams.build(layout, found[0].size if found else limit):
                found = circuit, layout
            if rows.time_is_up(diagrams.work - before):
                break
        if found:
            return found
        rows.check_limits()
    raise AbandonedError


def decision_diagram(rows: Rows, rng: random.Random, effort: int) -> Circuit:
    """The smallest diagram found while building about `effort` gates in all."""
    inputs = len(rows.spec.inputs)
    diagrams, orders = _Diagrams(rows), _first_orders(inputs, rng)
    kinds = MUX, XOR_ON_ZERO, XOR_ON_ONE
    untried = [[(index, kind) for index in order] for kind in kinds for order in orders]
    best, best_layout = _first_that_fits(rows, diagrams, untried[: 2 * len(orders)])
    rng.shuffle(untried)
    while inputs and diagrams.work < effort and not rows.time_is_up():
        layout = untried.pop() if untried else _changed(best_layout, rng)
        circuit = diagrams.build(layout, min(rows.max_gates, 2 * best.size + 10))
        if circuit and circuit.size <= best.size:
            best, best_layout = circuit, layout
    return best

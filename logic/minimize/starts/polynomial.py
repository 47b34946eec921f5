"""A start as an XOR of ANDs of inputs. No circuit for a whole table has fewer ANDs on a path."""

import random
from functools import cache

from tttchip.logic.core.affine import ones_of
from tttchip.logic.core.builder import TRUE
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.network import Circuit
from tttchip.logic.minimize.starts.rows import AbandonedError, Rows


def normal_form(rows: Rows, rng: random.Random) -> Circuit:
    """The algebraic normal form, with 0 for each don't-care."""
    builder, inputs = rows.builder, len(rows.spec.inputs)
    order = rng.sample(range(inputs), inputs)

    @cache
    def product(places: tuple[int, ...]) -> int:
        if len(places) < 2:
            return builder.inputs[order[~places[0]]] if places else TRUE
        half = 1 << (len(places) - 1).bit_length() - 1
        return builder.and_(product(places[:half]), product(places[half:]))

    outputs = []
    for terms, _ in rows.whole_tables(order):
        for place, column in enumerate(counting_columns(inputs)):
            terms ^= terms << (1 << place) & column
        if terms.bit_count() > rows.max_gates:
            raise AbandonedError
        outputs.append(builder.xor(*(product(tuple(ones_of(term))) for term in ones_of(terms))))
        rows.check_limits(inputs * terms.bit_count())
    return rows.finish(outputs)

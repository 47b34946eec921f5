"""Letting a few cases go wrong for a while, at a price in gates.

A case's fine rises while it is wrong, until mending it pays, and fades afterwards. This lets the
walk cross between circuits that no chain of exact replacements connects.
"""

import math

from tttchip.logic.minimize.anneal.chance import below
from tttchip.logic.minimize.anneal.matters import member_value
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    count_ones,
    kernel,
    load,
    popcount,
    spread,
    store,
)
from tttchip.logic.minimize.anneal.state import (
    CARE,
    MENDS,
    MISSED,
    ONES,
    WRONG,
    ZEROS,
    Net,
    Rules,
    Tables,
)

REVIEW_EVERY = 1000  # moves
RISE = 0.05  # gates at each review, for a case that is wrong
FADE = 0.002  # of every fine, at each review


@kernel
def count_errors(net: Net, tables: Tables, rules: Rules) -> None:
    """Mark the wrong cases in WRONG, and count them."""
    net.errors = 0
    for word in range(0, net.span, LANES):
        wrong = spread(0)
        for group in range(len(rules.ones)):
            value = spread(0)
            for member in range(rules.first[group], rules.first[group + 1]):
                value |= member_value(net, tables, rules, member, word)
            wrong |= load(rules.ones, group, word) & ~value | load(rules.zeros, group, word) & value
        store(tables, net.capacity + WRONG, word, wrong)
        net.errors += count_ones(wrong)


@kernel
def _lowest_bit(bits: int) -> int:
    return int(popcount(~bits & bits - 1))


@kernel
def fine_of_row(net: Net, rules: Rules, row: int) -> float:
    """The fine for the case that bit `row` of a table belongs to."""
    return float(net.least_fine + rules.fines[row % len(rules.fines)])


@kernel
def pick_mend(net: Net, tables: Tables) -> int:
    """A random row that inverting the root would put right at no harm, or -1."""
    seen, chosen = 0, -1
    for word in range(net.words):
        bits = tables[net.capacity + MENDS, word] & ~tables[net.capacity + CARE, word]
        while bits:
            seen += 1
            if below(net, seen) == 0:
                chosen = 64 * word + _lowest_bit(bits)
            bits &= bits - 1
    return chosen


@kernel
def demand_mend(net: Net, tables: Tables, row: int) -> int:
    """Demand that the root's value in a row change. Returns the side that the row joins."""
    word, bit = row >> 6, 1 << (row & 63)
    side = ZEROS if tables[net.root, word] & bit else ONES
    tables[net.capacity + side, word] |= bit
    return side


@kernel
def fine_for(net: Net, tables: Tables, rules: Rules, literal: int, most: int) -> float:
    """The fines for the rows where a literal misses the demand; infinite past `most` rows."""
    scratch, misses = net.capacity, 0
    for word in range(0, net.words, LANES):
        value = load(tables, literal >> 1, word) ^ spread(literal)
        ones, zeros = load(tables, scratch + ONES, word), load(tables, scratch + ZEROS, word)
        missed = ones & ~value | zeros & value
        store(tables, scratch + MISSED, word, missed)
        misses += count_ones(missed)
        if misses > most:
            return math.inf
    fine = 0.0
    for word in range(net.words):
        bits = tables[scratch + MISSED, word]
        while bits:
            fine += fine_of_row(net, rules, 64 * word + _lowest_bit(bits))
            bits &= bits - 1
    return fine


@kernel
def review_fines(net: Net, tables: Tables, rules: Rules) -> None:
    for case in range(len(rules.fines)):
        rules.fines[case] *= 1 - FADE
    for word in range(net.span):
        bits = tables[net.capacity + WRONG, word]
        while bits:
            rules.fines[64 * word + _lowest_bit(bits)] += RISE
            bits &= bits - 1

"""Unate divisors: literals that are 1 in every row of one side of the care set.

An AND can replace the root only if both its inputs are unate on ONES, and an OR only if their
complements are on ZEROS. Few literals are, so two short lists replace a search over all pairs.

Most literals fail on a slot's *probe*: the block with most of its rows. The lists hold those that
pass there, and `is_unate` looks at the other rows only when a literal is about to be used.
"""

from tttchip.logic.minimize.anneal.simd import (
    LANES,
    Block,
    count_ones,
    is_zero,
    kernel,
    load,
    prefetch,
    spread,
)
from tttchip.logic.minimize.anneal.state import ONES, PLAIN, ZEROS, Net

UNLISTED = -1
_AHEAD = 8  # divisors; their tables are far apart, so the processor can't foresee the loads


@kernel
def literal_block(net: Net, literal: int, word: int) -> Block:
    return load(net.table[PLAIN, literal >> 1], word) ^ spread(literal)


@kernel
def index_slot(net: Net, slot: int) -> None:
    """Choose a slot's probe."""
    table, fullest = net.slot_table[slot], 0
    for word in range(0, net.words, LANES):
        fullest = max(fullest, count_ones(load(table, word)) << 32 | word)
    net.probe[slot] = word = fullest & 0xFFFFFFFF
    net.is_empty[slot], net.unates[slot] = fullest == word, UNLISTED


@kernel
def probe_of(net: Net, slot: int) -> tuple[int, Block]:
    """Where the probe is, and the slot's rows in it."""
    return net.probe[slot], load(net.slot_table[slot], net.probe[slot])


@kernel
def divisor_block(net: Net, index: int, probe: int) -> Block:
    """A divisor on a probe, in a loop over all divisors."""
    prefetch(net.table[PLAIN, net.divisor[index + _AHEAD]], probe)
    return load(net.table[PLAIN, net.divisor[index]], probe)


@kernel
def avoids(net: Net, slot: int, literal: int) -> bool:
    """Whether a literal is 0 in every row of a slot. One that passed the probe mostly is."""
    rows, values, hits = net.slot_table[slot], net.table[PLAIN, literal >> 1], spread(0)
    for word in range(0, net.words, LANES):
        hits |= load(rows, word) & (load(values, word) ^ spread(literal))
    return bool(is_zero(hits))


@kernel
def list_unates(net: Net, slot: int) -> None:
    """List the literals that are unate on the probe of a slot, which must not be empty."""
    if net.unates[slot] != UNLISTED:
        return
    probe, rows = probe_of(net, slot)
    survivors = 0
    for index in range(net.divisors):
        values = divisor_block(net, index, probe)
        inverted = is_zero(rows & values)
        net.unate[slot, survivors] = 2 * net.divisor[index] + inverted
        survivors += inverted | is_zero(rows & ~values)
    net.unates[slot] = survivors


@kernel
def is_unate(net: Net, slot: int, literal: int) -> bool:
    """Whether a listed literal holds past the probe too."""
    return net.words == LANES or avoids(net, slot, literal ^ 1)


@kernel
def xor_fits(net: Net, a: int, b: int) -> bool:
    """Whether the XOR of two literals is right on both sides."""
    zeros, ones = net.slot_table[net.side[ZEROS]], net.slot_table[net.side[ONES]]
    for word in range(0, net.words, LANES):
        value = literal_block(net, a, word) ^ literal_block(net, b, word)
        if not is_zero(load(ones, word) & ~value | load(zeros, word) & value):
            return False
    return True

"""Unate divisors: literals that are 1 in every row of one side of the care set.

An AND can replace the root only if both its inputs are unate on ONES, and an OR only if their
complements are on ZEROS. Few literals are, so two short lists replace a search over all pairs.
"""

from tttchip.logic.minimize.anneal.simd import (
    LANES,
    Block,
    count_ones,
    is_zero,
    kernel,
    load,
    spread,
)
from tttchip.logic.minimize.anneal.state import ONES, PLAIN, ZEROS, Net

UNLISTED = -1


@kernel
def literal_block(net: Net, literal: int, word: int) -> Block:
    return load(net.table[PLAIN, literal >> 1], word) ^ spread(literal)


@kernel
def index_slot(net: Net, slot: int) -> None:
    """List the blocks that hold rows of a slot. The fullest rejects the most, so it leads."""
    table, count, fullest = net.slot_table[slot], 0, 0
    for word in range(0, net.words, LANES):
        rows = count_ones(load(table, word))
        net.block[slot, count] = word
        fullest = max(fullest, rows << 32 | count)
        count += rows > 0
    fullest = fullest & 0xFFFFFFFF if count else 0
    net.block[slot, 0], net.block[slot, fullest] = net.block[slot, fullest], net.block[slot, 0]
    net.blocks[slot], net.unates[slot] = count, UNLISTED


@kernel
def list_unates(net: Net, slot: int) -> None:
    """List the literals that are unate on a slot, which must not be empty."""
    if net.unates[slot] != UNLISTED:
        return
    table, probe, count = net.slot_table[slot], net.block[slot, 0], 0
    rows = load(table, probe)
    for index in range(net.divisors):
        signal = net.divisor[index]
        value = load(net.table[PLAIN, signal], probe)
        inverted = is_zero(rows & value)
        net.unate[slot, count] = 2 * signal + inverted
        count += inverted | is_zero(rows & ~value)
    # Sift the survivors through ever longer runs of blocks, without a branch on the data.
    start = 1
    while start < net.blocks[slot]:
        survivors, count, end = count, 0, min(net.blocks[slot], 3 * start)
        for index in range(survivors):
            literal = net.unate[slot, index]
            values, complement, missed = net.table[PLAIN, literal >> 1], spread(~literal), spread(0)
            for block in range(start, end):
                word = net.block[slot, block]
                missed |= load(table, word) & (load(values, word) ^ complement)
            net.unate[slot, count] = literal
            count += is_zero(missed)
        start = end
    net.unates[slot] = count


@kernel
def and_avoids(net: Net, slot: int, a: int, b: int) -> bool:
    """Whether the AND of two literals is 0 in every row of a slot."""
    for block in range(net.blocks[slot]):
        word = net.block[slot, block]
        both = literal_block(net, a, word) & literal_block(net, b, word)
        if not is_zero(both & load(net.slot_table[slot], word)):
            return False
    return True


@kernel
def xor_fits(net: Net, a: int, b: int) -> bool:
    """Whether the XOR of two literals is right on both sides."""
    zeros, ones = net.slot_table[net.side[ZEROS]], net.slot_table[net.side[ONES]]
    for word in range(0, net.words, LANES):
        value = literal_block(net, a, word) ^ literal_block(net, b, word)
        if not is_zero(load(ones, word) & ~value | load(zeros, word) & value):
            return False
    return True

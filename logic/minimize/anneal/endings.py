"""Offering endings for a plan, from the signals that do not depend on the root (*divisors*)."""

from tttchip.logic.minimize.anneal.chance import below, random_bits
from tttchip.logic.minimize.anneal.plan import BY_WIRE, BY_XOR, offer
from tttchip.logic.minimize.anneal.simd import LANES, fold, is_zero, kernel, load, store
from tttchip.logic.minimize.anneal.state import HASH_BITS, MAX_PAIRED, ONES, PLAIN, ZEROS, Net
from tttchip.logic.minimize.anneal.unate import and_avoids, list_unates, literal_block, xor_fits


@kernel
def offer_constant(net: Net) -> bool:
    """If a side is empty, offer the constant and return True."""
    for side in range(2):
        if not net.blocks[net.side[side]]:
            offer(net, BY_WIRE, 1 - side, 1 - side)
            return True
    return False


@kernel
def offer_wires(net: Net, side: int) -> None:
    """Offer the literals that are unate on one side and 0 on all of the other."""
    slot, opposite = net.side[side], net.side[1 - side]
    list_unates(net, slot)
    probe = net.block[opposite, 0]
    forbidden = load(net.slot_table[opposite], probe)
    for index in range(net.unates[slot]):
        literal = int(net.unate[slot, index])
        passes = is_zero(forbidden & literal_block(net, literal, probe))
        if passes and and_avoids(net, opposite, literal, literal):
            offer(net, BY_WIRE, literal ^ (side == ZEROS), literal ^ (side == ZEROS))


@kernel
def offer_ands(net: Net, side: int) -> None:
    """Offer the pairs of a side's unate literals that are never both 1 on the other side."""
    slot, opposite = net.side[side], net.side[1 - side]
    listed, samples, probe = net.unates[slot], net.scratch, net.block[opposite, 0]
    forbidden = load(net.slot_table[opposite], probe)
    for i in range(min(listed, MAX_PAIRED)):
        if listed > MAX_PAIRED:
            j = i + below(net, listed - i)
            net.unate[slot, i], net.unate[slot, j] = net.unate[slot, j], net.unate[slot, i]
        a = int(net.unate[slot, i])
        sample = literal_block(net, a, probe) & forbidden
        store(samples, i * LANES, sample)
        for j in range(i):
            if is_zero(sample & load(samples, j * LANES)):
                b = int(net.unate[slot, j])
                if and_avoids(net, opposite, a, b):
                    offer(net, side, a, b)


@kernel
def _bucket(key: int) -> int:
    return key * 0x2545F4914F6CDD1D >> (64 - HASH_BITS) & (1 << HASH_BITS) - 1


@kernel
def offer_xors(net: Net) -> None:
    """Offer the XORs that fit, by looking up each divisor's partner in a hash table.

    `fold` is linear, so the folds of two partners differ by that of ONES, or of ZEROS.
    """
    probe = net.block[net.side[ONES], 0]
    ones = load(net.slot_table[net.side[ONES]], probe)
    care = ones | load(net.slot_table[net.side[ZEROS]], probe)
    wanted, inversion = fold(ones), fold(care)
    salt = random_bits(net) << 31 | random_bits(net)  # so that old entries need no clearing
    count = net.divisors
    start = below(net, count)
    for turn in range(start, start + count):
        signal = int(net.divisor[turn if turn < count else turn - count])
        own = fold(load(net.table[PLAIN, signal], probe) & care)
        partner = min(own ^ wanted, own ^ wanted ^ inversion) ^ salt
        if net.hash_key[_bucket(partner)] == partner:
            other = int(net.hash_literal[_bucket(partner)])
            for literal in range(2 * signal, 2 * signal + 2):
                if xor_fits(net, literal, other):
                    offer(net, BY_XOR, literal, other)
        key = min(own, own ^ inversion) ^ salt
        net.hash_key[_bucket(key)], net.hash_literal[_bucket(key)] = key, 2 * signal

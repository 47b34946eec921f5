"""Offering endings for a plan, from the signals that do not depend on the root (*divisors*)."""

from tttchip.logic.minimize.anneal.chance import below, random_bits
from tttchip.logic.minimize.anneal.covers import and_avoids, find_probe, xor_meets_demand
from tttchip.logic.minimize.anneal.fines import fine_for
from tttchip.logic.minimize.anneal.plan import WIRE, XOR, offer, room
from tttchip.logic.minimize.anneal.simd import (
    count_ones,
    fold,
    is_zero,
    kernel,
    load,
    spread,
    store,
)
from tttchip.logic.minimize.anneal.state import (
    HASH_BITS,
    MAX_PAIRED,
    ONES,
    ZEROS,
    Net,
    Rules,
    Tables,
)

MAX_MISSES = 4


@kernel
def offer_constant(net: Net, tables: Tables) -> bool:
    """Find both sides' probes. If a side is empty, offer the constant and return True."""
    for side in range(2):
        if not find_probe(net, tables, side):
            offer(net, WIRE, 1 - side, 1 - side, 0.0)
            return True
    return False


@kernel
def offer_wires(net: Net, tables: Tables) -> None:
    """Offer the covers of ONES that meet the demand by themselves."""
    probe = net.probe[ZEROS]
    forbidden = load(tables, net.capacity + ZEROS, probe)
    for index in range(net.covers[ONES]):
        literal = net.cover[ONES, index]
        sample = forbidden & (load(tables, literal >> 1, probe) ^ spread(literal))
        if is_zero(sample) and and_avoids(net, tables, ZEROS, literal, literal):
            offer(net, WIRE, literal, literal, 0.0)


@kernel
def offer_near_wires(net: Net, tables: Tables, rules: Rules) -> None:
    """Offer the literals that miss the demand in a few cases, with the fines for those."""
    most = min(int(room(net) / net.least_fine), MAX_MISSES)
    if most < 1:
        return
    probe = net.probe[ONES]
    ones = load(tables, net.capacity + ONES, probe)
    care = ones | load(tables, net.capacity + ZEROS, probe)
    cases = count_ones(care)
    for index in range(net.divisors):
        signal = net.divisor[index]
        misses = count_ones(load(tables, signal, probe) & care ^ ones)
        if min(misses, cases - misses) <= most:
            first, last = misses > most, cases - misses <= most  # plain, inverted, or both
            for literal in range(2 * signal + first, 2 * signal + last + 1):
                offer(net, WIRE, literal, literal, fine_for(net, tables, rules, literal, most))


@kernel
def offer_ands(net: Net, tables: Tables, side: int) -> None:
    """Offer the pairs of a side's covers that are never both 1 on the other side."""
    count = min(net.covers[side], MAX_PAIRED)
    probe = net.probe[1 - side]
    forbidden = load(tables, net.capacity + 1 - side, probe)
    for i in range(count):
        if net.covers[side] > count:
            j = i + below(net, net.covers[side] - i)
            net.cover[side, i], net.cover[side, j] = net.cover[side, j], net.cover[side, i]
        a = net.cover[side, i]
        sample = (load(tables, a >> 1, probe) ^ spread(a)) & forbidden
        store(net.sample, i, 0, sample)
        for j in range(i):
            if is_zero(sample & load(net.sample, j, 0)):
                b = net.cover[side, j]
                if and_avoids(net, tables, 1 - side, a, b):
                    offer(net, side, a, b, 0.0)


@kernel
def _slot(key: int) -> int:
    return key * 0x2545F4914F6CDD1D >> (64 - HASH_BITS) & (1 << HASH_BITS) - 1


@kernel
def offer_xors(net: Net, tables: Tables) -> None:
    """Offer the XORs that meet the demand, by looking up each divisor's partner in a hash table.

    `fold` is linear, so the folds of two partners differ by that of ONES, or of ZEROS.
    """
    probe = net.probe[ONES]
    ones = load(tables, net.capacity + ONES, probe)
    care = ones | load(tables, net.capacity + ZEROS, probe)
    wanted, inversion = fold(ones), fold(care)
    salt = random_bits(net) << 31 | random_bits(net)  # so that old entries need no clearing
    start = below(net, net.divisors)
    for turn in range(start, start + net.divisors):
        signal = net.divisor[turn if turn < net.divisors else turn - net.divisors]
        own = fold(load(tables, signal, probe) & care)
        partner = min(own ^ wanted, own ^ wanted ^ inversion) ^ salt
        if net.slot_key[_slot(partner)] == partner:
            other = net.slot_literal[_slot(partner)]
            for literal in (2 * signal, 2 * signal + 1):
                if xor_meets_demand(net, tables, literal, other):
                    offer(net, XOR, literal, other, 0.0)
        key = min(own, own ^ inversion) ^ salt
        net.slot_key[_slot(key)], net.slot_literal[_slot(key)] = key, 2 * signal

"""Offering endings for a plan, from the signals that do not depend on the root (*divisors*)."""

from tttchip.logic.minimize.anneal.chance import below, random_bits
from tttchip.logic.minimize.anneal.plan import BY_WIRE, BY_XOR, offer
from tttchip.logic.minimize.anneal.simd import LANES, fold, is_zero, kernel, load, store
from tttchip.logic.minimize.anneal.state import HASH_BITS, LEFT_OVER, NO_LITERAL, ONES, ZEROS, Net
from tttchip.logic.minimize.anneal.unate import (
    avoids,
    divisor_block,
    index_slot,
    is_unate,
    list_unates,
    literal_block,
    probe_of,
    xor_fits,
)

MAX_PAIRED = 64  # literals tried in pairs; more are sampled


@kernel
def offer_constant(net: Net) -> bool:
    """If a side is empty, offer the constant and return True."""
    for side in range(2):
        if net.is_empty[net.side[side]]:
            offer(net, BY_WIRE, 1 - side, 1 - side)
            return True
    return False


@kernel
def _offer_covers(net: Net, side: int, slot: int, key: int, start: int, end: int) -> None:
    """Offer those of a side's unate literals that avoid a slot: ANDed with `key`, or as wires."""
    probe, rows = probe_of(net, slot)
    for place in range(start, end):
        literal = int(net.unate[net.side[side], place])
        if (
            is_zero(rows & literal_block(net, literal, probe))
            and avoids(net, slot, literal)
            and is_unate(net, net.side[side], literal)
        ):
            if key == NO_LITERAL:
                offer(net, BY_WIRE, literal ^ (side == ZEROS), literal ^ (side == ZEROS))
            else:
                offer(net, side, key, literal)


@kernel
def offer_wires(net: Net, side: int) -> None:
    """Offer the literals that are unate on one side and 0 on all of the other."""
    list_unates(net, net.side[side])
    _offer_covers(net, side, net.side[1 - side], NO_LITERAL, 0, net.unates[net.side[side]])


@kernel
def _leave_over(net: Net, slot: int, literal: int) -> None:
    rows, left_over = net.slot_table[slot], net.slot_table[LEFT_OVER]
    for word in range(0, net.words, LANES):
        store(left_over, word, load(rows, word) & literal_block(net, literal, word))
    index_slot(net, LEFT_OVER)


@kernel
def _swap(net: Net, slot: int, one: int, other: int) -> None:
    net.unate[slot, one], net.unate[slot, other] = net.unate[slot, other], net.unate[slot, one]


@kernel
def offer_ands(net: Net, side: int) -> None:
    """Offer the pairs of a side's unate literals that are never both 1 on the other side.

    Most of them are 1 together in some row there, so each pair has one of the others, a *key*.
    """
    slot, opposite = net.side[side], net.side[1 - side]
    listed, end, keys = net.unates[slot], min(net.unates[slot], MAX_PAIRED), 0
    for place in range(end if listed > end else 0):
        _swap(net, slot, place, place + below(net, listed - place))
    probe, rows = probe_of(net, opposite)
    for place in range(end):
        literal = int(net.unate[slot, place])
        shared = rows & literal_block(net, literal, probe)
        if is_zero(shared):
            _swap(net, slot, keys, place)
            keys += 1
        else:
            rows = shared
    for place in range(keys):
        key = int(net.unate[slot, place])
        if not is_unate(net, slot, key):
            continue
        _leave_over(net, opposite, key)
        if not net.is_empty[LEFT_OVER]:
            _offer_covers(net, side, LEFT_OVER, key, place + 1, end)


@kernel
def _bucket(key: int) -> int:
    return key * 0x2545F4914F6CDD1D >> (64 - HASH_BITS) & (1 << HASH_BITS) - 1


@kernel
def _sign_divisors(net: Net) -> tuple[int, int]:
    """Fold each divisor's cared-for rows on a probe. Returns the folds of ONES, and of all rows."""
    probe, ones = probe_of(net, net.side[ONES])
    care = ones | load(net.slot_table[net.side[ZEROS]], probe)
    for index in range(net.divisors):
        net.signature[index] = fold(divisor_block(net, index, probe) & care)
    return fold(ones), fold(care)


@kernel
def offer_xors(net: Net) -> None:
    """Offer the XORs that fit, by looking up each divisor's partner in a hash table.

    Signatures are linear, so those of two partners differ by that of ONES, or of ZEROS.
    """
    wanted, inversion = _sign_divisors(net)
    salt = random_bits(net) << 31 | random_bits(net)  # so that old entries need no clearing
    count = net.divisors
    start = below(net, count)
    for turn in range(start, start + count):
        index = turn if turn < count else turn - count
        signal, own = int(net.divisor[index]), net.signature[index]
        partner = min(own ^ wanted, own ^ wanted ^ inversion) ^ salt
        if net.hash_key[_bucket(partner)] == partner:
            other = int(net.hash_literal[_bucket(partner)])
            for literal in range(2 * signal, 2 * signal + 2):
                if xor_fits(net, literal, other):
                    offer(net, BY_XOR, literal, other)
        key = min(own, own ^ inversion) ^ salt
        net.hash_key[_bucket(key)], net.hash_literal[_bucket(key)] = key, 2 * signal

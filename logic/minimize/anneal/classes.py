"""A lookup table's support splits the care set into classes, one for each entry of the table.

The support is enough once no class is *mixed*, with rows of both ZEROS and ONES.
"""

from tttchip.logic.minimize.anneal.chance import below, fraction, random_bits
from tttchip.logic.minimize.anneal.graph import new_gate
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    Table,
    is_zero,
    kernel,
    load,
    spread,
    store,
)
from tttchip.logic.minimize.anneal.state import ONES, PLAIN, ZEROS, Net

# For each input of a table, the entries in which it is 1. The last is signed, as words are here.
_WHERE_SET = (
    -0x5555555555555556,
    -0x3333333333333334,
    -0x0F0F0F0F0F0F0F10,
    -0x00FF00FF00FF0100,
    -0x0000FFFF00010000,
    -0x0000000100000000,
)


@kernel
def side_table(net: Net, side: int) -> Table:
    return int(net.slot_table[net.side[side]])


@kernel
def _holds(net: Net, rows: Table, side: int) -> bool:
    found, table = spread(0), side_table(net, side)
    for word in range(0, net.words, LANES):
        found |= load(rows, word) & load(table, word)
    return not is_zero(found)


@kernel
def _drop(net: Net, index: int) -> None:
    net.classes -= 1
    last = net.classes
    net.class_table[index], net.class_table[last] = net.class_table[last], net.class_table[index]
    net.class_entry[index] = net.class_entry[last]


@kernel
def begin_classes(net: Net, mixed_only: bool) -> None:
    """One class of the whole care set, for an empty support."""
    rows, zeros, ones = net.class_table[0], side_table(net, ZEROS), side_table(net, ONES)
    for word in range(0, net.words, LANES):
        store(rows, word, load(zeros, word) | load(ones, word))
    net.class_entry[0] = net.support_size = 0
    net.classes = not mixed_only or (_holds(net, rows, ZEROS) and _holds(net, rows, ONES))


@kernel
def split_classes(net: Net, signal: int, mixed_only: bool) -> None:
    """Add a signal to the support. Classes that are empty, or if asked not mixed, are dropped."""
    values, ones, words = net.table[PLAIN, signal], side_table(net, ONES), net.words
    for index in range(net.classes - 1, -1, -1):
        new = net.classes
        low, high = net.class_table[index], net.class_table[new]
        low_ones = low_zeros = high_ones = high_zeros = spread(0)
        for word in range(0, words, LANES):
            rows, value, one = load(low, word), load(values, word), load(ones, word)
            store(low, word, rows & ~value)
            store(high, word, rows & value)
            low_ones, low_zeros = low_ones | rows & ~value & one, low_zeros | rows & ~value & ~one
            high_ones, high_zeros = high_ones | rows & value & one, high_zeros | rows & value & ~one
        net.class_entry[new] = net.class_entry[index] | 1 << net.support_size
        most_empty = 0 if mixed_only else 1
        net.classes += is_zero(high_ones) + is_zero(high_zeros) <= most_empty
        if is_zero(low_ones) + is_zero(low_zeros) > most_empty:
            _drop(net, index)
    net.support[net.support_size] = signal
    net.support_size += 1


@kernel
def _either_way(entries: int, pin: int) -> int:
    """The entries, and those that differ from one of them only in this input."""
    high, low = entries & _WHERE_SET[pin], entries & ~_WHERE_SET[pin]
    return entries | high >> (1 << pin) & ~_WHERE_SET[pin] | low << (1 << pin)


@kernel
def _entries_of(net: Net, side: int) -> int:
    entries = 0
    for index in range(net.classes):
        entries |= _holds(net, net.class_table[index], side) << net.class_entry[index]
    return entries


@kernel
def _filled(net: Net, ones: int, zeros: int, size: int) -> int:
    """The entries that no row reaches become 0s, 1s, random bits or copies of a neighbour."""
    if fraction(net) < net.knob[12]:
        start = below(net, size)
        for turn in range(start, start + size):
            pin, known = turn % size, ones | zeros
            ones, zeros = (
                ones | _either_way(ones, pin) & ~known,
                zeros | _either_way(zeros, pin) & ~known,
            )
        return ones
    noise = random_bits(net) << 33 ^ random_bits(net) << 16 ^ random_bits(net)
    fill = noise if fraction(net) < net.knob[13] else -below(net, 2)
    return ones | fill & ~zeros


@kernel
def build_table(net: Net) -> int:
    """The literal of a new table over a support that is enough, less the inputs that it can spare."""
    size = net.support_size
    begin_classes(net, False)
    for pin in range(size):
        split_classes(net, net.support[pin], False)
    ones, zeros = _entries_of(net, ONES), _entries_of(net, ZEROS)
    needed = 0  # a bit for each input
    for pin in range(size):
        if _either_way(ones, pin) & zeros:
            needed |= 1 << pin
        else:
            ones, zeros = _either_way(ones, pin), _either_way(zeros, pin)
    if not needed:
        return int(ones != 0)
    arity = 0
    for pin in range(size):
        net.support[arity] = net.support[pin]
        arity += needed >> pin & 1
    packed_ones = packed_zeros = entry = 0
    for place in range(1 << arity):
        packed_ones |= (ones >> entry & 1) << place
        packed_zeros |= (zeros >> entry & 1) << place
        entry = entry - needed & needed  # the next number that has no bit outside `needed`
    if arity == 1:
        return 2 * int(net.support[0]) + (packed_ones & 1)
    gate = new_gate(net, _filled(net, packed_ones, packed_zeros, arity), 0, arity)
    for pin in range(arity):
        net.fanin[gate, pin] = 2 * net.support[pin]
    return 2 * gate

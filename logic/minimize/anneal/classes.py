"""A lookup table's support splits the care set into classes, one for each entry of the table.

The support is enough once no class is *mixed*, with rows of both ZEROS and ONES.
"""

from tttchip.logic.minimize.anneal.entries import table_with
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
def find_entries(net: Net) -> tuple[int, int]:
    """The entries of a table over the support that must be 1, and those that must be 0."""
    size = net.support_size
    begin_classes(net, False)
    for pin in range(size):
        split_classes(net, net.support[pin], False)
    ones = zeros = 0
    for index in range(net.classes):
        ones |= _holds(net, net.class_table[index], ONES) << net.class_entry[index]
        zeros |= 1 << net.class_entry[index]
    return ones, zeros ^ ones


@kernel
def build_table(net: Net) -> int:
    """The literal of a new table over a support that is enough."""
    ones, zeros = find_entries(net)
    return table_with(net, ones, zeros)

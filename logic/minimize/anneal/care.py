"""The root's care set: the rows where inverting it would make a group wrong."""

import numpy as np

from tttchip.logic.minimize.anneal.chance import below
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    WORD_BYTES,
    Block,
    Table,
    is_zero,
    kernel,
    load,
    repeat,
    spread,
    store,
)
from tttchip.logic.minimize.anneal.simulate import scratch_table
from tttchip.logic.minimize.anneal.state import FLIPPED, ONES, PLAIN, ZEROS, Net

_CARE, _INVERSION = 2, 3  # the columns of `located`, after the tables PLAIN and FLIPPED


@kernel
def wanted_table(net: Net, group: int, side: int) -> Table:
    return net.wanted + (2 * group + side) * net.stride


@kernel
def _locate_members(net: Net, group: int) -> None:
    """Look up once what the loops over blocks and members would look up at each turn.

    Each view has a care table of its own, since stores that overlap would stall the processor.
    """
    for member in range(net.first_member[group], net.first_member[group + 1]):
        view, literal = net.member[member, 0], net.output[net.member[member, 1]]
        for which in (PLAIN, FLIPPED):
            start = net.table[which, literal >> 1] + view * net.span * WORD_BYTES
            net.located[member, which] = start
        net.located[member, _CARE] = scratch_table(net, view)
        net.located[member, _INVERSION] = -(literal & 1)


@kernel
def _care_table(net: Net, member: int) -> Table:
    return int(net.located[np.uint32(member), _CARE])


@kernel
def _value(net: Net, which: int, member: int, word: int) -> Block:
    located = net.located[np.uint32(member)]  # a signed index would be tested for wrapping
    return load(located[which], word) ^ repeat(located[_INVERSION])


@kernel
def _is_touched(net: Net, group: int) -> bool:
    touched = False
    for member in range(net.first_member[group], net.first_member[group + 1]):
        touched |= net.table[FLIPPED, net.output[net.member[member, 1]] >> 1] >= net.flipped_tables
    return touched


@kernel
def _mark_changes(net: Net, group: int) -> None:
    """A group of one member matters wherever it changes and is not free."""
    member = net.first_member[group]
    signal, start = net.output[net.member[member, 1]] >> 1, net.member[member, 0] * net.span
    now, then = net.table[PLAIN, signal], net.table[FLIPPED, signal]
    zeros, ones = wanted_table(net, group, ZEROS), wanted_table(net, group, ONES)
    care = scratch_table(net, net.member[member, 0])
    for word in range(0, net.span, LANES):
        changes = load(now, start + word) ^ load(then, start + word)
        store(care, word, load(care, word) | changes & (load(zeros, word) | load(ones, word)))


@kernel
def _mark_forced(net: Net, group: int) -> bool:
    """Mark where the flip raises a member that must be 0, or drops the group's only 1.

    Returns whether some case would lose several 1s and keep none.
    """
    members = range(net.first_member[group], net.first_member[group + 1])
    undecided = spread(0)
    for word in range(0, net.span, LANES):
        some = several = stays = spread(0)
        for member in members:
            now = _value(net, PLAIN, member, word)
            stays |= now & _value(net, FLIPPED, member, word)
            several |= some & now
            some |= now
        zeros = load(wanted_table(net, group, ZEROS), word)
        at_risk = load(wanted_table(net, group, ONES), word) & ~stays
        undecided |= at_risk & several
        for member in members:
            raises = _value(net, FLIPPED, member, word) & zeros
            drops_the_only = _value(net, PLAIN, member, word) & at_risk & ~several
            care = _care_table(net, member)
            store(care, word, load(care, word) | raises | drops_the_only)
    return not is_zero(undecided)


@kernel
def _keep_one(net: Net, group: int) -> None:
    """Where a group could still lose all its 1s, mark one of them."""
    first, end = int(net.first_member[group]), int(net.first_member[group + 1])
    favourite = first + below(net, end - first)
    for word in range(0, net.span, LANES):
        at_risk = load(wanted_table(net, group, ONES), word)
        for member in range(first, end):
            held = load(_care_table(net, member), word) | _value(net, FLIPPED, member, word)
            at_risk &= ~(_value(net, PLAIN, member, word) & held)
        for turn in range(favourite, favourite + end - first):
            member = turn if turn < end else turn - (end - first)
            kept, care = at_risk & _value(net, PLAIN, member, word), _care_table(net, member)
            store(care, word, load(care, word) | kept)
            at_risk &= ~kept


@kernel
def find_care_set(net: Net) -> None:
    """Fill the slots ZEROS and ONES: any signal that is 0 and 1 there can replace the root."""
    span = net.span
    for view in range(net.views):
        care = scratch_table(net, view)
        for word in range(0, span, LANES):
            store(care, word, spread(0))
    undecided = 0  # a bit for each group; groups that share a bit only cost some time
    for group in range(net.groups):
        if not _is_touched(net, group):
            continue
        if net.first_member[group + 1] - net.first_member[group] == 1:
            _mark_changes(net, group)
        else:
            _locate_members(net, group)
            undecided |= _mark_forced(net, group) << (group & 63)
    for group in range(net.groups if undecided else 0):
        if undecided >> (group & 63) & 1:
            _keep_one(net, group)
    for view in range(net.views):
        start, care = view * span * WORD_BYTES, scratch_table(net, view)
        root = net.table[PLAIN, net.root] + start
        zeros, ones = net.slot_table[ZEROS] + start, net.slot_table[ONES] + start
        for word in range(0, span, LANES):
            store(ones, word, load(care, word) & load(root, word))
            store(zeros, word, load(care, word) & ~load(root, word))

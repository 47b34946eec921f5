"""Compiled walks over a network's arrays: an order with locality, and growing a window."""

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.compiling import compiled, kernel
from tttchip.logic.core.network import Network, Numbers

OUTSIDE, LEAF, INSIDE = range(3)

Region = tuple[Numbers, NDArray[np.bool_]]  # each signal's role, and if it comes before a leaf


@compiled
def _mark_sources(fanins: Numbers, marked: NDArray[np.bool_]) -> None:
    first = len(marked) - len(fanins)
    for row in range(len(fanins) - 1, -1, -1):
        if marked[first + row]:
            for source in fanins[row]:
                marked[source] = True


def cells_in_use(network: Network) -> NDArray[np.bool_]:
    """For each signal, whether it is a cell that an output depends on."""
    used = np.zeros(network.signals, np.bool_)
    used[network.drivers >> 1] = True
    _mark_sources(network.fanins, used)
    used[: network.first_gate] = False
    return used


@compiled
def depth_first(fanins: Numbers, first: int, outputs: Numbers, seed: int) -> Numbers:
    """The cells in use, in a random topological order that keeps a cone's cells together."""
    np.random.seed(seed)
    width = fanins.shape[1]
    order, stack = np.empty(len(fanins), np.int64), np.empty(len(fanins) + 1, np.int64)
    visits = np.zeros(first + len(fanins), np.int64)
    placed, turn = 0, np.random.randint(0, 1 << 30)
    for index in range(len(outputs)):
        stack[0], height = outputs[(index + turn) % len(outputs)] >> 1, 1
        while height:
            signal = stack[height - 1]
            if signal < first or visits[signal] > width:
                height -= 1
                continue
            if visits[signal] < width:
                stack[height] = fanins[signal - first, (visits[signal] + turn) % width]
                height += 1
            else:
                order[placed] = signal
                placed += 1
            visits[signal] += 1
    return order[:placed]


@compiled
def _list_readers(fanins: Numbers, first: int, used: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """The cells in use that read signal s are `readers[starts[s] : starts[s + 1]]`."""
    starts, readers = np.zeros(len(used) + 2, np.int64), np.empty(fanins.size, np.int64)
    for row in range(len(fanins)):
        for source in fanins[row]:
            starts[source + 2] += used[first + row]
    for signal in range(len(used)):
        starts[signal + 2] += starts[signal + 1]
    for row in range(len(fanins)):
        for source in fanins[row]:
            if used[first + row]:
                readers[starts[source + 1]] = first + row
                starts[source + 1] += 1
    return starts, readers


@kernel
def _added_leaves(fanins: Numbers, first: int, role: Numbers, cell: int) -> int:
    """How many more leaves the region would have with this cell."""
    added = -1 if role[cell] == LEAF else 0
    for pin in range(fanins.shape[1]):
        added += role[fanins[cell - first, pin]] == OUTSIDE
    return added


@compiled
def _grow(
    fanins: Numbers,
    first: int,
    starts: Numbers,
    readers: Numbers,
    pivot: int,
    max_leaves: int,
    max_cells: int,
) -> Numbers:
    """The role of each signal in a region that takes the neighbour with the fewest new leaves.

    Among equals it takes a near one, by a distance that is blurred at random, and that is long
    across a signal with many readers. So paths that meet again tend to lie inside.
    """
    role, waiting = np.zeros(len(starts) - 2, np.int64), np.empty(len(fanins), np.int64)
    distance = np.zeros(len(role))  # 0 until a cell is waiting
    role[0], waiting[0], distance[pivot] = INSIDE, pivot, 1.0
    count, leaves = 1, 0
    for _ in range(max_cells):
        chosen, least = -1, np.inf
        for index in range(count):
            added = _added_leaves(fanins, first, role, waiting[index])
            score = 1000.0 * added + distance[waiting[index]]
            if leaves + added <= max_leaves and score < least:
                chosen, least = index, score
        if chosen < 0:
            break
        cell = waiting[chosen]
        count -= 1
        waiting[chosen] = waiting[count]
        leaves += _added_leaves(fanins, first, role, cell)
        for pin in range(-1, fanins.shape[1]):
            signal = cell if pin < 0 else fanins[cell - first, pin]
            if pin >= 0 and role[signal] != OUTSIDE:
                continue
            role[signal] = INSIDE if pin < 0 else LEAF
            stride = np.sqrt(starts[signal + 1] - starts[signal] + 1.0)
            for place in range(starts[signal] - 1, starts[signal + 1]):
                other = signal if place < starts[signal] else readers[place]
                if other < first or distance[other]:
                    continue
                if pin < 0 or other == signal or _added_leaves(fanins, first, role, other) <= 0:
                    distance[other] = distance[cell] + stride * (0.1 + np.random.random())
                    waiting[count] = other
                    count += 1
    return role


@compiled
def _before_leaves(fanins: Numbers, first: int, role: Numbers) -> NDArray[np.bool_]:
    """Which signals are leaves, or lead to one."""
    before = np.zeros(len(role), np.bool_)
    for signal in range(len(role) - 1, 0, -1):
        before[signal] |= role[signal] == LEAF
        if before[signal] and signal >= first:
            for source in fanins[signal - first]:
                before[source] = True
    return before


@compiled
def _drop_late_leaves(fanins: Numbers, first: int, role: Numbers) -> None:
    """A leaf freezes the cells that lead to it. Do without those that free the most."""
    needs, feeds, leaves = np.zeros(len(role), np.int64), np.zeros(len(role), np.int64), 0
    for signal in range(1, len(role)):
        if role[signal] == LEAF:
            needs[signal] = feeds[signal] = 1 << leaves
            leaves += 1
        elif role[signal] == INSIDE:
            for source in fanins[signal - first]:
                needs[signal] |= needs[source]
    for signal in range(len(role) - 1, first - 1, -1):
        for source in fanins[signal - first]:
            feeds[source] |= feeds[signal]
    inside = np.flatnonzero(role[1:] == INSIDE) + 1
    best, most = 0, 0
    for late in np.unique(feeds[inside]):
        free = 0
        for cell in inside:
            free += not (needs[cell] & late or feeds[cell] & ~late)
        if free > most:
            best, most = late, free
    for signal in range(1, len(role)):
        if needs[signal] & best:
            role[signal] = OUTSIDE


@compiled
def grow_region(
    fanins: Numbers,
    first: int,
    used: NDArray[np.bool_],
    pivots: Numbers,
    max_leaves: int,
    max_cells: int,
    may_drop_leaves: bool,
    seed: int,
) -> Region:
    """Of a region around each pivot, the one with the most cells that do not lead to a leaf."""
    np.random.seed(seed)
    starts, readers = _list_readers(fanins, first, used)
    best, most = (starts, used), -1
    for pivot in pivots:
        role = _grow(fanins, first, starts, readers, pivot, max_leaves, max_cells)
        if may_drop_leaves:
            _drop_late_leaves(fanins, first, role)
        before = _before_leaves(fanins, first, role)
        free = 0
        for signal in range(first, len(role)):
            free += role[signal] == INSIDE and not before[signal]
        if free > most:
            best, most = (role, before), free
    return best

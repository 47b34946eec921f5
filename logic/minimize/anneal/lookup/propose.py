"""Resubstitution by lookup tables: keep some of the root's inputs, and find the others anew."""

from tttchip.logic.compiling import kernel
from tttchip.logic.core.library import MAX_CELL_INPUTS
from tttchip.logic.minimize.anneal.chance import below, fraction, shuffle_in
from tttchip.logic.minimize.anneal.lookup.classes import (
    begin_classes,
    build_table,
    find_entries,
    side_table,
    split_classes,
)
from tttchip.logic.minimize.anneal.lookup.entries import inner_entries, table_with
from tttchip.logic.minimize.anneal.lookup.state import Plan
from tttchip.logic.minimize.anneal.lookup.support import NO_SIGNAL, complete_support, support_needs
from tttchip.logic.minimize.anneal.net.care import ONES, ZEROS
from tttchip.logic.minimize.anneal.net.root import NO_LITERAL, list_added, weight_of_needs
from tttchip.logic.minimize.anneal.net.simulate import PLAIN, evaluate, slot_table, table_of
from tttchip.logic.minimize.anneal.net.state import Net
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    count_ones,
    load,
    lowest_one,
    popcount,
    spread,
    store,
)

SPLITS = 12  # ways to part a wide support that are tried

# Chances.
OPEN_OWN, OPEN_SHARED = 0.8, 0.5  # replace an input by its inputs, if it is in the MFFC or is not
KEEP_FEWER = 0.35  # leaves than there is room for
BAN = 0.6  # a leaf that was left out, so that the move is not a return to the same table
TWO_TABLES = 0.6  # if the allowance has room for them
BY_SPLITTING = 0.6  # which is exact, but only for a support that fits in a word
GUIDED = 0.4  # an inner table resembles a leaf that was left out


@kernel
def _latest(net: Net, tables: int) -> float:
    """When a signal must arrive that has so many tables to pass."""
    return float(net.timing.deadline - tables * net.timing.delay[2, 0])


@kernel
def _add_leaves(net: Net, plan: Plan, gate: int) -> None:
    for pin in range(net.graph.arity[gate]):
        signal = int(net.graph.fanin[gate, pin] >> 1)
        plan.leaves = shuffle_in(net.chance, plan.leaf, plan.leaves, signal)


@kernel
def _gather_leaves(net: Net, plan: Plan) -> int:
    """List the root's inputs, with up to two replaced by their own. Returns one left out."""
    plan.leaves = 0
    _add_leaves(net, plan, net.root.gate)
    left_out = NO_SIGNAL
    for _ in range(2):
        place = below(net.chance, plan.leaves)
        signal = int(plan.leaf[place])
        if signal >= net.graph.first_gate and fraction(net.chance) < (
            OPEN_OWN if net.root.needs[signal] else OPEN_SHARED
        ):
            plan.leaves -= 1
            plan.leaf[place], left_out = plan.leaf[plan.leaves], signal
            _add_leaves(net, plan, signal)
    return left_out or int(plan.leaf[plan.leaves - 1])


@kernel
def _keep_leaves(
    net: Net, plan: Plan, start: int, count: int, latest: float, spare_weight: float
) -> None:
    """Begin a support with some leaves, passing over those that are late or too dear."""
    begin_classes(net, plan, True)
    for index in range(start, start + count):
        signal = plan.leaf[index % plan.leaves]
        weight = weight_of_needs(net.root, support_needs(net, plan) | net.root.needs[signal])
        if plan.classes and net.timing.arrival[signal] <= latest and weight <= spare_weight:
            split_classes(net, plan, signal, True)


@kernel
def _care_for_inner_table(net: Net, plan: Plan, guide: int) -> None:
    """An inner table must separate each mixed class, either way round: like `guide`, or not."""
    values, ones = table_of(net.tables, guide), side_table(net, plan, ONES)
    inner_zeros, inner_ones = slot_table(net.tables, 2 + ZEROS), slot_table(net.tables, 2 + ONES)
    for word in range(0, net.tables.words, LANES):
        store(inner_zeros, word, spread(0))
        store(inner_ones, word, spread(0))
    is_guided = fraction(net.chance) < GUIDED
    for index in range(plan.classes):
        rows, lead = plan.class_table[index], 0
        for word in range(0, net.tables.words if is_guided else 0, LANES):
            difference = load(values, word) ^ load(ones, word)
            lead += 2 * count_ones(load(rows, word) & difference) - count_ones(load(rows, word))
        turned = spread(lead > 0 if lead else below(net.chance, 2) > 0)
        for word in range(0, net.tables.words, LANES):
            value = load(ones, word) ^ turned
            store(inner_ones, word, load(inner_ones, word) | load(rows, word) & value)
            store(inner_zeros, word, load(inner_zeros, word) | load(rows, word) & ~value)


@kernel
def _propose_two(net: Net, plan: Plan, guide: int) -> int:
    size, spare_weight = plan.width, net.progress.allowance - 2
    kept = min(size - 1, plan.leaves - 1) - (fraction(net.chance) < KEEP_FEWER)
    _keep_leaves(net, plan, 0, kept, _latest(net, 1), spare_weight)
    if not plan.classes:
        return build_table(net, plan)
    outer_size, plan.outer_needs = plan.support_size, support_needs(net, plan)
    for pin in range(outer_size):
        plan.outer_support[pin] = plan.support[pin]
    _care_for_inner_table(net, plan, guide)
    plan.side[ZEROS], plan.side[ONES] = 2 + ZEROS, 2 + ONES
    count = min(size, plan.leaves - kept) - below(net.chance, 2)
    _keep_leaves(net, plan, kept, min(count, size - 1), _latest(net, 2), spare_weight)
    if not complete_support(net, plan, size, _latest(net, 2), NO_SIGNAL, spare_weight):
        return NO_LITERAL
    return _outer_table(net, plan, build_table(net, plan), outer_size)


@kernel
def _outer_table(net: Net, plan: Plan, inner: int, outer_size: int) -> int:
    graph, root, tables = net.graph, net.root, net.tables
    evaluate(tables, graph, root.other, root.others, list_added(root, graph), PLAIN, tables.words)
    plan.side[ZEROS], plan.side[ONES] = ZEROS, ONES
    for pin in range(outer_size):
        plan.support[pin] = plan.outer_support[pin]
    plan.support[outer_size], plan.support_size = inner >> 1, outer_size + 1
    return build_table(net, plan)


@kernel
def _some_pins(net: Net, plan: Plan, pins: int, count: int) -> int:
    """So many of these bits, at random."""
    while popcount(pins) > count:
        pins &= ~(1 << below(net.chance, plan.support_size))
    return pins


@kernel
def _propose_split(net: Net, plan: Plan, left_out: int) -> int:
    """Find a support that is too wide for one table, and try to split its function into two."""
    size, spare_weight = plan.width, net.progress.allowance - 2
    widest = min(2 * size - 1, MAX_CELL_INPUTS)
    kept = min(plan.leaves, widest - 1) - (fraction(net.chance) < KEEP_FEWER)
    _keep_leaves(net, plan, 0, kept, _latest(net, 1), spare_weight)
    banned = left_out if fraction(net.chance) < BAN else NO_SIGNAL
    if not complete_support(net, plan, widest, _latest(net, 1), banned, spare_weight):
        return NO_LITERAL
    ones, zeros = find_entries(net, plan)
    if plan.support_size <= size:
        return table_with(net, plan, ones, zeros)
    every = (1 << plan.support_size) - 1
    for _ in range(SPLITS):
        inner = _some_pins(net, plan, every, size)
        outer = every ^ inner | _some_pins(net, plan, inner, 2 * size - 1 - plan.support_size)
        inner_ones, inner_zeros = inner_entries(net, plan, ones, zeros, outer, inner)
        if inner_ones:
            for pin in range(size - 1):
                plan.outer_support[pin] = plan.support[lowest_one(outer)]
                outer &= outer - 1
            return _outer_table(net, plan, table_with(net, plan, inner_ones, inner_zeros), size - 1)
    return NO_LITERAL


@kernel
def propose_tables(net: Net, plan: Plan) -> int:
    """The literal of one or two new tables that meet the care set, or NO_LITERAL."""
    plan.side[ZEROS], plan.side[ONES], plan.outer_needs = ZEROS, ONES, 0
    left_out = _gather_leaves(net, plan)
    size, spare_weight = plan.width, net.progress.allowance - 1
    if spare_weight >= 1 and net.graph.spares > 1 and fraction(net.chance) < TWO_TABLES:
        if size + 1 < MAX_CELL_INPUTS and fraction(net.chance) < BY_SPLITTING:
            return _propose_split(net, plan, left_out)
        return _propose_two(net, plan, left_out)
    kept = min(plan.leaves, size) - 1
    while kept > 0 and fraction(net.chance) < KEEP_FEWER:
        kept -= 1
    _keep_leaves(net, plan, 0, kept, _latest(net, 1), spare_weight)
    banned = left_out if fraction(net.chance) < BAN else NO_SIGNAL
    if complete_support(net, plan, size, _latest(net, 1), banned, spare_weight):
        return build_table(net, plan)
    return NO_LITERAL

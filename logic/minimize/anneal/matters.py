"""Where a gate matters: invert it, simulate what depends on it, and see what breaks."""

from tttchip.logic.minimize.anneal.chance import below
from tttchip.logic.minimize.anneal.simd import LANES, Block, is_zero, kernel, load, spread, store
from tttchip.logic.minimize.anneal.state import (
    CARE,
    FLIPPED,
    MENDS,
    ONES,
    ZEROS,
    Net,
    Rules,
    Tables,
)


@kernel
def evaluate(net: Net, tables: Tables, gate: int, row_a: int, row_b: int, row: int) -> None:
    """Apply a gate to two rows of the tables, and store the result in a third."""
    invert_a, invert_b = spread(net.fanin[gate, 0]), spread(net.fanin[gate, 1])
    if net.is_xor[gate]:
        for word in range(0, net.words, LANES):
            a, b = load(tables, row_a, word), load(tables, row_b, word)
            store(tables, row, word, a ^ b ^ invert_a ^ invert_b)
    else:
        for word in range(0, net.words, LANES):
            a, b = load(tables, row_a, word), load(tables, row_b, word)
            store(tables, row, word, (a ^ invert_a) & (b ^ invert_b))


@kernel
def split_at(net: Net, place: int) -> None:
    """List the gates that depend on `order[place]` in `cone`, and the rest in `other`.

    `flipped_row` then says where each signal's table will be when that gate is inverted.
    """
    for index in range(net.cone_size):
        net.flipped_row[net.cone[index]] = net.cone[index]
    for index in range(place):
        net.other[index] = net.order[index]
    capacity = net.capacity
    net.root = net.cone[0] = net.order[place]
    net.flipped_row[net.order[place]] = capacity + FLIPPED
    cone_size, others = 1, place
    for index in range(place + 1, net.gates):
        gate = net.order[index]
        a, b = net.fanin[gate, 0] >> 1, net.fanin[gate, 1] >> 1
        depends = max(net.flipped_row[a], net.flipped_row[b]) >= capacity
        # Writing to both lists and advancing one avoids a branch that can't be predicted.
        net.flipped_row[gate] = gate + depends * (capacity + FLIPPED + cone_size - gate)
        net.cone[cone_size] = net.other[others] = gate
        cone_size += depends
        others += 1 - depends
    net.cone_size, net.others = cone_size, others


@kernel
def simulate_flip(net: Net, tables: Tables) -> None:
    """Fill the cone's flipped rows."""
    root = net.root
    row = net.flipped_row[root]
    for word in range(0, net.words, LANES):
        store(tables, row, word, ~load(tables, root, word))
    for index in range(1, net.cone_size):
        gate = net.cone[index]
        a, b = net.fanin[gate, 0] >> 1, net.fanin[gate, 1] >> 1
        evaluate(net, tables, gate, net.flipped_row[a], net.flipped_row[b], net.flipped_row[gate])


@kernel
def member_value(net: Net, tables: Tables, rules: Rules, member: int, word: int) -> Block:
    """A block of a group member's table."""
    literal = net.output[rules.members[member, 1]]
    return load(tables, literal >> 1, rules.members[member, 0] + word) ^ spread(literal)


@kernel
def _flipped_value(net: Net, tables: Tables, rules: Rules, member: int, word: int) -> Block:
    literal = net.output[rules.members[member, 1]]
    row = net.flipped_row[literal >> 1]
    return load(tables, row, rules.members[member, 0] + word) ^ spread(literal)


@kernel
def _mark(tables: Tables, row: int, word: int, cases: Block) -> None:
    store(tables, row, word, load(tables, row, word) | cases)


@kernel
def _mark_forced(net: Net, tables: Tables, rules: Rules, group: int) -> bool:
    """Mark in CARE where the flip raises a member that must be 0, or drops the group's only 1.

    Marks in MENDS where it would put a wrong member right. Returns whether some case would lose
    several 1s and keep none.
    """
    members = range(rules.first[group], rules.first[group + 1])
    undecided = spread(0)
    for word in range(0, net.span, LANES):
        some = several = stays = spread(0)
        for member in members:
            now = member_value(net, tables, rules, member, word)
            stays |= now & _flipped_value(net, tables, rules, member, word)
            several |= some & now
            some |= now
        zeros, at_risk = load(rules.zeros, group, word), load(rules.ones, group, word) & ~stays
        undecided |= at_risk & several
        for member in members:
            now = member_value(net, tables, rules, member, word)
            then = _flipped_value(net, tables, rules, member, word)
            at = rules.members[member, 0] + word
            _mark(tables, net.capacity + CARE, at, then & ~now & zeros | now & at_risk & ~several)
            if net.errors:
                _mark(
                    tables, net.capacity + MENDS, at, now & ~then & zeros | then & at_risk & ~some
                )
    return not is_zero(undecided)


@kernel
def _keep_one(net: Net, tables: Tables, rules: Rules, group: int) -> None:
    """Where a group could still lose all its 1s, mark one of them in CARE."""
    care = net.capacity + CARE
    first, end = rules.first[group], rules.first[group + 1]
    favourite = first + below(net, end - first)
    for word in range(0, net.span, LANES):
        at_risk = load(rules.ones, group, word)
        for member in range(first, end):
            held = load(tables, care, rules.members[member, 0] + word)
            held |= _flipped_value(net, tables, rules, member, word)
            at_risk &= ~(member_value(net, tables, rules, member, word) & held)
        for turn in range(favourite, favourite + end - first):
            member = turn if turn < end else turn - (end - first)
            kept = at_risk & member_value(net, tables, rules, member, word)
            _mark(tables, care, rules.members[member, 0] + word, kept)
            at_risk &= ~kept


@kernel
def _is_touched(net: Net, rules: Rules, group: int) -> bool:
    for member in range(rules.first[group], rules.first[group + 1]):
        if net.flipped_row[net.output[rules.members[member, 1]] >> 1] >= net.capacity:
            return True
    return False


@kernel
def find_demand(net: Net, tables: Tables, rules: Rules) -> None:
    """Fill the rows ONES and ZEROS: any signal that is 1 and 0 there can replace the root."""
    scratch = net.capacity
    for word in range(0, net.words, LANES):
        store(tables, scratch + CARE, word, spread(0))
        store(tables, scratch + MENDS, word, spread(0))
    undecided = 0  # a bit for each group; groups that share a bit only cost some time
    for group in range(len(rules.ones)):
        if _is_touched(net, rules, group):
            undecided |= _mark_forced(net, tables, rules, group) << (group & 63)
    for group in range(len(rules.ones)):
        if undecided >> (group & 63) & 1:
            _keep_one(net, tables, rules, group)
    root = net.root
    for word in range(0, net.words, LANES):
        care, value = load(tables, scratch + CARE, word), load(tables, root, word)
        store(tables, scratch + ONES, word, care & value)
        store(tables, scratch + ZEROS, word, care & ~value)

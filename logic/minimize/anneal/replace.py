"""Putting a proposed literal in the place of the root."""

from tttchip.logic.minimize.anneal.graph import find_level, is_inverse, is_read, stand_in
from tttchip.logic.minimize.anneal.simd import LANES, is_zero, kernel, load, spread, store
from tttchip.logic.minimize.anneal.simulate import evaluate
from tttchip.logic.minimize.anneal.state import FLIPPED, NO_LIMIT, PLAIN, Net


@kernel
def _is_on_time(net: Net, literal: int) -> bool:
    for index in range(net.others, net.others + net.added):
        find_level(net, net.other[index])
    # If the polarity changes, the readers that had the root itself wait for an inverter.
    plain = 2 * net.root + is_inverse(net, 2 * net.root)
    waits = is_inverse(net, literal ^ plain & 1) and net.root_readers[plain & 1] > 0
    return bool(net.level[literal >> 1] + net.inverter_delay * waits <= net.deadline)


@kernel
def adopt(net: Net, literal: int) -> bool:
    """Give the root's readers to a literal, if it is on time and its true weight is allowed."""
    if net.target_depth != NO_LIMIT and not _is_on_time(net, literal):
        return False
    limit = net.energy + net.allowance
    stand_in(net, literal, 1)
    if net.energy <= limit:
        return True
    stand_in(net, literal, -1)
    return False


@kernel
def _update_cone(net: Net, literal: int) -> None:
    """Where the root has changed, the cone's tables are its FLIPPED ones. Nothing is simulated."""
    root, words, changes = net.root, net.words, net.scratch
    old, new = net.table[PLAIN, root], net.table[PLAIN, literal >> 1]
    some = spread(0)
    for word in range(0, words, LANES):
        difference = load(old, word) ^ load(new, word) ^ spread(literal)
        store(changes, word, difference)
        some |= difference
    net.changed[root] = not is_zero(some)
    for index in range(1, net.cone_size):
        gate, is_reached = net.cone[index], False
        for pin in range(net.arity[gate]):
            source = net.fanin[gate, pin]
            is_reached |= net.changed[source >> 1] > 0
            if source >> 1 == root:
                net.fanin[gate, pin] = literal ^ source & 1
        if is_reached:
            plain, flipped, some = net.table[PLAIN, gate], net.table[FLIPPED, gate], spread(0)
            for word in range(0, words, LANES):
                difference = (load(plain, word) ^ load(flipped, word)) & load(changes, word)
                store(plain, word, load(plain, word) ^ difference)
                some |= difference
            net.changed[gate] = not is_zero(some)
    for index in range(net.cone_size):
        net.changed[net.cone[index]] = False


@kernel
def replace(net: Net, literal: int) -> None:
    """Finish what `adopt` began: rewire the root's readers, and drop the gates that go unread."""
    end = net.others + net.added
    evaluate(net, net.other, net.others, end, PLAIN, net.words)
    _update_cone(net, literal)
    for index in range(net.outputs):
        if net.output[index] >> 1 == net.root:
            net.output[index] = literal ^ net.output[index] & 1
    size, spares = 0, net.spares - net.added
    for index in range(end):
        gate = net.order[size] = net.spare[spares] = net.other[index]
        size += is_read(net, gate)
        spares += not is_read(net, gate)
    net.spare[spares], net.spares = net.root, spares + 1
    for index in range(1, net.cone_size):
        net.order[size + index - 1] = net.cone[index]
    net.gates = size + net.cone_size - 1

"""Editing the graph: what a gate alone keeps alive, swapping it for a plan, and timing."""

from tttchip.logic.minimize.anneal.matters import evaluate
from tttchip.logic.minimize.anneal.plan import NAND, WIRE, XOR
from tttchip.logic.minimize.anneal.simd import LANES, is_zero, kernel, load, spread, store
from tttchip.logic.minimize.anneal.state import CARE, Net, Tables


@kernel
def release(net: Net, gate: int) -> int:
    """Stop counting a gate as a reader. Lists it and all that goes unread, readers first."""
    net.freed[0] = gate
    done, count = 0, 1
    while done < count:
        for pin in range(2):
            signal = net.fanin[net.freed[done], pin] >> 1
            net.readers[signal] -= 1
            net.freed[count] = signal
            count += (net.readers[signal] == 0) & (signal >= net.first_gate)
        done += 1
    return count


@kernel
def price_reuse(net: Net, gate: int) -> int:
    """Count the gates that would go with `gate`, and note which of them each one `needs`.

    `needs` has a bit for each. Past 64 gates the bits repeat and a plan looks too cheap, which
    costs at most the few gates that it adds.
    """
    count = release(net, gate)
    for index in range(count - 1, -1, -1):
        freed = net.freed[index]
        a, b = net.fanin[freed, 0] >> 1, net.fanin[freed, 1] >> 1
        net.readers[a] += 1
        net.readers[b] += 1
        net.needs[freed] = 1 << (index & 63) | net.needs[a] | net.needs[b]
    return count


@kernel
def _add_gate(net: Net, tables: Tables, is_xor: bool, a: int, b: int) -> int:
    net.spares -= 1
    gate = net.spare[net.spares]
    net.fanin[gate, 0], net.fanin[gate, 1], net.is_xor[gate] = a, b, is_xor
    net.readers[a >> 1] += 1
    net.readers[b >> 1] += 1
    evaluate(net, tables, gate, a >> 1, b >> 1, gate)
    net.other[net.others] = gate
    net.others += 1
    return 2 * int(gate)


@kernel
def _build_plan(net: Net, tables: Tables) -> int:
    """Add the plan's gates after `other`, and return the literal of the outermost."""
    root, join, literal = net.root, net.ending_join, net.ending[0]
    if join != WIRE:
        literal = _add_gate(net, tables, join == XOR, literal, net.ending[1]) + (join == NAND)
    for link in range(net.links - 1, -1, -1):
        join, outer = net.link_join[link], net.link_literal[link]
        if outer >> 1 == root:  # a patch; the root is about to go, so it reads a copy
            a, b = net.fanin[root, 0], net.fanin[root, 1]
            outer = _add_gate(net, tables, net.is_xor[root] == 1, a, b) + (outer & 1)
        literal = _add_gate(net, tables, join == XOR, outer, literal) + (join == NAND)
    return int(literal)


@kernel
def _overwrite(net: Net, tables: Tables, signal: int, row: int, invert: int) -> None:
    """Give a signal the table in `row`, and note whether that changed it."""
    difference = spread(0)
    for word in range(0, net.words, LANES):
        value = load(tables, row, word) ^ spread(invert)
        difference |= value ^ load(tables, signal, word)
        store(tables, signal, word, value)
    net.changed[signal] = not is_zero(difference)


@kernel
def _redirect(net: Net, tables: Tables, root: int, literal: int) -> None:
    """Make the root's readers read `literal`, and simulate as far as the change reaches."""
    _overwrite(net, tables, root, literal >> 1, literal)
    scratch = net.capacity + CARE
    for index in range(1, net.cone_size):
        gate = net.cone[index]
        a, b = net.fanin[gate, 0] >> 1, net.fanin[gate, 1] >> 1
        if net.changed[a] | net.changed[b]:
            evaluate(net, tables, gate, a, b, scratch)
            _overwrite(net, tables, gate, scratch, 0)
        if a == root:
            net.fanin[gate, 0] = literal ^ net.fanin[gate, 0] & 1
        if b == root:
            net.fanin[gate, 1] = literal ^ net.fanin[gate, 1] & 1
    for index in range(net.cone_size):
        net.changed[net.cone[index]] = False
    for index in range(net.outputs):
        if net.output[index] >> 1 == root:
            net.output[index] = literal ^ net.output[index] & 1
    net.readers[literal >> 1] += net.readers[root]
    net.readers[root] = 0


@kernel
def replace(net: Net, tables: Tables) -> None:
    """Put the plan in the place of the root, and drop the gates that go unread."""
    root = net.root
    _redirect(net, tables, root, _build_plan(net, tables))
    for index in range(release(net, root)):
        net.spare[net.spares] = net.freed[index]
        net.spares += 1
    size = 0
    for index in range(net.others):
        net.order[size] = net.other[index]
        size += net.readers[net.other[index]] > 0
    for index in range(1, net.cone_size):
        net.order[size + index - 1] = net.cone[index]
    net.gates = size + net.cone_size - 1


@kernel
def retime(net: Net) -> None:
    """Bring `level`, `height` and `depth` up to date."""
    depth = 0
    for index in range(net.gates):
        gate = net.order[index]
        level = 1 + max(net.level[net.fanin[gate, 0] >> 1], net.level[net.fanin[gate, 1] >> 1])
        net.level[gate], net.height[gate] = level, 0
        depth = max(depth, level)
    net.depth = depth
    for index in range(net.gates - 1, -1, -1):
        gate = net.order[index]
        for pin in range(2):
            signal = net.fanin[gate, pin] >> 1
            net.height[signal] = max(net.height[signal], net.height[gate] + 1)

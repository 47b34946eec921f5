"""Saving the graph in an array and loading it again: for a start, the best so far, or a retreat."""

from tttchip.logic.minimize.anneal.graph import (
    count_cell,
    count_readers,
    is_read,
    pin_literal,
    retime,
)
from tttchip.logic.minimize.anneal.simd import kernel
from tttchip.logic.minimize.anneal.simulate import evaluate
from tttchip.logic.minimize.anneal.state import (
    ARITY,
    FANIN,
    FORM,
    FUNCTION,
    GATE,
    NO_LIMIT,
    PLAIN,
    Array,
    Net,
)


@kernel
def save(net: Net, snapshot: Array) -> int:
    """Returns the number of gates, which `restore` needs."""
    for index in range(net.outputs):
        snapshot[index, FANIN] = net.output[index]
    for index in range(net.gates):
        gate, line = net.order[index], net.outputs + index
        snapshot[line, GATE], snapshot[line, FUNCTION] = gate, net.function[gate]
        snapshot[line, FORM], snapshot[line, ARITY] = net.form[gate], net.arity[gate]
        for pin in range(net.arity[gate]):
            snapshot[line, FANIN + pin] = net.fanin[gate, pin]
    return net.gates


@kernel
def restore(net: Net, snapshot: Array, gates: int) -> None:
    net.gates, net.cost, net.energy, net.spares = gates, 0, 0.0, 0
    for signal in range(net.capacity):
        net.readers[signal, 0] = net.readers[signal, 1] = 0
    for index in range(gates):
        line = net.outputs + index
        gate = net.order[index] = snapshot[line, GATE]
        net.function[gate], net.form[gate] = snapshot[line, FUNCTION], snapshot[line, FORM]
        net.arity[gate] = snapshot[line, ARITY]
        count_cell(net, gate, 1)
        for pin in range(net.arity[gate]):
            net.fanin[gate, pin] = snapshot[line, FANIN + pin]
            count_readers(net, pin_literal(net, gate, pin), 1)
    for index in range(net.outputs):
        net.output[index] = snapshot[index, FANIN]
        count_readers(net, snapshot[index, FANIN], 1)
    for gate in range(net.capacity - 1, net.first_gate - 1, -1):
        net.spare[net.spares] = gate
        net.spares += not is_read(net, gate)
    evaluate(net, net.order, 0, gates, PLAIN, net.words)
    if net.target_depth != NO_LIMIT:
        retime(net)

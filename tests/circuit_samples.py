"""Random circuits, and a slow evaluator that shares no code with the one under test."""

import random

from hypothesis import strategies as st

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Cell, Network, Output

AWKWARD_NAMES = [
    *("0", "1", "n1", "n_2", "not_a", "a", "a_", "end", "note", "left", "output", "wire", "gnd"),
    *("x", "x[0]", "x[1]", "x[3]", "a b", "a#b", "a=b", "f(x,y)", "é", '"', "\\", "$1", ".names"),
    *("a\nb", "`define", "//", "/*", "~a", ""),
]
any_names = st.sampled_from(AWKWARD_NAMES) | st.text(max_size=4)


@st.composite
def circuits(draw, names=None, max_inputs=5, max_gates=20):
    """Every table and every wiring, constants and unused gates included."""

    def ports(stem, least, most):
        if names is None:
            return vector(stem, draw(st.integers(least, most)))
        return tuple(draw(st.lists(names, min_size=least, max_size=most, unique=True)))

    inputs = ports("x", 0, max_inputs)
    gates = []
    for last in range(len(inputs), len(inputs) + draw(st.integers(0, max_gates))):
        earlier = st.integers(0, last)
        gates.append(Cell(draw(st.integers(0, 15)), (draw(earlier), draw(earlier))))
    signals = st.integers(0, len(inputs) + len(gates))
    outputs = [Output(name, draw(signals), draw(st.booleans())) for name in ports("y", 1, 4)]
    return Network.of(inputs, tuple(gates), tuple(outputs))


def seeded_circuit(seed, inputs, size):
    """Every gate is a true gate, and is either read by another or is an output."""
    rng = random.Random(seed)
    gates = [
        Cell(rng.choice([1, 2, 4, 6, 7, 8, 9, 11, 13, 14]), tuple(rng.sample(range(1, signal), 2)))
        for signal in range(len(inputs) + 1, len(inputs) + 1 + size)
    ]
    read = {signal for gate in gates for signal in gate.inputs}
    ends = [s for s in range(len(inputs) + 1, len(inputs) + 1 + size) if s not in read]
    outputs = [Output(f"y[{k}]", signal, rng.random() < 0.5) for k, signal in enumerate(ends)]
    return Network.of(tuple(inputs), tuple(gates), tuple(outputs))


def outputs_at(circuit, row):
    values = [0, *(row >> bit & 1 for bit in range(len(circuit.inputs)))]
    for table, a, b in circuit.gates:
        values.append(table >> values[a] + 2 * values[b] & 1)
    return tuple(values[output.signal] ^ output.inverted for output in circuit.outputs)


def function_of(circuit):
    return [outputs_at(circuit, row) for row in range(1 << len(circuit.inputs))]


def rows_of(spec):
    """A function's care rows as a PLA would show them: `{"01": "1-"}`."""

    def sign(group, case):
        return "1" if group.ones >> case & 1 else "0" if group.zeros >> case & 1 else "-"

    (columns,) = spec.views
    rows = {
        "".join(str(column >> case & 1) for column in columns): "".join(
            sign(group, case) for group in spec.groups
        )
        for case in range(spec.cases)
    }
    assert len(rows) == spec.cases
    return rows


def carry_chain(inputs):
    """ANDs and ORs in turn, which no regrouping makes shallower."""
    builder = Builder(vector("x", inputs))
    carry, *rest = builder.inputs
    for place, bit in enumerate(rest):
        carry = (builder.and_ if place % 2 else builder.or_)(carry, bit)
    return builder.build({"y": carry})

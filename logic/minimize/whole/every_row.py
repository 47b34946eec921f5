"""A circuit's outputs on every row of its inputs, for more rows than a table may have.

It shares no code with the annealer. The rows come in *slabs*, and are evaluated in *blocks*.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.compiling import compiled
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.network import Circuit, Network, Numbers
from tttchip.logic.minimize.windows.graph import depth_first

MAX_INPUTS = 25  # a tenth of a millisecond for each gate
MAX_BITS = 1 << 30  # outputs times rows

_BLOCK_INPUTS, _SLAB_INPUTS = 12, 19  # the inputs that vary within each
_WORDS = 1 << _BLOCK_INPUTS - 6

Slab = NDArray[np.int64]  # for each signal, a bit for each row


def has_few_rows(circuit: Network) -> bool:
    inputs = len(circuit.inputs)
    return inputs <= MAX_INPUTS and len(circuit.drivers) << inputs <= MAX_BITS


@compiled
def _registers(gates: Numbers, signals: int, first: int, outputs: Numbers) -> Numbers:
    """One for each signal, which is free again after its last reader, so that all fit the cache."""
    last_reader, register = np.zeros(signals, np.int64), np.arange(signals)
    for gate, a, b in gates:
        last_reader[a] = last_reader[b] = gate
    for signal in outputs:
        last_reader[signal] = 0
    free, frees, taken = np.empty(signals, np.int64), 0, first
    for gate, a, b in gates:
        register[gate] = free[frees - 1] if frees else taken
        frees, taken = max(0, frees - 1), taken + (not frees)
        for source in (a, b):
            if source >= first and last_reader[source] == gate:
                free[frees], last_reader[source] = register[source], 0
                frees += 1
    return register


@compiled
def _evaluate(
    tables: Numbers, gates: NDArray[np.uint32], drivers: Numbers, low: Slab, row: int, slab: Slab
) -> None:
    """From this row on. `low` has the inputs in the first block. A gate is a polynomial."""
    values = np.empty((1 + len(low) + len(gates), _WORDS), np.int64)  # aligned, unlike numpy's
    values[0] = 0
    for start in range(0, slab.shape[1], _WORDS):
        for place in range(len(low)):
            for word in range(_WORDS):
                values[1 + place, word] = low[place, word] ^ -(row + 64 * start >> place & 1)
        for index in range(len(gates)):
            table, result, a, b = tables[index], gates[index, 0], gates[index, 1], gates[index, 2]
            one, by_a, by_b = -(table & 1), -((table ^ table >> 1) & 1), -((table ^ table >> 2) & 1)
            by_both = by_a ^ -((table >> 2 ^ table >> 3) & 1)
            for word in range(_WORDS):
                x, y = values[a, word], values[b, word]
                values[result, word] = one ^ x & by_a ^ y & (by_b ^ x & by_both)
        for output, literal in enumerate(drivers):
            for word in range(_WORDS):
                slab[output, start + word] = values[literal >> 1, word] ^ -(literal & 1)


def slabs(circuit: Circuit) -> Iterator[Slab]:
    """In the order of the rows, whose bit n is input n. The rows of a short table repeat."""
    inputs, first, drivers = len(circuit.inputs), circuit.first_gate, circuit.drivers
    order = depth_first(circuit.fanins, first, drivers, 0)
    gates = np.column_stack([order, circuit.fanins[order - first]])
    register = _registers(gates, circuit.signals, first, drivers >> 1)
    tables, ends = circuit.tables[order - first].astype(np.int64), register[drivers >> 1]
    columns = [*counting_columns(_BLOCK_INPUTS), *[0] * inputs][:inputs]
    data = b"".join(column.to_bytes(8 * _WORDS, "little") for column in columns)
    low = np.frombuffer(data, np.int64).reshape(inputs, _WORDS)
    program, results = register[gates].astype(np.uint32), 2 * ends | drivers & 1
    rows = 1 << max(_BLOCK_INPUTS, min(inputs, _SLAB_INPUTS))
    for row in range(0, 1 << inputs, rows):
        slab = np.empty((len(drivers), rows // 64), np.int64)
        _evaluate(tables, program, results, low, row, slab)
        yield slab

"""The annealer's memory: a graph of AND and XOR gates, and a truth table for each signal.

Signals and literals are numbered as in `builder`, except that gates keep their number for life
and `order` sorts them. Everything but the tables is one numpy record, `net`, which the kernels
pass as a single pointer.

A table has a bit for each case in each view. View v starts at word `v * span`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.builder import FALSE, Builder
from tttchip.logic.circuit import AND, XOR, Circuit
from tttchip.logic.formats.limits import MAX_PORTS
from tttchip.logic.minimize.anneal.simd import LANES
from tttchip.logic.minimize.problem import MAX_GATES
from tttchip.logic.minimize.starts.rows import unpack
from tttchip.logic.specification import Specification

Net = Any  # a record of dtype NET
Tables = NDArray[np.int64]

MAX_LINKS = 8  # gates in one replacement
MAX_PAIRED = 48  # literals tried in pairs; more are sampled
HASH_BITS = 11
NO_LIMIT = 1 << 20

# Rows of scratch that follow the signals' rows, counted from `net.capacity`. The first two are
# the *sides* of the demand, and the flipped tables of a cone begin at the last.
ZEROS, ONES, CARE, MENDS, WRONG, MISSED, FLIPPED = range(7)

_ROOM = 300  # for a circuit to grow while it is hot
_SIGNALS = 1 + MAX_PORTS + MAX_GATES + _ROOM

_GRAPH: list[Any] = [
    ("gates", "i8"),
    ("order", "u4", _SIGNALS),
    ("fanin", "u4", (_SIGNALS, 2)),
    ("is_xor", "u1", _SIGNALS),
    ("output", "u4", MAX_PORTS),
]
NET = np.dtype(
    [
        *_GRAPH,
        ("readers", "i4", _SIGNALS),
        ("spare", "u4", _SIGNALS),
        ("spares", "i8"),
        # The best error-free graph so far.
        *((f"best_{name}", *layout) for name, *layout in _GRAPH),
        ("best_lateness", "i8"),
        # Fixed for a run.
        ("first_gate", "i8"),
        ("outputs", "i8"),
        ("capacity", "i8"),
        ("span", "i8"),
        ("words", "i8"),
        ("max_depth", "i8"),
        # The walk.
        ("random", "u8"),
        ("steps", "i8"),
        ("errors", "i8"),
        ("lenient", "u1"),
        ("least_fine", "f8"),
        # Timing: the gates up to a signal, and those after it. Kept only under a depth limit.
        ("depth", "i8"),
        ("level", "i4", _SIGNALS),
        ("height", "i4", _SIGNALS),
        # The gate in hand (the root): what depends on it, what does not, what only it needs.
        ("root", "i8"),
        ("cone", "u4", _SIGNALS),
        ("cone_size", "i8"),
        ("flipped_row", "u4", _SIGNALS),
        ("changed", "u1", _SIGNALS),
        ("other", "u4", _SIGNALS),
        ("others", "i8"),
        ("freed", "u4", _SIGNALS),
        ("needs", "i8", _SIGNALS),
        # The search for its replacement; see `covers` and `candidates`.
        ("divisor", "u4", _SIGNALS),
        ("divisors", "i8"),
        ("probe", "i8", 2),
        ("cover", "u4", (2, _SIGNALS)),
        ("covers", "i8", 2),
        ("sample", "i8", (MAX_PAIRED, LANES)),
        ("slot_key", "i8", 1 << HASH_BITS),
        ("slot_literal", "u4", 1 << HASH_BITS),
        # The replacement; see `plan`.
        ("allowance", "f8"),
        ("deadline", "i8"),
        ("links", "i8"),
        ("link_join", "i8", MAX_LINKS + 1),
        ("link_literal", "i8", MAX_LINKS + 1),
        ("links_need", "i8"),
        ("ending_join", "i8"),
        ("ending", "i8", 2),
        ("total_weight", "f8"),
    ],
    align=True,
)


class Rules(NamedTuple):
    """The groups of a specification. Group g has `members[first[g]:first[g + 1]]`."""

    ones: Tables
    zeros: Tables
    first: NDArray[np.int64]
    members: NDArray[np.int64]  # rows of (first word of the view, output)
    fines: NDArray[np.float64]  # for each case, what it costs beyond `net.least_fine` to be wrong


def _packed(columns: Sequence[int], cases: int, words: int) -> Tables:
    """A row of words for each column. The cases are shuffled, so any block is a fair sample."""
    shuffle = np.random.RandomState(0).permutation(cases)  # the one stream that numpy keeps fixed
    packed = np.zeros((len(columns), 8 * words), np.uint8)
    for row, column in zip(packed, columns, strict=True):
        shuffled = np.packbits(unpack(column, cases)[shuffle], bitorder="little")
        row[: len(shuffled)] = shuffled
    return packed.view(np.int64)


def _whole_blocks(words: int) -> int:
    return -(-words // LANES) * LANES


def _aligned_zeros(rows: int, words: int) -> Tables:
    memory = np.zeros(rows * words + 8, np.int64)
    skip = -memory.ctypes.data % 64 // 8
    return memory[skip : skip + rows * words].reshape(rows, words)


def lay_out(spec: Specification, circuit: Circuit) -> tuple[Net, Tables, Rules]:
    """The annealer's form of a tidy circuit that meets `spec`."""
    net = np.zeros(1, NET).view(np.recarray)[0]
    net.first_gate = circuit.first_gate
    net.outputs = len(circuit.outputs)
    net.span = span = max(1, -(-spec.cases // 64))
    net.words = words = _whole_blocks(span * len(spec.views))
    net.capacity = capacity = circuit.first_gate + circuit.size + _ROOM
    net.max_depth = NO_LIMIT
    net.best_gates = net.best_lateness = NO_LIMIT
    _load_gates(net, circuit)

    # The extra block takes the overrun of a last view that does not end on a block.
    tables = _aligned_zeros(2 * capacity + FLIPPED, words + LANES)
    for view, columns in enumerate(spec.views):
        inputs = _packed(columns, spec.cases, span)
        tables[1 : circuit.first_gate, view * span : (view + 1) * span] = inputs
    members = [(view * span, out) for group in spec.groups for view, out in group.members]
    rules = Rules(
        _packed([group.ones for group in spec.groups], spec.cases, _whole_blocks(span)),
        _packed([group.zeros for group in spec.groups], spec.cases, _whole_blocks(span)),
        np.cumsum([0, *(len(group.members) for group in spec.groups)], dtype=np.int64),
        np.array(members, np.int64),
        np.zeros(64 * span),
    )
    return net, tables, rules


def _load_gates(net: Net, circuit: Circuit) -> None:
    """Rewrite each gate of a tidy circuit as an AND or XOR of literals, perhaps inverted."""
    literal = [2 * signal for signal in range(circuit.first_gate)]
    fanins, is_xor = [], []
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        inverted = table.bit_count() == 3 or table == XOR ^ 0b1111
        table ^= 0b1111 * inverted
        row = 3 if table == XOR else table.bit_length() - 1
        fanins.append((literal[a] ^ (~row & 1), literal[b] ^ (~row >> 1 & 1)))
        is_xor.append(table == XOR)
        literal.append(2 * signal + inverted)
    outputs = [literal[output.signal] ^ output.inverted for output in circuit.outputs]
    first, end = circuit.first_gate, len(literal)
    net.gates = circuit.size
    net.order[: circuit.size] = range(first, end)
    net.fanin[first:end] = np.reshape(fanins, (-1, 2))
    net.is_xor[first:end] = is_xor
    net.output[: len(outputs)] = outputs
    np.add.at(net.readers, np.append(net.fanin[first:end], net.output[: len(outputs)]) >> 1, 1)
    net.spares = net.capacity - end
    net.spare[: net.spares] = range(net.capacity - 1, end - 1, -1)


def read_out(net: Net, spec: Specification, *, best: bool = False) -> Circuit:
    """The graph as it is now, or as it was at its best."""
    size, order, fanin, is_xor, output = (net[f"best_{f[0]}" if best else f[0]] for f in _GRAPH)
    builder = Builder(spec.inputs)
    built = dict(enumerate([FALSE, *builder.inputs]))

    def find(literal: int) -> int:
        return built[literal >> 1] ^ literal & 1

    for gate in order[:size].tolist():
        a, b = fanin[gate].tolist()
        built[gate] = builder.gate(XOR if is_xor[gate] else AND, find(a), find(b))
    return builder.build(dict(zip(spec.outputs, map(find, output.tolist()), strict=False)))

"""Laying a specification, a basis and a circuit out in the annealer's memory, and reading it back."""

import math
import mmap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from tttchip.logic.basis import Basis
from tttchip.logic.circuit import AND, XOR
from tttchip.logic.errors import CircuitError
from tttchip.logic.mapping import FORMS, Graph, Node, form_prices, from_graph, inverter, to_graph
from tttchip.logic.minimize.anneal.sample import CHUNK_WORDS
from tttchip.logic.minimize.anneal.simd import LANES, WORD_BYTES
from tttchip.logic.minimize.anneal.state import (
    FANIN,
    FLIPPED,
    KINDS,
    MAX_CLASSES,
    MAX_LINKS,
    MAX_OUTPUTS,
    MAX_PAIRED,
    MAX_SIGNALS,
    NET,
    NO_LIMIT,
    PLAIN,
    SLOTS,
    SNAPSHOT_COLUMNS,
    TRIAL,
    Array,
    Net,
)
from tttchip.logic.minimize.anneal.walk import walk
from tttchip.logic.network import AnyCircuit
from tttchip.logic.specification import Specification

KNOBS = dict(
    tries=3,
    rivals=6,
    at_once=0.25,
    rare_or=0.2,
    xor_link=0.05,
    xor_link_xor=0.5,
    most=3,
    any_link=0.0,
    rare_xor=0.2,
    forms=3,
    shrink=0.94,
    grow=1.0,
    smooth=0.3,
    noise=0.3,
    burden=1.0,
    pairs=32,
    merit=0.3,
    open_own=0.6,
    open_shared=0.25,
    guided=0.5,
    fewer=0.3,
    two=0.5,
    drop=0.4,
    ban=0.7,
)
EXTRA = dict(edge=0.05, share=0.0, first=8)

PRICE_UNIT = 1_000_000  # prices are whole numbers of millionths, so that their sums are exact
LEAST_SAMPLED_ROWS = 8192
_ROOM = 300  # for a circuit to grow while it is hot
_LINE_WORDS = 8  # in a cache line


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


@lru_cache(maxsize=8)
def _shuffle(cases: int) -> Array:
    return np.random.RandomState(0).permutation(cases)  # the one stream that numpy keeps fixed


@lru_cache(maxsize=2)
def _columns(spec: Specification, words: int) -> Array:
    """The inputs of each view, then each group's 0s and 1s; shuffled, so any block is a fair sample."""
    columns = [column for view in spec.views for column in view]
    columns += [column for group in spec.groups for column in (group.zeros, group.ones)]
    data = b"".join(column.to_bytes(words * WORD_BYTES, "little") for column in columns)
    packed = np.frombuffer(data, np.uint8).reshape(len(columns), -1).copy()
    if spec.cases > 64 * LANES:
        for part in np.array_split(packed, 1 + (packed.size >> 20)):
            bits = np.unpackbits(part, axis=1, bitorder="little")
            bits[:, : spec.cases] = bits.take(_shuffle(spec.cases), axis=1)
            part[:] = np.packbits(bits, axis=1, bitorder="little")
    return packed.view(np.int64)


def _zeros(size: int) -> mmap.mmap:
    """Aligned memory that costs nothing until it is touched."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


class Saved(NamedTuple):
    rank: tuple[int, int, int]
    snapshot: Array


class Annealer:
    """Owns the memory that `net` points into. `contrast` is as in `_set_basis`."""

    def __init__(
        self, spec: Specification, basis: Basis, start: AnyCircuit, contrast: float = 1
    ) -> None:
        self._spec, self._basis = spec, basis
        self.net = net = cast(Net, np.frombuffer(_zeros(NET.itemsize), NET).view(np.recarray)[0])
        net.knob[:] = list(KNOBS.values())
        graph = to_graph(start, basis)
        net.first_gate, net.outputs = start.first_gate, len(graph.outputs)
        net.capacity = capacity = start.first_gate + len(graph.nodes) + _ROOM + MAX_LINKS
        members = [member for group in spec.groups for member in group.members]
        if capacity > MAX_SIGNALS or max(net.outputs, len(members), len(spec.groups)) > MAX_OUTPUTS:
            raise CircuitError("the circuit is too large to anneal as a whole")
        net.groups, net.views = len(spec.groups), len(spec.views)
        net.first_member[1 : net.groups + 1] = np.cumsum([len(g.members) for g in spec.groups])
        net.member[: len(members)] = np.reshape(members, (-1, 2))
        net.max_depth = net.target_depth = NO_LIMIT
        net.batch = 1
        _set_basis(net, basis, contrast)
        self._lay_tables()
        self._safe, self._best = np.zeros((2, net.outputs + capacity, SNAPSHOT_COLUMNS), np.int64)
        self._write(graph)
        self._forget_best()

    def _lay_tables(self) -> None:
        net, spec = self.net, self._spec
        inputs, capacity, views = len(spec.inputs), int(net.capacity), len(spec.views)
        span = max(1, -(-spec.cases // 64))
        is_sampled = views == 1 and spec.cases >= LEAST_SAMPLED_ROWS
        self._whole = columns = _columns(
            spec, _rounded_up(span, CHUNK_WORDS) if is_sampled else span
        )
        if is_sampled:
            span = min(4 * CHUNK_WORDS, span // 2 // LANES * LANES)
        words = _rounded_up(span * views, LANES)
        # A last view may overrun by a block. An odd number of lines spreads tables over the cache.
        stride = words + LANES * (views > 1)
        if stride > _LINE_WORDS:
            stride = _rounded_up(stride, _LINE_WORDS) | _LINE_WORDS
        classes = MAX_CLASSES if net.lut_inputs else 0
        counts = capacity, capacity, 2 * net.groups, SLOTS, classes, max(views, MAX_PAIRED)
        self._tables = np.frombuffer(_zeros(sum(counts) * stride * WORD_BYTES), np.int64)
        tables = self._tables.reshape(-1, stride)
        addresses = tables.ctypes.data + np.arange(len(tables)) * stride * WORD_BYTES
        plain, flipped, wanted, slots, class_tables, scratch = np.split(
            addresses, np.cumsum(counts[:-1])
        )
        net.table[PLAIN, :capacity] = net.table[FLIPPED, :capacity] = plain
        net.table[TRIAL, :capacity] = plain[0], *flipped[1:]
        net.slot_table[:], net.class_table[:classes] = slots, class_tables
        net.flipped_tables, net.wanted, net.scratch = flipped[0], wanted[0], scratch[0]
        net.span, net.words, net.stride = span, words, stride * WORD_BYTES
        for view in range(views):
            own = columns[view * inputs : (view + 1) * inputs, :span]
            tables[1 : 1 + inputs, view * span : (view + 1) * span] = own
        tables[2 * capacity :][: len(wanted), :span] = columns[views * inputs :, :span]
        if is_sampled:
            net.whole, net.whole_words = columns.ctypes.data, columns.shape[1]
            net.sample_words, net.span, net.words = span, EXTRA["first"], EXTRA["first"]

    def _write(self, graph: Graph) -> None:
        outputs, self.net.safe_gates = len(graph.outputs), len(graph.nodes)
        self._safe[:outputs, FANIN] = list(graph.outputs.values())
        lines = [
            (gate, table, form, len(pins), *pins, *[0] * (SNAPSHOT_COLUMNS - FANIN - len(pins)))
            for gate, (table, form, pins) in enumerate(graph.nodes, len(graph.inputs) + 1)
        ]
        if lines:
            self._safe.view(np.uint64)[outputs : outputs + len(lines)] = lines

    def limit_depth(self, limit: int, arrivals: Sequence[int], deadlines: Sequence[int]) -> None:
        """Inputs arrive at level 0 and outputs are due by `limit`, unless their levels are given."""
        self.net.max_depth = self.net.target_depth = min(limit, NO_LIMIT - 1)
        self.net.level[1 : 1 + len(arrivals)] = arrivals
        self.net.output_height[: len(deadlines)] = [limit - deadline for deadline in deadlines]

    def flatten(self) -> None:
        """From now on, no path may grow, and the longest ones shrink where that costs nothing."""
        self.net.target_depth = 0

    def begin(self, seed: int) -> None:
        self.net.random = seed
        self.walk(0, 0.0)

    def walk(self, steps: int, temperature: float) -> None:
        walk(self.net, self._safe, self._best, steps, temperature)

    def _forget_best(self) -> None:
        self.net.best_lateness = np.iinfo(np.int64).max

    def set_best_aside(self) -> Saved:
        """The best graph so far. The next best is sought from the graph as it is then."""
        net = self.net
        rank = int(net.best_lateness), int(net.best_cost), int(net.best_depth)
        saved = Saved(rank, self._best[: net.outputs + net.best_gates].copy())
        self._forget_best()
        return saved

    def circuit(self, saved: Saved) -> AnyCircuit:
        spec, outputs = self._spec, len(self._spec.outputs)
        lines = saved.snapshot.view(np.uint64).tolist()
        first_gate = len(spec.inputs) + 1
        signals = [*range(first_gate), *(line[0] for line in lines[outputs:])]
        new = {old: 2 * signal for signal, old in enumerate(signals)}
        nodes = [
            Node(
                table & (1 << (1 << arity)) - 1,
                form,
                tuple(new[n >> 1] + (n & 1) for n in pins[:arity]),
            )
            for _, table, form, arity, *pins in lines[outputs:]
        ]
        literals = (new[line[FANIN] >> 1] + (line[FANIN] & 1) for line in lines[:outputs])
        return from_graph(
            Graph(spec.inputs, nodes, dict(zip(spec.outputs, literals, strict=True))), self._basis
        )


def _set_basis(net: Net, basis: Basis, contrast: float) -> None:
    """The lightest cell weighs 1. A `contrast` below 1 brings the weights of the others nearer."""
    net.lut_inputs, net.least_weight = basis.lut_inputs, 1.0
    if basis.lut_inputs:
        net.price[:] = PRICE_UNIT
        net.weight[:] = [1 + EXTRA["edge"] * (inputs - 2) for inputs in range(KINDS)]
        net.reader_weight[:] = [EXTRA["share"] * math.log2(max(1, n)) for n in range(16)]
        return
    prices = {
        FORMS * is_xor + form: price
        for is_xor, table in enumerate((AND, XOR))
        for form, price in form_prices(basis, table).items()
    }
    inverter_price = inverter(basis)[0]
    unit = max(min(prices.values()), max(inverter_price, *prices.values()) / 16)
    for kind, price in prices.items():
        is_xor, form = divmod(kind, FORMS)
        net.price[kind], net.weight[kind] = (
            round(price * PRICE_UNIT),
            max(1, price / unit) ** contrast,
        )
        net.usable_form[is_xor, net.forms[is_xor]] = form
        net.forms[is_xor] += 1
    if not basis.free_inversion:
        net.inverter_price, net.inverter_delay = max(1, round(inverter_price * PRICE_UNIT)), 1
        net.inverter_weight = max(0.02, inverter_price / unit) * EXTRA.get("inv", 1)

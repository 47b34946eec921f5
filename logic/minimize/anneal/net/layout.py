"""Laying a specification out as the annealer's tables."""

from functools import lru_cache

import numpy as np

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.specification import Specification
from tttchip.logic.minimize.anneal.net.care import Groups
from tttchip.logic.minimize.anneal.net.sample import CHUNK_WORDS
from tttchip.logic.minimize.anneal.net.simulate import FLIPPED, PLAIN, TRIAL
from tttchip.logic.minimize.anneal.net.state import Net
from tttchip.logic.minimize.anneal.records import (
    MAX_OUTPUTS,
    Array,
)
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    WORD_BYTES,
)

LEAST_SAMPLED_ROWS = 8192  # with fewer, the checks cost more than a sample saves
FIRST_SAMPLE_WORDS, MOST_SAMPLE_WORDS = 8, 128


def _rounded_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


@lru_cache(maxsize=8)
def _shuffle(cases: int) -> Array:
    return np.random.RandomState(0).permutation(cases)  # the one stream that numpy keeps fixed


def packed(spec: Specification, words: int) -> Array:
    """The inputs of each view, then each group's 0s and 1s."""
    columns = [column for view in spec.views for column in view]
    columns += [column for group in spec.groups for column in (group.zeros, group.ones)]
    data = b"".join(column.to_bytes(words * WORD_BYTES, "little") for column in columns)
    return np.frombuffer(data, np.int64).reshape(len(columns), -1)


@lru_cache(maxsize=2)
def _columns(spec: Specification, words: int) -> Array:
    """Shuffled, so that a block is a sample."""
    columns = packed(spec, words).view(np.uint8).copy()
    if spec.cases > 64 * LANES:
        for part in np.array_split(columns, 1 + (columns.size >> 20)):
            bits = np.unpackbits(part, axis=1, bitorder="little")
            bits[:, : spec.cases] = bits.take(_shuffle(spec.cases), axis=1)
            part[:] = np.packbits(bits, axis=1, bitorder="little")
    return columns.view(np.int64)


def _aligned_zeros(words: int) -> Array:
    memory = np.zeros(words + LANES, np.int64)
    return memory[-memory.ctypes.data // WORD_BYTES % LANES :][:words]


def _list_groups(groups: Groups, spec: Specification) -> None:
    members = [member for group in spec.groups for member in group.members]
    if max(len(members), len(spec.groups)) > MAX_OUTPUTS:
        raise CircuitError(f"too many groups: the limit is {MAX_OUTPUTS:,} members")
    groups.count = len(spec.groups)
    groups.first_member[: groups.count + 1] = np.cumsum([0, *(len(g.members) for g in spec.groups)])
    groups.member[: len(members)] = np.reshape(members, (-1, 2))


def _allocate(net: Net, slots: int) -> Array:
    """All tables, those of the signals first. The FLIPPED ones must have higher addresses."""
    tables, signals = net.tables, net.graph.capacity
    # A last view may overrun by a block. An odd number of lines spreads tables over the cache.
    stride = tables.words + LANES * (tables.views > 1) | LANES
    tables.stride = stride * WORD_BYTES
    scratches = max(tables.views, 8)  # a view's care set, or a byte of a cell's function
    counts = signals, signals, 2 * net.groups.count, slots, scratches
    memory = _aligned_zeros(sum(counts) * stride).reshape(-1, stride)
    addresses = memory.ctypes.data + np.arange(len(memory)) * tables.stride
    plain, flipped = addresses[:signals], addresses[signals : 2 * signals]
    tables.address[PLAIN, :signals] = tables.address[FLIPPED, :signals] = plain
    tables.address[TRIAL, 0], tables.address[TRIAL, 1:signals] = plain[0], flipped[1:]
    starts = addresses[np.cumsum(counts[:-1])]
    tables.flipped, net.groups.wanted, tables.slots, tables.scratch = starts
    return memory


def _fill(net: Net, memory: Array, columns: Array, span: int) -> None:
    inputs, views = net.graph.first_gate - 1, net.tables.views
    for view in range(views):
        own = columns[view * inputs : (view + 1) * inputs, :span]
        memory[1 : 1 + inputs, view * span : (view + 1) * span] = own
    wanted = columns[views * inputs :, :span]
    memory[2 * net.graph.capacity :][: len(wanted), :span] = wanted


def set_sample(net: Net, memory: Array, rows: Specification) -> None:
    """They must fill whole blocks."""
    net.tables.span = net.tables.words = words = rows.cases // 64
    assert words % LANES == 0 and words <= net.sample.most_words
    _fill(net, memory, packed(rows, words), words)


def lay_out(net: Net, spec: Specification, slots: int) -> tuple[Array, Array]:
    """Returns the memory that `net` then points into, which must be kept alive."""
    _list_groups(net.groups, spec)
    tables, sample, views = net.tables, net.sample, len(spec.views)
    span = max(1, -(-spec.cases // 64))
    is_sampled = views == 1 and spec.cases >= LEAST_SAMPLED_ROWS
    columns = _columns(spec, _rounded_up(span, CHUNK_WORDS) if is_sampled else span)
    if is_sampled:
        span = min(MOST_SAMPLE_WORDS, span // 2 // LANES * LANES)
    tables.views, tables.span, tables.words = views, span, _rounded_up(span * views, LANES)
    memory = _allocate(net, slots)
    _fill(net, memory, columns, span)
    sample.batch = 1
    if is_sampled:
        sample.whole, sample.whole_words = columns.ctypes.data, columns.shape[1]
        sample.most_words, tables.span, tables.words = span, FIRST_SAMPLE_WORDS, FIRST_SAMPLE_WORDS
    return memory, columns

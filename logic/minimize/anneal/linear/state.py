"""What the kernels of the linear move share.

All gates are *normal*: they give 0 when all inputs are 0, so that an XOR adds and nothing inverts.
A signal is then a sum of inputs and of the outputs of ANDs. Each of those has a random word for
its value, and a sum has the XOR of their words. So a vector of any length takes one word.
"""

from typing import Annotated

from tttchip.logic.minimize.anneal.chance import Chance
from tttchip.logic.minimize.anneal.records import Array, Record

CAPACITY = 1_200_000  # signals
MAX_BUCKETS = 1 << 22
NO_LIMIT = 1 << 30
LEVELS, AND_LEVELS = 0, 1  # the two clocks: one counts all gates, and the other only ANDs
TRAIL = 1 << 14

# One type for all numbers, or each kernel would be compiled for several.
Signals = Annotated[Array, "i8", CAPACITY]
Pairs = Annotated[Array, "i8", (CAPACITY, 2)]


class Layers(Record):
    """Signal 0 is the constant, and the inputs follow. Gates are in no order, with gaps."""

    chance: Chance
    first_gate: int
    end: int  # of the signals that have been in use
    capacity: int
    gates: int
    value: Signals
    table: Signals
    fanins: Pairs
    fanout: Signals  # 0 in a gap
    other_sum: Pairs  # two signals that once added up to this one, and may still
    outputs: int
    drivers: Signals
    gaps: Signals
    gap_count: int

    # From a value to its signal: a hash table with chains.
    mask: int
    bucket_of: Annotated[Array, "u4", CAPACITY]
    next_in_bucket: Signals
    first_in_bucket: Annotated[Array, "u4", MAX_BUCKETS]
    is_filled: Annotated[Array, "u1", MAX_BUCKETS]  # small enough to stay in the cache

    limits: Annotated[Array, "i8", 2]
    clocks: int  # how many are kept
    lateness: int
    arrival: Pairs  # by each clock
    due: Pairs
    trail: Annotated[Array, "i8", (TRAIL, 3)]  # signal, clock and former due time
    trail_length: int

    order: Signals
    stack: Annotated[Array, "i8", 2 * CAPACITY]
    found: Signals
    renumbered: Signals
    seen: Signals
    visit: int

    uphill: float  # the chance of taking a move that adds a gate
    may_reshape_ands: int
    best_gates: int
    best_lateness: int

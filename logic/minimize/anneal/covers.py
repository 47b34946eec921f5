"""Literals that *cover* a side of the demand: they are 1 in every case of ONES, or of ZEROS.

An AND can meet the demand only if both its inputs cover ONES, and a NAND only if both cover
ZEROS. Few literals do, so these two short lists replace a search over all pairs.
"""

from tttchip.logic.minimize.anneal.simd import LANES, count_ones, is_zero, kernel, load, spread
from tttchip.logic.minimize.anneal.state import ONES, ZEROS, Net, Tables

_RUN = 16 * LANES  # words between two chances to drop a literal


@kernel
def find_probe(net: Net, tables: Tables, side: int) -> bool:
    """Find a side's fullest block, which rejects the most. Returns whether it has a case."""
    best = 0
    for word in range(0, net.words, LANES):
        best = max(best, count_ones(load(tables, net.capacity + side, word)) << 32 | word)
    net.probe[side] = best & 0xFFFFFFFF
    return best >> 32 > 0


@kernel
def list_covers(net: Net, tables: Tables, side: int) -> None:
    """List the divisors' literals that cover a side, which must not be empty."""
    demand, probe = net.capacity + side, net.probe[side]
    wanted = load(tables, demand, probe)
    count = 0
    for index in range(net.divisors):
        signal = net.divisor[index]
        value = load(tables, signal, probe)
        inverted = is_zero(wanted & value)
        net.cover[side, count] = 2 * signal + inverted
        count += inverted | is_zero(wanted & ~value)
    # Sift the survivors through the whole table, in runs, without a branch on the data.
    for start in range(0, net.words if net.words > LANES else 0, _RUN):
        survivors, count = count, 0
        for index in range(survivors):
            literal = net.cover[side, index]
            missed, complement = spread(0), spread(literal ^ 1)
            for word in range(start, min(start + _RUN, net.words), LANES):
                missed |= load(tables, demand, word) & (
                    load(tables, literal >> 1, word) ^ complement
                )
            net.cover[side, count] = literal
            count += is_zero(missed)
    net.covers[side] = count


@kernel
def and_avoids(net: Net, tables: Tables, side: int, a: int, b: int) -> bool:
    """Whether the AND of two literals is 0 in every case of a side."""
    for word in range(0, net.words, LANES):
        both = (load(tables, a >> 1, word) ^ spread(a)) & (load(tables, b >> 1, word) ^ spread(b))
        if not is_zero(both & load(tables, net.capacity + side, word)):
            return False
    return True


@kernel
def xor_meets_demand(net: Net, tables: Tables, a: int, b: int) -> bool:
    """Whether the XOR of two literals is right on both sides."""
    for word in range(0, net.words, LANES):
        value = load(tables, a >> 1, word) ^ load(tables, b >> 1, word) ^ spread(a ^ b)
        ones, zeros = (
            load(tables, net.capacity + ONES, word),
            load(tables, net.capacity + ZEROS, word),
        )
        if not is_zero(ones & ~value | zeros & value):
            return False
    return True

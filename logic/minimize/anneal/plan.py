"""A replacement for the root, while it is being chosen.

A plan is a chain. Each *link* is a gate with one input fixed, outermost first; adding one leaves
in ONES and ZEROS the demand on its other input. The *ending* meets that demand with a literal or
with one gate. A plan may cost `net.allowance` gates and must arrive by level `net.deadline`.
"""

import math

from tttchip.logic.minimize.anneal.chance import fraction
from tttchip.logic.minimize.anneal.simd import LANES, kernel, load, popcount, spread, store
from tttchip.logic.minimize.anneal.state import ONES, ZEROS, Net, Tables

# How two literals are joined. The inputs of an AND cover ONES, and those of a NAND cover ZEROS.
NAND, AND, XOR, WIRE = ZEROS, ONES, 2, 3


@kernel
def begin_plan(net: Net) -> None:
    net.links = net.links_need = 0
    net.total_weight = 0.0


@kernel
def has_ending(net: Net) -> bool:
    return bool(net.total_weight > 0)


@kernel
def room(net: Net) -> float:
    """What is left of the allowance after the links."""
    return float(net.allowance - net.links - popcount(net.links_need))


@kernel
def add_link(net: Net, tables: Tables, join: int, literal: int) -> bool:
    """Extend the chain. Returns whether the plan can still be on time and within its allowance."""
    net.link_join[net.links], net.link_literal[net.links] = join, literal
    net.links += 1
    net.links_need |= net.needs[literal >> 1]
    if net.level[literal >> 1] + net.links > net.deadline or room(net) < 0:
        return False
    scratch = net.capacity
    for word in range(0, net.words, LANES):
        value = load(tables, literal >> 1, word) ^ spread(literal)
        ones, zeros = load(tables, scratch + ONES, word), load(tables, scratch + ZEROS, word)
        if join == XOR:
            turned = (ones | zeros) & value
            ones, zeros = ones ^ turned, zeros ^ turned
        elif join == AND:
            zeros &= value
        else:
            ones, zeros = zeros, ones & value
        store(tables, scratch + ONES, word, ones)
        store(tables, scratch + ZEROS, word, zeros)
    return True


@kernel
def _is_the_root(net: Net, join: int, a: int, b: int) -> bool:
    old_a, old_b = net.fanin[net.root, 0], net.fanin[net.root, 1]
    if join == XOR:
        a, b, old_a, old_b = a | 1, b | 1, old_a | 1, old_b | 1
    same = (a == old_a and b == old_b) or (a == old_b and b == old_a)
    return bool(same and (join == XOR) == net.is_xor[net.root])


@kernel
def offer(net: Net, join: int, a: int, b: int, fine: float) -> None:
    """Enter an ending in a lottery that favours cheap ones. For a WIRE, `b` is `a`."""
    gates = net.links + (join != WIRE)
    if gates == 1:
        only_join, other = (net.link_join[0], net.link_literal[0]) if net.links else (join, b)
        if _is_the_root(net, only_join, a, other):
            return
    cost = fine + gates + popcount(net.links_need | net.needs[a >> 1] | net.needs[b >> 1])
    level = max(net.level[a >> 1], net.level[b >> 1]) + gates
    if cost > net.allowance or level > net.deadline:
        return
    weight = math.exp(-min(cost, 100.0))
    net.total_weight += weight
    if fraction(net) * net.total_weight <= weight:
        net.ending_join, net.ending[0], net.ending[1] = join, a, b

"""The kinds of move: each grows a plan by random links until an ending turns up."""

from tttchip.logic.minimize.anneal.candidates import (
    offer_ands,
    offer_constant,
    offer_near_wires,
    offer_wires,
    offer_xors,
)
from tttchip.logic.minimize.anneal.chance import below, fraction
from tttchip.logic.minimize.anneal.covers import list_covers
from tttchip.logic.minimize.anneal.plan import AND, NAND, XOR, add_link, has_ending, room
from tttchip.logic.minimize.anneal.simd import count_ones, kernel, load, spread
from tttchip.logic.minimize.anneal.state import MAX_LINKS, ONES, ZEROS, Net, Rules, Tables

MAX_GATES_ADDED = 3  # except by a patch
RIVALS = 6  # covers that compete to be a link

# Chances.
LINK_AT_ONCE = 0.25  # add a link without looking for an ending first
RARE_SHAPE = 0.2  # look for a NAND, or an XOR, in the place of an AND
XOR_LINK, XOR_LINK_FOR_XOR = 0.05, 0.5
KEEP_AN_INPUT = 0.5


@kernel
def _needs_no_gate(net: Net, tables: Tables, covers_known: bool) -> bool:
    """Offer a constant, or else list the covers of ONES and offer any that is enough."""
    if offer_constant(net, tables):
        return True
    if not covers_known:
        list_covers(net, tables, ONES)
    net.covers[ZEROS] = 0
    offer_wires(net, tables)
    return has_ending(net)


@kernel
def _nearby_literal(net: Net) -> int:
    """An input of the root, or of a gate shortly before it."""
    literal = net.fanin[net.root, below(net, 2)]
    while literal >> 1 >= net.first_gate and below(net, 3):
        literal = net.fanin[literal >> 1, below(net, 2)]
    return int(literal)


@kernel
def _link_cover(net: Net, tables: Tables, rivals: int) -> bool:
    """Link the one among some random covers that leaves the least of the other side.

    Without any, link a nearby signal by XOR, which is always possible.
    """
    join, literal, least = XOR, _nearby_literal(net), 2.0
    covers = net.covers[ZEROS] + net.covers[ONES]
    for _ in range(rivals if covers else 0):
        index = below(net, covers)
        side = ZEROS if index < net.covers[ZEROS] else ONES
        rival = net.cover[side, index - side * net.covers[ZEROS]]
        probe = net.probe[1 - side]
        other = load(tables, net.capacity + 1 - side, probe)
        left = count_ones(other & (load(tables, rival >> 1, probe) ^ spread(rival)))
        if left / count_ones(other) < least:
            join, literal, least = side, rival, left / count_ones(other)
    return add_link(net, tables, join, literal)


@kernel
def _link_any(net: Net, tables: Tables) -> bool:
    by_xor = fraction(net) < (XOR_LINK_FOR_XOR if net.is_xor[net.root] else XOR_LINK)
    return _link_cover(net, tables, 0 if by_xor else RIVALS)


@kernel
def _ends_in_and(net: Net) -> bool:
    """Whether the last link left ONES, and so its covers, as they were."""
    return bool(net.links > 0 and net.link_join[net.links - 1] == AND)


@kernel
def plan_gates(net: Net, tables: Tables, rules: Rules, lenient: bool) -> None:
    """A few gates that meet the demand, or if `lenient` a literal that nearly does."""
    is_xor = net.is_xor[net.root]
    while not _needs_no_gate(net, tables, _ends_in_and(net)):
        if lenient:
            offer_near_wires(net, tables, rules)
            if has_ending(net):
                return
        if room(net) < 1:
            return
        if is_xor or net.links or fraction(net) < RARE_SHAPE:
            list_covers(net, tables, ZEROS)
        may_link = net.links + 2 <= MAX_GATES_ADDED and room(net) >= 2
        if not (may_link and fraction(net) < LINK_AT_ONCE):
            offer_ands(net, tables, ONES)
            offer_ands(net, tables, ZEROS)
            if is_xor or fraction(net) < RARE_SHAPE:
                offer_xors(net, tables)
        if has_ending(net) or not may_link or not _link_any(net, tables):
            return


@kernel
def plan_near_gate(net: Net, tables: Tables, rules: Rules) -> None:
    """One gate that nearly meets the demand, often with one of the root's own inputs."""
    if _needs_no_gate(net, tables, False):
        return
    own = net.fanin[net.root, below(net, 2)]
    keep = False
    if fraction(net) < KEEP_AN_INPUT:
        for index in range(net.covers[ONES]):
            keep |= net.cover[ONES, index] == own
    linked = add_link(net, tables, AND, own) if keep else _link_any(net, tables)
    if linked and not _needs_no_gate(net, tables, _ends_in_and(net)):
        offer_near_wires(net, tables, rules)


@kernel
def plan_patch(net: Net, tables: Tables, side: int) -> None:
    """Keep the root, and add gates that put it right in the one case of `side` that it misses."""
    join = NAND if side == ONES else AND
    if not add_link(net, tables, join, 2 * net.root + (join == NAND)):
        return
    while not _needs_no_gate(net, tables, False):
        list_covers(net, tables, ZEROS)
        offer_ands(net, tables, ONES)
        offer_ands(net, tables, ZEROS)
        if has_ending(net) or room(net) < 2 or net.links + 2 > MAX_LINKS:
            return
        if not _link_cover(net, tables, 2 * RIVALS):
            return

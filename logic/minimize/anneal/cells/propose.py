"""Resubstitution by cells: keep some signals near the root, and find a cell and one more for them.

Failing that, one fit becomes a link, and its hole is the new aim.
"""

from tttchip.logic.compiling import kernel
from tttchip.logic.minimize.anneal.cells.fits import (
    NEEDS,
    PATTERN,
    list_fits,
    pattern_field,
    split_entries,
)
from tttchip.logic.minimize.anneal.cells.holes import (
    NO_SIGNAL,
    find_hole_care,
    find_probes,
    fitting_literal,
    list_candidates,
    sift,
    some_unate,
)
from tttchip.logic.minimize.anneal.cells.patterns import MAX_SUPPORT, USES
from tttchip.logic.minimize.anneal.cells.plan import (
    add_link,
    begin_plan,
    build_plan,
    offer,
    offer_wire,
)
from tttchip.logic.minimize.anneal.cells.state import HOLE_CARE, MAX_FITS, MAX_LINKS, Plan
from tttchip.logic.minimize.anneal.chance import below, fraction, has_winner, shuffle_in
from tttchip.logic.minimize.anneal.net.root import NO_LITERAL, weight_of_needs
from tttchip.logic.minimize.anneal.net.state import Net

OPENINGS = 2  # leaves that may be replaced by their own inputs
FILLINGS = 4  # that are offered for one hole
# How many fits are ranked: to try on a few candidates, on all divisors, and only to draw a link.
SIFTED_FITS, UNSIFTED_FITS, LINK_FITS = MAX_FITS, 5, 2

# Chances. Areas hardly depend on them.
OPEN_OWN, OPEN_SHARED = 0.5, 0.3  # replace a leaf by its inputs, if it is in the MFFC or is not
KEEP_ALL, KEEP_FEWER = 0.55, 0.3  # leaves, in the support
WIDEST = 0.5  # allow a full support, which has many patterns
ADD_UNATE = 0.25  # to the outermost support
LINK_AT_ONCE = 0.45  # add a link without looking for an ending first
READ_AGAIN = 0.2  # a leaf that a link reads


@kernel
def _add_leaves(net: Net, plan: Plan, gate: int) -> None:
    """A constant is no leaf."""
    for pin in range(net.graph.arity[gate]):
        signal = int(net.graph.fanin[gate, pin] >> 1)
        if signal > 0:
            plan.leaves = shuffle_in(net.chance, plan.leaf, plan.leaves, signal)


@kernel
def _gather_leaves(net: Net, plan: Plan) -> None:
    """List the root's inputs, with some replaced by their own."""
    plan.leaves = 0
    _add_leaves(net, plan, net.root.gate)
    for _ in range(OPENINGS if plan.leaves else 0):
        place = below(net.chance, plan.leaves)
        signal = int(plan.leaf[place])
        odds = OPEN_OWN if net.root.needs[signal] else OPEN_SHARED
        if signal >= net.graph.first_gate and fraction(net.chance) < odds:
            plan.leaves -= 1
            plan.leaf[place] = plan.leaf[plan.leaves]
            _add_leaves(net, plan, signal)


@kernel
def _choose_support(net: Net, plan: Plan) -> None:
    """The hole is to replace the leaves that are left out, or else to be one more pin."""
    chance = net.chance
    size = plan.leaves - (fraction(chance) >= KEEP_ALL)
    while size > 1 and fraction(chance) < KEEP_FEWER:
        size -= 1
    plan.size = max(0, min(size, MAX_SUPPORT - (fraction(chance) >= WIDEST)))
    for variable in range(plan.size):
        plan.support[variable] = plan.leaf[variable]
    may_add = not plan.links and plan.size < MAX_SUPPORT
    if not plan.size or (may_add and fraction(chance) < ADD_UNATE):
        signal = plan.support[plan.size] = some_unate(net, plan, 2 * plan.links)
        is_new = signal != NO_SIGNAL
        for variable in range(plan.size):
            is_new &= plan.support[variable] != signal
        plan.size += is_new


@kernel
def _drop_used_leaves(net: Net, plan: Plan, fit: int) -> None:
    """Those that a link reads are mostly of no more use to the cells inside it."""
    uses, count = pattern_field(plan, USES, plan.fit[fit, PATTERN]), 0
    for index in range(plan.leaves):
        signal, is_used = plan.leaf[index], False
        for variable in range(plan.size):
            is_used |= plan.support[variable] == signal and uses >> variable & 1 > 0
        if not is_used or fraction(net.chance) < READ_AGAIN:
            count = shuffle_in(net.chance, plan.leaf, count, signal)
    plan.leaves = count


@kernel
def _offer_wires(net: Net, plan: Plan) -> None:
    root = net.root
    constant = fitting_literal(net, 0, 0)
    if constant != NO_LITERAL:
        offer_wire(net, plan, constant)
        return
    for index in range(sift(net, plan, 0, root.divisor, root.divisors, plan.survivor)):
        literal = fitting_literal(net, 0, int(plan.survivor[index]))
        if literal != NO_LITERAL:
            offer_wire(net, plan, literal)


@kernel
def _offer_endings(net: Net, plan: Plan, candidates: int) -> None:
    """Try to fill the holes of the first few fits."""
    signals = plan.candidate if plan.ones & plan.zeros else net.root.divisor
    for turn in range(plan.fits):
        fit = plan.ranking[turn]
        if not find_hole_care(net, plan, fit, HOLE_CARE):
            continue
        count = sift(net, plan, HOLE_CARE, signals, candidates, plan.survivor)
        for left in range(count, max(0, count - FILLINGS), -1):
            place = below(net.chance, left)
            signal, plan.survivor[place] = int(plan.survivor[place]), plan.survivor[left - 1]
            literal = fitting_literal(net, HOLE_CARE, signal)
            if literal != NO_LITERAL:
                offer(net, plan, fit, literal)


@kernel
def _link_any(net: Net, plan: Plan) -> bool:
    """Make one of the fits a link, if that leaves room for a cell in its hole."""
    fit = plan.ranking[below(net.chance, 1 + below(net.chance, plan.fits))]
    spent = plan.fit_weight[fit] + weight_of_needs(net.root, plan.fit[fit, NEEDS])
    if spent + 1 > net.progress.allowance or not find_hole_care(net, plan, fit, 2 * plan.links + 2):
        return False
    _drop_used_leaves(net, plan, fit)
    add_link(net, plan, fit)
    return True


@kernel
def _grow_plan(net: Net, plan: Plan) -> None:
    _gather_leaves(net, plan)
    while True:
        _choose_support(net, plan)
        split_entries(net, plan)
        may_link = plan.links < MAX_LINKS and plan.links + 2 <= net.graph.spares
        may_link &= plan.links + 2 <= net.progress.allowance
        is_skipped = may_link and not plan.links and fraction(net.chance) < LINK_AT_ONCE
        candidates = 0 if is_skipped else list_candidates(net, plan)
        if not (candidates or may_link):
            return
        count = SIFTED_FITS if plan.ones & plan.zeros else UNSIFTED_FITS
        list_fits(net, plan, count if candidates else LINK_FITS)
        if candidates:
            _offer_endings(net, plan, candidates)
        if has_winner(net.chance) or not (may_link and plan.fits and _link_any(net, plan)):
            return


@kernel
def propose_cells(net: Net, plan: Plan) -> int:
    """The literal of a few new cells that meet the care set, or NO_LITERAL."""
    begin_plan(net, plan)
    if net.progress.tries == 1:
        find_probes(net, plan, 0)
        _offer_wires(net, plan)
    if not has_winner(net.chance) and net.graph.spares:
        _grow_plan(net, plan)
    return build_plan(net, plan) if has_winner(net.chance) else NO_LITERAL

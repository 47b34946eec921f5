"""The annealer's loop: pick a gate, find where it matters, choose a plan, replace the gate."""

import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numba

from tttchip.logic.minimize.anneal.chance import below, fraction
from tttchip.logic.minimize.anneal.choose import plan_gates, plan_near_gate, plan_patch
from tttchip.logic.minimize.anneal.fines import (
    REVIEW_EVERY,
    count_errors,
    demand_mend,
    fine_of_row,
    pick_mend,
    review_fines,
)
from tttchip.logic.minimize.anneal.matters import evaluate, find_demand, simulate_flip, split_at
from tttchip.logic.minimize.anneal.plan import WIRE, begin_plan, has_ending
from tttchip.logic.minimize.anneal.replace import price_reuse, replace, retime
from tttchip.logic.minimize.anneal.simd import kernel
from tttchip.logic.minimize.anneal.state import NO_LIMIT, Net, Rules, Tables

# Chances.
HURRY = 0.5  # ask a late gate to be a level earlier, for a reward of 1 to 3 gates
MEND = 0.5  # try to put a wrong case right
PATCH = 0.5  # do that by adding gates after the root
NEAR, NEAR_WHILE_MENDING = 0.2, 0.5  # look for a replacement that is only nearly right


@kernel
def prepare(net: Net, tables: Tables) -> None:
    """Simulate a graph that was just laid out."""
    for signal in range(net.capacity):
        net.flipped_row[signal] = signal
    for index in range(net.gates):
        gate = net.order[index]
        evaluate(net, tables, gate, net.fanin[gate, 0] >> 1, net.fanin[gate, 1] >> 1, gate)
    if net.max_depth != NO_LIMIT:
        retime(net)


@kernel
def set_deadline(net: Net) -> None:
    """A root must stay on time; one that is late may get no later, or is paid to be earlier."""
    limit = max(net.max_depth, net.depth - 2)  # a far limit is approached by stages
    net.deadline = limit - net.height[net.root]
    if net.level[net.root] > net.deadline:
        net.deadline = net.level[net.root]
        if fraction(net) < HURRY:
            net.deadline -= 1
            net.allowance += 1 + 2 * fraction(net)


@kernel
def list_divisors(net: Net) -> None:
    """List the inputs, and the gates outside the cone that arrive by the deadline."""
    count = net.first_gate - 1
    for index in range(count):
        net.divisor[index] = index + 1
    if net.max_depth == NO_LIMIT:
        for index in range(net.others):
            net.divisor[count + index] = net.other[index]
        count += net.others
    else:
        for index in range(net.others):
            net.divisor[count] = net.other[index]
            count += net.level[net.other[index]] <= net.deadline
    net.divisors = count


@kernel
def _plan(net: Net, tables: Tables, rules: Rules, freed: int) -> None:
    """Draw a kind of move. While cases are wrong, many moves try to mend one of them."""
    begin_plan(net)
    row = pick_mend(net, tables) if net.errors and fraction(net) < MEND else -1
    if row >= 0:
        side = demand_mend(net, tables, row)
        net.allowance += fine_of_row(net, rules, row)
        if net.allowance >= freed + 2 and fraction(net) < PATCH:
            plan_patch(net, tables, side)
            return
    near_wires = net.lenient == 1 and fraction(net) < NEAR
    if (
        net.lenient
        and not near_wires
        and fraction(net) < (NEAR_WHILE_MENDING if row >= 0 else NEAR)
    ):
        plan_near_gate(net, tables, rules)
    else:
        plan_gates(net, tables, rules, near_wires)


@kernel
def _fits(net: Net) -> bool:
    """Whether the tables have rows for the plan's gates, and for a patch's copy of the root."""
    return bool(net.spares >= net.links + (net.links > 0) + (net.ending_join != WIRE))


@kernel
def move(net: Net, tables: Tables, rules: Rules, temperature: float) -> None:
    """Try to replace one gate, chosen at random."""
    split_at(net, below(net, net.gates))
    freed = price_reuse(net, net.root)
    # The Metropolis rule, drawn first, so that no time goes to plans that it would refuse.
    net.allowance = freed - temperature * math.log(fraction(net))
    set_deadline(net)
    simulate_flip(net, tables)
    find_demand(net, tables, rules)
    list_divisors(net)
    _plan(net, tables, rules, freed)
    for index in range(freed):
        net.needs[net.freed[index]] = 0
    if has_ending(net) and _fits(net):
        replace(net, tables)
        if net.lenient or net.errors:
            count_errors(net, tables, rules)
        if net.max_depth != NO_LIMIT:
            retime(net)


@kernel
def remember_if_best(net: Net) -> None:
    lateness = max(0, net.depth - net.max_depth)
    if net.errors == 0 and (lateness, net.gates) < (net.best_lateness, net.best_gates):
        net.best_lateness, net.best_gates = lateness, net.gates
        for index in range(net.gates):
            gate = net.best_order[index] = net.order[index]
            net.best_is_xor[gate] = net.is_xor[gate]
            for pin in range(2):
                net.best_fanin[gate, pin] = net.fanin[gate, pin]
        for index in range(net.outputs):
            net.best_output[index] = net.output[index]


Walk = Callable[[Net, Tables, Rules, int, float], None]


def _cached_walk() -> Walk:
    # numba checks only this file before it trusts its cache, but it also keys on closures.
    sources = sorted(Path(__file__).parent.glob("*.py"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()

    def walk(net: Net, tables: Tables, rules: Rules, steps: int, temperature: float) -> None:
        """Make some moves at one temperature."""
        _ = digest
        if net.steps == 0:
            prepare(net, tables)
        remember_if_best(net)
        for _step in range(steps):
            net.steps += 1
            if net.gates:
                move(net, tables, rules, temperature)
                remember_if_best(net)
            if net.steps % REVIEW_EVERY == 0:
                review_fines(net, tables, rules)

    return cast(Walk, numba.njit(cache=True, nogil=True, _nrt=False)(walk))


walk = _cached_walk()

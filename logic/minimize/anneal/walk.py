"""The annealer's loop: pick a gate, find its care set, propose a replacement, accept or not."""

import hashlib
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import cast

import numba

from tttchip.logic.minimize.anneal.care import find_care_set
from tttchip.logic.minimize.anneal.chance import fraction
from tttchip.logic.minimize.anneal.gates import propose_gates
from tttchip.logic.minimize.anneal.graph import release_root, retime, stand_in
from tttchip.logic.minimize.anneal.polarity import try_form
from tttchip.logic.minimize.anneal.replace import adopt, replace
from tttchip.logic.minimize.anneal.sample import NO_ROW, find_wrong_row, learn_row
from tttchip.logic.minimize.anneal.simd import kernel
from tttchip.logic.minimize.anneal.simulate import simulate_flip, split_at
from tttchip.logic.minimize.anneal.snapshot import restore, save
from tttchip.logic.minimize.anneal.state import (
    NO_LIMIT,
    NO_LITERAL,
    ONES,
    ZEROS,
    Array,
    Net,
)
from tttchip.logic.minimize.anneal.sweep import next_place
from tttchip.logic.minimize.anneal.tables import propose_tables
from tttchip.logic.minimize.anneal.unate import index_slot

TRIES = 2  # for one root; with more, the hard roots would take the time of the easy ones
FORM_TRIES = 3  # for each root, where inverters cost; they take little time beside a move
# These two balance where one batch in four fails.
BATCH_GROWTH, BATCH_SHRINKAGE, LONGEST_BATCH = 1.02, 0.94, 1000.0
HURRY = 0.5  # the chance that a late gate is asked to be a level earlier


@kernel
def set_deadline(net: Net) -> float:
    """A root must stay on time; one that is late may get no later, or is asked to be earlier.

    Returns the reward for that, which is paid only while the graph is past `max_depth`.
    """
    net.deadline = NO_LIMIT
    if net.target_depth == NO_LIMIT:
        return 0.0
    limit = max(net.target_depth, net.depth - 2)  # a far limit is approached by stages
    net.deadline = limit - net.height[net.root]
    if net.level[net.root] > net.deadline:
        net.deadline = net.level[net.root]
        if fraction(net) < HURRY:
            net.deadline -= 1
            return (1 + 2 * fraction(net)) * (net.depth > net.max_depth)
    return 0.0


@kernel
def list_divisors(net: Net) -> None:
    """List the inputs, and the gates outside the cone that arrive by the deadline."""
    count, deadline = net.first_gate - 1, net.deadline
    for index in range(count):
        net.divisor[index] = index + 1
    if deadline == NO_LIMIT:
        for index in range(net.others):
            net.divisor[count + index] = net.other[index]
        count += net.others
    else:
        for index in range(net.others):
            net.divisor[count] = net.other[index]
            count += net.level[net.other[index]] <= deadline
    net.divisors = count


@kernel
def _find_replacement(net: Net, saving: float, temperature: float, end: int) -> int:
    """Several tries share one care set, which takes longer to find than most of them do."""
    if not net.lut_inputs:
        for slot in range(2):
            index_slot(net, slot)
    for attempt in range(min(TRIES, end - net.steps)):
        net.steps += 1
        # The Metropolis rule, drawn first, so that no time goes to plans that it would refuse.
        net.allowance = saving - temperature * math.log(fraction(net))
        net.side[ZEROS], net.side[ONES], net.slots, net.added = ZEROS, ONES, 2, 0
        literal = propose_tables(net) if net.lut_inputs else propose_gates(net, attempt > 0)
        if literal != NO_LITERAL and adopt(net, literal):
            return literal
    return NO_LITERAL


@kernel
def move(net: Net, temperature: float, end: int) -> bool:
    """Try to replace the next gate. Returns whether it was."""
    split_at(net, next_place(net))
    energy = net.energy
    release_root(net)
    saving = energy - net.energy + set_deadline(net)
    simulate_flip(net)
    find_care_set(net)
    list_divisors(net)
    literal = _find_replacement(net, saving, temperature, end)
    for index in range(net.mffc_size):
        net.needs[net.mffc[index]] = 0
    if literal == NO_LITERAL:
        stand_in(net, 2 * net.root, 1)
        return False
    replace(net, literal)
    if net.target_depth != NO_LIMIT:
        retime(net)
    return True


@kernel
def remember_if_best(net: Net, best: Array, on_a_tie: bool) -> None:
    """First keep the depth limit, then be cheap, then, if that is the aim, be shallow."""
    rank = net.lateness, net.cost, net.depth if net.target_depth < net.max_depth else 0
    record = net.best_lateness, net.best_cost, net.best_depth
    if rank < record or (on_a_tie and rank == record):
        net.best_lateness, net.best_cost, net.best_depth = rank
        net.best_gates = save(net, best)


@kernel
def _check_batch(net: Net, safe: Array) -> bool:
    """Keep a batch that is right on the whole table."""
    row = find_wrong_row(net)
    if row == NO_ROW:
        net.safe_gates, net.batch = save(net, safe), min(LONGEST_BATCH, net.batch * BATCH_GROWTH)
        return True
    net.batch = max(1.0, net.batch * BATCH_SHRINKAGE)
    learn_row(net, row)
    restore(net, safe, net.safe_gates)
    return False


@kernel
def _advance(net: Net, safe: Array, best: Array, steps: int, temperature: float) -> None:
    end = net.steps + steps
    form_tries = FORM_TRIES if net.inverter_weight and net.forms[0] + net.forms[1] > 1 else 0
    while net.steps < end and net.gates:
        changed = form_tries > 0
        for _move in range(int(net.batch)):
            for _form in range(form_tries):
                try_form(net, temperature)
            changed |= move(net, temperature, end)
            if net.steps >= end or not net.gates:
                break
        if changed and (not net.whole or _check_batch(net, safe)):
            remember_if_best(net, best, False)
    net.steps = end


_COMPILED = re.compile(rb"^(@kernel|class Net:)", re.MULTILINE)

Walk = Callable[[Net, Array, Array, int, float], None]


def _compiled_walk() -> Walk:
    # numba checks only this file before it trusts its cache, but it also keys on closures.
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(
        b"".join(text for text in sources if _COMPILED.search(text))
    ).hexdigest()

    def walk(net: Net, safe: Array, best: Array, steps: int, temperature: float) -> None:
        """Make some moves at one temperature. With no moves, load the graph from `safe`."""
        _ = digest
        if steps:
            _advance(net, safe, best, steps, temperature)
        else:
            restore(net, safe, net.safe_gates)
        remember_if_best(net, best, True)

    try:
        return cast(Walk, numba.njit(cache=True, nogil=True, _nrt=False)(walk))
    except RuntimeError:  # no folder for the cache can be written, so each run compiles
        return cast(Walk, numba.njit(nogil=True, _nrt=False)(walk))


walk = _compiled_walk()

"""The steps of the annealer's loop. Each kind of move puts its own proposals between them:

begin_walk(net, steps, temperature)
while is_walking(net):
    begin_move(net)
    while next_try(net):
        consider(net, propose(net, plan))
    end_move(net)
"""

import math

from tttchip.logic.compiling import compiled, kernel
from tttchip.logic.minimize.anneal.chance import fraction
from tttchip.logic.minimize.anneal.net.care import find_care_set
from tttchip.logic.minimize.anneal.net.graph import begin_proposal
from tttchip.logic.minimize.anneal.net.loads import NO_ROOT, find_arrivals, find_tails
from tttchip.logic.minimize.anneal.net.replace import adopt, replace
from tttchip.logic.minimize.anneal.net.root import (
    NO_LITERAL,
    list_divisors,
    release,
    split_at,
    stand_in,
)
from tttchip.logic.minimize.anneal.net.sample import passes_check
from tttchip.logic.minimize.anneal.net.simulate import PLAIN, evaluate, forget_flip, simulate_flip
from tttchip.logic.minimize.anneal.net.snapshot import load_graph, save
from tttchip.logic.minimize.anneal.net.state import Net
from tttchip.logic.minimize.anneal.net.sweep import next_place, note_cone
from tttchip.logic.minimize.anneal.net.timing import is_timed, retime, set_deadline

TRIES = 2  # for one root; with more, the hard roots would take the time of the easy ones


@kernel
def _restore(net: Net) -> None:
    graph = net.graph
    load_graph(graph, net.safe)
    evaluate(net.tables, graph, graph.order, 0, graph.gates, PLAIN, net.tables.words)
    if net.timing.has_loads:
        find_arrivals(net.loads, net.timing, graph, graph.order, graph.gates, NO_ROOT, 0)
        find_tails(net.loads, net.timing, graph)
    elif is_timed(net.timing):
        retime(net.timing, graph)


@kernel
def _remember_if_best(net: Net, on_a_tie: bool) -> None:
    """First be on time, then be cheap, then, if that is the aim, be fast."""
    progress, timing = net.progress, net.timing
    rank = timing.lateness, net.graph.cost, timing.longest if timing.target < timing.limit else 0.0
    record = progress.best_lateness, progress.best_cost, progress.best_delay
    if rank < record or (on_a_tie and rank == record):
        progress.best_lateness, progress.best_cost, progress.best_delay = rank
        save(net.best, net.graph)


@compiled
def resume(net: Net) -> None:
    """Go on from the graph in `net.safe`."""
    _restore(net)
    _remember_if_best(net, True)


@compiled
def is_right(net: Net) -> bool:
    """Go on from the graph in `net.safe`, and check it on the whole of a sampled table."""
    _restore(net)
    return passes_check(net.sample, net.tables, net.graph, net.groups, net.chance)


@kernel
def begin_walk(net: Net, steps: int, temperature: float) -> None:
    net.progress.end, net.progress.temperature = net.progress.steps + steps, temperature


@kernel
def note_change(net: Net) -> None:
    net.progress.is_changed = True


@kernel
def is_walking(net: Net) -> bool:
    """Whether moves are left. A batch that has ended is checked, and kept if it is right."""
    progress, sample = net.progress, net.sample
    is_over = progress.steps >= progress.end or not net.graph.gates
    if is_over or progress.batch_moves >= int(sample.batch):
        is_right = True
        if progress.is_changed and sample.whole:
            is_right = passes_check(sample, net.tables, net.graph, net.groups, net.chance)
            if is_right:
                save(net.safe, net.graph)
            else:
                _restore(net)
        is_over = progress.steps >= progress.end or not net.graph.gates
        if is_over or (progress.is_changed and is_right):
            _remember_if_best(net, is_over)
        progress.batch_moves = progress.is_changed = 0
    if is_over:
        progress.steps = progress.end
    return not is_over


@kernel
def begin_move(net: Net) -> None:
    """Take the next gate out of use, and find its care set and its divisors."""
    progress, graph, root, tables = net.progress, net.graph, net.root, net.tables
    forget_flip(tables, root)
    split_at(root, graph, next_place(net.sweep, graph, net.chance))
    note_cone(net.sweep, root.gate, root.cone_size)
    energy = graph.energy
    release(root, graph)
    set_deadline(net.timing, root.gate, net.chance)
    progress.saving = energy - graph.energy + net.timing.reward
    simulate_flip(tables, graph, root)
    find_care_set(net.groups, tables, graph, root.gate, net.chance)
    list_divisors(root, graph, net.timing)
    progress.tries, progress.replacement = 0, NO_LITERAL


@kernel
def next_try(net: Net) -> bool:
    """Several tries share one care set, which takes longer to find than most of them do."""
    progress = net.progress
    is_spent = progress.tries == TRIES or progress.steps == progress.end
    if is_spent or progress.replacement != NO_LITERAL:
        return False
    progress.steps += 1
    progress.tries += 1
    # The Metropolis rule, drawn first, so that no time goes to plans that it would refuse.
    progress.allowance = progress.saving - progress.temperature * math.log(fraction(net.chance))
    begin_proposal(net.graph)
    return True


@kernel
def consider(net: Net, literal: int) -> None:
    if literal != NO_LITERAL and adopt(net, literal):
        net.progress.replacement = literal


@kernel
def end_move(net: Net) -> None:
    """Replace the root, or put it back."""
    net.progress.batch_moves += 1
    if net.progress.replacement == NO_LITERAL:
        stand_in(net.root, net.graph, 2 * net.root.gate, 1)
    else:
        replace(net, net.progress.replacement)
        note_change(net)

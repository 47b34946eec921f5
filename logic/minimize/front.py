"""The cheapest circuit of each latency, by searches under falling limits on depth or delay.

The first stage has the problem's own limit. Each later one squeezes the most promising circuit so
far by a step. This *sweep* ends when a limit is missed. Then the latencies are *revisited* in turn,
from the quickest on.
"""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.round import Budget
from tttchip.logic.minimize.problem import Objective
from tttchip.logic.minimize.schedule.workers import Workers
from tttchip.logic.minimize.search import Status, Watch, consider, run_search
from tttchip.logic.minimize.storage.checkpoint import Search

FIRST_SHARE = 0.2  # of the budget: every later stage builds on the first
SWEEP_SHARE = 0.3
LEAST_SHARE = 0.02  # a shorter stage would hardly get past its trials
FALL = 0.85  # each limit is this much of the last, and at least one level or picosecond less
# A stage starts from a circuit that is a tenth too slow only if it is about a fifth cheaper.
# Gates that can be balanced need only be a tenth cheaper.
SQUEEZE_COST, BALANCED_SQUEEZE_COST = 2.0, 1.0
AFRESH = 1.3  # times the cost of the next slower circuit
# A tight limit leaves a circuit no room to swell, so a new start shrinks fastest when very hot.
HOT, HOT_SHARE = 5.0, 0.8  # the latter of what is left
NEAR = 0.95  # of a delay: one that is not below this gets no file of its own
LEAST_DELAY = 0.35  # of the cheapest circuit's: about as far as it can be squeezed


def with_circuit(problem: Objective, front: Sequence[Network], new: Network) -> list[Network]:
    """Of these circuits, the ones that none beats in both cost and latency; the cheapest first."""
    kept: list[Network] = []
    for circuit in sorted(
        [*front, new], key=lambda each: (problem.cost(each), problem.latency(each))
    ):
        if not kept or problem.latency(circuit) < problem.latency(kept[-1]):
            kept.append(circuit)
    return kept


def worth_keeping(problem: Objective, front: Sequence[Network]) -> list[Network]:
    """Those within the limit. Of delays that the model can hardly tell apart, only the cheapest."""
    kept: list[Network] = []
    for circuit in (each for each in front if not problem.lateness(each)):
        is_near = kept and problem.latency(circuit) > NEAR * problem.latency(kept[-1])
        if not (problem.is_timed and is_near) or circuit is front[-1]:
            kept.append(circuit)
    return kept


def run_front(
    problem: Objective, search: Search, workers: Workers, stop: threading.Event, watch: Watch
) -> Iterator[Network]:
    """Like `run_search`, and `search.front` is filled. A generation here is a whole stage."""
    if not (first := next(run_search(problem, search, workers, stop, watch), None)):
        return
    search.front = search.front or [first]
    began = time.monotonic() - search.seconds_spent
    yield first
    while search.history[-1][1] and not (search.is_over or stop.is_set()):
        before = search.progress
        yield from _run_stage(problem, search, workers, stop, watch)
        search.seconds_spent = time.monotonic() - began
        if search.progress == before:  # no move can be made
            return


def _below(problem: Objective, latency: float) -> float:
    if problem.is_timed:
        return math.floor(1000 * latency * FALL) / 1000
    return min(latency - 1, round(latency * FALL))


def _floor(problem: Objective, front: Sequence[Network]) -> float:
    """The least latency that is likely."""
    quickest = problem.latency(front[-1])
    if problem.is_timed:
        return max(0.001, min(_below(problem, quickest), LEAST_DELAY * problem.latency(front[0])))
    return max(1, min(quickest - 1, math.log2(max(2, front[0].size))))


def _is_afresh(problem: Objective, front: Sequence[Network]) -> bool:
    """Whether the quickest circuit is a new start that has had little time, and no squeezed one."""
    is_annealed_whole = problem.table is not None and problem.basis.free_inversion
    steps = pairwise(map(problem.cost, front))  # the circuit before it may be a new start too
    return is_annealed_whole and any(quick > AFRESH * slow for slow, quick in steps)


def _share(problem: Objective, search: Search) -> float:
    """The limits from the slow end down to the floor have equal parts."""
    left, front = 1 - search.progress, search.front
    assert front
    stages, limit, floor = 1, problem.latency(front[0]), _floor(problem, front)
    while (limit := _below(problem, limit)) >= floor:
        stages += 1
    share = max(LEAST_SHARE, SWEEP_SHARE / stages)
    if search.depth_limit is None:
        share = FIRST_SHARE
    elif _is_hot(problem, search):
        share = HOT_SHARE * left
    return left if left < share + LEAST_SHARE else share


def _is_hot(problem: Objective, search: Search) -> bool:
    assert search.front
    return search.revisits == 1 and _is_afresh(problem, search.front)


def _stage_problem(problem: Objective, search: Search) -> Objective:
    assert search.front
    limit = problem.max_latency if search.depth_limit is None else search.depth_limit
    if _is_hot(problem, search):
        return replace(problem.within(limit), start=search.front[-1], start_only=True)

    def promise(circuit: Network) -> float:
        excess = 0 if not limit else max(0, problem.latency(circuit) / limit - 1)
        price = BALANCED_SQUEEZE_COST if problem.basis.free_inversion else SQUEEZE_COST
        return problem.cost(circuit) * (1 + price * excess)

    limited = replace(problem.within(limit), start=min(search.front, key=promise))
    is_met = not limited.lateness(search.front[-1])  # so other starts have had their chance
    return replace(limited, squeeze_only=is_met)


def _limits_to_revisit(problem: Objective, front: Sequence[Network]) -> list[float]:
    """Each latency and the depths beside it, from the quickest on, and then one below them all."""
    found = [problem.latency(each) for each in worth_keeping(problem, front) or front[-1:]]
    gaps = () if problem.is_timed else pairwise(found)
    levels = (depth for slow, quick in gaps for depth in (slow - 1, quick + 1))
    below = _below(problem, found[-1])
    return [*sorted({*found, *levels}), *[below] * (below > 0)]


def _advance(problem: Objective, search: Search, reached: Network, is_missed: bool) -> None:
    """To the next limit of the sweep, or else to the next to revisit."""
    assert search.front
    search.generation += 1
    below = _below(problem, problem.latency(reached))
    if not (search.revisits or is_missed or below <= 0):
        search.depth_limit = below
        return
    limits = _limits_to_revisit(problem, search.front)
    search.depth_limit = limits[search.revisits % len(limits)]
    search.revisits += 1


def _run_stage(
    problem: Objective, search: Search, workers: Workers, stop: threading.Event, watch: Watch
) -> Iterator[Network]:
    assert search.front
    limited, share = _stage_problem(problem, search), _share(problem, search)
    seconds, steps = Budget(search.seconds, search.steps).share(share)
    heat = search.temperature or (HOT if _is_hot(problem, search) else None)
    stage = Search(hash((search.seed, search.generation)), seconds, steps, heat)
    seconds_before, steps_before = search.seconds_spent, search.steps_made
    progress_before, lost_before = search.progress, search.rounds_lost

    def watch_whole(now: Status) -> None:
        steps, seconds = steps_before + now.steps, seconds_before + now.seconds
        watch(Status(now.gates, steps, seconds, progress_before + share * now.progress))

    for best in run_search(limited, stage, workers, stop, watch_whole):
        search.seconds_spent = seconds_before + stage.seconds_spent
        search.steps_made = steps_before + stage.steps_made
        search.rounds_lost = lost_before + stage.rounds_lost
        for found in (best, *stage.pool):  # one that misses this limit may be the best for another
            front = with_circuit(problem, search.front, found)
            if front != search.front and problem.verified(found):
                search.front = front
        consider(problem, search, best)
        assert search.best
        yield search.best
    if stage.best and not stop.is_set():
        _advance(problem, search, stage.best, limited.lateness(stage.best) > 0)

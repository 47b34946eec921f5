"""The race: which rounds to run in each generation, and which circuits go on.

Generation 0 gives each kind of start a short, cool round. That shows which kinds suit the
function, how large it is, and how many moves the budget buys. The rest follows from the *ease*:
moves per squared gate. With ease to spare the race starts wide and hot, and narrows as it cools.
Without it, one circuit per core anneals at a low temperature.
"""

import itertools
import math
import random
from collections.abc import Sequence

from tttchip.logic.circuit import Circuit
from tttchip.logic.minimize.anneal.round import Budget, Outcome, Round
from tttchip.logic.minimize.checkpoint import Search
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.kinds import start_kinds

TRIAL_SHARE = 0.02  # of the budget, for each kind of start
GENERATIONS = 8  # at least; more if a round would be longer than this:
LONGEST_SECONDS, LONGEST_STEPS = 20.0, 2_000_000
PATIENCE = 0.5  # the share of the budget in which a circuit may become shallow enough
EASE_PER_CIRCUIT = 60
MAX_WIDTH = 64
HOTTEST, COLD = 0.95, 0.45

# A search by --steps must not depend on the number of cores.
WIDTH_BY_STEPS = 2


def _seed(search: Search, index: int) -> int:
    return random.Random(f"{search.seed} {search.generation} {index}").getrandbits(63)


def _max_start(problem: Problem, search: Search) -> int:
    """A start far larger than the first one found is not worth building."""
    factor = 4 if problem.max_depth is None else 20
    return min(problem.max_gates, factor * search.history[0][1] + 2000)


def _budget(search: Search, share: float, rounds: int, jobs: int) -> Budget:
    """Each round's part of a generation that takes `share` of the whole search."""
    turns = rounds if search.steps is not None else math.ceil(rounds / jobs)
    return Budget(search.seconds, search.steps).share(share / turns)


def _ease(search: Search) -> float:
    assert search.best
    return search.steps_made / search.progress / max(1, search.best.size) ** 2


def temperature(search: Search, progress: float) -> float:
    hot = search.temperature
    if hot is None:
        hot = min(HOTTEST, max(COLD, 0.4 + 0.3 * math.log10(1e-9 + _ease(search) / 3)))
    return hot + (min(hot, COLD) - hot) * progress


def _trials(problem: Problem, search: Search, jobs: int) -> list[Round]:
    kinds = start_kinds(problem)
    rounds = len(kinds) if search.steps is not None else max(len(kinds), jobs)
    budget = _budget(search, TRIAL_SHARE * len(kinds), rounds, jobs)
    limit = _max_start(problem, search)
    return [
        Round(kinds[index % len(kinds)], limit, _seed(search, index), budget, 0.6, COLD)
        for index in range(rounds)
    ]


def _width(search: Search, jobs: int, least: int) -> int:
    width = max(least, round(search.width ** (1 - search.progress)))
    if search.steps is not None:
        return max(width, WIDTH_BY_STEPS)
    return jobs * max(1, round(width / jobs))


def _share(search: Search, width: int, jobs: int) -> float:
    """The coming generation's share of the budget: what is left, in equal parts."""
    if search.steps is not None:
        longest = LONGEST_STEPS * width / search.steps
    else:
        longest = LONGEST_SECONDS * (width // jobs) / (search.seconds or 1)
    left = 1 - search.progress
    return left / max(1, round(left / min(1 / GENERATIONS, longest)))


def _hopefuls(problem: Problem, search: Search) -> list[Circuit]:
    """A circuit that is still too deep, but the smallest, gets some time to become shallow."""
    smallest = min(search.pool, key=lambda circuit: circuit.size)
    outranked = problem.lateness(smallest) > problem.lateness(search.pool[0])
    return [smallest] if outranked and search.progress < PATIENCE else []


def next_rounds(problem: Problem, search: Search, jobs: int) -> list[Round]:
    """The rounds of the coming generation."""
    if search.generation == 0:
        return _trials(problem, search, jobs)
    hopefuls = _hopefuls(problem, search)
    width = _width(search, jobs, least=1 + len(hopefuls))
    share = _share(search, width, jobs)
    hot, cold = temperature(search, search.progress), temperature(search, search.progress + share)
    origins: list[Circuit | str] = [*hopefuls, *search.pool[: max(1, width * 2 // 3)]]
    if search.generation == 1 and search.kinds:
        origins += [search.kinds[n % len(search.kinds)] for n in range(search.width - len(origins))]
    budget, limit = _budget(search, share, width, jobs), _max_start(problem, search)
    seeds = [_seed(search, index) for index in range(width)]
    return [
        Round(origin, limit, seed, budget, hot, cold)
        for origin, seed in zip(itertools.cycle(origins), seeds)
    ]


def _close_to(circuit: Circuit) -> float:
    return 1.25 * circuit.size + 5


def _is_far_ahead(problem: Problem, best: Circuit, leader: Circuit) -> bool:
    return problem.rank(best) < problem.rank(leader) and leader.size > _close_to(best)


def select(
    problem: Problem, search: Search, rounds: Sequence[Round], outcomes: Sequence[Outcome | None]
) -> None:
    """Rank a generation's circuits. One whose round was lost goes on as it was.

    The best so far rejoins only if the race has fallen far behind it.
    """
    assert search.best
    ends = [
        (task.origin, outcome.last if outcome else task.origin)
        for task, outcome in zip(rounds, outcomes, strict=True)
    ]
    ranked = sorted(
        ((origin, end) for origin, end in ends if isinstance(end, Circuit)),
        key=lambda pair: problem.rank(pair[1]),
    )
    search.pool = [end for _, end in ranked]
    if not ranked or _is_far_ahead(problem, search.best, search.pool[0]):
        search.pool.insert(0, search.best)
    if search.generation == 0:
        close = [pair for pair in ranked if pair[1].size <= _close_to(search.pool[0])]
        search.pool = [end for _, end in close] or search.pool[:1]
        search.kinds = [kind for kind, _ in close if isinstance(kind, str)]
        search.width = max(1, min(MAX_WIDTH, int(_ease(search) / EASE_PER_CIRCUIT)))
    search.generation += 1

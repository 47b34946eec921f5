"""The race: which rounds to run in each generation, and which circuits go on.

Generation 0 gives each kind of start a short round. That shows which kinds suit the function, how
large it is, and how many moves the budget buys. The rest follows from the *ease*: moves per squared
cell. Each core anneals one circuit, and the more ease there is, the hotter it starts. A large
circuit that has had time to settle is then polished. The last generation flattens the winner.
A search for standard cells begins in gates, whose moves are quicker and find XORs sooner.
"""

import itertools
import math
import random
from collections.abc import Sequence

from tttchip.logic.core.library import GATES
from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.annealer import FROZEN
from tttchip.logic.minimize.anneal.polish import REGION
from tttchip.logic.minimize.anneal.round import BUILDING_ROUNDS, Annealed, Budget, Round
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.schedule.heat import ease, temperature
from tttchip.logic.minimize.starts.kinds import CUBES, start_kinds
from tttchip.logic.minimize.storage.checkpoint import Search

# Shares of the budget.
TRIAL_SHARE = 0.02  # for each kind of start: enough to shrink a start past its accidents
POLISH_SHARE = 0.2  # most of its gain comes early
GATES_SHARE = 0.4  # of a search for standard cells
FLATTEN_SHARE = 0.02  # sideways moves alone soon run out of depth to gain
PATIENCE = 0.5  # in which a small circuit may still become shallow enough

GENERATIONS = 10  # selections; a round is still long enough to repay its quench
LONGEST_SECONDS, LONGEST_STEPS = 20.0, 2_000_000  # of a round, which is what a crash can cost
SURVIVORS = 2 / 3  # a quench ranks with much noise, so only the worst third goes

LARGE = 4 * REGION  # cells; with fewer, a kick is only a short round
POLISH_EASE = 100  # with less, the walk is still gaining when the time ends
TOO_HOT_FOR_KICKS = 2.0  # a circuit that needs such a temperature does not melt in one

# A search by --steps must not depend on the number of cores.
WIDTH_BY_STEPS = 2


def round_seed(search: Search, index: int) -> int:
    return random.Random(f"{search.seed} {search.generation} {index}").getrandbits(63)


def _max_start(problem: Problem, search: Search) -> int:
    """A start far larger than the first one found is not worth building, unless it is shallower."""
    factor = 4 if problem.deadlines is None else 20
    return min(problem.max_gates, factor * search.start_gates + 2000)


def round_budgets(search: Search, share: float, rounds: int, jobs: int) -> list[Budget]:
    """The rounds' parts of a generation that takes `share` of the whole search."""
    if search.steps is None:
        return [Budget(search.seconds, None).share(share / math.ceil(rounds / jobs))] * rounds
    steps = min(max(rounds, round(share * search.steps)), search.steps - search.steps_made)
    return [Budget(None, (steps + index) // rounds) for index in range(rounds)]


def _rounds(
    problem: Problem,
    search: Search,
    origins: Sequence[Network | str],
    budgets: Sequence[Budget],
    hot: float,
    cold: float,
) -> list[Round]:
    """Where prices differ, rounds see more or less of that, so that some can cross a dear cell."""
    limit, seeds = _max_start(problem, search), (round_seed(search, n) for n in range(len(budgets)))
    return [
        Round(origin, limit, seed, budget, hot, cold, contrast=random.Random(seed).uniform(0.4, 1))
        for origin, seed, budget in zip(itertools.cycle(origins), seeds, budgets)
    ]


def _entrants(problem: Problem, search: Search) -> Sequence[Network | str]:
    """If the first circuit took longer to build than a trial may, so would the other kinds."""
    assert search.best
    kinds = start_kinds(problem)
    if search.progress <= BUILDING_ROUNDS * TRIAL_SHARE:
        return kinds
    return [search.best, CUBES] if CUBES in kinds else [search.best]


def may_begin_in_gates(problem: Problem) -> bool:
    """Not under a limit, which gates would not keep, and not from a circuit in the cells."""
    basis, start = problem.basis, problem.start
    is_given = start and not start.library.free_inversion and problem.cost(start) < math.inf
    return basis.width > 2 and not (basis.lut_inputs or problem.deadlines or is_given)


def _gates_share(problem: Problem, search: Search) -> float:
    """A temperature that the user gives is for the cells."""
    return GATES_SHARE * (search.temperature is None and may_begin_in_gates(problem))


def _trials(problem: Problem, search: Search, jobs: int) -> list[Round]:
    kinds = _entrants(problem, search)
    rounds = len(kinds) if search.steps is not None else max(len(kinds), jobs)
    budgets = round_budgets(search, TRIAL_SHARE * len(kinds), rounds, jobs)
    in_gates = _gates_share(problem, search) > 0
    hot = temperature(GATES if in_gates else problem.basis, search, 0)
    cold = (
        hot if search.temperature else temperature(GATES if in_gates else problem.basis, search, 1)
    )
    trials = _rounds(problem, search, kinds, budgets, hot, cold)
    return [each._replace(in_gates=in_gates) for each in trials]


def _width(search: Search, jobs: int) -> int:
    return jobs if search.steps is None else WIDTH_BY_STEPS


def _flattening(problem: Problem, search: Search, jobs: int) -> list[Round]:
    assert search.best
    budgets = round_budgets(search, 1 - search.progress, _width(search, jobs), jobs)
    rounds = _rounds(problem, search, [search.best], budgets, FROZEN, FROZEN)
    return [each._replace(flatten=True) for each in rounds]


def _share(search: Search, width: int, jobs: int) -> float:
    """The coming generation's share of the budget: what is left, in equal parts."""
    if search.steps is not None:
        longest = LONGEST_STEPS * width / search.steps
    else:
        longest = LONGEST_SECONDS * (width // jobs) / (search.seconds or 1)
    left = 1 - FLATTEN_SHARE - search.progress
    return left / max(1, round(left / min(1 / GENERATIONS, longest)))


def _walking_share(search: Search) -> float:
    """The share of the budget in which the race cools. The rest is for polishing."""
    assert search.best
    suits = search.best.size >= LARGE and ease(search) >= POLISH_EASE
    return 1 - POLISH_SHARE * (suits and (search.temperature or 0) < TOO_HOT_FOR_KICKS)


def _hopefuls(problem: Problem, search: Search) -> list[Network]:
    """A circuit that is still too deep, but the cheapest, gets some time to become shallow."""
    cheapest = min(search.pool, key=problem.cost)
    outranked = problem.lateness(cheapest) > problem.lateness(search.pool[0])
    return [cheapest] if outranked and search.progress < PATIENCE else []


def next_rounds(problem: Problem, search: Search, jobs: int) -> list[Round]:
    """The rounds of the coming generation."""
    if search.generation == 0:
        return _trials(problem, search, jobs)
    if 1 - search.progress < 1.25 * FLATTEN_SHARE:
        return _flattening(problem, search, jobs)
    hopefuls = _hopefuls(problem, search)
    width = max(_width(search, jobs), 1 + len(hopefuls))
    share = _share(search, width, jobs)
    first, walking = _gates_share(problem, search), _walking_share(search)
    in_gates = search.progress + share / 2 < first
    basis, begin, end = (GATES, 0.0, first) if in_gates else (problem.basis, first, walking)
    hot, cold = (
        temperature(basis, search, max(0, search.progress + at - begin) / (end - begin))
        for at in (0, share)
    )
    polish = walking < 1 and not in_gates and (hot == cold or search.progress + share / 2 > walking)
    origins = [*hopefuls, *search.pool[: max(1, int(width * SURVIVORS))]]
    rounds = _rounds(problem, search, origins, round_budgets(search, share, width, jobs), hot, cold)
    return [each._replace(polish=polish, in_gates=in_gates) for each in rounds]


def _is_close(problem: Problem, circuit: Network, leader: Network) -> bool:
    """Whether it is behind by no more than the luck of one round."""
    cell = problem.cost(leader) / max(1, leader.size)
    return problem.cost(circuit) <= 1.25 * problem.cost(leader) + 5 * cell


def select(
    problem: Problem, search: Search, rounds: Sequence[Round], results: Sequence[Annealed | None]
) -> None:
    """Rank a generation's circuits. One whose round was lost goes on as it was.

    The best so far rejoins only if the race has fallen far behind it.
    """
    assert search.best
    ends = [
        result.last if result else task.origin for task, result in zip(rounds, results, strict=True)
    ]
    search.pool = sorted(
        (end for end in ends if not isinstance(end, str)),
        key=lambda end: problem.rank(end)[:-1],  # depth would only steer the race off course
    )
    if not search.pool or (
        problem.rank(search.best) < problem.rank(search.pool[0])
        and not _is_close(problem, search.pool[0], search.best)
    ):
        search.pool.insert(0, search.best)
    search.generation += 1
    if search.generation == 1:
        search.pool = [end for end in search.pool if _is_close(problem, end, search.pool[0])]

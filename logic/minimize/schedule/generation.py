"""The strategy for a function that fits in a table: a race of whole circuits."""

from collections.abc import Callable, Sequence
from functools import partial

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.network import Network
from tttchip.logic.mapping.adders import with_adders
from tttchip.logic.minimize.anneal.round import Annealed, Monitor, Round, run_round, warm_up
from tttchip.logic.minimize.anneal.squeeze import needs_squeezing, run_squeezing
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.schedule.race import LARGE, may_begin_in_gates, next_rounds, select
from tttchip.logic.minimize.starts.kinds import make_start, start_kinds
from tttchip.logic.minimize.storage.checkpoint import Search


class _Lap:
    def __init__(self, problem: Problem, search: Search, jobs: int) -> None:
        self._problem, self._search = problem, search
        self.rounds = next_rounds(problem, search, jobs)

    def found(self, outcomes: Sequence[Annealed | None]) -> list[Network]:
        self._outcomes = outcomes
        bests = [outcome.best for outcome in outcomes if outcome]
        leader, rank = min(bests, key=self._problem.rank, default=None), self._problem.rank
        is_new = leader and self._search.best and rank(leader) < rank(self._search.best)
        is_small = leader and leader.size < LARGE  # so that looking takes no time to speak of
        return [*bests, with_adders(leader)] if leader and (is_new or is_small) else bests

    def advance(self) -> None:
        select(self._problem, self._search, self.rounds, self._outcomes)


class Race:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem

    def first_circuit(self, seed: int, time_is_up: Callable[[], bool]) -> Network:
        problem = self._problem
        for kind in start_kinds(problem):
            if start := make_start(problem, kind, seed, problem.max_gates, 0, time_is_up):
                return start
            if time_is_up():
                cause = "the budget bought no moves: the time ran out before any circuit was built"
                raise CircuitError(f"{cause}; give more --seconds")
        limit = f"{problem.max_gates:,} gates, the limit for {problem.rows:,} rows"
        raise CircuitError(f"no starting circuit has fewer than {limit}")

    def generation(self, search: Search, jobs: int) -> _Lap:
        return _Lap(self._problem, search, jobs)

    def work(self, task: Round) -> Callable[[Monitor], Annealed | None]:
        run = run_squeezing if needs_squeezing(self._problem, task.origin) else run_round
        return partial(run, self._problem, task)

    def warming(self) -> Callable[[], None]:
        return partial(warm_up, self._problem.basis, may_begin_in_gates(self._problem))

"""Covers in the one search. A generation is a single round, which is mostly Python."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from tttchip.logic.core.cover import Cube, Terms, cover_of
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.round import Monitor
from tttchip.logic.minimize.covers.chart import Chart, Sparse
from tttchip.logic.minimize.covers.problem import CoverProblem
from tttchip.logic.minimize.covers.reshaping import Reshaper
from tttchip.logic.minimize.covers.round import Covered, Task, run_round, space_of
from tttchip.logic.minimize.covers.weighting import Walk
from tttchip.logic.minimize.storage.checkpoint import Search

_FIRST_ROUND_SECONDS = 60  # each later one takes twice as long, since a proof starts afresh


class _Generation:
    """The search's pool holds the cover to go on from, and is empty once that is of no use."""

    def __init__(self, problem: CoverProblem, search: Search) -> None:
        self._search, self.rounds = search, list[Task]()
        if search.pool or not search.generation:
            left = math.inf if search.seconds is None else search.seconds - search.seconds_spent
            longest = _FIRST_ROUND_SECONDS << search.generation if search.steps is None else left
            steps = math.inf if search.steps is None else search.steps - search.steps_made
            seed = search.chance().getrandbits(32)
            self.rounds = [Task(_terms(problem, search.best), seed, min(left, longest), steps)]

    def found(self, outcomes: Sequence[Covered | None]) -> list[Network]:
        (self._outcome,) = outcomes
        if not self._outcome:
            return []
        self._search.lower_bound = max(self._search.lower_bound, self._outcome.bound)
        return [self._outcome.best]

    def advance(self) -> None:
        assert self._outcome
        self._search.pool = [] if self._outcome.is_final else [self._outcome.best]
        self._search.generation += 1


class Covering:
    def __init__(self, problem: CoverProblem) -> None:
        self._problem = problem

    def first_circuit(self, seed: int, time_is_up: Callable[[], bool]) -> Network:
        problem = self._problem

        def look() -> None:
            if time_is_up():
                cause = f"the time ran out at {len(reshaper.terms):,} {problem.basis.term}s"
                raise CircuitError(f"{cause}, before there was a cover; give more --seconds")

        if not (terms := _terms(problem, problem.start or problem.source.circuit)):
            reshaper = Reshaper(space_of(problem), {}, Random(seed), look)
            reshaper.complete()
            terms = reshaper.terms
        return problem.network(terms)

    def generation(self, search: Search, jobs: int) -> _Generation:
        return _Generation(self._problem, search)

    def work(self, task: Task) -> Callable[[Monitor], Covered]:
        return partial(run_round, self._problem, task)

    def warming(self) -> Callable[[], None]:
        return _warm_up


def _terms(problem: CoverProblem, circuit: Network | None) -> Terms:
    cover = circuit and cover_of(circuit, problem.basis.inverted)
    return cover.terms if cover else {}


def _warm_up() -> None:
    marks = Sparse.of({0: {0, 1}, 1: {0, 1}}, {0: set(), 1: set()})
    Walk(Chart({}, [(Cube(), 1)] * 2, marks, marks), seed=0).run(1)

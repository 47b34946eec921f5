"""When a wide circuit is annealed as a whole, in a *walk*, and when by windows.

A walk finds what no window can see, but its moves slow down as the circuit grows. Where the budget
is ample all the same, walks do the one long cooling. Otherwise they stay cold, and each generation
is of the kind that gained more when it last ran.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tttchip.logic.core.network import Network
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.round import Budget, Monitor
from tttchip.logic.minimize.starts.counter import counter
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.strategy import Generation, Outcome
from tttchip.logic.minimize.whole.round import Walked, WholeRound, run_whole, warm_up
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.proof import whole_context
from tttchip.logic.minimize.windows.schedule import (
    Parts,
    Windows,
    generation_length,
    working_circuit,
)
from tttchip.logic.minimize.windows.warmth import FIRST, LAST, Warmth, cooling, quench
from tttchip.logic.sat.counting import outputs_by_count

MAX_CELLS, MAX_PORTS = 6000, 3000
LEAST_MOVES = 30  # for each cell, in the whole budget
MOVES_PER_SECOND = 400_000  # of a walk on a few gates
CELLS_PER_SLOWING = 300  # each so many add as much again to a move's time

# Gains, as shares of the cost in one generation.
HOPED, DRY = 0.02, 0.0005  # of a walk that has not been tried; and of one that is given up


def _slowness(circuit: Network) -> float:
    return 1 + circuit.size / CELLS_PER_SLOWING


def _moves_per_cell(search: Search, circuit: Network) -> float:
    """If walks had the whole budget."""
    rate = MOVES_PER_SECOND / _slowness(circuit) / (circuit.library.width - 1)
    return (search.steps or rate * (search.seconds or 0)) / max(1, circuit.size)


def _cheaper_counter(problem: WideProblem, circuit: Network) -> Network | None:
    """No move turns one tree of adders into another, so a function of a count is built anew."""
    outputs = None if problem.start_only else outputs_by_count(problem.source)
    if not (outputs and (gates := counter(problem.source, outputs))):
        return None
    rival = express(gates, circuit.library, problem.deadlines)
    is_better = (problem.lateness(rival), rival.cost) < (problem.lateness(circuit), circuit.cost)
    if not (is_better and outputs_by_count(rival) == outputs):
        return None
    problem.record_steps(problem.source, rival)
    return rival


class WalksAndWindows(Windows):
    def generation(self, search: Search, jobs: int) -> Generation:
        problem, circuit = self._problem, working_circuit(self._problem, search)
        if search.generation == 1 and (rival := _cheaper_counter(problem, circuit)):
            search.pool = [circuit := rival]
        walk_gain = HOPED if search.walk_gain is None else search.walk_gain
        may_walk = (
            0 < circuit.size <= MAX_CELLS
            and len(problem.inputs) + len(problem.outputs) <= MAX_PORTS
            and (moves := _moves_per_cell(search, circuit)) >= LEAST_MOVES
            and walk_gain >= DRY
        )
        if not may_walk:
            return Parts(problem, search, jobs)
        is_ready = search.generation and circuit.library == problem.basis
        if is_ready and not problem.lateness(circuit):
            whole = cooling(moves, problem.basis)
            if whole or walk_gain > search.window_gain:
                return _Walks(problem, search, jobs, circuit, whole)
        return Parts(problem, search, jobs, may_be_warm=False)

    def work(self, task: Any) -> Callable[[Monitor], Outcome]:
        return partial(run_whole, task) if isinstance(task, WholeRound) else super().work(task)

    def warming(self) -> Callable[[], None]:
        return partial(warm_up, self._problem.basis)


class _Walks:
    """One generation: a walk on each core, of which the best counts. `whole` is any cooling."""

    def __init__(
        self,
        problem: WideProblem,
        search: Search,
        jobs: int,
        circuit: Network,
        whole: Warmth | None,
    ) -> None:
        self._problem, self._search, self._circuit = problem, search, circuit
        share, amount = generation_length(search, circuit.size)
        budget, copies = Budget(amount, None), jobs
        if search.steps is not None:  # as long by the clock, and the same on any number of cores
            share, budget = share / _slowness(circuit), Budget(None, round(amount))
            budget, copies = budget.share(1 / _slowness(circuit)), 1
        warmth, begin = quench(problem.basis), search.progress
        self._is_warm = bool(whole and begin + share / 2 < LAST)
        if whole and self._is_warm:
            warmth = whole.between(begin, begin + share, FIRST, LAST)
        context, rows = (
            whole_context(circuit, problem.dont_cares),
            [int(n, 16) for n in search.rows],
        )
        chance = random.Random(f"{search.seed} {search.generation}")
        task = partial(WholeRound, circuit, context, problem.deadlines, rows)
        self.rounds = [task(chance.getrandbits(63), budget, warmth) for _ in range(copies)]

    def found(self, outcomes: Sequence[Walked | None]) -> list[Network]:
        problem, lost = self._problem, Walked(self._circuit, 0, [])
        self._best = min(
            filter(None, outcomes), key=lambda o: problem.rank(o.circuit), default=lost
        )
        problem.record_steps(self._circuit, self._best.circuit)
        return [self._best.circuit]

    def advance(self) -> None:
        search, cost, (circuit, _, rows, is_too_hard) = self._search, self._problem.cost, self._best
        search.pool = [] if circuit == search.best else [circuit]
        search.rows = [f"{row:x}" for row in rows]
        if is_too_hard:
            search.walk_gain = 0
        elif not self._is_warm:
            search.walk_gain = 1 - cost(circuit) / (cost(self._circuit) or 1)
        search.generation += 1

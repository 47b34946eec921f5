"""Running a search, generation by generation."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.minimize.anneal.round import Monitor
from tttchip.logic.minimize.checkpoint import Search
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.race.schedule import next_rounds, select
from tttchip.logic.minimize.race.workers import Threads, Workers
from tttchip.logic.minimize.starts.kinds import make_start, start_kinds

_POLL_SECONDS = 0.01


class Status(NamedTuple):
    """A running search at one moment."""

    gates: int
    steps: int
    seconds: float
    progress: float


def _consider(problem: Problem, search: Search, circuit: Circuit) -> None:
    if search.best is None or problem.rank(circuit) < problem.rank(search.best):
        search.best = problem.verified(circuit)
        search.history.append((search.seconds_spent, circuit.size))


def first_circuit(problem: Problem, seed: int) -> Circuit:
    """The likeliest start that is within the limits, built with the least effort."""
    for kind in start_kinds(problem):
        if start := make_start(problem, kind, seed, problem.max_gates, effort=0):
            return start
    limit = f"{problem.max_gates:,} gates, the limit for {problem.rows:,} rows"
    raise CircuitError(f"no starting circuit has fewer than {limit}")


def _status(search: Search, monitors: list[Monitor], seconds: float) -> Status:
    assert search.best
    gates = min([search.best.size, *(m.best_gates for m in monitors if m.best_gates is not None)])
    steps = search.steps_made + sum(monitor.steps for monitor in monitors)
    spent = steps / search.steps if search.steps else seconds / (search.seconds or 1.0)
    return Status(gates, steps, seconds, min(1.0, spent))


def run_search(
    problem: Problem,
    search: Search,
    workers: Workers,
    stop: threading.Event | None = None,
    watch: Callable[[Status], None] = lambda status: None,
) -> Iterator[Circuit]:
    """Advance `search`, and yield its best circuit, verified, whenever it is fit to be saved.

    Once `stop` is set the running rounds end early. Their best counts, but their generation does
    not, so that a resumed search runs it again in full.
    """
    stop = stop or threading.Event()
    began = time.monotonic() - search.seconds_spent
    if search.best is None:
        _consider(problem, search, first_circuit(problem, search.seed))
    assert search.best
    yield search.best
    while search.progress < 0.995 and search.best.size and not stop.is_set():
        rounds = next_rounds(problem, search, workers.jobs)
        monitors = [Monitor(stop) for _ in rounds]
        pending = [workers.submit(problem, *pair) for pair in zip(rounds, monitors, strict=True)]
        try:
            while not all(each.done() for each in pending):
                watch(_status(search, monitors, time.monotonic() - began))
                time.sleep(_POLL_SECONDS)
            outcomes = [each.result() for each in pending]
        except BaseException:
            stop.set()
            raise
        search.seconds_spent = time.monotonic() - began
        for found in (outcome.best for outcome in outcomes if outcome):
            _consider(problem, search, found)
        if not stop.is_set():
            for task, outcome in zip(rounds, outcomes, strict=True):
                search.steps_made += outcome.steps if outcome else task.budget.steps or 0
            select(problem, search, rounds, outcomes)
        yield search.best


def minimize(
    problem: Problem, *, seconds: float = 60, steps: int | None = None, seed: int = 0, jobs: int = 1
) -> Circuit:
    """The best circuit found in so many seconds or, if given, so many `steps`."""
    search = Search(seed, seconds if steps is None else None, steps)
    with closing(Threads(jobs)) as workers:
        *_, best = run_search(problem, search, workers)
    return best

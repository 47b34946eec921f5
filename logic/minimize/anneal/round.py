"""One round: anneal one circuit for a while, on one core, and quench it."""

import math
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tttchip.logic.circuit import Circuit, Output
from tttchip.logic.minimize.anneal.state import NO_LIMIT, lay_out, read_out
from tttchip.logic.minimize.anneal.walk import walk
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.kinds import CUBES, make_start
from tttchip.logic.specification import Specification

QUENCH_SHARE = 0.1
QUENCH_TEMPERATURE = 0.1
QUENCH_FINE = 4.0
_EFFORT_PER_SECOND, _STEPS_PER_EFFORT = 20_000, 10  # so about a fifth of a round goes to its start
_WORK_PER_CALL = 1 << 25  # gates times words between two looks at the clock: some milliseconds


class Budget(NamedTuple):
    """So many moves or, if `steps` is None, so many seconds."""

    seconds: float | None
    steps: int | None

    def share(self, part: float) -> "Budget":
        if self.steps is not None:
            return Budget(None, max(1, round(self.steps * part)))
        return Budget((self.seconds or 0.0) * part, None)


class Round(NamedTuple):
    """`origin` is a circuit, or the kind of start to build with at most `max_gates` gates."""

    origin: Circuit | str
    max_gates: int
    seed: int
    budget: Budget
    hot: float
    cold: float
    least_fine: float | None  # None keeps every case right at every move


class Outcome(NamedTuple):
    """The best circuit on the way, and the one that the round ended on."""

    best: Circuit
    last: Circuit
    steps: int


@dataclass
class Monitor:
    """How a round in this process is watched and stopped."""

    stop: threading.Event = field(default_factory=threading.Event)
    steps: int = 0
    best_gates: int | None = None


def _stages(budget: Budget, began: float, stride: int) -> Iterator[tuple[float, int]]:
    """The share of the budget that is spent, and the number of moves to make next."""
    if budget.steps is not None:
        stride = min(stride, budget.steps // 50 + 1)
        for done in range(0, budget.steps, stride):
            yield done / budget.steps, min(stride, budget.steps - done)
    elif budget.seconds:
        while (spent := (time.monotonic() - began) / budget.seconds) < 1:
            yield spent, stride


def _start(problem: Problem, task: Round, monitor: Monitor) -> Circuit | None:
    """A new start may take half of a timed round, or several if it is the one that is shallow."""
    if not isinstance(task.origin, str):
        return task.origin
    seconds, steps = task.budget
    rounds = 10 if task.origin == CUBES else 0.5
    deadline = math.inf if seconds is None else time.monotonic() + seconds * rounds
    effort = int(_EFFORT_PER_SECOND * seconds) if seconds else (steps or 0) // _STEPS_PER_EFFORT

    def time_is_up() -> bool:
        return monitor.stop.is_set() or time.monotonic() > deadline

    return make_start(problem, task.origin, task.seed, task.max_gates, effort, time_is_up)


def run_round(problem: Problem, task: Round, monitor: Monitor | None = None) -> Outcome | None:
    """None if the kind of start asked for is too large or too slow."""
    monitor = monitor or Monitor()
    began = time.monotonic()
    start = _start(problem, task, monitor)
    if start is None:
        return None
    net, tables, rules = lay_out(problem.spec, start)
    net.random = task.seed
    net.max_depth = NO_LIMIT if problem.max_depth is None else min(problem.max_depth, NO_LIMIT)
    net.lenient, net.least_fine = task.least_fine is not None, task.least_fine or QUENCH_FINE
    walk(net, tables, rules, 0, 0.0)
    best: Circuit | None = None
    stride = max(1, min(1000, _WORK_PER_CALL // (net.capacity * net.words)))
    for spent, steps in _stages(task.budget, began, stride):
        if monitor.stop.is_set():
            break
        cooling = spent / (1 - QUENCH_SHARE)
        temperature = task.hot + (task.cold - task.hot) * cooling
        if cooling >= 1:
            if best is None:
                # From here on the record is of the quench alone, and all errors get mended.
                best = read_out(net, problem.spec, best=True)
                net.best_lateness, net.lenient, net.least_fine = NO_LIMIT, False, QUENCH_FINE
            temperature = max(QUENCH_TEMPERATURE, task.cold * (1 - spent) / QUENCH_SHARE)
        walk(net, tables, rules, steps, temperature)
        monitor.steps = int(net.steps)
        if net.best_lateness == 0:
            monitor.best_gates = int(net.best_gates)
    last = read_out(net, problem.spec, best=True)
    return Outcome(min(best or last, last, key=problem.rank), last, int(net.steps))


def warm_up() -> None:
    """Compile the kernels, or load them from numba's cache, so that no round is charged for it."""
    spec = Specification.of_function(["a"], ["y"], 2, [0b10], [0b10], [0b01])
    walk(*lay_out(spec, Circuit(("a",), (), (Output("y", 1),))), 0, 0.0)

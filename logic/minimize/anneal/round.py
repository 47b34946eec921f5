"""One round: anneal one circuit for a while, on one core, and quench it."""

import math
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tttchip.logic.core.columns import AND
from tttchip.logic.core.library import GATES, Library, gate_library
from tttchip.logic.core.network import Network, Output
from tttchip.logic.core.specification import Specification
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.minimize.anneal.annealer import FROZEN, Annealer, Saved
from tttchip.logic.minimize.anneal.polish import KICK_STEPS, Polisher
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.kinds import CUBES, make_start

# The gates that stand for standard cells, among which an XOR is dear.
ROUGH_GATES = gate_library("rough gates", {"and": 1, "xor": 2}, free_inversion=True)

QUENCH_SHARE = 0.1
BUILDING_ROUNDS = 5  # how many times its round a new start may take to build
_LEAST_BUILDING_MOVES = 100_000  # so that the fewest steps still try a small function's starts
_EFFORT_PER_SECOND, _STEPS_PER_EFFORT = 20_000, 10  # so a diagram takes about a fifth of a round
_WORK_PER_CALL = 1 << 24  # gates times words between two looks at the clock: some milliseconds
_LEAST_STAGES = 20  # of temperature in a round

# The share of the budget that is spent, and the number of moves to make next.
Stages = Iterator[tuple[float, int]]


class Budget(NamedTuple):
    """So many moves or, if `steps` is None, so many seconds."""

    seconds: float | None
    steps: int | None

    def share(self, part: float) -> "Budget":
        if self.steps is not None:
            return Budget(None, max(1, round(self.steps * part)))
        return Budget((self.seconds or 0.0) * part, None)

    def spent(self, began: float, moves: int) -> float:
        """The share that is gone, after so many moves since that time."""
        if self.steps is not None:
            return moves / self.steps if self.steps else 1
        return (time.monotonic() - began) / self.seconds if self.seconds else 1


class Round(NamedTuple):
    """`origin` is a circuit, or the kind of start to build with at most `max_gates` gates.

    The temperature falls from `hot` to `cold`. With `flatten`, the round also makes the circuit as
    shallow as it can at no cost. `deadlines` take the place of the problem's limit. `contrast` is
    as in `Moves`. With `polish`, the round is made of kicks at the temperature `cold`.
    With `in_gates`, it anneals the circuit as gates, and maps them into the problem's cells.
    With `stays_warm`, it walks at the temperature `cold`, and its result is wherever it ends.
    """

    origin: Network | str
    max_gates: int
    seed: int
    budget: Budget
    hot: float
    cold: float
    flatten: bool = False
    deadlines: Deadlines | None = None
    contrast: float = 1.0
    polish: bool = False
    in_gates: bool = False
    stays_warm: bool = False


class Annealed(NamedTuple):
    """The best circuit on the way, and the one to go on from: the best of the last quench."""

    best: Network
    last: Network
    steps: int


@dataclass
class Monitor:
    """How a round in this process is watched and stopped."""

    stop: threading.Event = field(default_factory=threading.Event)
    steps: int = 0
    best_cost: float | None = None


def stages_of(budget: Budget, began: float, stride: int) -> Stages:
    if budget.steps is not None:
        stride = min(stride, budget.steps // _LEAST_STAGES + 1)
        for done in range(0, budget.steps, stride):
            yield done / budget.steps, min(stride, budget.steps - done)
    elif budget.seconds:
        while (spent := (time.monotonic() - began) / budget.seconds) < 1:
            yield spent, stride


def _start(problem: Problem, task: Round, monitor: Monitor) -> Network | None:
    """The one kind that is shallow gets twice the time, since no other can take its place."""
    if not isinstance(task.origin, str):
        return task.origin
    seconds, steps = task.budget
    rounds = BUILDING_ROUNDS * (2 if task.origin == CUBES else 1)
    deadline = math.inf if seconds is None else time.monotonic() + seconds * rounds
    effort = int(_EFFORT_PER_SECOND * seconds) if seconds else (steps or 0) // _STEPS_PER_EFFORT

    def time_is_up() -> bool:
        return monitor.stop.is_set() or time.monotonic() > deadline

    moves = math.inf if steps is None else max(_LEAST_BUILDING_MOVES, steps * rounds)
    return make_start(problem, task.origin, task.seed, task.max_gates, effort, time_is_up, moves)


def _annealer(problem: Problem, task: Round, start: Network) -> Annealer:
    annealer = Annealer(problem.spec, problem.basis, start, task.contrast)
    if deadlines := task.deadlines or problem.deadlines:
        annealer.keep_to(deadlines)
    if task.flatten:
        annealer.flatten()
    annealer.begin(task.seed)
    return annealer


def _cool(annealer: Annealer, task: Round, stages: Stages) -> tuple[Saved, Saved]:
    earlier = None
    for spent, steps in stages:
        cooling = spent / (1 - QUENCH_SHARE)
        temperature = task.hot + (task.cold - task.hot) * cooling
        if cooling >= 1:
            earlier = earlier or annealer.set_best_aside()
            temperature = max(FROZEN, task.cold * (1 - spent) / QUENCH_SHARE)
        annealer.walk(steps, temperature)
    last = annealer.set_best_aside()
    return earlier if earlier and earlier.rank < last.rank else last, last


def _drift(annealer: Annealer, task: Round, stages: Stages) -> tuple[Saved, Saved]:
    for _, steps in stages:
        annealer.walk(steps, task.cold)
    last = annealer.now()
    return last, last


def _polish(annealer: Annealer, task: Round, stages: Stages) -> tuple[Saved, Saved]:
    polisher = Polisher(annealer, task.seed, task.cold)
    for _, steps in stages:
        polisher.kick(steps)
    return polisher.best, polisher.kept


def _watched(stages: Stages, annealer: Annealer, monitor: Monitor, shows_cost: bool) -> Stages:
    for stage in stages:
        if monitor.stop.is_set():
            return
        yield stage
        monitor.steps = annealer.steps
        if shows_cost and (cost := annealer.best_cost) is not None:
            monitor.best_cost = min(cost, monitor.best_cost or cost)


def run_round(problem: Problem, task: Round, monitor: Monitor | None = None) -> Annealed | None:
    """None if the kind of start asked for is too large or too slow."""
    monitor = monitor or Monitor()
    if not task.in_gates:
        return _run(problem, task, monitor, shows_cost=True)
    found = _run(replace(problem, basis=ROUGH_GATES), task, monitor, shows_cost=False)
    if found is None:
        return None
    mapped = map_cells(found.last, problem.basis)
    return Annealed(mapped, mapped, found.steps)


def _run(problem: Problem, task: Round, monitor: Monitor, shows_cost: bool) -> Annealed | None:
    start = _start(problem, task, monitor)
    if start is None:
        return None
    began = time.monotonic()  # only now, so that each kind of start has as long to shrink
    annealer = _annealer(problem, task, start)
    stride = KICK_STEPS if task.polish else max(1, _WORK_PER_CALL // annealer.work)
    stages = _watched(stages_of(task.budget, began, stride), annealer, monitor, shows_cost)
    way = _polish if task.polish else _drift if task.stays_warm else _cool
    best, last = way(annealer, task, stages)
    end = annealer.circuit(last)
    return Annealed(end if best is last else annealer.circuit(best), end, annealer.steps)


def warm_up(library: Library = GATES, in_gates: bool = False) -> None:
    """Compile a library's kernels, or load them from the cache, so that no round pays for it."""
    spec = Specification.of_function(["a", "b"], ["y"], 4, [0b1010, 0b1100], [AND], [0b0111])
    start = Network.of(["a", "b"], [(AND, (1, 2))], [Output("y", 3)])
    task = Round(start, 0, 0, Budget(None, 1), FROZEN, FROZEN)
    for each in {False, in_gates}:
        run_round(Problem(spec, basis=library), task._replace(in_gates=each))

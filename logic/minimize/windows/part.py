"""One round on one part of a large circuit: anneal window after window, on one core."""

import random
import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.columns import AND
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.network import Circuit, Network, Numbers, Output
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.minimize.anneal.round import Budget, Monitor, Round, run_round
from tttchip.logic.minimize.windows.graph import cells_in_use, depth_first
from tttchip.logic.minimize.windows.paths import ROUNDING, Reals
from tttchip.logic.minimize.windows.pieces import cut
from tttchip.logic.minimize.windows.plans import WindowPlan, Yields, choose_plan, no_yields
from tttchip.logic.minimize.windows.surroundings import Surroundings
from tttchip.logic.minimize.windows.timing import PortTimes, Timed
from tttchip.logic.minimize.windows.unknowns import Known, Unknowns, known_signals
from tttchip.logic.minimize.windows.warmth import MOVES_PER_CELL, Warmth
from tttchip.logic.minimize.windows.window import Window, region_near

LEAST_MOVES = 200  # for a window
ATTEMPTS = 3  # at a window whose sample keeps turning out to lack a row
REPAIRS, REPAIR_MOVES = 3, 25  # windows for a path that got late, and their moves for each cell
REFRESH = 1  # the fatigue that a gain takes from its window's cells
MOVES_PER_SECOND = 100_000  # on a core, where the clock can't be asked
MOVES_PER_WINDOW = 1000  # that could be made while one is cut out and spliced in
HURRY = 0.75  # the share of windows that lie on a late path, while there is one


class PartRound(NamedTuple):
    """Each window follows one of the `plans`, by what they have yielded so far."""

    body: Network
    timing: PortTimes | None
    seed: int
    budget: Budget
    dont_cares: Circuit | None
    unknowns: Unknowns | None
    plans: tuple[WindowPlan, ...]
    yields: Yields
    warmth: Warmth | None = None


class PartOutcome(NamedTuple):
    """`body` is proved equal to the round's, step by step."""

    body: Network
    steps: int
    rank: tuple[float, float]  # lateness and cost
    yields: Yields  # of this round alone


def run_part(task: PartRound, monitor: Monitor | None = None) -> PartOutcome:
    """The part after its budget or soon after the monitor says stop."""
    walk = _Walk(task, monitor or Monitor())
    while walk.may_go_on() and (used := cells_in_use(walk.state.body)).any():
        walk.step(used)
    body, timed = walk.state[:2]
    rank = float(timed.lateness.sum()) if timed else 0, body.without_unused().cost
    return PartOutcome(body, walk.moves, rank, walk.yields)


class _State(NamedTuple):
    body: Network
    timed: Timed | None
    known: Known | None
    fatigue: Reals  # of each signal: how many windows it has been in since one of them gained
    saved: float = 0

    @property
    def is_late(self) -> bool:
        return bool(self.timed and self.timed.lateness.any())


class _Walk:
    def __init__(self, task: PartRound, monitor: Monitor) -> None:
        body, timing, unknowns = task.body, task.timing, task.unknowns
        known = known_signals(body, unknowns.inputs) if unknowns else None
        self.state = _State(body, timing and timing.of(body), known, np.zeros(body.signals))
        self.moves, self.yields = 0, np.zeros_like(task.yields)
        self._task, self._monitor, self._chance = task, monitor, random.Random(task.seed)
        self._began = time.monotonic()
        self._cell_cost = body.cost / max(1, body.size) or 1

    @property
    def _spent(self) -> float:
        return self._task.budget.spent(self._began, self.moves)

    def may_go_on(self) -> bool:
        return self._spent < 1 and not self._monitor.stop.is_set()

    def step(self, used: NDArray[np.bool_]) -> None:
        """Try a window by one of the plans, and note what that has yielded."""
        task, before, moves, began = self._task, self.state, self.moves, time.monotonic()
        place = choose_plan(task.yields + self.yields, self._chance)
        if task.warmth and not before.is_late:
            heat = task.warmth.at(self._spent)
            self._improve(
                used, WindowPlan(task.plans[place].leaves, MOVES_PER_CELL, heat, heat, True)
            )
            return
        self._improve(used, task.plans[place])
        seconds = time.monotonic() - began
        if task.budget.steps is not None:  # the result must not depend on the clock
            seconds = (self.moves - moves + MOVES_PER_WINDOW) / MOVES_PER_SECOND
        self.yields[place] += max(0, self.state.saved - before.saved) / self._cell_cost, seconds, 1

    def _improve(self, used: NDArray[np.bool_], plan: WindowPlan) -> None:
        """A window's own times are only a guide, so one that gains may leave a path a little late.

        Then a few more get the chance to make it punctual, before all is taken back.
        """
        before = self.state
        hurries = before.is_late and self._chance.random() < HURRY
        self._try(used, hurries, plan, may_be_late=not before.is_late)
        if before.is_late or not self.state.is_late:
            return
        gentle = plan._replace(moves_per_cell=REPAIR_MOVES, hot=plan.cold, stays_warm=False)
        for _ in range(REPAIRS):
            used = cells_in_use(self.state.body)
            if self.state.is_late and used.any() and self.may_go_on():
                self._try(used, True, gentle)
        if self.state.is_late or self.state.saved < before.saved:
            self.state = before

    def _try(
        self, used: NDArray[np.bool_], hurries: bool, plan: WindowPlan, may_be_late: bool = False
    ) -> None:
        state, pivot = self.state, self._choose_pivot(np.flatnonzero(used), hurries)
        seed = self._chance.getrandbits(31)
        region = region_near(state.body, used, pivot, plan.leaves, seed)
        window = Window(state.body, used, region, plan.leaves, seed, self._task.dont_cares)
        piece = window.piece
        state.fatigue[np.append(piece.cells, pivot)] += 1
        limits = state.timed.for_window(piece) if state.timed else (None, piece.reads[:0])
        for _ in range(ATTEMPTS * (1 + 3 * window.has_dont_cares)):
            problem, found = window.problem, self._anneal(window, *limits, plan)
            old, new = problem.price(window.circuit), problem.price(found)
            if new > old and not (plan.stays_warm or state.is_late):
                break
            if after := window.replaced_by(found):
                self._consider(after, window, found, old[0] - new[0], may_be_late and new < old)
                break
            if window.problem is problem or not self.may_go_on():
                break

    def _consider(
        self, body: Network, window: Window, found: Network, saving: float, may_be_late: bool
    ) -> None:
        """Nothing may get unknown. To be less late is worth any cost."""
        task, (_, timed, known, fatigue, saved) = self._task, self.state
        if task.timing and (earlier := timed):
            timed = task.timing.of(body)
            is_earlier = timed.lateness.sum() < earlier.lateness.sum() - ROUNDING
            is_wasted = saving < 0 and self.state.is_late and not is_earlier
            if is_wasted or (timed.is_later_than(earlier) and not may_be_late):
                return
        if task.unknowns and known is not None:
            known = task.unknowns.after(known, window, found, body)
        if task.unknowns and known is None:
            return
        inside = fatigue[window.piece.cells]
        left = inside.sum() / max(1, len(inside)) - (REFRESH if saving > 0 else 0)
        fresh = np.full(body.size - sum(len(each.cells) for each in window.pieces[::2]), left)
        self.state = _State(body, timed, known, window.carried(fatigue, fresh), saved + saving)

    def _choose_pivot(self, cells: Numbers, hurries: bool) -> int:
        """One of the cells with the least fatigue; to hurry, one on a late path."""
        _, timed, _, fatigue, _ = self.state
        if hurries and timed:
            late = cells[timed.late_signals()[cells]]
            cells = late if len(late) else cells
        least = cells[fatigue[cells] < fatigue[cells].min() + 1]
        return int(least[self._chance.randrange(len(least))])

    def _anneal(
        self, window: Window, deadlines: Deadlines | None, watched: Numbers, plan: WindowPlan
    ) -> Network:
        moves = max(LEAST_MOVES, round(plan.moves_per_cell * window.circuit.size))
        if (steps := self._task.budget.steps) is not None:
            moves = min(moves, steps - self.moves)
        seed = self._chance.getrandbits(63)
        problem, start = window.with_inputs_as_outputs(watched)
        task = Round(start, 0, seed, Budget(None, moves), plan.hot, plan.cold, deadlines=deadlines)
        task = task._replace(stays_warm=plan.stays_warm)
        outcome = run_round(problem, task, Monitor(self._monitor.stop))
        assert outcome
        self.moves = self._monitor.steps = self.moves + moves
        names = window.circuit.output_names
        return replace(outcome.best, output_names=names, drivers=outcome.best.drivers[: len(names)])


def warm_up(basis: Library = GATES) -> None:
    """Compile the kernels, or load them from numba's cache, so that no round is charged for it."""
    circuit = Network.of(("a", "b"), [(AND, (1, 2))], [Output("y", 3)])
    body = map_cells(circuit, basis)
    order = depth_first(body.fanins, body.first_gate, body.drivers, 0)
    (timing,) = Surroundings.of(Deadlines([9]), 2).share_out(body, cut(body, [order]))
    unknowns = Unknowns(np.zeros((2, 2, 1), np.uint64), np.zeros((1, 2, 1), np.uint64))
    plans, budget = (WindowPlan(2, 1, 0.1, 0.1),), Budget(None, 1)
    for each in (body, circuit) if basis.lut_inputs else (body,):  # tables may begin as gates
        run_part(PartRound(each, timing, 0, budget, None, unknowns, plans, no_yields(1)))

"""One round on one part of a large circuit: anneal window after window, on one core."""

import random
import time
from typing import NamedTuple

import numpy as np

from tttchip.logic.basis import GATES, Basis
from tttchip.logic.circuit import AND, Circuit, Gate, Output
from tttchip.logic.minimize.anneal.round import Budget, Monitor, Round, run_round
from tttchip.logic.minimize.windows.graph import cells_in_use
from tttchip.logic.minimize.windows.netlist import Netlist, Numbers, to_circuit, to_netlist
from tttchip.logic.minimize.windows.timing import Timing
from tttchip.logic.minimize.windows.window import Window, open_window
from tttchip.logic.network import AnyCircuit

LEAST_MOVES = 200  # for a window


class Recipe(NamedTuple):
    """How large a window is, and how it is annealed."""

    leaves: int
    moves_per_cell: float
    hot: float
    cold: float


class PartRound(NamedTuple):
    """Each window follows one of the `recipes`, drawn at random."""

    body: Netlist
    basis: Basis
    timing: Timing | None
    recipes: tuple[Recipe, ...]
    seed: int
    budget: Budget


class PartOutcome(NamedTuple):
    """`body` is proved equal to the round's, step by step."""

    body: Netlist
    steps: int
    rank: tuple[float, float]  # lateness and cost


def run_part(task: PartRound, monitor: Monitor | None = None) -> PartOutcome:
    """The part, no worse than it was, after its budget or soon after the monitor says stop."""
    monitor, chance = monitor or Monitor(), random.Random(task.seed)
    seconds, steps = task.budget
    end = time.monotonic() + (np.inf if seconds is None else seconds)
    body, visits, made = task.body, np.zeros(task.body.signals, np.int64), 0
    while made != steps and time.monotonic() < end and not monitor.stop.is_set():
        used = cells_in_use(body)
        if not used.any():
            break
        timing = task.timing and task.timing.next_stage(body)
        pivot = _choose_pivot(body, np.flatnonzero(used), visits, timing, chance)
        recipe = chance.choice(task.recipes)
        window = open_window(body, task.basis, used, pivot, recipe.leaves, chance.getrandbits(31))
        moves = max(LEAST_MOVES, round(recipe.moves_per_cell * window.circuit.size))
        moves = moves if steps is None else min(moves, steps - made)
        timing = timing and timing.of_piece(body, window.piece)
        found = _anneal(window, timing, recipe, moves, chance.getrandbits(63), monitor)
        made = monitor.steps = made + moves
        visits[pivot] += 1
        visits[window.piece.cells] += 1
        if _is_no_worse(window, found, timing):
            body = window.replaced_by(found)
            before, inside, after = (visits[piece.cells] for piece in window.pieces)
            fresh = np.full(
                body.size - len(before) - len(after), inside.sum() // max(1, len(inside))
            )
            visits = np.concatenate([visits[: body.first_gate], before, fresh, after])
    lateness = task.timing.lateness(body).sum() if task.timing else 0
    cost = task.basis.cost(
        to_circuit(body, task.basis, [""] * body.inputs, [""] * len(body.outputs))
    )
    return PartOutcome(body, made, (lateness, cost))


def _choose_pivot(
    body: Netlist, cells: Numbers, visits: Numbers, timing: Timing | None, chance: random.Random
) -> int:
    """One of the cells that were in the fewest windows; mostly a late one, if there are any."""
    if timing and chance.random() < 0.75 and len(late := cells[timing.slack(body)[cells] < 0]):
        cells = late
    least = cells[visits[cells] == visits[cells].min()]
    return int(least[chance.randrange(len(least))])


def _anneal(
    window: Window, timing: Timing | None, recipe: Recipe, moves: int, seed: int, monitor: Monitor
) -> AnyCircuit:
    task = Round(window.circuit, 0, seed, Budget(None, moves), recipe.hot, recipe.cold)
    if timing:
        task = task._replace(arrivals=timing.arrivals.tolist(), deadlines=timing.deadlines.tolist())
    outcome = run_round(window.problem, task, Monitor(monitor.stop))
    assert outcome
    return outcome.best


def _is_no_worse(window: Window, found: AnyCircuit, timing: Timing | None) -> bool:
    """No output may get later than it should be. An earlier one is worth any cost."""
    problem = window.problem
    if timing:
        gain = timing.lateness(window.piece.body) - timing.lateness(
            to_netlist(found, problem.basis)
        )
        if gain.any():
            return bool(gain.min() >= 0)
    return problem.price(found) <= problem.price(window.circuit)


def warm_up(basis: Basis = GATES) -> None:
    """Compile the kernels, or load them from numba's cache, so that no round is charged for it."""
    body = to_netlist(Circuit(("a", "b"), (Gate(AND, 1, 2),), (Output("y", 3),)), GATES)
    timing = Timing(np.zeros(2, np.int64), np.ones(1, np.int64))
    run_part(PartRound(body, GATES, timing, (Recipe(2, 1, 0.1, 0.1),), 0, Budget(None, 1)))

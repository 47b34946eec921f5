"""The generations of a search by windows.

Each cuts the circuit into parts anew, so that no border stays. The parts are annealed at the same
time and spliced together. With more cores than parts, several try each part and the best counts.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tttchip.logic.core.builder import tidy
from tttchip.logic.core.library import GATES
from tttchip.logic.core.network import Network
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.round import ROUGH_GATES, Budget, Monitor
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.strategy import Generation, Outcome
from tttchip.logic.minimize.windows.dont_cares import for_pieces
from tttchip.logic.minimize.windows.graph import depth_first
from tttchip.logic.minimize.windows.part import (
    PartOutcome,
    PartRound,
    run_part,
    warm_up,
)
from tttchip.logic.minimize.windows.pieces import cut
from tttchip.logic.minimize.windows.plans import MEMORY, no_yields, plans_for
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.proof import checked_splice, require
from tttchip.logic.minimize.windows.warmth import warmth_of
from tttchip.logic.minimize.windows.window import MAX_SAMPLED_LEAVES
from tttchip.logic.sat.equivalence import compare

WINDOWS = "windows"
LARGEST_PART, SMALLEST_PART = 4000, 400  # cells; a step takes time in proportion to its part
GENERATIONS = 10  # at least; more if one would be longer than this:
LONGEST_SECONDS, LONGEST_STEPS = 20.0, 4_000_000
# Fewer and longer if the circuit is so large that cutting and splicing would take much of each.
SECONDS_PER_CELL, STEPS_PER_CELL = 1e-4, 20

BIASES = 0.1, 1, 8  # slack goes to the start of a path, all along it, or to its end

UNMAPPED_SHARE = 0.28  # of a search that begins in gates, before they are mapped

# A search by --steps must not depend on the number of cores.
PARTS_BY_STEPS = 4


def first_circuit(problem: WideProblem) -> Network:
    """The start or else the source, in the cells of the basis."""
    given, basis = problem.start or problem.source, problem.basis
    if basis.lut_inputs:
        starts: list[Network] = [problem.mapped(given)]
        if not given.library.free_inversion:
            starts.append(given)
        return min(starts, key=lambda start: (problem.cost(start) == math.inf, problem.rank(start)))
    plain = tidy(given)
    start = express(plain, basis, problem.deadlines)
    require(start == plain or compare(plain, start).equal)
    problem.record_steps(given, start)
    return start


def _is_unmapped(circuit: Network, problem: WideProblem) -> bool:
    return circuit.library.free_inversion and bool(problem.basis.lut_inputs or problem.basis.parts)


def working_circuit(problem: WideProblem, search: Search) -> Network:
    """Gates that are to become tables or standard cells are first made fewer, if speed is free."""
    assert search.best
    given = problem.start or problem.source
    if search.generation == 0 and _is_unmapped(given, problem) and not problem.deadlines:
        return given
    return search.pool[0] if search.pool else search.best


class Windows:
    """The strategy for a circuit that has no table."""

    def __init__(self, problem: WideProblem) -> None:
        self._problem = problem

    def first_circuit(self, seed: int, time_is_up: Callable[[], bool]) -> Network:
        return first_circuit(self._problem)

    def generation(self, search: Search, jobs: int) -> Generation:
        return Parts(self._problem, search, jobs)

    def work(self, task: PartRound) -> Callable[[Monitor], Outcome | None]:
        """It carries nothing of the rest of the circuit."""
        return partial(run_part, task)

    def warming(self) -> Callable[[], None]:
        return partial(warm_up, self._problem.basis)


class Parts:
    """One generation: a round for each part."""

    def __init__(
        self, problem: WideProblem, search: Search, jobs: int, may_be_warm: bool = True
    ) -> None:
        self._problem, self._search = problem, search
        self._circuit = working_circuit(problem, search)
        is_unmapped, basis = _is_unmapped(self._circuit, problem), problem.basis
        if is_unmapped:
            basis = ROUGH_GATES if basis.parts else GATES
        self._whole = whole = replace(self._circuit, library=basis)
        chance = search.chance()
        order = depth_first(whole.fanins, whole.first_gate, whole.drivers, chance.getrandbits(31))
        parts, copies = self._layout(len(order), jobs)
        self._pieces = cut(whole, np.array_split(order, parts))
        pieces, around, none = self._pieces, problem.surroundings, [None] * parts
        timings = around.share_out(whole, pieces, chance.choice(BIASES)) if around else none
        free = for_pieces(problem.dont_cares, whole, pieces) if problem.dont_cares else none
        unknowns = problem.unknowns.share_out(whole, pieces) if problem.unknowns else none
        plans = plans_for(basis)
        if problem.dont_cares and problem.dont_cares.inputs == problem.inputs:
            plans += (plans[0]._replace(leaves=MAX_SAMPLED_LEAVES),)  # they span all inputs
        has_yields = len(search.yields) == len(plans)
        self._yields = yields = np.array(search.yields) if has_yields else no_yields(len(plans))
        length, budgets = self._budgets(parts * copies, jobs)
        self._maps = is_unmapped and search.progress + length >= UNMAPPED_SHARE
        self._warmth = (
            warmth_of(search, whole.size, basis, length)
            if may_be_warm and not is_unmapped
            else None
        )
        shared = partial(PartRound, plans=plans, yields=yields, warmth=self._warmth)
        tasks = zip(pieces, timings, free, unknowns, strict=True)
        self.rounds = [
            shared(piece.body, timing, chance.getrandbits(63), budget, ours, rows)
            for (piece, timing, ours, rows), budget in zip([*tasks] * copies, budgets, strict=True)
        ]

    def _layout(self, cells: int, jobs: int) -> tuple[int, int]:
        """The number of parts, and of rounds on each."""
        by_steps = self._search.steps is not None
        cores = PARTS_BY_STEPS if by_steps else jobs
        wanted = cores * math.ceil(cells / LARGEST_PART / cores)
        parts = max(1, min(wanted, cells // SMALLEST_PART))
        return parts, 1 if by_steps else max(1, jobs // parts)

    def _budgets(self, rounds: int, jobs: int) -> tuple[float, list[Budget]]:
        """This generation's share of the search, and each round's budget."""
        share, amount = generation_length(self._search, self._whole.size)
        if self._search.steps is None:
            return share, [Budget(amount / math.ceil(rounds / jobs), None)] * rounds
        return share, [Budget(None, (round(amount) + n) // rounds) for n in range(rounds)]

    def found(self, outcomes: Sequence[PartOutcome | None]) -> list[Network]:
        """The circuit with the best body for each part, proved. A lost round changes nothing."""
        problem, parts = self._problem, len(self._pieces)
        bodies = []
        for index, piece in enumerate(self._pieces):
            tried = [outcome for outcome in outcomes[index::parts] if outcome]
            bodies.append(min(tried, key=lambda each: each.rank).body if tried else piece.body)
        if not self._warmth:
            self._yields = MEMORY * self._yields + sum(each.yields for each in outcomes if each)
        joined = checked_splice(self._whole, self._pieces, bodies).without_unused()
        joined = tidy(joined)  # no part can see that it has made another's gate trivial
        problem.record_steps(self._circuit, joined)
        if self._maps:
            assert self._search.best
            joined = min(problem.mapped(joined), self._search.best, key=problem.rank)
        self._joined = joined
        return [] if _is_unmapped(joined, problem) else [joined]

    def advance(self) -> None:
        search = self._search
        search.yields = [] if self._maps else list(map(tuple, self._yields.tolist()))
        search.gains[WINDOWS] = 1 if self._maps else gain(self._whole, self._joined)
        search.go_on_from(self._joined)


def gain(before: Network, after: Network) -> float:
    """As a share of the cost."""
    return 1 - before.library.cost(after) / before.cost if before.cost else 0


def generation_length(search: Search, cells: int) -> tuple[float, float]:
    """As a share of the budget, and in its seconds or steps."""
    if search.steps is None:
        total = search.seconds or 1.0
        length = max(min(total / GENERATIONS, LONGEST_SECONDS), SECONDS_PER_CELL * cells)
        seconds = _equal_part(total - search.seconds_spent, length)
        return seconds / total, seconds
    length = max(min(search.steps / GENERATIONS, LONGEST_STEPS), STEPS_PER_CELL * cells, 1)
    steps = math.ceil(_equal_part(search.steps - search.steps_made, length))
    return steps / search.steps, steps


def _equal_part(left: float, length: float) -> float:
    """What is left, in equal parts of about this length."""
    return max(0.0, left) / max(1, round(left / length))

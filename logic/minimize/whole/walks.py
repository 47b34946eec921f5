"""A generation of walks: one on each core, of which the best counts."""

from collections.abc import Sequence
from functools import partial

from tttchip.logic.core.network import Network
from tttchip.logic.minimize.anneal.round import Budget
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.whole.pace import cooling, moves_per_cell, pace_of
from tttchip.logic.minimize.whole.round import Walked, WholeRound
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.proof import whole_context
from tttchip.logic.minimize.windows.schedule import gain
from tttchip.logic.minimize.windows.warmth import AMPLE_MOVES, LAST, Warmth

WALKS = "walks"
MAX_CELLS, MAX_PORTS = 6000, 3000
LEAST_MOVES = 30  # for each cell, in the whole budget
QUENCH = Warmth(0.15, 0.12)


def _moves(search: Search, circuit: Network) -> float:
    """For each cell, if walks had the whole budget."""
    return moves_per_cell(Budget(search.seconds, search.steps), circuit)


def may_walk(search: Search, circuit: Network) -> bool:
    fits = circuit.size <= MAX_CELLS and len(circuit.inputs) + len(circuit.drivers) <= MAX_PORTS
    return fits and circuit.size > 0 and _moves(search, circuit) >= LEAST_MOVES


def is_ample(search: Search, circuit: Network) -> bool:
    """Lookup tables do better in warm windows than in a warm walk."""
    return circuit.library.width == 2 and _moves(search, circuit) >= AMPLE_MOVES


class Walks:
    def __init__(self, problem: WideProblem, search: Search, jobs: int, circuit: Network) -> None:
        self._problem, self._search, self._circuit = problem, search, circuit
        share, budget, seeds = pace_of(search, circuit, jobs)
        warmth, begin = QUENCH.of(circuit.library), search.progress
        self._is_warm = is_ample(search, circuit) and begin + share / 2 < LAST
        if self._is_warm:
            whole = cooling(Budget(search.seconds, search.steps), circuit)
            warmth = whole.between(begin, begin + share)
        context = whole_context(circuit, problem.dont_cares)
        rows = [int(row, 16) for row in search.rows]
        task = partial(WholeRound, circuit, context, problem.deadlines, rows)
        self.rounds = [task(seed, budget, warmth) for seed in seeds]

    def found(self, outcomes: Sequence[Walked | None]) -> list[Network]:
        rank, lost = self._problem.rank, Walked(self._circuit, 0, [])
        self._best = min(filter(None, outcomes), key=lambda each: rank(each.circuit), default=lost)
        self._problem.record_steps(self._circuit, self._best.circuit)
        return [self._best.circuit]

    def advance(self) -> None:
        search, (circuit, _, rows, is_too_hard) = self._search, self._best
        search.rows = [f"{row:x}" for row in rows]
        if is_too_hard:
            search.gains[WALKS] = 0
        elif not self._is_warm:
            search.gains[WALKS] = gain(self._circuit, circuit)
        search.go_on_from(circuit)

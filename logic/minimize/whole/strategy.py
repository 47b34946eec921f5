"""What each generation does to a wide circuit: small windows, one narrow window, or a walk.

A *walk* anneals the whole circuit. It finds what no window can see, but its moves slow down as the
circuit grows. Where the budget is ample all the same, walks do the one long cooling. Otherwise
each generation is of the kind that gained most when it last ran.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from tttchip.logic.core.network import Network
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.round import Monitor, run_round
from tttchip.logic.minimize.search import consider
from tttchip.logic.minimize.starts.counter import counter
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.strategy import Generation, Outcome
from tttchip.logic.minimize.whole.narrow import NARROW, Narrow, NarrowRound, narrow_window
from tttchip.logic.minimize.whole.round import WholeRound, run_whole, warm_up
from tttchip.logic.minimize.whole.walks import WALKS, Walks, is_ample, may_walk
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.schedule import WINDOWS, Parts, Windows, working_circuit
from tttchip.logic.sat.counting import outputs_by_count

# Gains, as shares of the cost in one generation.
HOPED = {WINDOWS: 1, NARROW: 2, WALKS: 0.02}  # of a kind that has not been tried
DRY = 0.0005  # below this a kind is given up, but for windows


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
            if rival.library == problem.basis:
                consider(problem, search, rival)
        gains = HOPED | search.gains
        walks = gains[WALKS] * may_walk(search, circuit)
        if search.generation and circuit.library == problem.basis and not problem.lateness(circuit):
            if walks >= DRY and is_ample(search, circuit):
                return Walks(problem, search, jobs, circuit)
            if not problem.deadlines and gains[NARROW] >= max(DRY, walks, gains[WINDOWS]):
                if window := narrow_window(circuit, search.chance().getrandbits(31)):
                    return Narrow(problem, search, jobs, circuit, window)
                search.gains[NARROW] = 0
            if walks >= max(DRY, gains[WINDOWS]):
                return Walks(problem, search, jobs, circuit)
        return Parts(problem, search, jobs, may_be_warm=walks < DRY)

    def work(self, task: Any) -> Callable[[Monitor], Outcome | None]:
        if isinstance(task, NarrowRound):
            return partial(run_round, *task)
        return partial(run_whole, task) if isinstance(task, WholeRound) else super().work(task)

    def warming(self) -> Callable[[], None]:
        return partial(warm_up, self._problem.basis)

"""A round on a circuit of gates that is too deep.

Moves alone stall where only a tree of new gates would be earlier. So level by level, balancing
builds such trees, and a short hot walk tidies up and gives it new cuts to try.
"""

import time
from dataclasses import replace

from tttchip.logic.core.network import Network
from tttchip.logic.mapping.balancing import balanced
from tttchip.logic.minimize.anneal.round import Annealed, Budget, Monitor, Round, run_round
from tttchip.logic.minimize.problem import Problem

MAX_GATES = 600  # more are slow to balance, and to recover from it
MOVES_PER_GATE, HEAT = 250, 0.9  # of a short walk, which takes twice as long as a balancing
SHARE = 0.6  # of the round, at most


def needs_squeezing(problem: Problem, origin: Network | str) -> bool:
    basis, limit = problem.basis, problem.max_depth
    if isinstance(origin, str) or limit is None or not basis.free_inversion:
        return False
    return origin.depth > limit and origin.size <= MAX_GATES


def run_squeezing(problem: Problem, task: Round, monitor: Monitor) -> Annealed | None:
    circuit, budget, began, moves = task.origin, task.budget, time.monotonic(), 0
    assert isinstance(circuit, Network)
    while needs_squeezing(problem, circuit) and not monitor.stop.is_set():
        steps, limited = MOVES_PER_GATE * circuit.size, problem.within(circuit.depth - 1)
        if budget.spent(began, moves + steps) > SHARE:
            break
        start = replace(balanced(circuit, circuit.depth - 1), library=problem.basis)
        if start.depth > circuit.depth or problem.cost(start) == float("inf"):
            start = circuit
        short = Round(start, 0, task.seed + moves >> 1, Budget(None, steps), HEAT, HEAT)
        walked = run_round(limited, short._replace(stays_warm=True), Monitor(monitor.stop))
        assert walked
        circuit, moves = walked.last, moves + steps
    if budget.steps is None:
        left = budget.share(max(1 - SHARE, 1 - budget.spent(began, moves)))
    else:
        left = Budget(None, budget.steps - moves)
    cooled = run_round(problem, task._replace(origin=circuit, budget=left), monitor)
    return cooled and cooled._replace(steps=cooled.steps + moves)

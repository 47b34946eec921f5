"""One round that anneals a wide circuit as a whole, so that every move sees all its don't-cares.

The walk is kept right on a *bank* of rows, and saves its graph now and then. After some of those,
a judge proves the latest or finds rows in which it is wrong. These join the bank, and the walk
retreats to the last saved graph that has them right.
"""

import time
from typing import NamedTuple

import numpy as np

from tttchip.logic.core.columns import AND, transpose
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.network import Circuit, Network, Output
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.minimize.anneal.annealer import Annealer
from tttchip.logic.minimize.anneal.round import Budget, Monitor
from tttchip.logic.minimize.whole.judge import Judge
from tttchip.logic.minimize.windows import part
from tttchip.logic.minimize.windows.proof import whole_context
from tttchip.logic.minimize.windows.samples import as_columns, families, posed, telling_rows
from tttchip.logic.minimize.windows.warmth import Warmth

BANK_ROWS = 1 << 15
SAMPLE_ROWS = 1536  # of the bank, which the moves see
KEPT_ROWS = 8192  # for the next walk: rows that one move got wrong catch many others
LEARNED_ROWS = 512  # from one answer of the judge, with their neighbours
SAVES = 8  # from one question to the next
FIRST_STRIDE, LEAST_STRIDE = 1000, 20  # moves from one save to the next
LONGER, SHORTER = 1.7, 0.8
MOST_WORK = 1 << 30  # in a stride, as in `Annealer.work`: about a fifth of a second


class WholeRound(NamedTuple):
    """`context` is as in `context_of`, and `rows` are those that the last walk has left."""

    circuit: Network
    context: Circuit
    deadlines: Deadlines | None
    rows: list[int]
    seed: int
    budget: Budget
    warmth: Warmth


class Walked(NamedTuple):
    """The last circuit that was proved, and hard `rows`: the sample, then those that it erred in.

    Bit n of a row is input n.
    """

    circuit: Network
    steps: int
    rows: list[int]
    is_too_hard: bool = False  # the judge could not decide, and so the round ended early


def run_whole(task: WholeRound, monitor: Monitor | None = None) -> Walked:
    walk = _Walk(task, monitor := monitor or Monitor())
    is_too_hard = not (walk.run() or monitor.stop.is_set())
    rows = [*walk.annealer.sample[-SAMPLE_ROWS:], *walk.errors, *task.rows[SAMPLE_ROWS:]]
    return Walked(walk.judge.right, walk.annealer.steps, rows[:KEPT_ROWS], is_too_hard)


def warm_up(basis: Library = GATES) -> None:
    """Compile the kernels of walks and windows, or load them, so that no round pays for it."""
    part.warm_up(basis)
    circuit = map_cells(Network.of(("a", "b"), [(AND, (1, 2))], [Output("y", 3)]), basis)
    task = WholeRound(
        circuit, whole_context(circuit, None), None, [], 0, Budget(None, 1), Warmth(1, 1)
    )
    walk = _Walk(task, Monitor())
    walk.annealer.tries(walk.annealer.now())
    walk.run()


def _bank(task: WholeRound, chance: np.random.RandomState) -> list[int]:
    """A column for each input: the task's rows, those that set rare values, and random ones."""
    telling = telling_rows(task.context, task.circuit, chance)
    telling, taken = telling[:, chance.permutation(telling.shape[1])], len(task.rows)
    columns = zip(transpose(task.rows, len(telling)), as_columns(telling), strict=True)
    return [
        (int.from_bytes(chance.bytes(BANK_ROWS // 8)) << telling.shape[1] | rare) << taken | given
        for given, rare in columns
    ]


class _Walk:
    def __init__(self, task: WholeRound, monitor: Monitor) -> None:
        self._task, self._monitor, self._began = task, monitor, time.monotonic()
        self._chance, circuit = np.random.RandomState(task.seed % (1 << 32)), task.circuit
        self.judge = Judge(task.context, circuit, monitor.stop.is_set)
        columns = _bank(task, self._chance)
        bank, sample = (
            posed(task.context, circuit, [each & (1 << rows) - 1 for each in columns], rows)
            for rows in (BANK_ROWS, SAMPLE_ROWS)
        )
        self.annealer = Annealer(bank, circuit.library, circuit)
        if task.deadlines:
            self.annealer.keep_to(task.deadlines)
        self.annealer.begin_with_sample(sample, task.seed)
        self.errors = list[int]()  # the latest first
        self._stride = float(FIRST_STRIDE)
        self._saves = [self.annealer.now()]  # the first is proved

    def run(self) -> bool:
        """Until the budget is spent and the last saved graph is proved. False if it can't be."""
        while fresh := self._advance() or len(self._saves) - 1:
            saves = len(self._saves)
            rows = self.judge.wrong_rows(self.annealer.circuit(self._saves[-1]))
            if rows is None:
                return False
            if rows:
                self._retreat(rows)
            lost = saves - len(self._saves)
            self._stride *= SHORTER if 2 * lost > fresh else 1 if lost else LONGER
            self._stride = min(max(LEAST_STRIDE, self._stride), MOST_WORK / self.annealer.work)
            if not rows:
                del self._saves[:-1]
        return True

    def _advance(self) -> int:
        """Walk on, if the budget allows. Returns how many graphs were saved."""
        annealer, budget, monitor = self.annealer, self._task.budget, self._monitor
        for saves in range(SAVES):
            if (spent := budget.spent(self._began, annealer.steps)) >= 1 or monitor.stop.is_set():
                return saves
            left = self._stride if budget.steps is None else budget.steps - annealer.steps
            annealer.walk(round(min(self._stride, left)), self._task.warmth.at(spent))
            self._saves.append(annealer.now())
            monitor.steps = annealer.steps
        return SAVES

    def _retreat(self, rows: list[list[bool]]) -> None:
        context, right = self._task.context, self.judge.right
        columns = as_columns(families(rows, LEARNED_ROWS, context, right, self._chance))
        self.annealer.learn(posed(context, right, columns, LEARNED_ROWS))
        self.errors[:0] = (sum(bit << place for place, bit in enumerate(row)) for row in rows)
        self._saves.pop()
        while not self.annealer.tries(self._saves[-1]):
            self._saves.pop()

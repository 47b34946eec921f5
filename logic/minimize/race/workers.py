"""Where rounds run: in threads of this process, which the kernels do not lock out of each other."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from tttchip.logic.minimize.anneal.round import Monitor, Outcome, Round, run_round, warm_up
from tttchip.logic.minimize.problem import Problem

Pending = Future[Outcome | None]


class LostRound(ConnectionError):
    """A round gave no result, because the workers that ran it died."""


class Workers(Protocol):
    """Runs `jobs` rounds at a time. A round ends early once its monitor says stop."""

    jobs: int

    def prepare(self, problem: Problem) -> None:
        """Compile the kernels, or load them, so that no budget is charged for it."""

    def submit(self, problem: Problem, task: Round, monitor: Monitor) -> Pending: ...

    def close(self) -> None: ...


class Threads:
    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._executor = ThreadPoolExecutor(jobs)

    def prepare(self, problem: Problem) -> None:
        warm_up()

    def submit(self, problem: Problem, task: Round, monitor: Monitor) -> Pending:
        return self._executor.submit(run_round, problem, task, monitor)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

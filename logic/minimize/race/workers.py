"""Where rounds run: in threads of this process, which the kernels do not lock out of each other."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from tttchip.logic.minimize.anneal.round import Monitor, Outcome, Round, run_round, warm_up
from tttchip.logic.minimize.problem import Problem


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Outcome | None: ...


class Workers(Protocol):
    """Runs `jobs` rounds at a time. A round ends early once its monitor says stop."""

    jobs: int

    def submit(self, problem: Problem, task: Round, monitor: Monitor) -> Pending: ...

    def close(self) -> None: ...


class Threads:
    def __init__(self, jobs: int) -> None:
        warm_up()
        self.jobs = jobs
        self._executor = ThreadPoolExecutor(jobs)

    def submit(self, problem: Problem, task: Round, monitor: Monitor) -> Future[Outcome | None]:
        return self._executor.submit(run_round, problem, task, monitor)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

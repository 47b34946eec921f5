"""Rounds on a Dask cluster, whose workers have this package and its `cluster` extra."""

import time
from typing import Any

from distributed import Client, KilledWorker

from tttchip.logic.minimize.anneal.round import Monitor, Outcome, Round, run_round, warm_up
from tttchip.logic.minimize.problem import Problem

CONNECT_SECONDS = 10
DESERTED_SECONDS = 60  # without any worker, before the search gives up


def _threads(client: Any) -> int:
    return sum(client.nthreads().values())


class _RemoteRound:
    """Dask runs a dead worker's round again elsewhere; one that keeps killing them is dropped."""

    def __init__(self, client: Any, future: Any, monitor: Monitor) -> None:
        self._client, self._future, self._monitor = client, future, monitor
        self._staffed = self._asked = time.monotonic()

    def done(self) -> bool:
        if self._future.done() or self._monitor.stop.is_set():
            return True
        if (now := time.monotonic()) > self._asked + 1:
            self._asked = now
            if _threads(self._client):
                self._staffed = now
            elif now > self._staffed + DESERTED_SECONDS:
                raise ConnectionError("the cluster has no workers left; --resume goes on")
        return False

    def result(self) -> Outcome | None:
        if not self._future.done():
            self._future.cancel()
            return None
        if self._future.cancelled():
            raise ConnectionError("the scheduler has gone; --resume goes on")
        try:
            outcome: Outcome | None = self._future.result()
        except KilledWorker:
            return None
        return outcome


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ConnectionError(f"no Dask scheduler answers at {address}: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            self._client.run(warm_up)
        except (TimeoutError, ImportError) as error:
            self.close()
            raise ConnectionError(f"no worker at {address} can run tttchip: {error}") from None
        self.jobs = _threads(self._client)

    def submit(self, problem: Problem, task: Round, monitor: Monitor) -> _RemoteRound:
        # Wrapped, because Dask looks inside tuples and dataclasses for tasks of its own.
        future = self._client.submit(lambda: run_round(problem, task), pure=False)
        return _RemoteRound(self._client, future, monitor)

    def close(self) -> None:
        self._client.close()

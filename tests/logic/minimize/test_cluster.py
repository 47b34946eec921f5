"""The same rounds on a real Dask cluster of local processes."""

import os
import signal
import socket
from contextlib import closing

import pytest
from circuit_samples import seeded_circuit
from distributed import Client, LocalCluster

from tttchip.logic.formats.tables import specification_of
from tttchip.logic.minimize.checkpoint import Search
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.race import cluster
from tttchip.logic.minimize.search import minimize, run_search

STEPS = 400_000


def test_a_killed_worker_costs_only_its_own_round():
    problem = Problem(specification_of(seeded_circuit(1, "abcdefgh", 60)))
    expected = minimize(problem, steps=STEPS, seed=3)
    search, killed = Search(seed=3, seconds=None, steps=STEPS), []
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as local, Client(local) as client:
        pids = client.run(os.getpid)

        def kill_a_busy_worker(status):
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if busy and search.generation >= 2 and not killed:
                killed.append(pids[busy[0]])
                os.kill(killed[0], signal.SIGKILL)

        with closing(cluster.Cluster(local.scheduler_address)) as workers:
            assert workers.jobs == 2
            *_, best = run_search(problem, search, workers, watch=kill_a_busy_worker)
    assert killed
    assert best == expected


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(ConnectionError, match=f"no Dask scheduler answers at {address}"):
            cluster.Cluster(address)

"""A search that keeps its result and its checkpoint on disk."""

import threading
from collections.abc import Callable
from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.formats import write_circuit
from tttchip.logic.minimize.checkpoint import Search, checkpoint_path, save_checkpoint
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.race.workers import Workers
from tttchip.logic.minimize.search import Status, run_search


def run_job(
    problem: Problem,
    search: Search,
    workers: Workers,
    out: Path,
    stop: threading.Event,
    watch: Callable[[Status], None],
) -> Circuit:
    """Keep `out` and its checkpoint up to date. Only a search that finishes removes the latter."""
    written = None
    for best in run_search(problem, search, workers, stop, watch):
        save_checkpoint(search, problem, checkpoint_path(out))
        if best is not written:
            write_circuit(best, out, search.notes)
            written = best
    if not stop.is_set():
        checkpoint_path(out).unlink()
    return best

"""What `minimize` and `records` share: the budget's options, the progress display, and Ctrl-C."""

import importlib.util
import math
import os
import shlex
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.progress import BarColumn, Progress, TextColumn

from tttchip.cli.output import notices
from tttchip.flow.errors import ToolError
from tttchip.logic.minimize.checkpoint import Search
from tttchip.logic.minimize.problem import Problem

if TYPE_CHECKING:
    from tttchip.logic.minimize.race.workers import Workers
    from tttchip.logic.minimize.search import Status

DEFAULT_SECONDS = 60.0
MAX_JOBS = 1024
_LOG_SECONDS = 10  # between two lines of progress, where there is no terminal


def _positive(_context: click.Context, _option: click.Parameter, value: float | None) -> Any:
    if value is not None and not 0 < value < math.inf:
        raise click.BadParameter(f"{value:g} is not a positive number.")
    return value


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    options = [
        click.option(
            "--seconds",
            type=float,
            callback=_positive,
            help=f"How long to search.  [default: {DEFAULT_SECONDS:g}]",
        ),
        click.option(
            "--steps",
            type=click.IntRange(1, 10**15),
            help="Search for this many moves instead. The same seed then gives the same circuit.",
        ),
        click.option("--seed", type=int, default=0, show_default=True),
        click.option(
            "--jobs", type=click.IntRange(1, MAX_JOBS), help="Cores to use.  [default: all]"
        ),
        click.option(
            "--temperature",
            type=float,
            callback=_positive,
            help="Starting temperature: 0.3 polishes, 0.8 rebuilds.  [default: by the budget]",
        ),
        click.option("--scheduler", metavar="ADDRESS", help="Run the rounds on this Dask cluster."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def new_search(
    seconds: float | None, steps: int | None, seed: int, temperature: float | None
) -> Search:
    if seconds and steps:
        raise click.UsageError("give --seconds or --steps, not both")
    return Search(seed, None if steps else seconds or DEFAULT_SECONDS, steps, temperature)


def command_line(
    source: str, start: str | None, problem: Problem, search: Search, out: Path
) -> str:
    """The command that repeats a search. Files appear by name, without their folders."""
    options = {
        "--from": start,
        "--max-depth": problem.max_depth,
        "--temperature": search.temperature,
        "--seconds": search.seconds and f"{search.seconds:g}",
        "--steps": search.steps,
        "--seed": search.seed,
        "--out": out.name,
    }
    words = [str(word) for option in options.items() if option[1] is not None for word in option]
    return shlex.join(["tttchip", "minimize", source, *words])


def require_extra(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise ToolError(f"{module} is missing; in the checkout, run: pip install '.[{extra}]'")


def _open_workers(jobs: int | None, scheduler: str | None) -> "Workers":
    require_extra("numba", "minimize")
    if scheduler:
        require_extra("distributed", "cluster")
        from tttchip.logic.minimize.race.cluster import Cluster

        return Cluster(scheduler)
    from tttchip.logic.minimize.race.workers import Threads

    affinity = getattr(os, "sched_getaffinity", None)
    return Threads(jobs or (len(affinity(0)) if affinity else os.cpu_count() or 1))


@contextmanager
def _stop_on_signal() -> Iterator[threading.Event]:
    """Ctrl-C and `kill` ask the search to stop, so that it can save its best first."""
    stop = threading.Event()
    signals = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: stop.set()) for number in signals]
    try:
        yield stop
    finally:
        for number, handler in zip(signals, before, strict=True):
            signal.signal(number, handler)


def _describe(status: "Status") -> str:
    rate = status.steps / max(status.seconds, 1e-3)
    left = round(status.seconds * (1 - status.progress) / max(status.progress, 1e-9))
    clock = f"{left // 60}:{left % 60:02}" if status.progress > 1e-4 else "?"
    return f"{status.gates:,} gates, {rate:,.0f} moves/s, {clock} left"


@contextmanager
def _display() -> Iterator[Callable[["Status"], None]]:
    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    live = notices.is_terminal
    with Progress(*columns, console=notices, transient=True, disable=not live) as progress:
        task = progress.add_task("starting", total=1)
        logged = 0

        def watch(status: "Status") -> None:
            nonlocal logged
            if live:
                progress.update(task, completed=status.progress, description=_describe(status))
            elif logged != (period := int((status.seconds - 1) // _LOG_SECONDS) + 1):
                logged = period
                notices.print(_describe(status))

        yield watch


def run_watched(
    problem: Problem, search: Search, out: Path, jobs: int | None, scheduler: str | None
) -> bool:
    """Run a search into `out`. Returns whether it finished, rather than being stopped."""
    notices.print("loading the kernels (the first run compiles them, in about a minute)")
    with closing(_open_workers(jobs, scheduler)) as workers:
        from tttchip.logic.minimize.job import run_job

        with _stop_on_signal() as stop, _display() as watch:
            run_job(problem, search, workers, out, stop, watch)
    return not stop.is_set()

"""`tttchip minimize`: a smaller circuit for the chip, the flat circuit or a file."""

import sys
from pathlib import Path

import click

from tttchip.cli.main import INTERRUPTED
from tttchip.cli.minimizing import (
    command_line,
    new_search,
    require_extra,
    run_watched,
    search_options,
)
from tttchip.cli.output import CIRCUIT_WRONG, json_option, notices, print_json, results
from tttchip.hdl.records.targets import TARGETS, target_problem
from tttchip.logic.formats import AIGER_EXTENSIONS, check_writable, read_circuit
from tttchip.logic.formats.aiger import and_count
from tttchip.logic.formats.text import blaming
from tttchip.logic.minimize.checkpoint import (
    Search,
    checkpoint_path,
    load_checkpoint,
    set_aside_checkpoint,
)
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.sources import file_problem, lineage

_FILE = click.Path(path_type=Path)


@click.command()
@click.argument("source", metavar="chip|flat|FILE")
@click.option("--out", type=_FILE, required=True, help="A .v, .blif, .bench, .aig, .aag or .chain.")
@click.option("--from", "start", type=_FILE, help="Continue from this circuit.")
@click.option(
    "--max-depth", type=click.IntRange(0), help="Allow at most this many gates on a path."
)
@search_options
@click.option("--resume", is_flag=True, help="Go on with the search that was writing to --out.")
@click.option("--plot", type=_FILE, help="Draw size against time, as .png, .svg or .pdf.")
@json_option
def minimize(
    source: str,
    out: Path,
    start: Path | None,
    max_depth: int | None,
    seconds: float | None,
    steps: int | None,
    seed: int,
    jobs: int | None,
    temperature: float | None,
    scheduler: str | None,
    resume: bool,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Search for a circuit with fewer two-input gates.

    FILE is a PLA, an IWLS .truth table, or a circuit in BLIF, BENCH, AIGER or .chain. Every result
    is checked on the whole specification before it is written. Ctrl-C keeps the best one so far.
    Exits with 1 if --max-depth was not reached.
    """
    search = new_search(seconds, steps, seed, temperature)
    check_writable(out)
    if plot:
        require_extra("matplotlib", "minimize")
        from tttchip.logic.minimize import plot as plotting

        plotting.check_plottable(plot)
    problem = _problem(source, start, max_depth)
    name = Path(source).name
    if resume:
        search = _resumed(problem, out, seconds, steps)
    else:
        command = command_line(name, start.name if start else None, problem, search, out)
        search.notes = [*lineage(start or Path(source)), command]
        if kept := set_aside_checkpoint(checkpoint_path(out)):
            notices.print(f"starting afresh; the unfinished search's checkpoint is now {kept}")
    finished = run_watched(problem, search, out, jobs, scheduler)
    if plot:
        plotting.plot_history(search.history, search.seconds_spent, name, plot)
    _report(problem, search, out, finished, as_json)


def _problem(source: str, start: Path | None, max_depth: int | None) -> Problem:
    circuit = read_circuit(start) if start else None
    with blaming(start or Path(source)):
        if source in TARGETS:
            return target_problem(source, max_depth, circuit)
        return file_problem(Path(source), max_depth, circuit)


def _resumed(problem: Problem, out: Path, seconds: float | None, steps: int | None) -> Search:
    """A budget other than the saved one is what the search spends from now on."""
    search = load_checkpoint(problem, checkpoint_path(out))
    if (seconds or steps) and (seconds, steps) != (search.seconds, search.steps):
        search.extend(seconds, steps)
        budget = f"--steps {steps}" if steps else f"--seconds {seconds:g}"
        search.notes.append(f"stopped after {search.steps_made} steps, then --resume {budget}")
    return search


def _report(problem: Problem, search: Search, out: Path, finished: bool, as_json: bool) -> None:
    best, first = search.best, search.history[0][1]
    assert best
    if as_json:
        sizes = {"gates": best.size, "depth": best.depth, "start_gates": first}
        effort = {"steps": search.steps_made, "seconds": round(search.seconds_spent, 2)}
        print_json({"out": str(out), **sizes, **effort, "finished": finished})
    else:
        results.print(f"{out}: {best.size:,} gates (from {first:,}), depth {best.depth}, verified")
    if out.suffix.lower() in AIGER_EXTENSIONS:
        notices.print(f"AIGER spells an XOR with three ANDs, so the file has {and_count(best):,}")
    if not finished:
        notices.print("stopped; add --resume to the same command to go on")
        sys.exit(INTERRUPTED)
    if problem.lateness(best):
        notices.print(f"depth {problem.max_depth} was not reached; the best has {best.depth}")
        sys.exit(CIRCUIT_WRONG)

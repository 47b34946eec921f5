"""`tttchip records`: try to beat the stored circuits."""

import sys
from pathlib import Path

import click

from tttchip.cli.main import INTERRUPTED
from tttchip.cli.minimizing import command_line, new_search, run_watched, search_options
from tttchip.cli.output import results
from tttchip.hdl.records import RECORDS, load_record, record_path
from tttchip.hdl.records.improve import depth_limit, offer_record, target_of
from tttchip.hdl.records.targets import target_problem
from tttchip.logic.formats import read_circuit
from tttchip.logic.formats.text import blaming
from tttchip.logic.minimize.sources import lineage

WORK = Path("build", "records")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(RECORDS))
@search_options
@click.option("--offer", type=click.Path(path_type=Path), help="Offer this circuit; don't search.")
def records(
    names: tuple[str, ...],
    seconds: float | None,
    steps: int | None,
    seed: int,
    jobs: int | None,
    temperature: float | None,
    scheduler: str | None,
    offer: Path | None,
) -> None:
    """Search on from each record, and replace it if a better circuit is right on every board.

    The budget is for each record. The searches write to build/records/.
    """
    if offer:
        if len(names) != 1:
            raise click.UsageError("name the one record that --offer is to beat")
        _offer(names[0], offer)
        return
    WORK.mkdir(parents=True, exist_ok=True)
    for name in names or RECORDS:
        target, stored, out = target_of(name), record_path(name), WORK / f"{name}.chain"
        problem = target_problem(target, depth_limit(name), load_record(name))
        search = new_search(seconds, steps, seed, temperature)
        search.notes = [*lineage(stored), command_line(target, stored.name, problem, search, out)]
        finished = run_watched(problem, search, out, jobs, scheduler)
        _offer(name, out)
        if not finished:
            sys.exit(INTERRUPTED)


def _offer(name: str, path: Path) -> None:
    with blaming(path):
        replaced = offer_record(name, read_circuit(path), lineage(path) or [f"from {path.name}"])
    record = load_record(name)
    verdict = "new record" if replaced else "the record stands"
    results.print(f"{name}: {verdict}: {record.size} gates, depth {record.depth}")

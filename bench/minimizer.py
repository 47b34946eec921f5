"""The minimizer beside ABC at equal time, in each basis: `make bench ARGS="--data folder"`."""

import json
from pathlib import Path

import click

from bench.minimizer_abc import run_abc
from bench.minimizer_rate import Run, measure_rates, run_ours
from bench.minimizer_suites import SUITES, Suite, cases
from bench.minimizer_tables import RESULTS, rate_table, size_table, stored
from bench.records import CONTESTS, offer
from tttchip.hdl.records.specs import BOARD_INPUTS, TARGETS
from tttchip.hdl.records.targets import target_problem
from tttchip.logic.basis import parse_basis
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.network import Circuit
from tttchip.logic.core.specification import Specification
from tttchip.logic.files import write_atomically
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.sources import file_problem
from tttchip.solver.board import playable_boards

CIRCUITS = Path("build", "bench")
RATES = "rates"

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def playable_circuit() -> Circuit:
    """The care set of the chip and of the flat circuit, as ABC wants it."""
    rows = 1 << len(BOARD_INPUTS)
    playable = sum(1 << (board.x | board.o << 9) for board in playable_boards())
    columns, others = counting_columns(len(BOARD_INPUTS)), playable ^ (1 << rows) - 1
    spec = Specification.of_function(BOARD_INPUTS, ["care"], rows, columns, [playable], [others])
    return Problem(spec).strategy().first_circuit(0, lambda: False).as_gates()


def _abc_cost(source: str, suite: Suite) -> float:
    basis = parse_basis(suite.basis)
    if source in TARGETS:
        problem = target_problem(source, None, None, basis)
        return problem.cost(run_abc(problem, playable_circuit(), suite.seconds))
    from_file = file_problem(Path(source), basis=basis)
    assert isinstance(from_file, Problem)
    return from_file.cost(run_abc(from_file, None, suite.seconds))


def _measure(name: str, suite: Suite, source: str, published: int | None) -> Run:
    case, options = Path(source).stem, ("--basis", suite.basis, "--seconds", suite.seconds)
    ours = run_ours(source, *options, out=(out := CIRCUITS / f"{name}-{case}.chain"))
    abc = _abc_cost(source, suite) if suite.beside_abc else None
    run = {"case": case, "ours": ours["cost"], "abc": abc, "published": published}
    run |= {key: ours[key] for key in ("cells", "steps", "processor")}
    is_record = name in CONTESTS and published and offer(name, case, published, Path(source), out)
    click.echo(f"{name}: {run}{', a record' if is_record else ''}", err=True)
    return run


def _run_suite(name: str, suite: Suite, sources: dict[str, int | None]) -> None:
    runs = [_measure(name, suite, *source) for source in sources.items()]
    text = json.dumps(stored() | {name: {"seconds": suite.seconds, "runs": runs}}, indent=1)
    write_atomically(RESULTS, f"{text}\n".encode())


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*SUITES, RATES]))
@click.option("--data", type=_FOLDER, help="Holds iwls/, iwls-2022/ and sboxes/.")
@click.option("--iwls", type=_FOLDER, help="A folder of .truth files, in the place of iwls/.")
@click.option("--seconds", type=int, help="For the chip and for flat, in the place of the suite's.")
@click.option("--file-seconds", type=int, help="The same for each file.")
@click.option("--peer", type=Path, help="Another version's tttchip, to compare the rates with.")
def main(
    names: tuple[str, ...],
    data: Path | None,
    iwls: Path | None,
    seconds: int | None,
    file_seconds: int | None,
    peer: Path | None,
) -> None:
    """Run some suites, or all, and store each in bench/results/. Circuits go to build/bench/."""
    CIRCUITS.mkdir(parents=True, exist_ok=True)
    run_ours("chip", "--steps", 1, out=CIRCUITS / "first.chain")  # compile the kernels
    for name in names or SUITES:
        if name == RATES:
            click.echo(rate_table(measure_rates(peer)))
        elif sources := cases(suite := SUITES[name], data, iwls):
            limit = seconds if suite.sources[0] in TARGETS else file_seconds
            _run_suite(name, suite._replace(seconds=limit or suite.seconds), sources)
    click.echo(size_table())


if __name__ == "__main__":
    main()

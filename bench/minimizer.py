"""The minimizer beside ABC at equal time, and how it scales: `make bench IWLS=folder`."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from bench.minimizer_abc import METHODS, run_abc
from tttchip.cli.output import plain_table, results
from tttchip.hdl.records import load_record
from tttchip.hdl.records.specs import BOARD_INPUTS, board_columns
from tttchip.hdl.records.targets import TARGETS, target_problem
from tttchip.logic.circuit import Circuit, transpose
from tttchip.logic.formats import write_circuit
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.search import first_circuit
from tttchip.logic.minimize.sources import file_problem
from tttchip.logic.specification import Specification, counting_columns
from tttchip.solver.board import playable_boards

TTTCHIP = str(Path(sys.executable).with_name("tttchip"))
RATE_SECONDS = 15
SCALING_STEPS = 300_000


def ours(*arguments: object, environment: dict[str, str] | None = None) -> dict[str, Any]:
    """The command's JSON, and the peak of its memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        command = [
            TTTCHIP,
            "minimize",
            *map(str, arguments),
            "--json",
            "--out",
            f"{folder}/a.chain",
        ]
        with subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **(environment or {})},
        ) as process:
            assert process.stdout
            text = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(command)}")
    return {
        **json.loads(text),
        "memory": usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10),
    }


def playable_circuit() -> Circuit:
    """The care set of the chip and of the flat circuit, as ABC wants it."""
    rows = 1 << len(BOARD_INPUTS)
    playable = sum(1 << (board.x | board.o << 9) for board in playable_boards())
    columns, others = counting_columns(len(BOARD_INPUTS)), playable ^ (1 << rows) - 1
    spec = Specification.of_function(BOARD_INPUTS, ["care"], rows, columns, [playable], [others])
    return first_circuit(Problem(spec), seed=0)


def contest_records(folder: Path | None) -> dict[str, str]:
    if not (folder and (folder / "records.tsv").exists()):
        return {}
    with (folder / "records.tsv").open(newline="") as stream:
        return {row["file"]: row["record_gates"] for row in csv.DictReader(stream, delimiter="\t")}


def compare_sizes(iwls: Path | None, seconds: int, file_seconds: int, at_once: int) -> None:
    care, files = playable_circuit(), sorted(iwls.glob("*.truth")) if iwls else []
    cases: list[tuple[str, Problem, Circuit | None, int]] = [
        *((name, target_problem(name, None, None), care, seconds) for name in TARGETS),
        *((str(path), file_problem(path, None, None), None, file_seconds) for path in files),
    ]

    def size(tool: str, source: str, problem: Problem, care: Circuit | None, limit: int) -> int:
        if tool in METHODS:
            return run_abc(tool, problem, care, limit).size
        return int(ours(source, "--seconds", limit, "--jobs", 1)["gates"])

    tools, records = ("tttchip", *METHODS), contest_records(iwls)
    with ThreadPoolExecutor(at_once) as pool:
        runs: list[list[Future[int]]] = [[pool.submit(size, t, *c) for t in tools] for c in cases]
    table = plain_table(text=("gates",), figures=("seconds", *tools, "contest's best"))
    for (source, _, _, limit), row in zip(cases, runs, strict=True):
        name = Path(source).name
        table.add_row(name, str(limit), *(str(run.result()) for run in row), records.get(name, ""))
    if files:
        totals = [
            sum(run.result() for run in tool) for tool in zip(*runs[-len(files) :], strict=True)
        ]
        known = [int(records[path.name]) for path in files if path.name in records]
        best = str(sum(known)) if len(known) == len(files) else ""
        table.add_row("all files", "", *map(str, totals), best)
    results.print(table)


def _write_rows(circuit: Circuit, rows: list[int], path: Path) -> None:
    """A PLA that holds what the circuit does on these rows, and nothing else."""
    inputs, outputs = len(circuit.inputs), len(circuit.outputs)
    values = transpose(circuit.evaluate(transpose(rows, inputs), len(rows)), len(rows))
    lines = (
        f"{f'{row:0{inputs}b}'[::-1]} {f'{value:0{outputs}b}'[::-1]}\n"
        for row, value in zip(rows, values, strict=True)
    )
    path.write_text(f".i {inputs}\n.o {outputs}\n.type fr\n{''.join(lines)}.e\n")


def measure_scaling() -> None:
    table = plain_table(text=("search",), figures=("seconds", "moves/s", "MiB"))

    def add(name: str, run: dict[str, Any]) -> None:
        rate = run["steps"] / run["seconds"]
        table.add_row(name, f"{run['seconds']:.1f}", f"{rate:,.0f}", str(run["memory"]))

    small = load_record("small")
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder, "small.chain")
        write_circuit(small, start)
        chip = "chip", "--from", start, "--seconds", RATE_SECONDS, "--jobs"
        baseline = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
        ours("chip", "--steps", 1, environment=baseline)
        add(
            "the chip, one core, built for a generic processor",
            ours(*chip, 1, environment=baseline),
        )
        add("the chip, one core", ours(*chip, 1))
        add("the chip, two cores", ours(*chip, 2))
        boards = transpose(board_columns(playable_boards()), len(playable_boards()))
        others = sorted(set(range(1 << len(BOARD_INPUTS))) - set(boards))
        for rows in (boards, boards + random.Random(0).sample(others, 9 * len(boards))):
            _write_rows(small, rows, table_path := Path(folder, "rows.pla"))
            run = ours(table_path, "--from", start, "--steps", SCALING_STEPS, "--jobs", 1)
            add(f"its function on {len(rows):,} rows, {SCALING_STEPS:,} moves", run)
    results.print(table)


@click.command()
@click.option("--iwls", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", default=120, show_default=True, help="For the chip, and for flat.")
@click.option("--file-seconds", default=40, show_default=True, help="For each .truth file.")
@click.option("--at-once", default=1, show_default=True, help="One-core runs side by side.")
def main(iwls: Path | None, seconds: int, file_seconds: int, at_once: int) -> None:
    ours("chip", "--steps", 1)  # compile the kernels
    measure_scaling()
    compare_sizes(iwls, seconds, file_seconds, at_once)


if __name__ == "__main__":
    main()

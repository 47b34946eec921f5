"""Large circuits: the EPFL suite beside ABC and beside its records, and memory by size.

`python -m bench.large --epfl FOLDER` measures, stores the figures in `large.json`, and rewrites the
tables of docs/large.md. Without `--epfl` it only does the last.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import click

from scripts.markdown import markdown
from tttchip.flow.tools import require_tool
from tttchip.logic.basis import BASES
from tttchip.logic.builder import FALSE, Builder
from tttchip.logic.circuit import Circuit, vector
from tttchip.logic.formats import read_circuit, write_circuit
from tttchip.logic.mapping import express

RESULT = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[1] / "docs" / "large.md"
TTTCHIP = Path(sys.executable).with_name("tttchip")
SIZES = (100_000, 1_000_000)
ANNEALED_WHOLE = ("cavlc", "ctrl", "int2float")
# The fewest six-input tables in `best_results` of lsils/benchmarks, at commit 94e25f3.
LUT_RECORDS = {
    **{"adder": 129, "bar": 512, "cavlc": 49, "ctrl": 25, "i2c": 175, "int2float": 18},
    **{"multiplier": 4314, "router": 18, "sin": 1023, "voter": 1166},
}

Figures = dict[str, Any]


def measure(*command: object, folder: Path) -> tuple[str, Figures]:
    """What a command prints, and what it takes."""
    began, words = time.monotonic(), list(map(str, command))
    with subprocess.Popen(
        words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        assert process.stdout
        text = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"this failed: {' '.join(words)}")
    return text, {
        "wall": round(time.monotonic() - began),
        "processor": round(usage.ru_utime + usage.ru_stime),
        "memory": usage.ru_maxrss >> (20 if sys.platform == "darwin" else 10),
    }


def ours(source: Path, basis: str, seconds: int, folder: Path) -> Figures:
    out = f"{source.stem}.{basis}.{'aig' if basis == 'aig' else 'blif'}"
    (folder / out).unlink(missing_ok=True)
    options = "--basis", basis, "--seconds", seconds, "--jobs", 1, "--json", "--out", out
    text, figures = measure(TTTCHIP, "minimize", source, *options, folder=folder)
    return {key: json.loads(text)[key] for key in ("start_cost", "cost", "depth")} | figures


def deepsyn(source: Path, seconds: int, folder: Path) -> Figures:
    (folder / "in.aig").write_bytes(source.read_bytes())
    script = f"read in.aig; &get -n; &deepsyn -T {seconds}; &put; write_aiger abc.aig"
    _, figures = measure(require_tool("yosys-abc"), "-q", script, folder=folder)
    found = read_circuit(folder / "abc.aig")
    return {"cost": found.size, "depth": found.depth} | figures


def multiplier(bits: int) -> Circuit:
    """An array multiplier as a textbook draws it."""
    builder = Builder([*vector("a", bits), *vector("b", bits)])
    total = [FALSE] * 2 * bits
    for shift, b in enumerate(builder.inputs[bits:]):
        carry = FALSE
        for place, a in enumerate(builder.inputs[:bits], shift):
            x, y, z = total[place], builder.and_(a, b), carry
            total[place] = builder.xor(x, y, z)
            carry = builder.or_(builder.and_(x, y), builder.and_(x, z), builder.and_(y, z))
        total[shift + bits] = carry
    return builder.build(dict(zip(vector("p", 2 * bits), total, strict=True)))


def write_multipliers(gates: int, path: Path) -> int:
    """As many 16-bit multipliers as make up so many ANDs. Returns the number of inputs."""
    one = express(multiplier(16), BASES["aig"]).as_gates()
    width = len(one.inputs)
    builder = Builder(vector("x", width * -(-gates // one.size)))
    outputs = [
        literal
        for start in range(0, len(builder.inputs), width)
        for literal in builder.include(one, builder.inputs[start : start + width])
    ]
    write_circuit(builder.build(dict(zip(vector("y", len(outputs)), outputs, strict=True))), path)
    return len(builder.inputs)


def run(epfl: Path, seconds: int, lut_seconds: int, folder: Path) -> None:
    result: Figures = {"seconds": seconds, "lut_seconds": lut_seconds, "aig": {}, "lut6": {}}

    def store(table: str, row: object, figures: Figures) -> None:
        result.setdefault(table, {})[str(row)] = figures
        RESULT.write_text(json.dumps(result, indent=1) + "\n")
        click.echo(f"{table} {row}: {figures}", err=True)

    write_multipliers(1, folder / "warm.aig")
    ours(folder / "warm.aig", "lut6", 1, folder)  # compiles the kernels
    sources = sorted(epfl.resolve().glob("*.aig"))
    for source in sources:
        figures = ours(source, "aig", seconds, folder)
        store("aig", source.stem, figures | {"abc": deepsyn(source, seconds, folder)})
    for gates in SIZES:
        with ProcessPoolExecutor(1) as apart:  # a child's peak of memory includes its parent's
            inputs = apart.submit(write_multipliers, gates, folder / "many.aig").result()
        store("size", gates, {"inputs": inputs} | ours(folder / "many.aig", "aig", seconds, folder))
    for source in sources:
        store("lut6", source.stem, ours(source, "lut6", lut_seconds, folder))


def _times(figures: Figures) -> str:
    return f"{figures['wall']} ({figures['processor']})"


def _aig_table(result: Figures) -> str:
    rows, ratios = [], []
    for name, row in result["aig"].items():
        abc = row["abc"]
        ratios.append(row["cost"] / abc["cost"])
        sizes = row["start_cost"], row["cost"], abc["cost"], f"{ratios[-1]:.2f}"
        rows.append((f"`{name}`", *sizes, row["depth"], abc["depth"], _times(row), _times(abc)))
    headings = "circuit", "ANDs given", "ours", "`&deepsyn`", "ratio", "our depth", "its depth"
    table = markdown((*headings, "our seconds", "its seconds"), rows)
    wide = [r for name, r in zip(result["aig"], ratios, strict=True) if name not in ANNEALED_WHOLE]
    mean = (
        f"The geometric mean of the ratios is **{geometric_mean(ratios):.2f}**,\n"
        f"and {geometric_mean(wide):.2f} for the {len(wide)} circuits that go by windows."
    )
    return f"{table}\nEach had a budget of {result['seconds']} seconds. {mean}\n"


def _lut_table(result: Figures) -> str:
    rows, ratios = [], []
    for name, row in result["lut6"].items():
        if record := LUT_RECORDS.get(name):
            ratios.append(row["cost"] / record)
            rows.append((f"`{name}`", row["cost"], record, f"{ratios[-1]:.2f}", _times(row)))
    table = markdown(("circuit", "ours", "record", "ratio", "seconds"), rows)
    mean = f"The geometric mean of the ratios is {geometric_mean(ratios):.2f}."
    return f"{table}\nEach had a budget of {result['lut_seconds']} seconds. {mean}\n"


def _size_table(result: Figures) -> str:
    rows = (
        (row["start_cost"], row["inputs"], row["cost"], _times(row), row["memory"])
        for row in result["size"].values()
    )
    return markdown(("ANDs given", "inputs", "ANDs left", "seconds", "peak MiB"), rows)


def refreshed_page() -> str:
    """The page, with the stored figures between its marks."""
    result = json.loads(RESULT.read_text(encoding="utf-8"))
    tables = (table(result) for table in (_aig_table, _lut_table, _size_table))
    marked = re.compile(r"(<!-- bench.large -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(
        lambda marks: marks[1] + next(tables) + marks[2], PAGE.read_text(encoding="utf-8")
    )


@click.command()
@click.option("--epfl", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--seconds", default=60, show_default=True, help="For each run in `aig`.")
@click.option("--lut-seconds", default=10, show_default=True, help="For each run in `lut6`.")
@click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder to leave the circuits in.",
)
def main(epfl: Path | None, seconds: int, lut_seconds: int, keep: Path | None) -> None:
    if epfl:
        with tempfile.TemporaryDirectory() as scratch:
            run(epfl, seconds, lut_seconds, (keep or Path(scratch)).resolve())
    PAGE.write_text(refreshed_page(), encoding="utf-8")


if __name__ == "__main__":
    main()

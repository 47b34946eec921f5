"""Large circuits: the EPFL suite beside ABC and beside its records, and memory by size.

Each step stores its figures and leaves its circuits in build/large.
`make tables` puts the figures in the manual.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click

from bench.command import measure
from bench.large_tables import BY_WINDOWS, LUT_RECORDS, RESULT, Figures, stored
from bench.minimizer_rate import run_ours
from bench.records import offer
from tttchip.flow.tools import require_tool
from tttchip.logic.basis import BASES
from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Circuit
from tttchip.logic.formats import read_cells, read_circuit, write_circuit
from tttchip.logic.mapping.mapper import express

FOLDER = Path("build", "large")
SIZES = (100_000, 1_000_000)


def result_file(source: Path, basis: str) -> Path:
    return FOLDER / f"{source.stem}-{basis}.{'aig' if basis == 'aig' else 'chain'}"


def ours(source: Path, basis: str, seconds: int) -> Figures:
    options = "--basis", basis, "--seconds", seconds, "--seed", 0
    run = run_ours(source, *options, out=result_file(source, basis))
    kept = "start_cost", "cost", "depth", "wall", "processor", "memory"
    return {"seconds": seconds} | {key: run[key] for key in kept}


def deepsyn(source: Path, seconds: int) -> Figures:
    (FOLDER / "in.aig").write_bytes(source.read_bytes())
    script = f"read in.aig; &get -n; &deepsyn -T {seconds}; &put; write_aiger abc.aig"
    _, figures = measure(require_tool("yosys-abc"), "-q", script, folder=FOLDER)
    found = read_circuit(FOLDER / "abc.aig")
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


def store(table: str, row: object, figures: Figures) -> None:
    click.echo(f"{table} {row}: {figures}")
    results = stored()
    results.setdefault(table, {})[str(row)] = figures
    RESULT.write_text(json.dumps(results, indent=1) + "\n")


def confirm(result: Path, original: Path) -> None:
    """By ABC's `cec`, which shares no code with our proofs."""
    write_circuit(read_cells(result), FOLDER / "ours.blif")
    (FOLDER / "in.aig").write_bytes(original.read_bytes())
    said, _ = measure(require_tool("yosys-abc"), "-q", "cec -n in.aig ours.blif", folder=FOLDER)
    if "Networks are equivalent" not in said:
        raise click.ClickException(f"ABC does not confirm {result}: {said}")


epfl_argument = click.argument(
    "epfl", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)
)
names_argument = click.argument("names", nargs=-1, type=click.Choice(list(LUT_RECORDS)))
seconds_option = click.option("--seconds", default=60, show_default=True, help="For each run.")


@click.group(help=__doc__)
def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    write_multipliers(1, FOLDER / "warm.aig")
    ours(FOLDER / "warm.aig", "lut6", 1)  # compiles the kernels


@main.command()
@epfl_argument
@names_argument
@seconds_option
def aig(epfl: Path, names: tuple[str, ...], seconds: int) -> None:
    """AND gates, beside ABC's &deepsyn."""
    for name in names or BY_WINDOWS:
        source = epfl / f"{name}.aig"
        store("aig", name, ours(source, "aig", seconds) | {"abc": deepsyn(source, seconds)})


@main.command()
@epfl_argument
@names_argument
@seconds_option
def lut6(epfl: Path, names: tuple[str, ...], seconds: int) -> None:
    """Six-input tables, from EPFL/best/NAME.blif if there is one, else from the original."""
    for name in names or LUT_RECORDS:
        original, best = epfl / f"{name}.aig", epfl / "best" / f"{name}.blif"
        source = best if best.exists() else original
        figures = ours(source, "lut6", seconds)
        if figures["cost"] <= LUT_RECORDS[name]:
            confirm(result := result_file(source, "lut6"), original)
            offer("epfl", name, LUT_RECORDS[name], source, result)
        store("lut6", name, figures | {"from_best": source == best})


@main.command()
@seconds_option
def sizes(seconds: int) -> None:
    """Time and memory on many multipliers."""
    for gates in SIZES:
        with ProcessPoolExecutor(1) as apart:  # a child's peak of memory includes its parent's
            inputs = apart.submit(write_multipliers, gates, FOLDER / "many.aig").result()
        store("size", gates, {"inputs": inputs} | ours(FOLDER / "many.aig", "aig", seconds))


if __name__ == "__main__":
    main()

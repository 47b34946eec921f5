"""How long `tttchip sim` takes in each simulator: `python -m bench.sim`."""

import resource
import subprocess
import sys
from time import perf_counter

from tttchip.cli.output import plain_table, results
from tttchip.flow.yosys import yosys_version

RUNS = {
    "all, as `make sim`": ("icarus",),
    "small": ("icarus", "verilator", "amaranth"),
}


def _processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*options: str) -> tuple[float, float]:
    """The elapsed and the processor seconds of the whole command, which must pass."""
    command = [sys.executable, "-c", "from tttchip.cli.main import main; main()", "sim", *options]
    started, used = perf_counter(), _processor_seconds()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - started, _processor_seconds() - used


def main() -> None:
    yosys_version()  # warm: Yosys is compiled
    table = plain_table(text=("circuits", "simulator"), figures=("seconds", "processor seconds"))
    for circuits, simulators in RUNS.items():
        chip = () if circuits.startswith("all") else ("--chip", circuits)
        for simulator in simulators:
            times = measure("--simulator", simulator, *chip)
            table.add_row(circuits, simulator, *(f"{seconds:.1f}" for seconds in times))
    results.print(table)


if __name__ == "__main__":
    main()

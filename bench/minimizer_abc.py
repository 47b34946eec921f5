"""ABC's two strongest minimizers, given our starting circuit and counted as we count."""

import subprocess
import tempfile
from pathlib import Path

from tttchip.flow.tools import require_tool
from tttchip.logic.builder import tidy
from tttchip.logic.circuit import Circuit
from tttchip.logic.formats import read_circuit, write_circuit
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.search import first_circuit
from tttchip.logic.ports import with_ports_of

METHODS = {
    "&deepsyn": "&get -n; &deepsyn -T {seconds}; &put",
    "rewire": "rewire -I 1000000000 -V 0 -T {seconds} {care}",
}
# Ways from ABC's AND graph to two-input gates, XOR included. The smallest counts.
MAPPINGS = ("if -K 2 -a", "if -K 2 -a; mfs2", "dch; if -K 2 -a; mfs2")


def run_abc(method: str, problem: Problem, care: Circuit | None, seconds: int) -> Circuit:
    """`care` says which inputs matter; only `rewire` can use it. The result is verified."""
    script = ["read start.aig; strash"]
    script.append(METHODS[method].format(seconds=seconds, care="-C care.aig" if care else ""))
    script.append("write_aiger -s end.aig")
    for index, mapping in enumerate(MAPPINGS):
        script.append(f"read end.aig; strash; {mapping}; write_blif {index}.blif")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_circuit(first_circuit(problem, seed=0), folder / "start.aig")
        if care:
            write_circuit(care, folder / "care.aig")
        command = [str(require_tool("yosys-abc")), "-q", "; ".join(script)]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        mapped = [read_circuit(folder / f"{index}.blif") for index in range(len(MAPPINGS))]
    best = min((tidy(with_ports_of(problem.spec, each)) for each in mapped), key=problem.rank)
    return problem.verified(best)

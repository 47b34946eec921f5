"""XOR counts of linear layers and of the AES S-box, beside Paar's method.

    python -m bench.linear FOLDER [--only NAME...] [--seconds 60]

FOLDER holds the matrices of usnistgov/Circuits, named as in `CASES`.
"""

import argparse
import json
import tempfile
from pathlib import Path

from bench.command import TTTCHIP, measure
from bench.linear_tables import CASES, RESULT, Case, Figures
from bench.records import offer
from tttchip.logic.core.affine import probed_sums
from tttchip.logic.formats import read_circuit
from tttchip.logic.minimize.starts.matrix import MatrixRecipe, matrix_start

PAAR_TRIES = 100


def _paar(path: Path, case: Case) -> int:
    """The best of many ways to break its ties."""
    circuit = read_circuit(path)
    recipe = MatrixRecipe(circuit.inputs, circuit.output_names, probed_sums(circuit))
    return min(matrix_start(recipe, seed, case.max_depth).size for seed in range(PAAR_TRIES))


def run(folder: Path, name: str, seconds: int) -> Figures:
    path = folder / (case := CASES[name]).file
    limit = [] if case.max_depth is None else ["--max-depth", case.max_depth]
    with tempfile.TemporaryDirectory() as scratch:
        options = "--basis", case.basis, *limit, "--seconds", seconds, "--jobs", 1, "--seed", 0
        out = Path(scratch, "result.chain")
        text, times = measure(TTTCHIP, "minimize", path, *options, "--out", out, "--json")
        offer(case.contest, name, case.in_2026 or case.in_2021 or 0, path, out)
    facts = json.loads(text)
    figures = {key: facts[key] for key in ("gates", "ands", "depth", "and_depth", "steps")}
    return figures | times | {"paar": None if facts["ands"] else _paar(path, case)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    stored = json.loads(RESULT.read_bytes()) if RESULT.exists() else {}
    for name in arguments.only:
        figures = run(arguments.folder, name, arguments.seconds)
        print(name, figures, flush=True)
        stored.setdefault(str(arguments.seconds), {})[name] = figures
        RESULT.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

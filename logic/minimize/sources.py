"""A user's file as a problem."""

import math
import re
from dataclasses import replace
from pathlib import Path

from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.cover import TwoLevels
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.network import Network
from tttchip.logic.core.ports import with_ports
from tttchip.logic.formats import Source, read_function, read_notes
from tttchip.logic.formats.reading import Equations, file_of
from tttchip.logic.formats.text import blaming, load
from tttchip.logic.minimize.covers.problem import CoverProblem
from tttchip.logic.minimize.problem import MAX_ANNEALED_BITS, MAX_ANNEALED_GATES, Objective, Problem
from tttchip.logic.minimize.windows.problem import WideProblem, suits_windows

_DIGEST = re.compile(rb"\b(?:digest|seal) ([0-9a-f]{64})\b")  # older results say seal


def circuit_for(source: Source, basis: Library) -> Network | None:
    """Its cells as they are written, if the basis has them, and otherwise gates of two inputs."""
    cells = None if basis.free_inversion else source.cells
    return cells if cells and math.isfinite(basis.cost(cells)) else source.circuit


def source_problem(
    source: Source, max_depth: int | None = None, basis: Library = GATES
) -> Objective:
    """The function that was read. A circuit there is also the start."""
    if isinstance(basis, TwoLevels):
        return CoverProblem(source=source, basis=basis, max_depth=max_depth)
    own = circuit_for(source, basis)
    if own and not source.table and _goes_by_windows(source, own):
        return WideProblem(own, _dont_cares(source, own), max_depth=max_depth, basis=basis)
    assert source.spec
    problem = Problem(source.spec, max_depth=max_depth, basis=basis)
    return replace(problem, start=own) if own and own.size <= problem.max_gates else problem


def _dont_cares(source: Source, circuit: Network) -> Network | None:
    """With the circuit's ports, in its order."""
    if not (given := source.dont_cares):
        return None
    builder = Builder(circuit.inputs)
    inputs = dict(zip(circuit.inputs, builder.inputs, strict=True))
    literals = builder.include(given, [inputs[name] for name in given.inputs])
    free = dict(zip(given.output_names, literals, strict=True))
    return builder.build({name: free.get(name, FALSE) for name in circuit.output_names})


def _goes_by_windows(source: Source, circuit: Network) -> bool:
    """Windows see only some don't-cares, so a function with any stays whole if it possibly can."""
    if not suits_windows(circuit):
        return False
    too_large = circuit.size > min(MAX_ANNEALED_GATES, MAX_ANNEALED_BITS >> len(circuit.inputs))
    return too_large or not source.dont_cares or source.spec is None


def fitted(problem: Objective, circuit: Network, file: Path | None) -> Network:
    """The circuit with the problem's ports. A digest in its `file` spares it a new proof."""
    circuit = with_ports(circuit, problem.inputs, problem.outputs)
    if file and (digest := _DIGEST.search(load(file))):
        problem.accept_proof(circuit, digest[1].decode())
    return circuit


def starting_from(problem: Objective, start: Network, file: Path | None = None) -> Objective:
    """The problem with no other start than this, which must be right. It was read from `file`."""
    return replace(problem, start=fitted(problem, start, file), start_only=True)


def digest_notes(problem: Objective, circuit: Network) -> list[str]:
    """For a result's file. A circuit that was proved step by step may defy a proof as a whole."""
    return [f"digest {digest}"] if (digest := problem.proof_digest(circuit)) else []


def file_problem(
    path: str | Path,
    max_depth: int | None = None,
    start: Network | None = None,
    basis: Library = GATES,
) -> Objective:
    """The function in a file. A circuit there is also the start, unless one is given."""
    with blaming(Path(path)):
        problem = source_problem(read_function(path), max_depth, basis)
        return starting_from(problem, start) if start else problem


def lineage(origin: str | Path) -> list[str]:
    """The commands that made a circuit, as far as its file or its record tells."""
    path = file_of(origin)
    is_chain = path.suffix.lower() == ".chain" if path else not isinstance(origin, Equations)
    notes = read_notes(origin) if is_chain else []
    return [note for note in notes if not note.startswith(("digest ", "seal ", "result: "))]

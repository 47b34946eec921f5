"""A user's file as a problem."""

import math
from dataclasses import replace
from pathlib import Path

from tttchip.logic.basis import GATES, Basis
from tttchip.logic.formats import read_function, read_notes
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.text import blaming
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.network import AnyCircuit
from tttchip.logic.ports import match_ports


def circuit_for(source: Source, basis: Basis) -> AnyCircuit | None:
    """Its cells as they are written, if the basis has them, and otherwise gates of two inputs."""
    cells = None if basis.free_inversion else source.cells
    return cells if cells and math.isfinite(basis.cost(cells)) else source.circuit


def source_problem(
    source: Source, max_depth: int | None, start: AnyCircuit | None, basis: Basis = GATES
) -> Problem:
    """The function that was read. A circuit there is also the start, unless one is given."""
    if start:
        start = match_ports(start, source.inputs, source.outputs).circuit
    assert source.spec
    problem = Problem(source.spec, max_depth, start, start is not None, basis)
    own = None if start else circuit_for(source, basis)
    if own is None or (source.is_cover and own.size > problem.max_gates):
        return problem
    return replace(problem, start=own)


def file_problem(
    path: Path, max_depth: int | None = None, start: AnyCircuit | None = None, basis: Basis = GATES
) -> Problem:
    """The function in a file of any format that `read_function` takes."""
    with blaming(path):
        return source_problem(read_function(path), max_depth, start, basis)


def lineage(path: Path) -> list[str]:
    """The commands that made a circuit, as far as its file tells."""
    return read_notes(path) if path.suffix.lower() == ".chain" else []

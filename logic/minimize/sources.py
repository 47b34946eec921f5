"""A user's file as a problem."""

from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.formats import read_circuit, read_notes, read_specification
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.ports import with_ports_of

_TABLES = (".pla", ".truth")


def file_problem(path: Path, max_depth: int | None, start: Circuit | None) -> Problem:
    """The function in a file. A circuit there is also the start, unless one is given."""
    spec = read_specification(path)
    start_only = start is not None
    if not start_only and path.suffix.lower() not in _TABLES:
        start = read_circuit(path)
    return Problem(spec, max_depth, start and with_ports_of(spec, start), start_only)


def lineage(path: Path) -> list[str]:
    """The commands that made a circuit, as far as its file tells."""
    return read_notes(path) if path.suffix.lower() == ".chain" else []

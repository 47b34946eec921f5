"""The file that a search writes to, and what it held before.

A better circuit there is kept. Anything else is copied before it is replaced, unless an earlier
search wrote it and the new circuit costs no more.
"""

import itertools
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import read_cells
from tttchip.logic.formats.text import load
from tttchip.logic.formats.writing import DEFAULT_WORD, write_circuit
from tttchip.logic.minimize.checkpoint import function_digest
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.network import AnyCircuit
from tttchip.logic.ports import match_ports

# These read back cell for cell. Any other file gets a stamp: a note of what was written to it.
_EXACT_EXTENSIONS = (".chain", ".blif", ".bench")
_STAMP = re.compile(rb"depth (\d{1,9}), cells: ([a-z\d ,]*); function (\w+) in basis ([\w=.,+-]+)")
_OUR_NOTE = b"tttchip minimize "


class Figures(NamedTuple):
    """What is said of a circuit. `cells` counts them by kind."""

    cost: float
    gates: int
    depth: int
    cells: dict[str, int]

    @classmethod
    def of(cls, problem: Problem, circuit: AnyCircuit) -> Self:
        return cls(
            problem.cost(circuit), circuit.size, circuit.depth, problem.basis.census(circuit)
        )


def listed(cells: dict[str, int]) -> str:
    """Such as `32 and, 81 xor`."""
    return ", ".join(f"{count} {kind}" for kind, count in cells.items()) or "none"


class Filing(NamedTuple):
    """How to `read` a file that is in the way, where to `say` what became of it, and C's `word`."""

    read: Callable[[Path], AnyCircuit] = read_cells
    say: Callable[[str], None] = lambda remark: None
    word: str = DEFAULT_WORD


class ResultFile:
    """`figures` are those of the circuit in the file, if it is an answer to the problem.

    `earlier` is the right circuit that the file held at first, if it could be read.
    """

    def __init__(self, problem: Problem, path: Path, filing: Filing, max_depth: int | None) -> None:
        self.path, self.written = path, False
        self.figures: Figures | None = None
        self.earlier: AnyCircuit | None = None
        self._problem, self._filing = problem, filing
        self._max_depth = math.inf if max_depth is None else max_depth
        self._is_ours = False
        if path.is_file():
            self._inspect()

    def offer(self, circuit: AnyCircuit, notes: Sequence[str]) -> None:
        """Write a verified circuit, unless the file has a better one from before."""
        new, old = Figures.of(self._problem, circuit), self.figures
        if not self.written:
            if old and (self._rank(old), self._is_ours) <= (self._rank(new), False):
                return
            if self.path.is_file() and not (self._is_ours and old and new.cost <= old.cost):
                self._set_aside()
        if self.path.suffix.lower() not in _EXACT_EXTENSIONS:
            origin = f"function {self._function()} in basis {self._problem.basis}"
            notes = [*notes, f"depth {new.depth}, cells: {listed(new.cells)}; {origin}"]
        write_circuit(circuit, self.path, notes, word=self._filing.word)
        self.figures, self.written = new, True

    def _rank(self, figures: Figures) -> tuple[float, ...]:
        return max(0, figures.depth - self._max_depth), figures.cost, figures.depth

    def _function(self) -> str:
        return function_digest(self._problem)[:12]

    def _inspect(self) -> None:
        problem = self._problem
        try:
            data = load(self.path)
        except CircuitError:
            return
        stamped = self._stamped(data)
        self._is_ours = _OUR_NOTE in data or stamped is not None
        try:
            circuit = self._filing.read(self.path)
        except CircuitError:
            self.figures = stamped  # C, say, is only ever written
            return
        try:
            circuit = match_ports(circuit, problem.spec.inputs, problem.spec.outputs).circuit
            replace(problem, start=circuit)  # refuses a wrong one
        except CircuitError:
            return
        self.earlier = min(circuit, circuit.as_gates(), key=problem.cost)
        self.figures = stamped or Figures.of(problem, self.earlier)
        if math.isinf(self.figures.cost):
            self.figures = None
        elif not stamped and self.path.suffix.lower() not in _EXACT_EXTENSIONS:
            self._is_ours = False  # it may have been cheaper before it was written

    def _stamped(self, data: bytes) -> Figures | None:
        basis, stamp = self._problem.basis, _STAMP.search(data)
        if not stamp or (stamp[3].decode(), stamp[4].decode()) != (self._function(), basis.name):
            return None
        counts = re.findall(r"(\d{1,9}) (\w+)", stamp[2].decode())
        cells = {kind: int(count) for count, kind in counts}
        cost = round(sum(basis.price(kind) * count for kind, count in cells.items()), 9)
        return Figures(cost, sum(cells.values()), int(stamp[1]), cells)

    def _set_aside(self) -> None:
        path = self.path
        names = (path.with_stem(f"{path.stem}.old{n if n > 1 else ''}") for n in itertools.count(1))
        copy = next(name for name in names if not name.exists())
        write_atomically(copy, path.read_bytes())
        self._filing.say(f"what {path} held before is now in {copy}")

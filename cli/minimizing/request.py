"""From the command's options to a problem, and to a search for it."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tttchip.cli.minimizing.printing import check_printable, may_prove, printing_effort
from tttchip.cli.output import notices
from tttchip.cli.reading import load
from tttchip.flow.errors import ToolError
from tttchip.hdl.records import own_circuit
from tttchip.hdl.records.circuits import with_whole_board
from tttchip.hdl.records.specs import TARGETS
from tttchip.hdl.records.targets import target_problem
from tttchip.logic.core.cover import POS, SOP
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.network import Network
from tttchip.logic.core.pairing import Pairing
from tttchip.logic.core.ports import BY_NAME, PortMatch, match_ports
from tttchip.logic.formats import ReadOptions, Source, read_function
from tttchip.logic.formats.code.bitsliced import DEFAULT_WORD
from tttchip.logic.formats.options import flag
from tttchip.logic.formats.reading import Equations, file_of, read_as_listed, read_together
from tttchip.logic.formats.text import blaming, counted
from tttchip.logic.formats.writing import check_writable, circuit_bytes
from tttchip.logic.minimize.effort import Effort
from tttchip.logic.minimize.problem import Objective
from tttchip.logic.minimize.sources import circuit_for, lineage, source_problem, starting_from
from tttchip.logic.minimize.storage.result import ResultFile, check_spares_source
from tttchip.logic.sat.equivalence import with_shared_ports
from tttchip.solver.board import CELLS
from tttchip.solver.oracle import good_moves

if TYPE_CHECKING:
    from tttchip.logic.minimize.storage.job import Job

_GROUP = {"is_group": True}  # of options that are not spelled after the field's name


@dataclass(frozen=True)
class Request:
    """What is asked for each function, but for where it comes from and where it goes.

    Each plain field is the option of the same name, and is noted in the result if it is set. One
    that `Objective` has too, such as a limit, is passed on to the problem.
    """

    effort: Effort = field(metadata=_GROUP)
    start: str | None = field(default=None, metadata=_GROUP)  # a file, or a record's name
    reading: ReadOptions = field(default_factory=ReadOptions, metadata=_GROUP)
    pairing: Pairing = field(default=BY_NAME, metadata=_GROUP)
    basis: Library = GATES
    max_depth: int | None = None
    max_delay: float | None = None
    max_and_depth: int | None = None
    front: bool = False
    exact: bool = False
    module: str | None = None
    word: str = DEFAULT_WORD

    def function(self, source: str) -> Source | None:
        """None for the chip and the flat circuit."""
        return None if source in TARGETS else load(source, self.reading.in_basis(self.basis))

    def job(self, source: str, outs: Sequence[Path]) -> "Job[ResultFile]":
        return self.job_for(self.function(source), source, outs)

    def job_for(
        self, function: Source | None, source: str, outs: Sequence[Path]
    ) -> "Job[ResultFile]":
        """Refuses any of `outs` that can't take the result."""
        if not outs:
            check_printable(function)
        problem = self._problem(function, source, outs) if function else self._chip_problem(source)
        inputs, outputs, is_cover = (
            len(problem.inputs),
            len(problem.outputs),
            self.basis in (SOP, POS),
        )
        for out in outs:
            check_writable(out, inputs=inputs, outputs=outputs, is_cover=is_cover)
        if not outs:
            exact = self.exact or (not self.effort.steps and may_prove(problem))
            asked = replace(self, effort=printing_effort(self.effort), exact=exact)
            return asked._job(problem, source, outs)
        return self._job(problem, source, outs)

    def _job(self, problem: Objective, source: str, outs: Sequence[Path]) -> "Job[ResultFile]":
        from tttchip.logic.minimize.storage.job import Job  # numba is slow, so bad input goes first

        render = partial(circuit_bytes, word=self.word, module=self.module)
        keeper = partial(ResultFile, render=render)
        is_from_rules = source in TARGETS and not self.start  # though `flat` names a record too
        earlier = [] if is_from_rules else lineage(self.start or source)
        notes = [*earlier, self._command(source, outs)]
        return Job(problem, self.effort, outs, keeper, notes, self.front, self.exact)

    def _limited(self, problem: Objective) -> Objective:
        names = (each.name for each in fields(Objective) if each.name != "start")
        wanted = {name: getattr(self, name) for name in names if hasattr(self, name)}
        changes = {name: value for name, value in wanted.items() if getattr(problem, name) != value}
        return replace(problem, **changes) if changes else problem

    def _chip_problem(self, target: str) -> Objective:
        start = (
            read_chip(self.start, self.basis, self.reading, self.pairing) if self.start else None
        )
        with blaming(Path(self.start or target)):
            if start:
                _check_boards(start)
            return self._limited(target_problem(target, self.max_depth, start, self.basis))

    def _problem(self, function: Source, source: str, outs: Sequence[Path]) -> Objective:
        if path := file_of(source):
            check_spares_source(outs, path, function)
        with blaming(Path(source)):
            problem = self._limited(source_problem(function, self.max_depth, self.basis))
        if not self.start:
            return problem
        plain, full = (each.in_basis(self.basis) for each in (ReadOptions(), self.reading))
        # An earlier result needs none of the options for reading, and another's circuit may.
        if self.reading.given():
            with suppress(CircuitError, ToolError):
                return self._started(problem, function, read_function(self.start, plain))
            _, start = read_together([(source, full), (self.start, full)])
        else:
            start = read_function(self.start, plain)
        return self._started(problem, function, start)

    def _started(self, problem: Objective, function: Source, start: Source) -> Objective:
        assert self.start
        with blaming(Path(self.start)):
            _, start = with_shared_ports(function, start)
            ports = match_ports(function.sides(start), start.sides(function), self.pairing)
            circuit = ports.fit(_circuit_in(start, self.basis))
            problem = starting_from(problem, circuit, file_of(self.start))
        _say_match(self.start, ports)
        return problem

    def _command(self, source: str, outs: Sequence[Path]) -> str:
        """The one that repeats the search. Files appear without their folders."""
        given = ["-e", source.text] if isinstance(source, Equations) else [Path(source).name]
        words = ["tttchip", "minimize", *given, *self.reading.flags()]
        words += ["--from", Path(self.start).name] if self.start else []
        words += ["--by-position"] * self.pairing.by_position
        words += [f"--match={a}={b}" for a, b in self.pairing.matches]
        for each in fields(self):
            if not each.metadata and (value := getattr(self, each.name)) != each.default:
                for one in value if isinstance(value, tuple) else [value]:
                    words += [flag(each.name)] if one is True else [flag(each.name), str(one)]
        words += [*self.effort.flags(), *(word for out in outs for word in ("--out", out.name))]
        return shlex.join(words)


def read_chip(origin: str, basis: Library, reading: ReadOptions, pairing: Pairing) -> Network:
    """The chip or flat circuit in any file that `check` reads, with the game's ports."""
    source = with_whole_board(read_as_listed(origin, reading.in_basis(basis)))
    with blaming(Path(origin)):
        ports = own_circuit(origin, source, pairing).ports
        assert ports
        _say_match(origin, ports)
        return ports.fit(_circuit_in(source, basis))


def _circuit_in(source: Source, basis: Library) -> Network:
    if not (circuit := circuit_for(source, basis)):
        raise CircuitError("this describes a function, but holds no circuit")
    return circuit


def _say_match(origin: str, ports: PortMatch) -> None:
    if not ports.by_name:
        notices.print(f"{origin}: matched the {ports}.")


def _check_boards(start: Network) -> None:
    if wrong := own_circuit("the start", start).wrong_boards():
        board, moves = next(iter(wrong.items()))
        gives, good = (
            " ".join(str(cell) for cell in CELLS if cells >> cell - 1 & 1) or "none"
            for cells in (moves, good_moves(board))
        )
        raise CircuitError(
            f"the starting circuit is wrong on {counted(len(wrong), 'board')}: on {board}, "
            f"with x to move, it gives {gives}, and the good moves are {good}"
        )

"""The state of a search between two generations, and its file: JSON, with a format version."""

import json
import random
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.library import ANY_CELLS, GATES
from tttchip.logic.core.network import Network, Output
from tttchip.logic.formats.text import blaming
from tttchip.logic.minimize.problem import Objective

FORMAT = "tttchip checkpoint"
VERSION = 2

_SLACK_SECONDS = 0.01  # too little for another generation

_Count = Annotated[int, msgspec.Meta(ge=0)]
_Span = Annotated[float, msgspec.Meta(ge=0, le=1e300)]
_Row = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]+$")]  # bit n is input n
_Positive = Annotated[float, msgspec.Meta(gt=0, le=1e300)]


@dataclass
class _Account:
    """All that is saved of a search but its circuits."""

    seed: int
    seconds: _Positive | None
    steps: Annotated[int, msgspec.Meta(gt=0)] | None
    temperature: _Positive | None = None  # at the start, if not left to the schedule
    generation: _Count = 0
    seconds_spent: Annotated[float, msgspec.Meta(ge=0)] = 0.0
    steps_made: _Count = 0
    history: list[tuple[float, int | float]] = field(default_factory=list)  # bests: seconds, cost
    notes: list[str] = field(default_factory=list)  # the caller's, for the result's file
    start_gates: _Count = 0  # the size of the first circuit
    start_cells: dict[str, int] = field(default_factory=dict)  # and its cells by kind
    rounds_lost: _Count = 0
    depth_limit: _Span | None = None  # of the front's coming stage, in levels or ns
    revisits: _Count = 0  # the front's stages since its sweep ended, with the coming one
    yields: list[tuple[_Span, _Span, _Span]] = field(default_factory=list)  # of windows' plans
    gains: dict[str, float] = field(default_factory=dict)  # by kind of generation; its last
    rows: list[_Row] = field(default_factory=list)  # that walks have found hard


@dataclass
class Search(_Account):
    """A search ends after `steps` moves in all or, if that is None, after `seconds`."""

    pool: list[Network] = field(default_factory=list)  # the most promising first
    best: Network | None = None
    front: list[Network] | None = None  # in a search for it; the cheapest first
    lower_bound: float = 0  # on the cost; proved in this run, and never taken from a file

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        if self.steps is not None:
            return self.steps_made / self.steps
        return self.seconds_spent / (self.seconds or 1.0)

    @property
    def is_over(self) -> bool:
        if self.steps is not None:
            return self.steps_made >= self.steps
        return self.seconds_spent >= (self.seconds or 0.0) - _SLACK_SECONDS

    def chance(self) -> random.Random:
        """The coming generation's random numbers, which are the same after a resume."""
        return random.Random(f"{self.seed} {self.generation}")

    def go_on_from(self, circuit: Network) -> None:
        """In the next generation, even if it is no better: sideways steps open new ones."""
        self.pool = [] if circuit == self.best else [circuit]
        self.generation += 1

    def extend(self, seconds: float | None, steps: int | None) -> None:
        """Spend this much from now on, in place of what was left."""
        self.seconds = None if seconds is None else self.seconds_spent + seconds
        self.steps = None if steps is None else self.steps_made + steps


class _Circuit(msgspec.Struct):
    """It has `gates` where inversions are free, and otherwise `cells`."""

    outputs: list[tuple[int, bool | int]]
    gates: list[tuple[int, int, int]] | None = None
    cells: list[tuple[int, list[int]]] = []
    digest: str | None = msgspec.field(default=None, name="seal")


class _Saved(msgspec.Struct):
    """The rest of the file."""

    problem: str
    pool: list[_Circuit]
    best: _Circuit
    front: list[_Circuit] | None = None
    basis: str = GATES.name  # version 1 knew no other
    limits: dict[str, float] = {}


def checkpoint_path(out: Path) -> Path:
    """Where the search that writes to `out` keeps its checkpoint."""
    return out.with_name(f"{out.name}.checkpoint")


def other_limits(problem: Objective) -> dict[str, float]:
    """Those that are set, but for `max_depth`, which is part of the problem's digest."""
    names = (each.name for each in fields(Objective) if each.name.startswith("max_"))
    limits = {name: getattr(problem, name) for name in names if name != "max_depth"}
    return {name: limit for name, limit in limits.items() if limit is not None}


def checkpoint_bytes(search: Search, problem: Objective) -> bytes:
    def plain(circuit: Network) -> dict[str, Any]:
        key = "gates" if circuit.library.free_inversion else "cells"
        body = {key: list(getattr(circuit, key)), "seal": problem.proof_digest(circuit)}
        return body | {"outputs": [output[1:] for output in circuit.outputs]}

    saved = {
        "format": FORMAT,
        "version": VERSION,
        "problem": problem.digest(problem.max_depth),
        "basis": problem.basis.name,
        "limits": other_limits(problem),
    }
    return json.dumps(saved | vars(search), default=plain).encode()


def load_checkpoint(problem: Objective, path: Path) -> Search:
    """The saved search, with every circuit in it checked against the specification."""
    with blaming(path):
        if not path.exists():
            raise CircuitError("there is no unfinished search to resume")
        data = path.read_bytes()
        try:
            return _parse(json.loads(data), problem)
        except CircuitError:
            raise
        except (ValueError, TypeError, LookupError, RecursionError, msgspec.ValidationError):
            raise CircuitError("this is not a checkpoint, or it is damaged") from None


def _parse(content: Any, problem: Objective) -> Search:
    if content["format"] != FORMAT:
        raise ValueError
    if content["version"] == 1:  # its cost is its size
        content["start_gates"] = content["history"][0][1]
    elif content["version"] != VERSION:
        raise CircuitError(f"this checkpoint has version {content['version']}; upgrade tttchip")
    account, saved = msgspec.convert(content, _Account), msgspec.convert(content, _Saved)
    if not (account.history and (account.seconds or account.steps)):
        raise ValueError
    if saved.basis != problem.basis.name:
        raise CircuitError(f"this checkpoint is of a search with --basis {saved.basis}")
    if (saved.problem, saved.limits) != (problem.digest(problem.max_depth), other_limits(problem)):
        raise CircuitError("this checkpoint is of another function, --max-depth or other limit")
    return Search(
        **vars(account),
        pool=[_verified(each, problem, may_be_gates=True) for each in saved.pool],
        best=_verified(saved.best, problem),
        front=None if saved.front is None else [_verified(each, problem) for each in saved.front],
    )


def _verified(saved: _Circuit, problem: Objective, may_be_gates: bool = False) -> Network:
    """A search for other cells may be at work on gates, which are not mapped yet."""
    ends = zip(problem.outputs, saved.outputs, strict=True)
    outputs = tuple(Output(name, signal, bool(inverted)) for name, (signal, inverted) in ends)
    cells, library = saved.cells, ANY_CELLS
    if saved.gates is not None:
        cells, library = [(table, pair) for table, *pair in saved.gates], GATES
    if library.free_inversion == problem.basis.free_inversion:
        library = problem.basis
    try:
        circuit = Network.of(problem.inputs, cells, outputs, library)
        if not problem.accept_proof(circuit, saved.digest):
            raise ValueError
        if may_be_gates and library == GATES and problem.basis.parts and problem.is_answer(circuit):
            return circuit
        return problem.verified(circuit)
    except (AssertionError, CircuitError):
        raise ValueError from None

"""The state of a search between two generations, and its file: JSON, with a format version."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tttchip.logic.circuit import Circuit, Gate, Output
from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats.text import blaming, load
from tttchip.logic.minimize.problem import Problem

FORMAT = "tttchip checkpoint"
VERSION = 1


@dataclass
class Search:
    """A search ends after `steps` moves in all or, if that is None, after `seconds`."""

    seed: int
    seconds: float | None
    steps: int | None
    temperature: float | None = None  # at the start, if not left to the schedule
    generation: int = 0
    seconds_spent: float = 0.0
    steps_made: int = 0
    width: int = 0  # how many circuits the race began with
    kinds: list[str] = field(default_factory=list)  # of start, still in the race
    pool: list[Circuit] = field(default_factory=list)  # the most promising first
    best: Circuit | None = None
    history: list[tuple[float, int]] = field(default_factory=list)  # (seconds, gates) of each best
    notes: list[str] = field(default_factory=list)  # the caller's, for the result's file

    @property
    def progress(self) -> float:
        """The share of the budget that is spent."""
        if self.steps is not None:
            return self.steps_made / self.steps
        return self.seconds_spent / (self.seconds or 1.0)

    def extend(self, seconds: float | None, steps: int | None) -> None:
        """Spend this much from now on, in place of what was left."""
        self.seconds = None if seconds is None else self.seconds_spent + seconds
        self.steps = None if steps is None else self.steps_made + steps


def checkpoint_path(out: Path) -> Path:
    """Where the search that writes to `out` keeps its checkpoint."""
    return out.with_name(f"{out.name}.checkpoint")


def set_aside_checkpoint(path: Path) -> Path | None:
    """Keep the checkpoint of an earlier search, which a new one would overwrite."""
    return path.replace(path.with_name(f"{path.name}.old")) if path.is_file() else None


def _fingerprint(problem: Problem) -> str:
    spec = problem.spec
    columns = [*(c for view in spec.views for c in view), *(c for g in spec.groups for c in g[1:])]
    members = [group.members for group in spec.groups]
    facts = [spec.inputs, spec.outputs, members, [hex(c) for c in columns], problem.max_depth]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()


def save_checkpoint(search: Search, problem: Problem, path: Path) -> None:
    def plain(circuit: Circuit) -> dict[str, Any]:
        return {"gates": circuit.gates, "outputs": [output[1:] for output in circuit.outputs]}

    header = {"format": FORMAT, "version": VERSION, "problem": _fingerprint(problem)}
    write_atomically(path, json.dumps(header | vars(search), default=plain).encode())


def load_checkpoint(problem: Problem, path: Path) -> Search:
    """The saved search, with every circuit in it checked against the specification."""
    with blaming(path):
        if not path.exists():
            raise CircuitError("there is no unfinished search to resume")
        data = load(path)
        try:
            return _parse(json.loads(data), problem)
        except CircuitError:
            raise
        except (ValueError, TypeError, KeyError, RecursionError):
            raise CircuitError("this is not a checkpoint, or it is damaged") from None


def _parse(saved: Any, problem: Problem) -> Search:
    if saved["format"] != FORMAT:
        raise ValueError
    if saved["version"] != VERSION:
        raise CircuitError(f"this checkpoint has version {saved['version']}; upgrade tttchip")
    if saved["problem"] != _fingerprint(problem):
        raise CircuitError("this checkpoint is of another function or another --max-depth")

    def circuit(plain: Any) -> Circuit:
        outputs = zip(problem.spec.outputs, plain["outputs"], strict=True)
        found = Circuit(
            problem.spec.inputs,
            tuple(Gate(*gate) for gate in plain["gates"]),
            tuple(Output(name, signal, bool(inverted)) for name, (signal, inverted) in outputs),
        )
        if problem.spec.wrong_cases(found):
            raise ValueError
        return found

    search = Search(
        seed=int(saved["seed"]),
        seconds=float(saved["seconds"]) if saved["steps"] is None else None,
        steps=None if saved["steps"] is None else int(saved["steps"]),
        temperature=None if saved["temperature"] is None else float(saved["temperature"]),
        generation=int(saved["generation"]),
        seconds_spent=float(saved["seconds_spent"]),
        steps_made=int(saved["steps_made"]),
        width=int(saved["width"]),
        kinds=[str(kind) for kind in saved["kinds"]],
        pool=[circuit(plain) for plain in saved["pool"]],
        best=circuit(saved["best"]),
        history=[(float(time), int(gates)) for time, gates in saved["history"]],
        notes=[str(note) for note in saved["notes"]],
    )
    if not search.history or (search.seconds or search.steps or 0) <= 0:
        raise ValueError
    return search

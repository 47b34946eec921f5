"""A `Net` record as Python sees it."""

import mmap
import weakref
from typing import Any

import numpy as np

from tttchip.logic.minimize.anneal.state import MAX_OUTPUTS, NET, Array

# Touching a new record's pages takes longer than a short round does, so records are used again.
_idle: list[tuple[Any, dict[str, Array]]] = []


def _new_record() -> tuple[Any, dict[str, Array]]:
    """The record, whose pages cost nothing until they are touched, and a view of each field."""
    array = np.frombuffer(mmap.mmap(-1, NET.itemsize, access=mmap.ACCESS_COPY), NET)
    return array[0], {name: array[name][0, ...] for name in NET.names or ()}


class Memory:
    """Its attributes are the fields, all 0 as far as so many signals and outputs reach."""

    record: Any
    _fields: dict[str, Array]

    def __init__(self, signals: int, outputs: int) -> None:
        try:
            record, fields = _idle.pop()
        except IndexError:
            record, fields = _new_record()
        vars(self).update(record=record, _fields=fields)
        weakref.finalize(self, _idle.append, (record, fields))
        used = slice(max(signals, outputs))
        for field in fields.values():
            field[
                (*(used if size >= MAX_OUTPUTS else slice(None) for size in field.shape), ...)
            ] = 0

    def __getattr__(self, name: str) -> Any:
        field = self._fields[name]
        return field if field.shape else field.item()

    def __setattr__(self, name: str, value: float) -> None:
        self._fields[name][...] = value

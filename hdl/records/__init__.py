"""The catalogue of named circuits, their files, and the specifications that they meet."""

from tttchip.hdl.records.catalogue import (
    CATALOGUE,
    CHIPS,
    CIRCUITS,
    DEFAULT_CHIP,
    FLAT,
    RECORDS,
    Entry,
    load_record,
    read_record,
    record_path,
)
from tttchip.hdl.records.circuits import MoveCircuit, eight_copies, named_circuit, own_circuit

__all__ = [
    "CATALOGUE",
    "CHIPS",
    "CIRCUITS",
    "DEFAULT_CHIP",
    "FLAT",
    "RECORDS",
    "Entry",
    "MoveCircuit",
    "eight_copies",
    "load_record",
    "named_circuit",
    "own_circuit",
    "read_record",
    "record_path",
]

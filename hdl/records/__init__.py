"""The record circuits, and the specifications and starting points that they were found from."""

from functools import cache
from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.formats import read_circuit

RECORDS = ("small", "fast", "fastest", "flat")


def record_path(name: str) -> Path:
    """The `.chain` file of one of `RECORDS`."""
    return Path(__file__).with_name(f"{name}.chain")


@cache
def load_record(name: str) -> Circuit:
    """One of `RECORDS`, with the ports of `specs.chip_spec` or, for `flat`, `specs.flat_spec`."""
    return read_circuit(record_path(name))

"""Loading the design that is to be judged, from files of any kind."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tttchip.flow.read.elaborate import TIME_LIMIT, VERILOG_EXTENSIONS, elaborate
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats import AIGER_EXTENSIONS, CIRCUIT_READERS, read_circuit


class Design(NamedTuple):
    """`with_x_high` is as in `Elaborated`. `unit` says what `circuit.size` counts."""

    name: str
    circuit: Circuit
    with_x_high: Circuit | None = None
    unit: str = "two-input gates"


def load_design(
    paths: Sequence[Path],
    *,
    top: str | None = None,
    include_folders: Sequence[Path] = (),
    time_limit: float = TIME_LIMIT,
) -> Design:
    """Any number of Verilog files, or one file of another kind."""
    others = [path for path in paths if path.suffix.lower() not in VERILOG_EXTENSIONS]
    if not others:
        top, circuit, with_x_high = elaborate(
            paths, top=top, include_folders=include_folders, time_limit=time_limit
        )
        return Design(top, circuit, with_x_high)
    path = others[0]
    path.stat()  # a mistyped name is missing before it is anything else
    if path.suffix.lower() not in CIRCUIT_READERS:
        known = ", ".join([*VERILOG_EXTENSIONS, *CIRCUIT_READERS])
        raise CircuitError(f"only these kinds of file can be checked: {known}", str(path))
    if len(paths) > 1:
        raise CircuitError("only a Verilog design may be spread over several files", str(path))
    if top is not None:
        raise CircuitError("--top applies only to Verilog", str(path))
    if path.suffix.lower() in AIGER_EXTENSIONS:
        return Design(path.name, read_circuit(path), unit="AND gates (an XOR takes three)")
    return Design(path.name, read_circuit(path))

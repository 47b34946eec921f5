"""Reading and writing circuits and specifications. The extension names the format."""

from collections.abc import Sequence
from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import chain
from tttchip.logic.formats.text import blaming, load
from tttchip.logic.spec import Specification, counting_columns


def read_circuit(path: Path) -> Circuit:
    with blaming(path):
        return chain.read(load(path))


def read_specification(path: Path) -> Specification:
    circuit = read_circuit(path)
    rows, columns = 1 << len(circuit.inputs), counting_columns(len(circuit.inputs))
    ones = circuit.evaluate(columns, rows)
    zeros = [column ^ (1 << rows) - 1 for column in ones]
    names = circuit.output_names
    return Specification.of_function(circuit.inputs, names, rows, columns, ones, zeros)


def read_notes(path: Path) -> list[str]:
    with blaming(path):
        return chain.read_notes(load(path))


def check_writable(path: Path) -> None:
    if path.suffix.lower() != ".chain":
        raise CircuitError("the extension must be .chain", str(path))


def write_circuit(circuit: Circuit, path: Path, notes: Sequence[str] = ()) -> None:
    check_writable(path)
    write_atomically(path, chain.write(circuit, notes))

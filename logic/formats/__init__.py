"""Reading and writing circuits and specifications. A file's extension names its format.

Bad input raises `CircuitError`, with the file, and the line where there is one.
"""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import aiger, bench, blif, chain, cubes, pla, truth, verilog
from tttchip.logic.formats.tables import specification_of
from tttchip.logic.formats.text import blaming, load
from tttchip.logic.specification import Specification

AIGER_EXTENSIONS = (".aag", ".aig")

CIRCUIT_READERS: dict[str, Callable[[bytes], Circuit]] = {
    ".chain": chain.read,
    ".blif": blif.read,
    ".bench": bench.read,
    ".aag": aiger.read,
    ".aig": aiger.read,
    ".pla": lambda data: cubes.circuit(pla.parse(data)),
}


def _on_all_rows(read: Callable[[bytes], Circuit]) -> Callable[[bytes], Specification]:
    return lambda data: specification_of(read(data))


SPECIFICATION_READERS: dict[str, Callable[[bytes], Specification]] = {
    **{extension: _on_all_rows(read) for extension, read in CIRCUIT_READERS.items()},
    ".blif": lambda data: specification_of(*blif.read_with_dont_cares(data)),
    ".pla": lambda data: cubes.specification(pla.parse(data)),
    ".truth": truth.read_specification,
}

# Each takes the circuit, a name for it, and notes.
WRITERS: dict[str, Callable[[Circuit, str, Sequence[str]], bytes]] = {
    ".chain": lambda circuit, _, notes: chain.write(circuit, notes),
    ".v": verilog.write,
    ".blif": blif.write,
    ".bench": bench.write,
    ".aag": aiger.write_ascii,
    ".aig": aiger.write_binary,
}


def read_circuit(path: Path) -> Circuit:
    """The circuit as it is written, inversions being free. A PLA gives its two-level cover."""
    with blaming(path):
        if path.suffix.lower() == ".truth":
            raise CircuitError("a truth table describes a function, but holds no circuit")
        return CIRCUIT_READERS[_extension(path, CIRCUIT_READERS, "read")](load(path))


def read_specification(path: Path) -> Specification:
    """The care rows of a PLA or a truth table, or what a circuit does on all rows."""
    with blaming(path):
        return SPECIFICATION_READERS[_extension(path, SPECIFICATION_READERS, "read")](load(path))


def read_notes(path: Path) -> list[str]:
    """The notes of a `.chain` file."""
    with blaming(path):
        return chain.read_notes(load(path))


def check_writable(path: Path) -> None:
    """Refuse a path that `write_circuit` would, before any work is spent on its circuit."""
    with blaming(path):
        _extension(path, WRITERS, "written")
        if path.is_dir():
            raise CircuitError("this is a folder")
        if not path.parent.is_dir():
            raise CircuitError(f"the folder {path.parent} does not exist")


def write_circuit(circuit: Circuit, path: Path, notes: Sequence[str] = ()) -> None:
    """Replace the file in one step. The module or model is named after it."""
    check_writable(path)
    name = re.sub(r"[^A-Za-z0-9_]", "_", path.stem)
    write_atomically(path, WRITERS[path.suffix.lower()](circuit, name, notes))


def _extension(path: Path, known: Collection[str], action: str) -> str:
    if (extension := path.suffix.lower()) not in known:
        raise CircuitError(f"only these kinds of file can be {action}: {', '.join(known)}")
    return extension

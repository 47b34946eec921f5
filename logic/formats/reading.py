"""Reading a file. Its extension names the format."""

from collections.abc import Callable, Collection
from pathlib import Path

from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats import aiger, bench, blif, chain, cubes, pla, truth
from tttchip.logic.formats.options import DEFAULTS, ReadOptions
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.tables import specification_of
from tttchip.logic.formats.text import blaming, load
from tttchip.logic.network import AnyCircuit
from tttchip.logic.specification import Specification

CIRCUIT_READERS: dict[str, Callable[[bytes], Circuit]] = {
    ".chain": chain.read,
    ".blif": blif.read,
    ".bench": bench.read,
    ".aag": aiger.read,
    ".aig": aiger.read,
    ".pla": lambda data: cubes.circuit(pla.parse(data)),
}

# Each takes the bytes, the options, and the file's path if there is one.
SOURCE_READERS: dict[str, Callable[[bytes, ReadOptions, Path | None], Source]] = {
    ".chain": lambda data, *_: Source(chain.read_cells(data)),
    ".blif": lambda data, options, path: blif.read_source(data, path, options.top),
    ".bench": lambda data, *_: bench.read_source(data),
    ".aag": lambda data, *_: Source(aiger.read(data)),
    ".aig": lambda data, *_: Source(aiger.read(data)),
    ".pla": lambda data, options, _: cubes.source(pla.parse(data)),
    ".truth": lambda data, options, _: Source(table=truth.read_specification(data)),
}
FUNCTION_EXTENSIONS = tuple(SOURCE_READERS)


def _specification(source: Source) -> Specification:
    if source.table:
        return source.table
    assert source.circuit
    return specification_of(source.circuit, source.dont_cares)


def _specification_reader(extension: str) -> Callable[[bytes], Specification]:
    return lambda data: _specification(SOURCE_READERS[extension](data, DEFAULTS, None))


SPECIFICATION_READERS = {ext: _specification_reader(ext) for ext in SOURCE_READERS}


def read_function(path: Path, options: ReadOptions = DEFAULTS) -> Source:
    """All that a file says: its table, its circuit, its don't-cares, and remarks for its user."""
    with blaming(path):
        return SOURCE_READERS[_extension(path, SOURCE_READERS)](load(path), options, path)


def read_specification(path: Path, options: ReadOptions = DEFAULTS) -> Specification:
    """The care rows of a table, or what a circuit does on all rows."""
    with blaming(path):
        return _specification(read_function(path, options))


def read_circuit(path: Path) -> Circuit:
    """The circuit as it is written, inversions being free. A PLA gives its two-level cover."""
    with blaming(path):
        if (extension := _circuit_extension(path)) == ".blif":
            return blif.read(load(path), path)
        return CIRCUIT_READERS[extension](load(path))


def read_cells(path: Path) -> AnyCircuit:
    """Like `read_circuit`, but inverters and lookup tables stay the cells that they are."""
    with blaming(path):
        cells = None if _circuit_extension(path) == ".pla" else read_function(path).cells
        return cells or read_circuit(path)


def read_notes(path: Path) -> list[str]:
    """The notes of a `.chain` file."""
    with blaming(path):
        return chain.read_notes(load(path))


def _circuit_extension(path: Path) -> str:
    if path.suffix.lower() in SOURCE_READERS.keys() - CIRCUIT_READERS.keys():
        raise CircuitError("a truth table describes a function, but holds no circuit")
    return _extension(path, CIRCUIT_READERS)


def _extension(path: Path, known: Collection[str]) -> str:
    if (extension := path.suffix.lower()) not in known:
        raise CircuitError(f"only these kinds of file can be read: {', '.join(known)}")
    return extension

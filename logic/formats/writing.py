"""Writing a circuit to a file. Its extension names the format.

Cells are written one for one. Where a format can't do that, `caveat` says what it does instead.
"""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from tttchip.logic.basis import GATES, NOT, Basis
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.files import write_atomically
from tttchip.logic.formats import aiger, bench, blif, chain, table_writers, verilog
from tttchip.logic.formats.tables import check_whole_table
from tttchip.logic.formats.text import blaming
from tttchip.logic.network import AnyCircuit

AIGER_EXTENSIONS = (".aag", ".aig")
TABLE_EXTENSIONS = (".pla", ".truth")
DEFAULT_WORD = "uint64_t"

# Takes the circuit, a name for it, and notes.
Writer = Callable[[AnyCircuit, str, Sequence[str]], bytes]


WRITERS: dict[str, Writer] = {
    ".chain": lambda circuit, _, notes: chain.write(circuit, notes),
    ".v": verilog.write,
    ".blif": blif.write,
    ".bench": bench.write,
    ".aag": aiger.write_ascii,
    ".aig": aiger.write_binary,
    ".pla": table_writers.write_pla,
    ".truth": table_writers.write_truth,
}

# Names every cell as it is, with no inversion taken to be free.
_AS_THEY_ARE = Basis("cells")


def check_writable(path: Path, *, inputs: int = 0, outputs: int = 0) -> None:
    """Refuse a path that `write_circuit` would, before any work is spent on its circuit."""
    with blaming(path):
        if (extension := path.suffix.lower()) not in WRITERS:
            raise CircuitError(f"only these kinds of file can be written: {', '.join(WRITERS)}")
        if path.is_dir():
            raise CircuitError("this is a folder")
        if not path.parent.is_dir():
            raise CircuitError(f"the folder {path.parent} does not exist")
        if extension in TABLE_EXTENSIONS:
            check_whole_table(inputs, outputs)


def write_circuit(
    circuit: AnyCircuit, path: Path, notes: Sequence[str] = (), *, word: str = DEFAULT_WORD
) -> None:
    """Replace the file in one step. The module or function is named after it; `word` is for C."""
    check_writable(path, inputs=len(circuit.inputs), outputs=len(circuit.outputs))
    name = re.sub(r"[^A-Za-z0-9_]", "_", path.stem)
    with blaming(path):
        data = WRITERS[path.suffix.lower()](circuit, name, notes)
    write_atomically(path, data)


def caveat(cells: AnyCircuit | Basis, path: Path) -> str | None:
    """What the file won't keep of a circuit's cells, or of those that a basis allows."""
    extension = path.suffix.lower()
    if extension in TABLE_EXTENSIONS:
        return f"{path} holds the function as a table, and none of the cells"
    if extension in AIGER_EXTENSIONS and (changes := _changes_in_aiger(_kinds(cells))):
        return f"{path} can hold only ANDs, so {' and '.join(changes)}"
    return None


def _kinds(cells: AnyCircuit | Basis) -> Collection[str]:
    if not isinstance(cells, Basis):
        return (GATES if isinstance(cells, Circuit) else _AS_THEY_ARE).census(cells)
    return [f"lut{cells.lut_inputs}"] if cells.lut_inputs else dict(cells.prices)


def _changes_in_aiger(kinds: Collection[str]) -> list[str]:
    changes = {
        "each XOR becomes three": "xor" in kinds or "xnor" in kinds,
        "lookup tables are split": any(kind.startswith("lut") for kind in kinds),
        "inverters become marks on wires": NOT in kinds,
    }
    return [change for change, applies in changes.items() if applies]

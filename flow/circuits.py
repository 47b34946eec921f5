"""`NAME|FILE`: a circuit of the catalogue, or anyone's in any format that `tttchip check` reads."""

from pathlib import Path

from tttchip.flow.read.elaborate import VERILOG_EXTENSIONS, elaborate
from tttchip.hdl.records import CATALOGUE, MoveCircuit, named_circuit, own_circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats import read_circuit
from tttchip.logic.formats.text import blaming


def load_move_circuit(source: str | Path) -> MoveCircuit:
    """A name in either case comes before a file. The circuit is not checked: see `wrong_boards`."""
    if isinstance(source, str) and source.lower() in CATALOGUE:
        return named_circuit(source.lower())
    path = Path(source)
    if not path.is_file():
        raise CircuitError(f"{source} is neither a file nor one of {', '.join(CATALOGUE)}")
    with blaming(path):
        is_verilog = path.suffix.lower() in VERILOG_EXTENSIONS
        return own_circuit(
            str(source), elaborate([path]).circuit if is_verilog else read_circuit(path)
        )

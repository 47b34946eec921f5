"""Replacing a record, only ever with a circuit that is better and right on every board."""

from collections.abc import Sequence

from tttchip.hdl.records import load_record, record_path
from tttchip.hdl.records.specs import chip_spec, flat_spec
from tttchip.logic.builder import tidy
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats import write_circuit
from tttchip.logic.ports import with_ports_of

# Each of these is the shallowest chip within a size; without a cap it would only grow.
SIZE_CAPS = {"fast": 215, "fastest": 250}


def target_of(name: str) -> str:
    """What `tttchip minimize` calls a record's specification."""
    return "flat" if name == "flat" else "chip"


def depth_limit(name: str) -> int | None:
    """The limit under which a search goes on from a record."""
    return load_record(name).depth if name in SIZE_CAPS else None


def _rank(name: str, circuit: Circuit) -> tuple[int, ...]:
    if name in SIZE_CAPS:
        return max(circuit.size, SIZE_CAPS[name]), circuit.depth, circuit.size
    return circuit.size, circuit.depth


def offer_record(name: str, circuit: Circuit, notes: Sequence[str]) -> bool:
    """Store the circuit, with the commands that made it, if it beats the record."""
    spec = flat_spec() if name == "flat" else chip_spec(every_board=True)
    circuit = tidy(with_ports_of(spec, circuit))
    if wrong := spec.wrong_cases(circuit).bit_count():
        raise CircuitError(f"the circuit is wrong on {wrong:,} boards")
    load_record.cache_clear()  # another search may have stored one meanwhile
    if _rank(name, circuit) >= _rank(name, load_record(name)):
        return False
    write_circuit(circuit, record_path(name), notes)
    load_record.cache_clear()
    return True

"""Replacing a record, only ever with a circuit that is better and right on every board."""

import math
from collections.abc import Sequence
from dataclasses import replace

from tttchip.hdl.records.catalogue import (
    CATALOGUE,
    load_record,
    read_record,
    record_cost,
    record_path,
)
from tttchip.hdl.records.circuits import named_circuit, own_circuit
from tttchip.hdl.records.history import linked
from tttchip.logic.core.builder import tidy
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.network import Network
from tttchip.logic.files import write_file
from tttchip.logic.formats.writing import circuit_bytes

SIZE_CAPS = {name: e.shallower_within for name, e in CATALOGUE.items() if e.shallower_within}


def target_of(name: str) -> str:
    """What `tttchip minimize` calls a record's specification."""
    return CATALOGUE[name].target


def depth_limit(name: str) -> int | None:
    """The limit under which a search goes on from a record."""
    return read_record(name).depth if name in SIZE_CAPS else CATALOGUE[name].max_depth


def offer_record(name: str, circuit: Network, notes: Sequence[str]) -> bool:
    """Store the circuit, with the commands that made it, if it beats the record.

    The record's entry in the catalogue gets its cost and depth.
    """
    entry, offered = CATALOGUE[name], own_circuit(name, circuit)
    if offered.target != entry.target:
        raise CircuitError(
            f"{name} is a {entry.target} circuit, and this is a {offered.target} one"
        )
    if wrong := offered.wrong_boards():
        example = next(iter(wrong))
        raise CircuitError(f"the circuit is wrong on {len(wrong):,} boards, such as {example}")
    best = tidy(offered.circuit.as_gates()) if entry.basis.free_inversion else offered.circuit
    if math.isinf(entry.basis.cost(best)):
        raise CircuitError(f"the circuit has cells that are not in {name}'s basis, {entry.basis}")

    def figures(circuit: Network) -> tuple[float, int]:
        return entry.basis.cost(circuit), circuit.depth

    stored = named_circuit(name)  # read afresh: another search may have stored one meanwhile
    stands = entry.rank(*figures(stored.circuit)) <= entry.rank(*figures(best))
    if stands and not stored.wrong_boards():
        record_cost(name, *figures(stored.circuit))
        return False
    best = replace(best, library=entry.basis, interface=None)
    write_file(record_path(name), circuit_bytes(best, record_path(name), linked(notes)))
    record_cost(name, *figures(best))
    load_record.cache_clear()
    return True

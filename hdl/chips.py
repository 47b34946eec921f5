"""The chips, by name."""

from typing import Any

from amaranth.hdl import Module

from tttchip.hdl.netlist import wire_up
from tttchip.hdl.ports import Chip
from tttchip.hdl.records import load_record
from tttchip.hdl.rules.chip import RulesChip
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError

CHIPS = ("small", "fast", "fastest", "rules")
DEFAULT_CHIP = "small"


class CircuitChip(Chip):
    """A chip made of a circuit with the inputs `x[0]` to `o[8]` and the outputs `c`, `s`, `m`."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        super().__init__()

    def elaborate(self, platform: Any) -> Module:
        return wire_up(self._circuit, self)


def make_chip(name: str = DEFAULT_CHIP) -> Chip:
    """A new chip: `small` is smallest, `fast` and `fastest` are shallow, `rules` can be read."""
    if name not in CHIPS:
        raise CircuitError(f"there is no chip {name!r}; the chips are {', '.join(CHIPS)}")
    return RulesChip() if name == "rules" else CircuitChip(load_record(name))

"""Boolean circuits as data: model, evaluation, file formats and minimizer. Knows no game."""

from tttchip.logic.basis import Basis, parse_basis
from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.network import AnyCircuit, Network
from tttchip.logic.ports import match_ports
from tttchip.logic.specification import Specification

__all__ = [
    "AnyCircuit",
    "Basis",
    "Builder",
    "Circuit",
    "CircuitError",
    "Network",
    "Specification",
    "match_ports",
    "parse_basis",
]

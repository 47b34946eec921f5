"""Amaranth components, and the record circuits that they are built from."""

from tttchip.hdl.advisor import Advisor
from tttchip.hdl.chips import make_chip
from tttchip.hdl.moves import FlatMoves, Moves
from tttchip.hdl.netlist import CircuitComponent
from tttchip.hdl.player import Player

__all__ = ["Advisor", "CircuitComponent", "FlatMoves", "Moves", "Player", "make_chip"]

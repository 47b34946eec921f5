"""A referee for anyone's tic-tac-toe circuit."""

from tttchip.flow.read.design import Design, load_design
from tttchip.sim.check.interface import PortOptions
from tttchip.sim.check.verdict import Verdict, judge

__all__ = ["Design", "PortOptions", "Verdict", "judge", "load_design"]

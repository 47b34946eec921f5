"""A referee for anyone's tic-tac-toe circuit."""

from tttchip.flow.read.design import Design, load_design
from tttchip.sim.check.clocking import ClockOptions
from tttchip.sim.check.interface import PortOptions
from tttchip.sim.check.verdict import Plays, Verdict, judge

__all__ = ["ClockOptions", "Design", "Plays", "PortOptions", "Verdict", "judge", "load_design"]

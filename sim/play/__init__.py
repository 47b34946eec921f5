"""Playing against the simulated hardware."""

from tttchip.sim.play.simulated import Game, SimulatedPlayer, Turn, View

__all__ = ["Game", "SimulatedPlayer", "Turn", "View"]

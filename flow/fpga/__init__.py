"""Bitstreams, and the area and clock rate of each build."""

from tttchip.flow.fpga.bitstream import Build, build_game, find_circuit, measure_advisor, synthesize

__all__ = ["Build", "build_game", "find_circuit", "measure_advisor", "synthesize"]

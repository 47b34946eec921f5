"""The `rules` chip: perfect play from the ideas that a person would use."""

from tttchip.hdl.rules.chip import TRIANGLES, Rules, RulesChip

__all__ = ["TRIANGLES", "Rules", "RulesChip"]

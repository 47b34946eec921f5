"""Amaranth as the Verilog-2001 that a person would write: the source's names, `if` and `else`.

Amaranth's own back end goes through Yosys, which names every operator's result `_0123_` and mixes
widths. This writer works from Amaranth's syntax tree instead. It knows what our designs use, on
one clock with a synchronous reset, and raises `UnsupportedError` for the rest.
"""

from tttchip.flow.export.rtl.module import Parameters, write_module
from tttchip.flow.export.rtl.tree import UnsupportedError

__all__ = ["Parameters", "UnsupportedError", "write_module"]

"""Yosys's own gates, in which two designs are compared when neither is made for a target."""

from dataclasses import replace

from tttchip.flow.shrink.netlist import NetlistCell
from tttchip.flow.shrink.targets.ice40 import ICE40
from tttchip.flow.shrink.targets.target import Behaviour, gate, register

_NO_TIME = (0.0, 0.0, 0.0)
_KINDS = {
    "$_AND_": Behaviour(gate("and", {"Y": {"A": 0, "B": 0}}, "A&B")),
    "$_NOT_": Behaviour(gate("not", {"Y": {"A": 0}}, "!A")),
    "$_DFFSR_PPP_": register("C", "D", _NO_TIME, "R", "S"),
    "$_DLATCHSR_PPP_": register("E", "D", _NO_TIME, "R", "S", is_latch=True),
}
# No pass recodes, merges or drops a register that is used, so each keeps its name.
_SCRIPT = """
hierarchy -check -auto-top {top}
proc
flatten
tribuf -logic
opt_expr -keepdc
wreduce -keepdc
alumacc
opt_clean
memory_collect
memory_map
techmap
opt_expr -keepdc
dfflegalize -cell $_DFFSR_PPP_ 01 -cell $_DLATCHSR_PPP_ 01
techmap
aigmap
opt_clean
"""


def _kind(cell: NetlistCell) -> Behaviour | None:
    return _KINDS.get(cell.type)


GENERIC = replace(ICE40, name="plain logic", script=_SCRIPT, declarations="", kind=_kind)

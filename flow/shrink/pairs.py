"""Reading two clocked designs so that they can be compared: in the cells of one target."""

import re
from dataclasses import replace

from tttchip.flow.shrink.design import MappedDesign
from tttchip.flow.shrink.synthesis import Sources, synthesize
from tttchip.flow.shrink.targets import LIBRARIES, find_target
from tttchip.flow.shrink.targets.generic import GENERIC
from tttchip.flow.shrink.targets.target import Target
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.formats.libraries.loading import BUILT_IN
from tttchip.logic.formats.text import blaming, decode, load

# The type of a cell in JSON, or that of an instance in Verilog.
_CELL_TYPE = re.compile(r'"type":\s*"(\w+)"|^\s*(?:\(\*.*?\*\)\s*)?(\w+)\s+(?:#|\S+\s*\()', re.M)
_FAMILIES = {
    "ice40": "SB_(LUT4|DFF[A-Z]*|CARRY)",
    "ecp5": "TRELLIS_FF|CCU2C|PFUMX",
    "gowin": "LUT[1-4]|DFFN?[SRPC]?E?",
}
_AS_WRITTEN = "hierarchy -check -auto-top {top}\nproc\nflatten\ntribuf\nsimplemap\nopt_clean"


def target_of(*designs: Sources, library: str | None = None) -> Target | None:
    """The one whose cells the designs use, and do not define."""
    used: set[str] = set()
    for path in (path for design in designs for path in design.paths):
        with blaming(path):
            text = decode(load(path))
        named = {json or verilog for json, verilog in _CELL_TYPE.findall(text)}
        used |= named - set(re.findall(r"\bmodule\s+(\w+)", text))
    for family, pattern in _FAMILIES.items():
        if any(re.fullmatch(pattern, name) for name in used):
            return find_target(family, with_pads=not used.isdisjoint({"IBUF", "OBUF"}))
    known = (name for name in LIBRARIES if any(each.startswith(BUILT_IN[name]) for each in used))
    name = library or next(known, None)
    return find_target(name) if name else None


def read_pair(first: Sources, second: Sources, library: str | None = None) -> list[MappedDesign]:
    """A netlist is taken as it is, and a source beside it is synthesized as `shrink` does."""
    target = target_of(first, second, library=library)
    return [_read(sources, target) for sources in (first, second)]


def _read(sources: Sources, target: Target | None) -> MappedDesign:
    if not target:
        return MappedDesign(synthesize(sources, GENERIC), GENERIC)
    if not sources.is_json:
        try:
            as_written = replace(target, script=f"{target.declarations}\n{_AS_WRITTEN}")
            return MappedDesign(synthesize(sources, as_written), target)
        except CircuitError:  # it has logic that is not in cells, or a fault that is named below
            pass
    return MappedDesign(synthesize(sources, target), target)

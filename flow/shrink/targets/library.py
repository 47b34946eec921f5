"""Any library of standard cells as a target."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache
from statistics import median

from tttchip.flow.shrink.netlist import Net, NetlistCell
from tttchip.flow.shrink.targets.target import Behaviour, Target, clocked
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.formula import Formula
from tttchip.logic.core.instances import instances
from tttchip.logic.core.library import MAX_CELL_INPUTS, Library, library_of_parts
from tttchip.logic.core.network import Network
from tttchip.logic.core.parts import STATE, Part
from tttchip.logic.formats.code.verilog import identifier
from tttchip.logic.formats.libraries.writers import write_liberty
from tttchip.logic.mapping.deadlines import Deadlines

LIBERTY = "cells.lib"
KNEE_PINS = 16  # on a typical cell; fitted to the tables of SKY130
# In µm², from the floor plans of Tiny Tapeout's smallest project.
TILES = {"sky130": 161.0 * 111.52, "sg13g2": 202.08 * 154.98}
_DECLARATIONS = f"read_liberty -lib -overwrite -ignore_miss_func {LIBERTY}"
_SCRIPT = f"""
synth -auto-top {{top}} -run :coarse
proc
flatten
tribuf -logic
deminout
synth -flatten -run coarse:
dfflibmap -liberty {LIBERTY}
dfflegalize -cell $_DLATCH_P_ 01 t:$_DLATCH* t:$_SR_*
techmap -map storage.v
techmap
abc -liberty {LIBERTY}
opt_clean
"""


def library_target(whole: Library, *, any_delay: bool = False) -> Target:
    """An adder is much slower than the gates as which it is timed, so it needs `any_delay`."""
    if any(cell.share > 1 for cell in whole.cells):
        raise CircuitError(f"Yosys can't synthesize for {whole}, whose parts are whole packages")
    # Constants are left to the flow that places the cells.
    parts = (
        part._replace(is_avoided=True)
        if part.is_logic and not _is_wanted(part, any_delay)
        else part
        for part in whole.parts
    )
    library = library_of_parts(whole.name, parts, whole.unit)

    @cache
    def kind(name: str) -> Behaviour | None:
        part = whole.parts_by_name.get(name)
        if not part or not all(output.function for output in part.outputs):
            return None
        if part.state:
            return clocked(part)
        return Behaviour(part, part.is_logic and 0 < len(part.inputs) <= MAX_CELL_INPUTS)

    return Target(
        whole.name,
        library,
        whole.unit or "units of area",
        script=f"{_DECLARATIONS}{_SCRIPT}",
        declarations=_DECLARATIONS,
        kind=lambda cell: kind(cell.type),
        realize=_realize,
        delays=_delays(library),
        files={LIBERTY: write_liberty(whole), "storage.v": "\n".join(_techmaps(whole))},
        tile=TILES.get(whole.name.partition(":")[0]),
    )


def _delays(library: Library) -> Deadlines:
    """Yosys leaves weak cells on dozens of pins, where a straight line is a quarter too slow."""
    if not library.is_timed:
        return Deadlines(())
    load = median(each for cell in library.cells for each in cell.capacitances)
    slope = median(max(arc.rise_slope, arc.fall_slope) for c in library.cells for arc in c.arcs)
    return Deadlines((), cell_delay=None, knee=KNEE_PINS * load * slope)


def preferring(target: Target, used: Collection[str]) -> Target:
    """Of equally small parts for one function, the search takes one that a netlist has used.

    So the netlist, once it is cut, is exactly as fast as it was.
    """
    library = target.library
    parts = (part for part in library.parts if part.name in used)
    rivals = {(c.table, c.width, c.cost): c for c in library_of_parts(library.name, parts).cells}
    cells = tuple(rivals.get((cell.table, cell.width, cell.cost), cell) for cell in library.cells)
    return replace(target, library=replace(library, cells=cells))


def _realize(network: Network, net: Callable[[int], Net]) -> list[NetlistCell]:
    return [
        NetlistCell(
            part.name,
            {pin: [net(literal)] for pin, literal in (reads | drives).items()},
            port_directions=dict.fromkeys(reads, "input") | dict.fromkeys(drives, "output"),
        )
        for part, reads, drives in instances(network, network.library)
    ]


def _is_wanted(part: Part, any_delay: bool) -> bool:
    return bool(part.inputs) and (any_delay or len(part.outputs) == 1)


def _techmaps(library: Library) -> Iterator[str]:
    """Yosys maps neither latches nor tri-state buffers by itself. Each gets the smallest part."""
    found: dict[str, str] = {}
    for part in sorted(library.parts, key=lambda part: part.area):
        output = part.outputs[0] if part.outputs else None
        if part.is_avoided or not (output and output.function) or len(part.inputs) != 2:
            continue
        if (state := part.state) and state.is_latch and output.function == Formula(STATE):
            wiring = [_wired(state.data, "D"), _wired(state.clock, "E"), (output.name, "Q")]
            found.setdefault("$_DLATCH_P_ (input D, E, output Q)", _instance(part, wiring))
        elif output.floats_when and not state:
            wiring = [_wired(output.function, "A"), _wired(output.floats_when, "~E")]
            found.setdefault(
                "$_TBUF_ (input A, E, output Y)", _instance(part, [*wiring, (output.name, "Y")])
            )
    yield "// For techmap."
    yield from (f"module \\{head};\n  {body}\nendmodule" for head, body in found.items())


def _wired(formula: Formula, signal: str) -> tuple[str, str]:
    """The pin of a formula, and what it must get for the formula to equal a signal."""
    pin = formula.names[0]
    return pin, signal if formula.sense(pin) > 0 else f"~({signal})"


def _instance(part: Part, wiring: list[tuple[str, str]]) -> str:
    pins = ", ".join(f".{identifier(pin)}({signal})" for pin, signal in wiring)
    return f"{identifier(part.name)} _TECHMAP_REPLACE_ ({pins});"

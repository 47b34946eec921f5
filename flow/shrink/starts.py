"""Other structures for a design's logic to start from, by recipes of the ABC inside Yosys.

ABC knows nothing of each path's deadline, nor of X. The search can make a late start punctual, but
a reset that is lost has to be repaired here. Whichever start is taken is proved as a whole.
"""

import random
from collections.abc import Iterator
from functools import cache, reduce
from graphlib import TopologicalSorter
from operator import or_

from tttchip.flow.shrink.design import CONSTANTS, function_of
from tttchip.flow.shrink.netlist import FlatModule, Net, NetlistCell, netlist_of, read_modules
from tttchip.flow.shrink.targets.library import LIBERTY
from tttchip.flow.shrink.targets.target import Target
from tttchip.flow.yosys import YosysError, run_yosys
from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.cover import Cube, members
from tttchip.logic.core.library import Library
from tttchip.logic.core.network import Network
from tttchip.logic.formats.netlists import blif
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.covers.primes import primes_of
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.unknowns import known_signals

_RESTRUCTURE = "strash; dc2; resub -K 8 -N 2; dc2 -b; resub -K 10 -N 2"
_FOR_AREA = "dch; amap -m -F 20; strash; dch; amap -m -F 20"
FOR_TABLES = ("strash; dch; if -K 4 -a; mfs2 -a", f"{_RESTRUCTURE}; dch; if -K 4; mfs2")
FOR_CELLS = (
    f"{_RESTRUCTURE}; {_FOR_AREA}",
    f"strash; dch; if -K 4 -a; mfs2 -a; strash; dc2; {_FOR_AREA}",
)
_ROWS = 4096


def by_recipes(logic: Network, target: Target) -> Iterator[Network]:
    """None if Yosys is interrupted, or ABC gives up."""
    library = target.library
    recipes = FOR_TABLES if library.lut_inputs else FOR_CELLS
    cells = f"-lut {library.lut_inputs}" if library.lut_inputs else f"-liberty {LIBERTY}"
    files: dict[str, str | bytes] = {"logic.blif": blif.write(logic.as_gates()), **target.files}
    script = ["read_blif logic.blif", "techmap", "opt_expr", "design -save source"]
    for number, recipe in enumerate(recipes):
        files[f"{number}.abc"] = recipe
        script += ["design -load source", f"abc {cells} -script /{number}.abc", "opt_clean"]
        script.append(f"write_json {number}.json")
    try:
        run = run_yosys("\n".join(script), files, confined=True)
    except YosysError:
        return
    for number in range(len(recipes)):
        netlist = netlist_of(read_modules(run.text(f"{number}.json")))
        yield express(_network(netlist, logic, library), library)


def _network(netlist: FlatModule, ports: Network, library: Library) -> Network:
    builder = Builder(ports.inputs, library=library)
    nets = {name: port.bits[0] for name, port in netlist.ports.items()}
    literals = CONSTANTS | dict(
        zip(map(nets.__getitem__, ports.inputs), builder.inputs, strict=True)
    )
    gates = dict(_gate(cell, library) for cell in netlist.cells.values())
    for net in TopologicalSorter({net: gate[1] for net, gate in gates.items()}).static_order():
        if net in gates:
            table, sources = gates[net]
            literals[net] = builder.place(table, [literals[source] for source in sources])
    return builder.build({name: literals[nets[name]] for name in ports.output_names})


def _gate(cell: NetlistCell, library: Library) -> tuple[Net, tuple[int, list[Net]]]:
    """The net that it drives, its table, and the nets that it reads."""
    if library.lut_inputs:
        return cell.net("Y"), (cell.number("LUT"), cell.connections["A"])
    part = library.parts_by_name[cell.type]
    table, pins = function_of(part, part.outputs[0])
    return cell.net(part.outputs[0].name), (table, list(map(cell.net, pins)))


def as_prime_gates(cells: Network) -> Network:
    """Gates that know all that the cells do when some inputs are X.

    Each cell becomes the sum of all its prime implicants, or of its complement's.
    """
    builder = Builder(cells.inputs)
    literals = [FALSE, *builder.inputs]
    for table, sources in cells.cells:
        pins = [literals[signal] for signal in sources]
        if len(pins) <= 2:
            literals.append(builder.cell(table, pins))
            continue
        sums = [(_primes(table, len(pins), value), value) for value in (0, 1)]
        primes, value = min(sums, key=lambda each: sum(cube.literals for cube in each[0]))
        terms = (
            builder.and_(*(pins[pin] ^ zeros >> pin & 1 for pin in members(zeros | ones)))
            for zeros, ones in primes
        )
        literals.append(builder.or_(*terms) ^ 1 ^ value)
    outputs = (literals[driver >> 1] ^ driver & 1 for driver in cells.drivers.tolist())
    return builder.build(dict(zip(cells.output_names, outputs, strict=True)))


@cache
def _primes(table: int, width: int, value: int) -> list[Cube]:
    """The largest cubes on which a table has this value."""
    rows = table if value else table ^ (1 << (1 << width)) - 1
    return sorted(Cube(zeros, ones) for zeros, ones, _ in primes_of(rows, width, 1, lambda: None))


def repaired(start: Network, source: Network, problem: WideProblem) -> Network:
    """With as much of the source's logic as it takes to keep every reset.

    A cell of the source is not copied if the start has a signal that looks the same on random
    rows, and is known wherever that cell is.
    """
    assert problem.unknowns
    if not (lost := problem.unknowns.lost(start)).any():
        return start
    builder = Builder(start.inputs, library=start.library)
    literals = [FALSE, *builder.inputs]
    for table, sources in start.cells:
        literals.append(builder.place(table, [literals[signal] for signal in sources]))
    ours, theirs = (known_signals(each, problem.unknowns.inputs) for each in (start, source))
    twins = {looks: signal for signal, looks in enumerate(_looks(start))}
    copies, looks = [FALSE, *builder.inputs], _looks(source)
    for signal, (table, sources) in enumerate(source.cells, source.first_gate):
        twin = twins.get(looks[signal])
        if twin and not (theirs[signal] & ~ours[twin]).any():
            copies.append(literals[twin])
        else:
            copies.append(builder.place(table, [copies[each] for each in sources]))
    outputs = (
        copies[old >> 1] ^ old & 1 if is_lost else literals[new >> 1] ^ new & 1
        for old, new, is_lost in zip(
            source.drivers.tolist(), start.drivers.tolist(), lost, strict=True
        )
    )
    return builder.build(dict(zip(start.output_names, outputs, strict=True)))


def _looks(network: Network) -> list[tuple[int, int]]:
    """Each signal's values on random rows, and the set of inputs that lead to it."""
    chance = random.Random(0)
    values = network.signal_values([chance.getrandbits(_ROWS) for _ in network.inputs], _ROWS)
    supports = [0, *(1 << place for place in range(len(network.inputs)))]
    for _, sources in network.cells:
        supports.append(reduce(or_, map(supports.__getitem__, sources)))
    return list(zip(values, supports, strict=True))

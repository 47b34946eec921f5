"""What a circuit may be made of, and what each cell costs. Every basis is a library."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from tttchip.logic.core.columns import BUFFER_TABLE, INVERTER_TABLE
from tttchip.logic.core.instances import instances, is_cell_for_cell
from tttchip.logic.core.parts import Arc, Part

if TYPE_CHECKING:
    from tttchip.logic.core.network import Network

MAX_CELL_INPUTS = 6
NOT = "not"
SQUARE_MICRONS, PACKAGES = "µm²", "packages"

# The functions that depend on two inputs, by their tables. `andnot` is `a & ~b` either way round.
CELL_NAMES = {
    0b1000: "and",
    0b1110: "or",
    0b0110: "xor",
    0b0111: "nand",
    0b0001: "nor",
    0b1001: "xnor",
    0b0010: "andnot",
    0b0100: "andnot",
    0b1011: "ornot",
    0b1101: "ornot",
}
# The gates that invert their second input once the first is tied: their tables, and the constant.
TIED_INVERTERS = {
    "xor": (0b0110, 1),
    "andnot": (0b0010, 1),
    "xnor": (0b1001, 0),
    "ornot": (0b1011, 0),
}


class CellType(NamedTuple):
    """A function of `width` inputs, at a `cost` that is infinite if a library lacks it.

    The other fields are for an `output` of the part `name`. Where a package holds `share` gates,
    each has that share of its cost.
    """

    name: str
    table: int
    width: int
    cost: float
    pins: tuple[str, ...] = ()
    output: str = ""
    capacitances: tuple[float, ...] = ()
    arcs: tuple[Arc, ...] = ()
    share: int = 1

    @property
    def inverts_when_tied(self) -> bool:
        """Whether it is an inverter once all its pins are joined."""
        return self.table & 1 > self.table >> (1 << self.width) - 1


@dataclass(frozen=True)
class Library:
    """The listed `cells`, or every table of up to `lut_inputs` at a cost of 1.

    A network's cell is the cheapest of the library's that has its table. With `free_inversion`
    there are no inverters: all cells have two inputs, and an output may take either polarity.
    A library of standard cells or of packages also has their `parts`, and a `unit` of cost.
    """

    name: str
    cells: tuple[CellType, ...] = ()
    lut_inputs: int = 0
    free_inversion: bool = False
    parts: tuple[Part, ...] = field(default=(), repr=False)
    unit: str = ""

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def width(self) -> int:
        """The most inputs that a cell has."""
        return max((cell.width for cell in self.cells), default=self.lut_inputs)

    @property
    def has_only_gates(self) -> bool:
        """Whether its cells are plain gates of up to two inputs, and not parts or tables."""
        return self.width == 2 and not self.parts

    @cached_property
    def prices(self) -> dict[str, float]:
        """The cost of each kind of cell, by its name."""
        tables = {f"lut{width}": 1 for width in range(1, self.lut_inputs + 1)}
        return tables | {cell.name: cell.cost for cell in self.cells}

    @cached_property
    def parts_by_name(self) -> dict[str, Part]:
        return {part.name: part for part in self.parts}

    @cached_property
    def is_timed(self) -> bool:
        """Whether its cells have delays."""
        return any(any(arc[1:]) for cell in self.cells for arc in cell.arcs)

    @cached_property
    def inverter(self) -> CellType | None:
        """The cheapest cell that inverts, if need be with its pins joined."""
        inverting = (cell for cell in self.cells if cell.inverts_when_tied)
        return min(inverting, key=lambda cell: (cell.cost, cell.width), default=None)

    @cached_property
    def _cheapest(self) -> dict[tuple[int, int], CellType]:
        dearest_first = sorted(self.cells, key=lambda cell: cell.cost)[::-1]
        return {(cell.table, cell.width): cell for cell in dearest_first}

    def amount(self, cost: float) -> str:
        """A cost in words: `3 packages`, `area 8.76 µm²` or `cost 7`."""
        if self.unit == PACKAGES:
            return f"{cost:,} {PACKAGES[:-1] if cost == 1 else PACKAGES}"
        return (
            f"area {round(cost, 2):,.10g} {self.unit}".strip() if self.parts else f"cost {cost:,}"
        )

    def price(self, name: str) -> float:
        """Infinite for a kind of cell that the library lacks."""
        return self.prices.get(name, math.inf)

    def match(self, table: int, width: int) -> CellType:
        """The cell that has this function. One that is missing gets the function's usual name."""
        if cell := self._cheapest.get((table, width)):
            return cell
        if self.lut_inputs:
            return CellType(f"lut{width}", table, width, self.price(f"lut{width}"))
        return CellType(_usual_name(table, width, self.free_inversion), table, width, math.inf)

    def has_parts_for(self, network: "Network") -> bool:
        """Whether a network can be built from the parts, cell for cell."""
        can_invert = self.inverter or not network.inverted_signals
        return bool(self.parts and can_invert and network.functions.keys() <= self._cheapest.keys())

    def census(self, network: "Network") -> dict[str, int]:
        """How many cells or parts of each kind a network has. An inverted output may count."""
        kinds: Counter[str] = Counter()
        for kind, _, count in self._bill(network):
            kinds[kind] += count
        return dict(sorted(kinds.items()))

    def cost(self, network: "Network") -> float:
        """The sum of the cells' costs: a whole number if they are, infinite if one is missing."""
        return round(sum(cost * count for _, cost, count in self._bill(network)), 9)

    def tie_break(self, network: "Network") -> tuple[int, ...]:
        """Of two networks that cost the same, the one with less of this is the better."""
        return (network.size,) if 0 in self.prices.values() else ()

    def _bill(self, network: "Network") -> list[tuple[str, float, int]]:
        if self.has_parts_for(network) and not is_cell_for_cell(network, self):
            counts = Counter(instance.part.name for instance in instances(network, self))
            return [(name, self.parts_by_name[name].area, n) for name, n in counts.items()]
        matches = [(self.match(*function), n) for function, n in network.functions.items()]
        if not self.free_inversion and (inverters := len(network.inverted_signals)):
            matches.append((self.match(INVERTER_TABLE, 1), inverters))
        return [(cell.name, cell.cost, count) for cell, count in matches]


def _usual_name(table: int, width: int, free_inversion: bool) -> str:
    if (table, width) == (INVERTER_TABLE, 1):
        return NOT
    if width > 2:
        return f"lut{width}"
    if width < 2 or table not in CELL_NAMES:
        return "other"
    if free_inversion:
        return "and" if table.bit_count() % 2 else "xor"
    return CELL_NAMES[table]


def gate_library(
    name: str, prices: Mapping[str, float], *, free_inversion: bool = False
) -> Library:
    """Gates of one or two inputs, by their usual names.

    With `free_inversion`, `and` and `xor` stand for every gate that is one up to inversions.
    Otherwise both constants are free, so an inverter may be a cheaper gate with a pin tied.
    """
    functions = [*((table, 2) for table in range(16)), (INVERTER_TABLE, 1)]
    named = ((_usual_name(*function, free_inversion), function) for function in functions)
    cells = [CellType(kind, *function, prices[kind]) for kind, function in named if kind in prices]
    untied = min(prices.get(kind, math.inf) for kind in (NOT, "nand", "nor"))
    tied = min(TIED_INVERTERS, key=lambda kind: prices.get(kind, math.inf))
    if not free_inversion and prices.get(tied, math.inf) < untied:
        cells = [cell for cell in cells if cell.width > 1]
        cells.append(CellType(tied, INVERTER_TABLE, 1, prices[tied]))
    return Library(name, tuple(cells), free_inversion=free_inversion)


def library_of_parts(name: str, parts: Iterable[Part], unit: str = "") -> Library:
    """Its cells are the smallest parts of each function, and among those the quickest."""
    parts = tuple(parts)
    usable = (p for p in parts if p.is_usable_logic and p.width <= MAX_CELL_INPUTS)
    cells = [cell for part in usable for cell in _cell_types(part)]
    load = 2 * median([load for cell in cells for load in cell.capacitances] or [0])
    slope = median([arc.after(1) - arc.after(0) for cell in cells for arc in cell.arcs] or [0])

    def merit(cell: CellType) -> tuple[float, float]:
        """Its area, and then its delay together with that of the cells that drive it."""
        return cell.cost, sum(arc.after(load) for arc in cell.arcs) + slope * sum(cell.capacitances)

    best: dict[tuple[int, int], CellType] = {}
    for cell in sorted(cells, key=merit):
        best.setdefault((cell.table, cell.width), cell)
    return Library(name, tuple(best.values()), parts=parts, unit=unit)


def _cell_types(part: Part) -> Iterator[CellType]:
    loads = {pin.name: pin.capacitance for pin in part.inputs}
    for output in part.outputs:
        pins = part.pins_of(output)
        table = part.table_of(output)
        is_constant = table in (0, (1 << (1 << len(pins))) - 1)
        if not is_constant and (table, len(pins)) != (BUFFER_TABLE, 1):
            cost = part.area if part.share == 1 else part.area / part.share
            capacitances, arcs = tuple(map(loads.__getitem__, pins)), tuple(map(output.arc, pins))
            yield CellType(
                part.name, table, len(pins), cost, pins, output.name, capacitances, arcs, part.share
            )


# Knuth's cost. A gate that ignores an input is `other`, and counts as long as it is there.
GATES = gate_library("gates", {"and": 1, "xor": 1, "other": 1}, free_inversion=True)
AIG = gate_library("aig", {"and": 1}, free_inversion=True)
# The cells of a file that names no library: any function of up to six inputs.
ANY_CELLS = Library(f"lut{MAX_CELL_INPUTS}", lut_inputs=MAX_CELL_INPUTS)

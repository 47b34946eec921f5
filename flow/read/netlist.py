"""Reading the JSON that Yosys writes for a flat module of one-bit cells."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from tttchip.flow.read.sources import Sources
from tttchip.logic.builder import without_unused_gates
from tttchip.logic.circuit import AND, OR, XOR, Circuit
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.functions import BUFFER, INVERTER, Function, lookup
from tttchip.logic.formats.names import unused_name
from tttchip.logic.formats.netlist import Netlist, Place, sequential
from tttchip.logic.formats.text import shown

# A net's number, or a constant: "0", "1", "x" or "z".
_Bit = int | str

# For each kind of cell: its input pins, and its function.
_CELLS: dict[str, tuple[str, Function]] = {
    "$_BUF_": ("A", BUFFER),
    "$_NOT_": ("A", INVERTER),
    "$_AND_": ("AB", lookup(AND)),
    "$_OR_": ("AB", lookup(OR)),
    "$_XOR_": ("AB", lookup(XOR)),
    "$_XNOR_": ("AB", lookup(XOR ^ 0b1111)),
    "$_MUX_": ("SBA", lambda builder, sources: builder.mux(*sources)),
}
_STATE = re.compile(r"\$.*(FF|LATCH|SR|MEM)", re.IGNORECASE)
_SOURCE = re.compile(r"(source\d+\.s?v):([1-9]\d*)")


class _Driver(NamedTuple):
    kind: str
    sources: list[_Bit]
    origin: str  # Yosys's `src` attribute


class YosysNetlist:
    """Only what an output depends on is read.

    Elaboration leaves much else behind, such as a latch or two drivers for a loop counter.
    """

    def __init__(self, module: dict[str, Any], sources: Sources) -> None:
        self._sources = sources
        self._names: dict[_Bit, str] = {bit: f"1'b{bit}" for bit in "01xz"}
        self._declared: dict[_Bit, str] = {}
        self._ports: dict[str, list[tuple[str, _Bit]]] = {"input": [], "output": []}
        self._drivers: dict[_Bit, list[_Driver]] = defaultdict(list)

        for name, port in module["ports"].items():
            if port["direction"] not in self._ports:
                raise CircuitError(f"port {shown(name)} is inout; make it an input or an output")
            self._ports[port["direction"]] += _named_bits(name, port)
        self._name_nets(module["netnames"])
        for cell in module["cells"].values():
            self._add_cell(cell)
        self._used = self._cone()

    @property
    def reads_x(self) -> bool:
        return "x" in self._used or "z" in self._used

    def circuit(self, x: int) -> Circuit:
        """The circuit in which every x and z has this value."""
        netlist = Netlist()
        for constant, value in zip("01xz", (0, 1, x, x), strict=True):
            netlist.drive(self._names[constant], (), lookup(value), Place())
        for name, bit in self._ports["input"]:
            netlist.add_input(name, self._place(bit), self._names[bit])
        for name, bit in self._ports["output"]:
            netlist.add_output(name, self._place(bit), self._names[bit])
        for bit in self._used:
            for driver in self._drivers[bit]:
                place = self._place(bit, driver)
                if driver.kind not in _CELLS:
                    raise place.error(self._unreadable(driver.kind, bit))
                sources = [self._names[source] for source in driver.sources]
                netlist.drive(self._names[bit], sources, _CELLS[driver.kind][1], place)
        return without_unused_gates(netlist.circuit())

    def _name_nets(self, wires: dict[str, Any]) -> None:
        """Name each net after a wire of the user's, if it has one; a port is best."""
        for name, bit in self._ports["input"] + self._ports["output"]:
            self._names.setdefault(bit, name)
        taken = set(self._names.values())
        for wire_name, wire in sorted(wires.items(), key=lambda item: item[1]["hide_name"]):
            for name, bit in _named_bits(wire_name, wire):
                self._declared.setdefault(bit, wire["attributes"].get("src", ""))
                if bit not in self._names:
                    self._names[bit] = unused_name(f"${bit}" if wire["hide_name"] else name, taken)

    def _add_cell(self, cell: dict[str, Any]) -> None:
        kind, pins = cell["type"], cell["connections"]
        sources = [pins[pin][0] for pin in _CELLS[kind][0]] if kind in _CELLS else []
        driver = _Driver(kind, sources, cell["attributes"].get("src", ""))
        for pin, direction in cell.get("port_directions", {}).items():
            for bit in pins.get(pin, ()) if direction != "input" else ():
                self._drivers[bit].append(driver)

    def _cone(self) -> dict[_Bit, None]:
        """The nets that the outputs depend on, nearest first."""
        queue = [bit for _, bit in self._ports["output"]]
        used: dict[_Bit, None] = {}
        for bit in queue:
            if bit not in used:
                used[bit] = None
                queue += (source for driver in self._drivers[bit] for source in driver.sources)
        return used

    def _place(self, bit: _Bit, driver: _Driver | None = None) -> Place:
        """Where a net is driven, or else declared. Yosys keeps no line for a bare assignment."""
        origins = []
        if driver:
            origins.append(driver.origin)
            hidden = (s for s in driver.sources[:1] if self._names[s].startswith("$"))
            origins += (self._declared.get(source, "") for source in hidden)
        for origin in (*origins, self._declared.get(bit, "")):
            if found := _SOURCE.findall(origin):
                copy, line = found[-1]
                return Place(int(line), self._sources.with_real_names(copy))
        return Place()

    def _unreadable(self, kind: str, bit: _Bit) -> str:
        if not _STATE.match(kind):
            return f"a cell of type {shown(kind)} can't be turned into gates"
        name = self._names[bit]
        what = "a latch" if "LATCH" in kind.upper() else "a flip-flop"
        return sequential(what if name.startswith("$") else f"{what} for {shown(name)}")


def _named_bits(name: str, wire: dict[str, Any]) -> Iterator[tuple[str, _Bit]]:
    """The bits of a wire, by the indices that it was declared with, in ascending order."""
    bits = wire["bits"][::-1] if wire.get("upto") else wire["bits"]
    for index, bit in enumerate(bits, wire.get("offset", 0)):
        yield (name if len(bits) == 1 else f"{name}[{index}]"), bit

"""Bristol Fashion, the circuits of secure computation: numbered wires, and ports without names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, groupby, product
from pathlib import Path
from string import ascii_lowercase

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.columns import AND, BUFFER_TABLE, INVERTER_TABLE, XOR
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.gate_sets import in_and_xor_not
from tttchip.logic.core.interface import Interface, Port
from tttchip.logic.core.library import ANY_CELLS
from tttchip.logic.core.limits import MAX_CIRCUIT_PORTS, MAX_NETS, check_limit
from tttchip.logic.core.network import Network
from tttchip.logic.formats.format import Format, begins_a_line
from tttchip.logic.formats.options import DEFAULTS, ReadOptions
from tttchip.logic.formats.source import Source
from tttchip.logic.formats.text import counted, encode, natural, numbered_lines, shown

# The table of each gate, and its number of inputs for each output. That of EQ is a constant.
_GATES = {
    "XOR": (XOR, 2),
    "AND": (AND, 2),
    "MAND": (AND, 2),
    "INV": (INVERTER_TABLE, 1),
    "NOT": (INVERTER_TABLE, 1),
    "EQW": (BUFFER_TABLE, 1),
    "EQ": (BUFFER_TABLE, 1),
}


def _ports(stem: str, widths: Sequence[int], is_input: bool) -> list[Port]:
    """`x`, or else `xa`, `xb` and so on."""
    check_limit(sum(widths), MAX_CIRCUIT_PORTS, "inputs" if is_input else "outputs")
    widths = [width for width in widths if width]
    letters = chain.from_iterable(
        product(ascii_lowercase, repeat=n) for n in count(len(widths) > 1)
    )
    return [
        Port(stem + "".join(name), is_input, (width - 1, 0) if width > 1 else None)
        for width, name in zip(widths, letters, strict=False)
    ]


def _header(lines: Sequence[tuple[int, str]]) -> tuple[int, int, Interface]:
    """The older Bristol format has one line for its ports: two inputs and an output."""
    rows = [[natural(word, number) for word in line.split()] for number, line in lines]
    match rows:
        case [[gates, wires], [m, *inputs], [n, *outputs]] if (m, n) == (len(inputs), len(outputs)):
            pass
        case [[gates, wires], [first, second, output]]:
            inputs, outputs = [first, second], [output]
        case _:
            wanted = "the numbers of gates and wires, then the inputs and the outputs as in '2 8 8'"
            raise CircuitError(f"the first three lines must give {wanted}")
    check_limit(gates, MAX_NETS, "gates")
    return gates, wires, Interface((*_ports("x", inputs, True), *_ports("y", outputs, False)))


def _add_gate(builder: Builder, wires: dict[int, int], number: int, line: str) -> None:
    *words, kind = line.split()
    if kind.upper() not in _GATES:
        raise CircuitError(f"expected one of {', '.join(_GATES)}, found {shown(kind)}", line=number)
    table, pins = _GATES[kind.upper()]
    values = [natural(word, number) for word in words]
    width = max(1, (len(values) - 2) // 3) if kind.upper() == "MAND" else 1
    if values[:2] != [pins * width, width] or len(values) != 2 + (pins + 1) * width:
        wanted = f"{pins * width} {width}, and then {counted((pins + 1) * width, 'wire')}"
        raise CircuitError(f"this {kind} must have {wanted}", line=number)
    known = {0: FALSE, 1: TRUE} if kind.upper() == "EQ" else wires
    if unset := [wire for wire in values[2:-width] if wire not in known]:
        raise CircuitError(f"wire {unset[0]} has no value yet", line=number)
    sources = [known[wire] for wire in values[2:-width]]
    for place, wire in enumerate(values[-width:]):
        wires[wire] = builder.place(table, sources[place::width])


def read(data: bytes, options: ReadOptions = DEFAULTS, path: Path | None = None) -> Source:
    lines, head = numbered_lines(data), list[tuple[int, str]]()
    for entry in lines:
        if len(head) == 3 or (len(head) == 2 and re.search("[A-Za-z]$", entry[1])):
            lines = chain([entry], lines)
            break
        head.append(entry)
    gates, total, interface = _header(head)
    builder = Builder(interface.inputs, share=False, library=ANY_CELLS)
    wires, found = dict(enumerate(builder.inputs)), 0
    for found, (number, line) in enumerate(lines, 1):
        if found > gates:
            raise CircuitError(f"the first line counts only {counted(gates, 'gate')}", line=number)
        _add_gate(builder, wires, number, line)
    if found < gates:
        raise CircuitError(f"the first line counts {counted(gates, 'gate')}, but {found:,} follow")
    if max(wires, default=0) >= total:
        raise CircuitError(f"the first line counts {total:,} wires, but wire {max(wires)} is set")
    ends = dict(zip(interface.outputs, count(total - len(interface.outputs)), strict=False))
    if not ends or (unset := [wire for wire in ends.values() if wire not in wires]):
        raise CircuitError(f"output wire {unset[0]} has no value" if ends else "there is no output")
    network = builder.build({name: wires[wire] for name, wire in ends.items()})
    return Source(replace(network, interface=interface), named_inputs=False, named_outputs=False)


def _groups(network: Network, is_input: bool) -> str:
    owners = {bit: p.name for p in network.ports if p.is_input == is_input for bit in p.bits}
    bits = network.inputs if is_input else network.output_names
    widths = [len(list(run)) for _, run in groupby(bits, owners.get)]
    return " ".join(map(str, [len(widths), *widths]))


def _lines(circuit: Network) -> Iterator[str]:
    network, kinds = in_and_xor_not(circuit), {XOR: "XOR", AND: "AND", INVERTER_TABLE: "INV"}
    steps = [(kinds[table], [n - 1 for n in sources]) for table, sources in network.cells]
    inputs, places = len(network.inputs), dict[int, int]()
    for place, (_, signal, inverted) in enumerate(network.outputs):  # each has a wire of its own
        if (end := signal - 1) < inputs or end in places:
            steps.append(("EQW", [end]) if signal else ("EQ", [int(inverted)]))
            end = inputs + len(steps) - 1
        places[end] = place
    total, inner = inputs + len(steps), count()
    numbers = [
        total - len(places) + places[w] if w in places else next(inner) for w in range(total)
    ]
    yield from (f"{len(steps)} {total}", _groups(circuit, True), _groups(circuit, False), "")
    for wire, (kind, sources) in enumerate(steps, inputs):
        operands = sources if kind == "EQ" else [numbers[source] for source in sources]
        yield " ".join(map(str, [len(sources), 1, *operands, numbers[wire], kind]))


def write(circuit: Network, name: str = "circuit", notes: Sequence[str] = ()) -> bytes:
    """The format has no place for a name or for notes."""
    return encode(_lines(circuit))


FORMAT = Format(
    (".bristol",),
    read,
    recognises=begins_a_line(r"\d+(?>[ \t]+\d+){3,}+[ \t]+(?:XOR|M?AND|INV|EQW?)[ \t]*$"),
    write=write,
)

"""BENCH, the format of the ISCAS benchmarks, with ABC's lookup tables and constants."""

import re
from collections.abc import Callable, Sequence

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.formats.expressions import EXPRESSIONS
from tttchip.logic.formats.functions import BUFFER, INVERTER, Function, lookup, with_true_gates
from tttchip.logic.formats.limits import MAX_GATES, MAX_TABLE_INPUTS, check_limit
from tttchip.logic.formats.names import net_names, unused_name
from tttchip.logic.formats.netlist import Netlist, Place, sequential
from tttchip.logic.formats.text import encode, note_lines, numbered_lines, shown

_NAME = r"[^\s(),=]++"
_PORT = re.compile(rf"(INPUT|OUTPUT)\s*\(\s*({_NAME})\s*\)", re.IGNORECASE | re.ASCII)
_GATE = re.compile(rf"({_NAME})\s*+=\s*+(\w++)\s*+(?:0[xX]([0-9a-fA-F]++)\s*+)?(?:\(([^()=]*)\))?")


def _wide(combine: Callable[..., int], *, inverted: bool = False) -> Function:
    return lambda builder, sources: combine(builder, *sources) ^ inverted


_WIDE_GATES = {
    "AND": _wide(Builder.and_),
    "OR": _wide(Builder.or_),
    "XOR": _wide(Builder.xor),
    "NAND": _wide(Builder.and_, inverted=True),
    "NOR": _wide(Builder.or_, inverted=True),
    "XNOR": _wide(Builder.xor, inverted=True),
    "NXOR": _wide(Builder.xor, inverted=True),
}
# The number of sources, and the function. As in ABC, a MUX takes (select, if 1, if 0).
_FIXED_GATES: dict[str, tuple[int, Function]] = {
    "GND": (0, lookup(0)),
    "VDD": (0, lookup(1)),
    "BUF": (1, BUFFER),
    "BUFF": (1, BUFFER),
    "NOT": (1, INVERTER),
    "INV": (1, INVERTER),
    "MUX": (3, lambda builder, sources: builder.mux(*sources)),
}
# For each operator: its gate, and its gate when both operands are inverted.
_WRITTEN_GATES = {"&": ("AND", "NOR"), "|": ("OR", "NAND"), "^": ("XOR", "XOR")}


def read(data: bytes) -> Circuit:
    netlist = Netlist()
    constants: dict[str, Place] = {}
    defined: set[str] = set()
    gates = 0
    for number, line in numbered_lines(data):
        place = Place(number)
        if port := _PORT.fullmatch(" ".join(line.split())):
            if port[1].upper() == "INPUT":
                netlist.add_input(port[2], place)
                defined.add(port[2])
            else:
                netlist.add_output(port[2], place)
        elif gate := _GATE.fullmatch(line):
            net, kind, table, operands = gate.groups()
            sources = (operands or "").replace(",", " ").split()
            netlist.drive(net, sources, _function(kind.upper(), table, len(sources), place), place)
            gates += max(0, len(sources) - 1)
            check_limit(gates, MAX_GATES, "gates", number)
            defined.add(net)
            constants.update((name, place) for name in sources if name.lower() in ("gnd", "vdd"))
        else:
            wanted = "INPUT(a), OUTPUT(y) or y = AND(a, b)"
            raise place.error(f"expected {wanted}, found {shown(line)}")
    # `gnd` and `vdd` may also stand as operands, unless the file gives them another meaning.
    for name in sorted(constants.keys() - defined):
        netlist.drive(name, (), _FIXED_GATES[name.upper()][1], constants[name])
    return netlist.circuit()


def _function(kind: str, table: str | None, sources: int, place: Place) -> Function:
    if (kind == "LUT") != (table is not None):
        raise place.error("a LUT, and only a LUT, has a table, as in 'y = LUT 0x8 (a, b)'")
    if table is not None:
        check_limit(sources, MAX_TABLE_INPUTS, "inputs to a LUT", place.line)
        # A hexadecimal digit is more than a LUT of one input needs, and ABC may fill it.
        if int(table, 16).bit_length() > max(4, 1 << sources):
            raise place.error(f"the table is too long for a LUT of {sources} inputs")
        return lookup(int(table, 16))
    if kind in _WIDE_GATES:
        if not sources:
            raise place.error(f"{kind} needs at least one input")
        return _WIDE_GATES[kind]
    if kind in _FIXED_GATES:
        wanted, function = _FIXED_GATES[kind]
        if sources != wanted:
            raise place.error(f"the number of inputs to {kind} must be {wanted}, not {sources}")
        return function
    if kind.startswith(("DFF", "LATCH")):
        raise place.error(sequential("a latch or flip-flop"))
    raise place.error(f"unknown gate {shown(kind)}")


def write(circuit: Circuit, name: str = "circuit", notes: Sequence[str] = ()) -> bytes:
    """Only the classic gates, which every tool reads; `a & ~b` takes a NOT beside its AND."""
    circuit = with_true_gates(circuit)
    nets, outputs = net_names(circuit, forbidden="#(),=")
    lines = [f"# {note}" for note in note_lines([name, *notes])]
    lines += (f"INPUT({net})" for net in nets[1 : circuit.first_gate])
    lines += (f"OUTPUT({port})" for port in outputs)
    taken = {*nets, *outputs}
    complements: dict[int, str] = {}

    def operand(signal: int, inverted: bool) -> str:
        if inverted and signal not in complements:
            complements[signal] = unused_name(f"not_{nets[signal]}", taken)
            lines.append(f"{complements[signal]} = NOT({nets[signal]})")
        return complements[signal] if inverted else nets[signal]

    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        operator, invert_a, invert_b = EXPRESSIONS[table]
        both = invert_a and invert_b
        operands = f"{operand(a, invert_a and not both)}, {operand(b, invert_b and not both)}"
        lines.append(f"{nets[signal]} = {_WRITTEN_GATES[operator][both]}({operands})")
    for port, (_, signal, inverted) in zip(outputs, circuit.outputs, strict=True):
        if not signal:
            lines.append(f"{port} = {'vdd' if inverted else 'gnd'}")
        elif port != nets[signal]:
            lines.append(f"{port} = {'NOT' if inverted else 'BUFF'}({nets[signal]})")
    return encode(lines)

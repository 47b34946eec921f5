"""Amaranth from a `Circuit`, gate for gate."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from amaranth.hdl import Const, Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from tttchip.logic.circuit import Circuit

# By truth table. Only inputs are inverted: Yosys may count an inverted output as one more cell.
_GATES: tuple[Callable[[Value, Value], Value], ...] = (
    lambda a, b: Const(0, 1),
    lambda a, b: ~a & ~b,
    lambda a, b: a & ~b,
    lambda a, b: ~b,
    lambda a, b: ~a & b,
    lambda a, b: ~a,
    lambda a, b: a ^ b,
    lambda a, b: ~a | ~b,
    lambda a, b: a & b,
    lambda a, b: a ^ ~b,
    lambda a, b: a,
    lambda a, b: a | ~b,
    lambda a, b: b,
    lambda a, b: ~a | b,
    lambda a, b: a | b,
    lambda a, b: Const(1, 1),
)


def _port_and_bit(name: str) -> tuple[str, int]:
    indexed = re.fullmatch(r"(.+)\[(\d+)\]", name)
    return (indexed[1], int(indexed[2])) if indexed else (name, 0)


def _widths(names: Iterable[str]) -> dict[str, int]:
    widths: dict[str, int] = {}
    for port, bit in map(_port_and_bit, names):
        widths[port] = max(widths.get(port, 0), bit + 1)
    return widths


def wire_up(circuit: Circuit, component: wiring.Component) -> Module:
    """The circuit's gates, between the component's ports of the same names."""

    def pin(name: str) -> Value:
        port, bit = _port_and_bit(name)
        signal: Signal = getattr(component, port)
        return signal[bit]

    m = Module()
    values: list[Value] = [Const(0, 1), *map(pin, circuit.inputs)]
    for number, (table, a, b) in enumerate(circuit.gates, 1):
        gate = Signal(name=f"n{number}")
        m.d.comb += gate.eq(_GATES[table](values[a], values[b]))
        values.append(gate)
    for name, signal, inverted in circuit.outputs:
        m.d.comb += pin(name).eq(~values[signal] if inverted else values[signal])
    return m


class CircuitComponent(wiring.Component):
    """Any circuit as a component. Bits named like `x[3]` are gathered into one port."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit
        inputs = {port: In(width) for port, width in _widths(circuit.inputs).items()}
        outputs = {port: Out(width) for port, width in _widths(circuit.output_names).items()}
        super().__init__(inputs | outputs)

    def elaborate(self, platform: Any) -> Module:
        return wire_up(self._circuit, self)

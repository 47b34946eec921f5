"""Timing with loads, for rising and falling edges: the model of the library's own figures.

A pin's delay to an edge of its cell's output is `delay + slope * load`, up to the knee. Each signal
has two sets of figures: those of its cell, and those of its inverter.
"""

from typing import Annotated

from tttchip.logic.compiling import kernel
from tttchip.logic.core.library import MAX_CELL_INPUTS
from tttchip.logic.mapping.deadlines import PAST_KNEE
from tttchip.logic.minimize.anneal.net.graph import Graph, has_inverter, pin_literal
from tttchip.logic.minimize.anneal.net.kinds import MAX_KINDS
from tttchip.logic.minimize.anneal.net.timing import NO_LIMIT, Pins, Timing, later, note_output
from tttchip.logic.minimize.anneal.records import (
    MAX_OUTPUTS,
    SIGNALS,
    Array,
    Reals,
    Record,
    Signals,
)

NO_ROOT = -1
RISE, FALL = range(2)

_Edges = Annotated[Array, "f8", (MAX_KINDS, MAX_CELL_INPUTS, 2)]
_Times = Annotated[Array, "f8", (SIGNALS, 2, 2)]  # of each cell and its inverter, for each edge


class Loads(Record):
    knee: float
    delay: _Edges
    slope: _Edges
    sense: Annotated[Array, "i1", (MAX_KINDS, MAX_CELL_INPUTS)]  # as in `Arc`
    capacitance: Pins
    input_arrival: Reals
    input_slope: Reals
    output_load: Annotated[Array, "f8", MAX_OUTPUTS]
    load: Annotated[Array, "f8", (SIGNALS, 2)]
    is_inverted: Annotated[Array, "u1", SIGNALS]
    arrival: _Times
    tail: _Times
    trial_order: Signals  # of the gates, as a proposal would leave them


@kernel
def _edge_delay(loads: Loads, kind: int, pin: int, edge: int, load: float) -> float:
    added = loads.slope[kind, pin, edge] * load
    spared = (1 - PAST_KNEE) * later(0.0, added - loads.knee)
    return float(loads.delay[kind, pin, edge] + added - spared)


@kernel
def mean_delay(loads: Loads, kind: int, pin: int, load: float) -> float:
    return (
        _edge_delay(loads, kind, pin, RISE, load) + _edge_delay(loads, kind, pin, FALL, load)
    ) / 2


@kernel
def mean_arrival(loads: Loads, timing: Timing, graph: Graph, literal: int) -> float:
    signal, arrival = literal >> 1, float(timing.arrival[literal >> 1])
    if has_inverter(graph, literal):
        return arrival + mean_delay(loads, graph.kinds.inverter, 0, loads.load[signal, 1])
    return arrival


@kernel
def _source(graph: Graph, read: int, root: int, literal: int) -> tuple[int, int]:
    """The signal behind a literal, with `literal` for the root, and whether by its inverter."""
    read = literal ^ read & 1 if read >> 1 == root else read
    return read >> 1, int(has_inverter(graph, read))


@kernel
def _add_load(loads: Loads, graph: Graph, signal: int, inverted: int, load: float) -> None:
    loads.load[signal, inverted] += load
    if inverted and not loads.is_inverted[signal]:
        loads.load[signal, 0] += loads.capacitance[graph.kinds.inverter, 0]
        loads.is_inverted[signal] = True


@kernel
def _through(
    loads: Loads, kind: int, pin: int, load: float, rise: float, fall: float
) -> tuple[float, float]:
    """When a cell's output rises and falls, by a pin that does so at these times."""
    sense, either = loads.sense[kind, pin], later(rise, fall)
    up = rise if sense > 0 else fall if sense else either
    down = fall if sense > 0 else rise if sense else either
    return up + _edge_delay(loads, kind, pin, RISE, load), down + _edge_delay(
        loads, kind, pin, FALL, load
    )


@kernel
def _arrive(
    loads: Loads, timing: Timing, graph: Graph, signal: int, rise: float, fall: float
) -> None:
    timing.arrival[signal] = (rise + fall) / 2
    loads.arrival[signal, 0, RISE], loads.arrival[signal, 0, FALL] = rise, fall
    rise, fall = _through(loads, graph.kinds.inverter, 0, loads.load[signal, 1], rise, fall)
    loads.arrival[signal, 1, RISE], loads.arrival[signal, 1, FALL] = rise, fall


@kernel
def find_arrivals(
    loads: Loads, timing: Timing, graph: Graph, order: Array, gates: int, root: int, literal: int
) -> None:
    """Those of some gates in order, as they would be if `literal` took the place of `root`."""
    for index in range(-graph.first_gate, gates):
        signal = int(order[index]) if index >= 0 else index + graph.first_gate
        loads.load[signal, 0] = loads.load[signal, 1] = 0.0
        loads.is_inverted[signal] = False
        for pin in range(graph.arity[signal]):
            source, inverted = _source(graph, pin_literal(graph, signal, pin), root, literal)
            _add_load(loads, graph, source, inverted, loads.capacitance[graph.kind[signal], pin])
    for index in range(graph.outputs):
        source, inverted = _source(graph, int(graph.output[index]), root, literal)
        _add_load(loads, graph, source, inverted, loads.output_load[index])
    for signal in range(1, graph.first_gate):
        start = loads.input_arrival[signal] + loads.input_slope[signal] * loads.load[signal, 0]
        _arrive(loads, timing, graph, signal, start, start)
    for index in range(gates):
        gate, rise, fall = int(order[index]), 0.0, 0.0
        for pin in range(graph.arity[gate]):
            source, inverted = _source(graph, pin_literal(graph, gate, pin), root, literal)
            up, down = loads.arrival[source, inverted, RISE], loads.arrival[source, inverted, FALL]
            up, down = _through(loads, graph.kind[gate], pin, loads.load[gate, 0], up, down)
            rise, fall = later(rise, up), later(fall, down)
        _arrive(loads, timing, graph, gate, rise, fall)
    timing.longest = timing.lateness = 0.0
    for index in range(graph.outputs):
        source, inverted = _source(graph, int(graph.output[index]), root, literal)
        rise, fall = loads.arrival[source, inverted, RISE], loads.arrival[source, inverted, FALL]
        note_output(timing, index, later(rise, fall))


@kernel
def _lengthen(loads: Loads, signal: int, inverted: int, rise: float, fall: float) -> None:
    loads.tail[signal, inverted, RISE] = later(loads.tail[signal, inverted, RISE], rise)
    loads.tail[signal, inverted, FALL] = later(loads.tail[signal, inverted, FALL], fall)


@kernel
def _tails_at(loads: Loads, kind: int, pin: int, signal: int, inverted: int) -> tuple[float, float]:
    """Those of a pin of the signal's cell, or of its inverter."""
    load, sense = loads.load[signal, inverted], loads.sense[kind, pin]
    rise = loads.tail[signal, inverted, RISE] + _edge_delay(loads, kind, pin, RISE, load)
    fall = loads.tail[signal, inverted, FALL] + _edge_delay(loads, kind, pin, FALL, load)
    return (
        (rise, fall)
        if sense > 0
        else (fall, rise)
        if sense
        else (later(rise, fall), later(rise, fall))
    )


@kernel
def find_tails(loads: Loads, timing: Timing, graph: Graph) -> None:
    for index in range(graph.gates):
        for place in range(4):
            loads.tail[graph.order[index], place >> 1, place & 1] = -NO_LIMIT
    for index in range(graph.outputs):
        source, inverted = _source(graph, int(graph.output[index]), NO_ROOT, 0)
        _lengthen(loads, source, inverted, timing.output_tail[index], timing.output_tail[index])
    for index in range(graph.gates - 1, -1, -1):
        gate = int(graph.order[index])
        rise, fall = _tails_at(loads, graph.kinds.inverter, 0, gate, 1)
        _lengthen(loads, gate, 0, rise, fall)
        rise, fall = loads.tail[gate, 0, RISE], loads.tail[gate, 0, FALL]
        timing.tail[gate] = (rise + fall) / 2
        rising, falling = loads.arrival[gate, 0, RISE] + rise, loads.arrival[gate, 0, FALL] + fall
        timing.skew[gate] = abs(rising - falling) / 2
        for pin in range(graph.arity[gate]):
            source, inverted = _source(graph, pin_literal(graph, gate, pin), NO_ROOT, 0)
            rise, fall = _tails_at(loads, int(graph.kind[gate]), pin, gate, 0)
            _lengthen(loads, source, inverted, rise, fall)

"""Writing a library's prices and delays, and a circuit's deadlines, into a walk's state."""

from statistics import median

import numpy as np

from tttchip.logic.core.library import Library
from tttchip.logic.mapping.deadlines import CAPACITANCE, DELAYS, SENSE, SLOPES, Deadlines
from tttchip.logic.mapping.wirings import inverter
from tttchip.logic.minimize.anneal.moves import Kind, MoveSet
from tttchip.logic.minimize.anneal.net.kinds import MAX_KINDS, Kinds
from tttchip.logic.minimize.anneal.net.state import Net

PRICE_UNIT = 1_000_000  # prices are whole numbers of millionths, so that their sums are exact
LEAST_GAIN = 0.1  # of a typical cell's delay, which a late gate is asked for where delays vary
LATEST = 1e6  # a later deadline is as good as none, and would blur the sums of delays
INVERTER = MAX_KINDS - 1


def _whole(price: float) -> int:
    """A free cell costs a millionth, so that of two circuits at one price the smaller wins."""
    return max(1, round(price * PRICE_UNIT))


def set_kinds(kinds: Kinds, moves: MoveSet, library: Library) -> None:
    """An inverter that is made of a gate counts towards that gate's packages."""
    negation = inverter(library)
    kinds.has_packages = any(cell.share > 1 for cell in library.cells)
    same = (number for number, kind in moves.kinds.items() if kind.cell == negation)
    kinds.inverter = next(same, INVERTER) if kinds.has_packages else INVERTER
    listed = {INVERTER: Kind(negation, moves.inverter_weight), **moves.kinds}
    numbers, cells = list(listed), [kind.cell for kind in listed.values()]
    kinds.weight[numbers] = [kind.weight for kind in listed.values()]
    kinds.polarity[numbers] = [kind.polarity for kind in listed.values()]
    kinds.arity[numbers] = [cell.width for cell in cells]
    kinds.price[numbers] = 1 if kinds.has_packages else [_whole(cell.cost) for cell in cells]
    if kinds.has_packages:
        kinds.share[numbers] = [cell.share for cell in cells]
        kinds.package_price[numbers] = [_whole(cell.cost * cell.share) for cell in cells]
    kinds.any_function, kinds.inverter_weight = moves.any_function, moves.inverter_weight
    kinds.weighs_fanout = any(moves.fanout_weights)
    kinds.fanout_weight[: len(moves.fanout_weights)] = moves.fanout_weights


def set_delays(net: Net, moves: MoveSet, library: Library, deadlines: Deadlines) -> None:
    timing, loads, negation = net.timing, net.loads, inverter(library)
    numbers, cells = list(moves.kinds), [kind.cell for kind in moves.kinds.values()]
    pins = deadlines.pin_figures(library, ((cell.table, cell.width) for cell in cells))
    loads.sense[numbers], loads.capacitance[numbers] = pins[..., SENSE], pins[..., CAPACITANCE]
    loads.delay[numbers], loads.slope[numbers] = pins[..., DELAYS], pins[..., SLOPES]
    loads.knee = deadlines.knee
    typical = loads.delay[numbers, 0, 0] + 2 * loads.slope[numbers, 0, 0] * pins[:, 0, CAPACITANCE]
    if moves.inverter_weight:
        arcs, own = np.array(deadlines.arcs(negation)).max(axis=0), (net.graph.kinds.inverter, 0)
        loads.sense[own], loads.capacitance[own] = arcs[0], sum(deadlines.capacitances(negation))
        loads.delay[own], loads.slope[own] = arcs[1::2], arcs[2::2]
    timing.delay[:] = loads.delay[:, :, 0]
    timing.has_loads = (
        deadlines.cell_delay is None or bool(deadlines.fanout_delay) or any(deadlines.drives)
    )
    timing.cell_delay = deadlines.cell_delay or median(typical.tolist())
    is_whole = all(float(time).is_integer() for time in (*deadlines.arrivals, *deadlines.outputs))
    is_in_levels = deadlines.cell_delay == 1 and is_whole and not timing.has_loads
    timing.least_gain = timing.cell_delay * (1 if is_in_levels else LEAST_GAIN)


def set_deadlines(net: Net, moves: MoveSet, library: Library, deadlines: Deadlines) -> None:
    timing, loads, due = net.timing, net.loads, np.minimum(deadlines.outputs, LATEST)
    set_delays(net, moves, library, deadlines)
    timing.limit = timing.target = due.max(initial=0)
    timing.output_tail[: len(due)] = timing.limit - due
    loads.output_load[: len(deadlines.loads)] = deadlines.loads
    loads.input_slope[1 : 1 + len(deadlines.drives)] = deadlines.drives
    for arrivals in (loads.input_arrival, timing.arrival):
        arrivals[1 : 1 + len(deadlines.arrivals)] = deadlines.arrivals

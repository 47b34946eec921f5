"""Timing a graph of arcs, for rising and falling edges, and for several groups of paths at once.

A *group* is the paths that one clock starts, or the ports. `Times` has a figure for each node,
group and edge: `NEVER` where no such path arrives, or where none may.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.compiling import compiled
from tttchip.logic.core.network import Network, Numbers
from tttchip.logic.mapping.deadlines import CAPACITANCE, DELAYS, PAST_KNEE, SENSE, SLOPES, Deadlines

Reals = NDArray[np.float64]
Times = NDArray[np.float64]

NEVER, UNLIMITED = -1e9, 1e6
ROUNDING = 1e-7


class Paths(NamedTuple):
    """Arcs between nodes. Those into a node come before those out of it."""

    sources: Numbers
    targets: Numbers
    senses: Reals
    delays: Reals  # to the target's rise, and to its fall

    @staticmethod
    def loaded(
        sources: Numbers, targets: Numbers, arcs: Reals, loads: Reals, knee: float
    ) -> "Paths":
        """From a row for each `Arc`, and the load on each node."""
        added = arcs[:, SLOPES] * loads[targets, None]
        delays = arcs[:, DELAYS] + added - (1 - PAST_KNEE) * np.maximum(0, added - knee)
        return Paths(sources, targets, arcs[:, SENSE].copy(), np.ascontiguousarray(delays))

    def only(self, chosen: Numbers | NDArray[np.bool_]) -> "Paths":
        return Paths(*(np.ascontiguousarray(column[chosen]) for column in self))  # type: ignore[arg-type]

    def in_order(self, nodes: int) -> "Paths | None":
        """For arcs that were listed anyhow. None if they have a loop."""
        by_source = self.only(np.argsort(self.sources, kind="stable"))
        starts = np.searchsorted(by_source.sources, np.arange(nodes + 1))
        order = _sorted(starts, by_source.targets, np.bincount(self.targets, minlength=nodes))
        return by_source.only(order) if len(order) == len(self.sources) else None

    def arrivals(self, starts: Times) -> Times:
        times = starts.copy()
        _forward(*self, times)
        return times

    def deadlines(self, ends: Times) -> Times:
        times = ends.copy()
        _backward(*self, times)
        return times


def slack_of(arrivals: Times, deadlines: Times) -> Reals:
    """The least of each node's."""
    slacks = np.where(arrivals > NEVER / 2, deadlines - arrivals, UNLIMITED)
    least: Reals = slacks.min(axis=(1, 2), initial=UNLIMITED)
    return np.where(abs(least) < ROUNDING, 0, least)


class Cells(NamedTuple):
    """A network's arcs; and for each signal its load, and by how much more load would delay it."""

    paths: Paths
    loads: Reals
    slopes: Reals


def timed_cells(network: Network, model: Deadlines, output_loads: Reals) -> Cells:
    rows, pins = np.nonzero(np.arange(network.fanins.shape[1]) < network.widths[:, None])
    sources, targets = network.fanins[rows, pins], rows + network.first_gate
    if model.cell_delay is not None and not model.only_ands:  # all cells are alike
        figures = model.pin_figures(network.library, [(0, 1)])[0, np.zeros_like(pins)]
    else:
        functions = zip(network.tables.tolist(), network.widths.tolist(), strict=True)
        figures = model.pin_figures(network.library, functions)[rows, pins]
    loads = np.bincount(sources, figures[:, CAPACITANCE], network.signals).astype(float)
    loads += np.bincount(network.drivers >> 1, output_loads, network.signals)
    slopes = np.zeros(network.signals)
    np.maximum.at(slopes, targets, figures[:, SLOPES].max(axis=1))
    return Cells(Paths.loaded(sources, targets, figures, loads, model.knee), loads, slopes)


@compiled
def _forward(
    sources: Numbers, targets: Numbers, senses: Reals, delays: Reals, times: Times
) -> None:
    for arc in range(len(sources)):
        before, after = times[sources[arc]], times[targets[arc]]
        for group in range(len(before)):
            for edge in range(2):
                same, other = before[group, edge], before[group, 1 - edge]
                start = same if senses[arc] > 0 else other if senses[arc] else max(same, other)
                after[group, edge] = max(after[group, edge], start + delays[arc, edge])


@compiled
def _backward(
    sources: Numbers, targets: Numbers, senses: Reals, delays: Reals, times: Times
) -> None:
    for arc in range(len(sources) - 1, -1, -1):
        before, after = times[sources[arc]], times[targets[arc]]
        for group in range(len(before)):
            for edge in range(2):
                same = after[group, edge] - delays[arc, edge]
                other = after[group, 1 - edge] - delays[arc, 1 - edge]
                end = same if senses[arc] > 0 else other if senses[arc] else min(same, other)
                before[group, edge] = min(before[group, edge], end)


@compiled
def _sorted(starts: Numbers, targets: Numbers, waiting: Numbers) -> Numbers:
    """Node n has the arcs from `starts[n]`, and waits for `waiting[n]`. Loops are left out."""
    order, count = np.empty(len(targets), np.int64), 0
    for node in range(len(waiting)):
        for arc in range(starts[node], starts[node] if waiting[node] else starts[node + 1]):
            order[count] = arc
            count += 1
    done = 0
    while done < count:
        node = targets[order[done]]
        done += 1
        waiting[node] -= 1
        for arc in range(starts[node], starts[node] if waiting[node] else starts[node + 1]):
            order[count] = arc
            count += 1
    return order[:count]

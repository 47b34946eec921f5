"""The paths around a network, and sharing out their slack among its parts.

A path may leave the network, pass cells that stay, such as a carry chain, and come back.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tttchip.logic.core.network import Network, Numbers
from tttchip.logic.mapping.deadlines import SLOPES, Deadlines
from tttchip.logic.minimize.windows.paths import (
    NEVER,
    UNLIMITED,
    Cells,
    Paths,
    Reals,
    Times,
    slack_of,
    timed_cells,
)
from tttchip.logic.minimize.windows.pieces import Piece
from tttchip.logic.minimize.windows.timing import AMPLE, PortTimes


class _Joined(NamedTuple):
    """One graph: the surroundings' nodes, and then the network's signals."""

    cells: Cells
    paths: Paths
    arrivals: Times
    ends: Times


@dataclass(frozen=True, eq=False)
class Surroundings:
    """`arcs` lead from the nodes `sources` to the nodes `targets`, which bear `loads`.

    Paths begin at `starts` and are due at `ends`. A network reads the nodes `inputs` and drives
    the nodes `outputs`, and its own cells are timed by `model`.
    """

    model: Deadlines
    sources: Numbers
    targets: Numbers
    arcs: Reals
    loads: Reals
    starts: Times
    ends: Times
    inputs: Numbers
    outputs: Numbers

    @staticmethod
    def of(deadlines: Deadlines, inputs: int) -> "Surroundings":
        """Nothing but ports."""
        nodes, nothing = np.arange(inputs + len(deadlines.outputs)), np.zeros(0, np.int64)
        starts, ends = np.full((len(nodes), 1, 2), NEVER), np.full((len(nodes), 1, 2), UNLIMITED)
        starts[:inputs, 0].T[:] = deadlines.arrivals if len(deadlines.arrivals) else 0
        ends[inputs:, 0].T[:] = [min(time, UNLIMITED) for time in deadlines.outputs]
        graph = nothing, nothing, np.zeros((0, 5)), np.zeros(len(nodes))
        return Surroundings(deadlines, *graph, starts, ends, nodes[:inputs], nodes[inputs:])

    def _joined(self, network: Network) -> _Joined | None:
        first, inputs = len(self.loads), np.arange(1, network.first_gate)
        cells = timed_cells(network, self.model, self.loads[self.outputs])
        loads = self.loads.copy()
        loads[self.inputs] += cells.loads[inputs]
        wires = len(self.inputs) + len(self.outputs)
        lists = (
            Paths.loaded(self.sources, self.targets, self.arcs, loads, self.model.knee),
            Paths(cells.paths.sources + first, cells.paths.targets + first, *cells.paths[2:]),
            Paths(
                np.append(self.inputs, first + (network.drivers >> 1)),
                np.append(first + inputs, self.outputs),
                np.ones(wires),
                np.zeros((wires, 2)),
            ),
        )
        listed = Paths._make(map(np.concatenate, zip(*lists, strict=True)))
        if not (paths := listed.in_order(first + network.signals)):
            return None
        more = ((0, network.signals), (0, 0), (0, 0))
        arrivals = paths.arrivals(np.pad(self.starts, more, constant_values=NEVER))
        return _Joined(cells, paths, arrivals, np.pad(self.ends, more, constant_values=UNLIMITED))

    def lateness(self, network: Network) -> float:
        """Summed over the ends of paths. Infinite if the network closes a loop."""
        if not (joined := self._joined(network)):
            return np.inf
        return float(np.maximum(0, -slack_of(joined.arrivals, joined.ends)).sum())

    def slack(self, network: Network) -> tuple[Reals, Reals] | None:
        """That of each of the network's signals, and of its outputs. None if it closes a loop."""
        if not (joined := self._joined(network)):
            return None
        slack = slack_of(joined.arrivals, joined.paths.deadlines(joined.ends))
        return slack[len(self.loads) :], slack[self.outputs]

    def share_out(
        self, whole: Network, pieces: Sequence[Piece], bias: float = 1
    ) -> list[PortTimes]:
        """For pieces that all change at once. If each keeps its times, so does the whole.

        Where a path passes a border, its slack is split in proportion to the cells on either side.
        A `bias` below 1 favours the earlier ones.
        """
        joined, first = self._joined(whole), len(self.loads)
        assert joined
        arrivals, latest = joined.arrivals, joined.paths.deadlines(joined.ends)
        share = _way_along(joined.paths, first + whole.first_gate, len(arrivals)) ** bias
        gain = share[:, None, None] * (latest - arrivals)
        due = np.where(arrivals > NEVER / 2, arrivals + gain, NEVER)
        due[share == 1] = latest[share == 1]
        handed = np.maximum(arrivals, np.where(arrivals > NEVER / 2, due, NEVER))[first:]

        deadlines = np.full_like(handed, UNLIMITED)
        read = np.concatenate([piece.reads for piece in pieces])
        deadlines[read] = due[first + read]
        np.minimum.at(deadlines, whole.drivers >> 1, due[self.outputs])
        minds_load = joined.cells.slopes > 0
        driven = self.targets[self.arcs[:, SLOPES].any(axis=1)]
        minds_load[1 : whole.first_gate] = np.isin(self.inputs, driven)
        minds_load &= slack_of(arrivals, latest)[first:] < AMPLE
        timings = []
        for piece in pieces:
            body, drives = piece.body, piece.drives
            inner = timed_cells(body, self.model, np.zeros(len(drives))).loads
            loads = joined.cells.loads[drives] - inner[body.drivers >> 1]
            limits = np.where(minds_load[piece.reads], inner[1 : body.first_gate], np.inf)
            timings.append(
                PortTimes(self.model, handed[piece.reads], deadlines[drives], loads, limits)
            )
        return timings


def _way_along(paths: Paths, first_cell: int, nodes: int) -> Reals:
    """For each node, the share of the cells on its deepest path that come before it."""
    steps = np.repeat(paths.targets >= first_cell, 2).reshape(-1, 2).astype(float)
    counting, zeros = paths._replace(delays=steps), np.zeros((nodes, 1, 2))
    before, after = counting.arrivals(zeros)[:, 0, 0], -counting.deadlines(zeros)[:, 0, 0]
    return np.where(after > 0, before / np.maximum(1, before + after), 1)

"""The paths of a design, from where a clock or a port starts them to where one ends them.

Registers and ports are ideal, as they are for ABC's `stime`: they drive any load, and are none.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

import numpy as np

from tttchip.flow.shrink.cut import Cut
from tttchip.flow.shrink.design import MappedDesign
from tttchip.flow.shrink.netlist import Net, Pin
from tttchip.flow.shrink.targets.target import Behaviour, after
from tttchip.logic.core.network import Numbers
from tttchip.logic.mapping.deadlines import Deadlines
from tttchip.logic.minimize.windows.paths import NEVER, UNLIMITED, Paths, Reals, Times
from tttchip.logic.minimize.windows.surroundings import Surroundings

ANY_DELAY = UNLIMITED / 10  # no limit, but still an order, which keeps paths from closing a loop
MAX_GROUPS = 16  # of starts that are timed apart; the clocks with the fewest registers share one
PORTS, BOXES = "ports", "black boxes"


class _Terminal(NamedTuple):
    """A path starts `time` after its group's clock, or has to end that long before."""

    node: int
    group: Hashable
    time: float = 0.0


class DesignTiming:
    """`delay` is that of the longest path, with the time that its two registers take.

    `longest` has it for each group of starts and group of ends that a path joins.
    """

    def __init__(self, design: MappedDesign) -> None:
        self._design = design
        ports = (net for port in design.netlist.ports.values() for net in port.bits)
        pins = (n for cell in design.cells.values() for ns in cell.connections.values() for n in ns)
        self._nodes = {net: node for node, net in enumerate(dict.fromkeys([*ports, *pins, "x"]))}
        starts, self._ends = list(self._find_starts()), list(self._find_ends())
        ranked = [group for group, _ in Counter(start.group for start in starts).most_common()]
        groups = {group: min(place, MAX_GROUPS - 1) for place, group in enumerate(ranked)}
        self._has_shared_group = len(ranked) > MAX_GROUPS
        self._starts = np.full((len(self._nodes), max(groups.values(), default=0) + 1, 2), NEVER)
        for node, group, time in starts:
            self._starts[node, groups[group]] = time
        knee = design.target.delays.knee
        paths = Paths.loaded(*self._graph(design.cells), knee).in_order(len(self._nodes))
        assert paths
        arrivals = paths.arrivals(self._starts).max(axis=2)
        self._setups = np.array([end.time for end in self._ends]).reshape(-1, 1)
        self._end_nodes = np.array([end.node for end in self._ends], np.int64)
        self._lengths = arrivals[self._end_nodes] + self._setups  # by end and group of starts
        self.longest: dict[tuple[Hashable, Hashable], float] = {}
        for end, start in zip(*np.nonzero(self._lengths > NEVER / 2), strict=True):
            pair = ranked[start], self._ends[end].group
            self.longest[pair] = max(self.longest.get(pair, 0), self._lengths[end, start])
        self.delay = round(float(self._lengths.max(initial=0)), 3)

    def limits(self, max_delay: float | None) -> Times:
        """For each node. Unless given, the limit from one group to another is its longest path.

        No path may join two groups that none joins now.
        """
        numbers: dict[Hashable, int] = {}
        groups = [numbers.setdefault(end.group, len(numbers)) for end in self._ends]
        longest = np.full((len(numbers), self._lengths.shape[1]), NEVER)
        np.maximum.at(longest, groups, self._lengths)
        if max_delay is None:
            limits = np.maximum(self._lengths, self._design.target.margin * longest[groups])
            if self._has_shared_group:
                limits[:, -1] = self._lengths[:, -1]
        else:
            limits = np.where(longest[groups] > NEVER / 2, max_delay, NEVER)
        ends = np.full_like(self._starts, UNLIMITED)
        np.minimum.at(ends, self._end_nodes, (limits - self._setups)[:, :, None])
        return ends

    def around(self, cut: Cut, limits: Times) -> Surroundings:
        reads, drives = (
            np.array([self._nodes[net] for net in nets], np.int64)
            for nets in (cut.reads, cut.drives)
        )
        model, graph = self._design.target.delays, self._graph(cut.staying)
        if not ((limits > NEVER / 2) & (limits < ANY_DELAY / 2)).any():
            model = Deadlines(())  # levels are quicker to count, and keep the order as well
        return Surroundings(model, *graph, self._starts, limits, reads, drives)

    def _graph(self, names: Collection[str]) -> tuple[Numbers, Numbers, Reals, Reals]:
        """The arcs of some cells, and the load that those cells put on each node."""
        design, nodes = self._design, self._nodes
        level = (
            after(1) if design.target.library.parts and design.target.delays.cell_delay else None
        )
        pairs, arcs, loads = [], [], np.zeros(len(nodes))
        for name in (each for each in names if each in design.kinds):
            connections, kind = design.cells[name].connections, design.kinds[name]
            if kind.part.state:
                continue
            for pin in kind.part.inputs:
                loads[[nodes[net] for net in connections.get(pin.name, ())]] += pin.capacitance
            for output in kind.part.outputs:
                timed = (
                    dict.fromkeys(kind.part.pins_of(output), level) if level else dict(output.arcs)
                )
                timed.pop(kind.clocks.get(output.name, ""), None)
                for port, arc in timed.items():
                    for source in connections.get(port, ()):
                        for target in connections.get(output.name, ()):
                            if isinstance(target, int):
                                pairs.append((nodes[source], nodes[target]))
                                arcs.append(arc)
        sources, targets = np.array(pairs, np.int64).reshape(-1, 2).T
        return sources, targets, np.array(arcs, float).reshape(-1, 5), loads

    def _find_starts(self) -> Iterator[_Terminal]:
        design = self._design
        yield from (_Terminal(self._nodes[net], PORTS) for net in sorted(design.outside, key=str))
        for name in design.cells:
            kind = design.kinds.get(name)
            for pin, net in design.pins(name, "output", "inout"):
                if kind and pin.port in kind.clocks:
                    output = next(each for each in kind.part.outputs if each.name == pin.port)
                    access = output.arc(kind.clocks[pin.port]).after(0)
                    yield _Terminal(self._nodes[net], self._clock(pin, kind), access)
                elif design.passed(pin) is None:
                    yield _Terminal(self._nodes[net], BOXES)

    def _find_ends(self) -> Iterator[_Terminal]:
        """Nothing is known of what follows a black box's pin, so each is a group of its own."""
        design = self._design
        for port in design.netlist.ports.values():
            if port.direction != "input":
                yield from (_Terminal(self._nodes[net], PORTS) for net in port.bits)
        for name in design.cells:
            kind = design.kinds.get(name)
            for pin, net in design.pins(name, "input", "inout"):
                if kind and pin.port in kind.clocks:
                    setup = next((p.setup for p in kind.part.inputs if p.name == pin.port), 0)
                    yield _Terminal(self._nodes[net], self._clock(pin, kind), setup)
                elif not (kind and kind.part.outputs):
                    yield _Terminal(self._nodes[net], (name, pin.port))

    def _clock(self, pin: Pin, kind: Behaviour) -> tuple[Net, bool]:
        """Its net, and whether the falling edge counts."""
        port, state = kind.clocks[pin.port], kind.part.state
        falls = state.clock.sense(port) < 0 if state else port.endswith("N")
        return self._design.cells[pin.cell].net(port), falls

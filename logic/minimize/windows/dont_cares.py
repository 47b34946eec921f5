"""Where a network's outputs are free, as seen from a piece of it.

The *don't-cares* of a network are a circuit with an output for each of its own, which is 1 where
that is free. It reads the network's inputs and then, if it has more, the network's outputs: a
flip-flop's data is free while its enable is 0. An output that it reads must never be free.

A piece sees only some signals. The rest count as X, and an output is free where that is certain.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.network import Circuit, Network, Numbers
from tttchip.logic.minimize.windows.pieces import Piece

MAX_OWN_CELLS = 3000  # of the don't-cares, that are followed for one window
MAX_OTHER_CELLS = 40  # of the network, that are followed back from the outputs that they read

Rails = tuple[int, int]  # literals that say when a signal is certain to be 0, and to be 1
_X = FALSE, FALSE


def over_inputs(dont_cares: Circuit, network: Network) -> Circuit:
    """The same, as a function of the network's inputs alone."""
    builder = Builder(network.inputs)
    seen = [*builder.inputs, *builder.include(network, builder.inputs)]
    free = builder.include(dont_cares, seen[: len(dont_cares.inputs)])
    return builder.build(dict(zip(network.output_names, free, strict=True)))


def for_pieces(dont_cares: Circuit, whole: Network, pieces: Sequence[Piece]) -> list[Circuit]:
    found = []
    for piece in pieces:
        signals = [*piece.reads.tolist(), *piece.drives.tolist()]
        builder = Builder(map(str, signals))
        given = dict(zip(signals, builder.inputs, strict=True))
        free = Freedom(dont_cares, whole, piece, pieces, dont_cares.size).build(builder, given, 0)
        found.append(builder.build({str(place): each for place, each in enumerate(free)}))
    return found


class Freedom:
    """That of the signals which one of some pieces drives, and which no other reads."""

    def __init__(
        self,
        dont_cares: Circuit,
        whole: Network,
        piece: Piece,
        pieces: Sequence[Piece],
        max_cells: int = MAX_OWN_CELLS,
    ) -> None:
        self._dont_cares, self._whole, self._drives = dont_cares, whole, piece.drives
        is_own = np.zeros(whole.signals, bool)
        is_own[piece.drives] = True
        is_own[np.concatenate([other.reads for other in pieces])] = False
        outputs = np.flatnonzero(is_own[whole.drivers >> 1])
        self._free: dict[int, list[int]] = {}  # by signal, a literal for each output that it is
        for output in outputs.tolist():
            signal = int(whole.drivers[output]) >> 1
            self._free.setdefault(signal, []).append(int(dont_cares.drivers[output]))
        self._free = {signal: each for signal, each in self._free.items() if FALSE not in each}
        roots = (literal >> 1 for each in self._free.values() for literal in each)
        self._cone = _cone(dont_cares, roots, {}, max_cells)
        seen = np.append(2 * np.arange(1, whole.first_gate), whole.drivers)
        ports = (signal for signal in self._cone if 0 < signal < dont_cares.first_gate)
        self._seen = {signal: int(seen[signal - 1]) for signal in ports}

    def __bool__(self) -> bool:
        return bool(self._free)

    @property
    def inputs(self) -> Numbers:
        """Those of the whole that decide it directly."""
        return np.array([signal for signal in self._seen if signal < self._whole.first_gate], int)

    def build(
        self, builder: Builder, given: Mapping[int, int], max_cells: int = MAX_OTHER_CELLS
    ) -> list[int]:
        """A literal for each signal that the piece drives, given some of the whole's signals."""
        whole = {signal: (literal ^ 1, literal) for signal, literal in given.items()}
        roots = (literal >> 1 for literal in self._seen.values())
        _follow(builder, self._whole, _cone(self._whole, roots, given, max_cells), whole)
        own = {signal: _rails(whole, literal) for signal, literal in self._seen.items()}
        _follow(builder, self._dont_cares, self._cone, own)
        return [
            builder.and_(*(_rails(own, literal)[1] for literal in self._free.get(signal, [FALSE])))
            for signal in self._drives.tolist()
        ]


def _cone(
    network: Network, roots: Iterable[int], given: Mapping[int, int], limit: int
) -> list[int]:
    """The signals nearest to some roots, in order: at most `limit` cells, and their inputs."""
    found, cells = dict.fromkeys(roots), list[int]()
    pending = list(found)
    for signal in pending:
        if signal >= network.first_gate and signal not in given and len(cells) < limit:
            cells.append(signal)
            fresh = dict.fromkeys(s for s in network.cell(signal).inputs if s not in found)
            pending += fresh
            found |= fresh
    return sorted([*cells, *(signal for signal in found if signal < network.first_gate)])


def _rails(known: Mapping[int, Rails], literal: int) -> Rails:
    zero, one = known.get(literal >> 1, _X) if literal > TRUE else (TRUE, FALSE)
    return (one, zero) if literal & 1 else (zero, one)


def _follow(builder: Builder, network: Network, cone: list[int], known: dict[int, Rails]) -> None:
    for signal in (each for each in cone if each >= network.first_gate):
        table, sources = network.cell(signal)
        known[signal] = _through(builder, table, [_rails(known, 2 * each) for each in sources])


def _through(builder: Builder, table: int, pins: list[Rails]) -> Rails:
    ones = (1 << (1 << len(pins))) - 1
    if table in (0, ones):
        return (FALSE, TRUE) if table else (TRUE, FALSE)
    if all(pin == _X for pin in pins):
        return _X
    if all(zero == one ^ 1 for zero, one in pins):
        exact = builder.cell(table, [one for _, one in pins])
        return exact ^ 1, exact
    half, (zero, one) = 1 << len(pins) - 1, pins[-1]
    low, high = (_through(builder, t, pins[:-1]) for t in (table & ones >> half, table >> half))
    either = (
        builder.or_(builder.and_(zero, a), builder.and_(one, b), builder.and_(a, b))
        for a, b in zip(low, high, strict=True)
    )
    return next(either), next(either)

"""Cutting a netlist into pieces, and splicing it together with some of them replaced."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tttchip.logic.minimize.windows.netlist import Netlist, Numbers, translate


class Piece(NamedTuple):
    """`body` has an input for each signal that it `reads`, and an output for each that it `drives`.

    Those are signals of the netlist that was cut, where the body's cells were the signals `cells`.
    """

    body: Netlist
    cells: Numbers
    reads: Numbers
    drives: Numbers


def cut(
    whole: Netlist, groups: Sequence[Numbers], offers: Mapping[int, Numbers] | None = None
) -> list[Piece]:
    """A piece for each group of cells. Together the groups must be in topological order.

    Cells in no group are dropped. `offers` has, for some groups, more signals to have as inputs.
    """
    offers = offers or {}
    owner = np.full(whole.signals, -1)
    for index, cells in enumerate(groups):
        owner[cells] = index
    shared = np.zeros(whole.signals, bool)
    shared[whole.outputs >> 1] = True
    borders = []
    for index, cells in enumerate(groups):
        fanins = whole.fanins.take(cells - whole.first_gate, axis=0)
        sources = fanins.ravel() >> 1
        read = np.zeros(whole.signals, bool)
        read[sources[owner[sources] != index]] = True
        if index in offers:
            read[offers[index]] = True
        reads = np.flatnonzero(read[1:]) + 1
        shared[reads] = True
        borders.append((fanins, reads))
    pieces, local = [], np.zeros(whole.signals, np.int64)
    for cells, (fanins, reads) in zip(groups, borders, strict=True):
        local[np.concatenate([reads, cells])] = 2 * np.arange(1, 1 + len(reads) + len(cells))
        rows, drives = cells - whole.first_gate, cells[shared[cells]]
        body = Netlist(
            len(reads),
            whole.tables[rows],
            whole.pins[rows],
            translate(fanins, local),
            local[drives],
        )
        pieces.append(Piece(body, cells, reads, drives))
    return pieces


def splice(whole: Netlist, pieces: Sequence[Piece], bodies: Sequence[Netlist]) -> Netlist:
    """The netlist that has these bodies, one after the other, in the place of its pieces."""
    meaning = 2 * np.arange(whole.signals)
    fanins, start = [], whole.first_gate
    for piece, body in zip(pieces, bodies, strict=True):
        placed = np.concatenate(
            [[0], meaning[piece.reads], 2 * np.arange(start, start + body.size)]
        )
        fanins.append(translate(body.fanins, placed))
        meaning[piece.drives] = translate(body.outputs, placed)
        start += body.size
    return Netlist(
        whole.inputs,
        np.concatenate([body.tables for body in bodies]),
        np.concatenate([body.pins for body in bodies]),
        np.concatenate(fanins),
        translate(whole.outputs, meaning),
    )

"""Why a step leaves the function as it was. The search only proposes; nothing here trusts it.

Two netlists are equal if both are wired alike from pieces, and each piece of one agrees with its
partner on every row that can reach it. `check_splice` checks the wiring, cell by cell.
`reachable_rows` lists the rows, on which `Problem.verified` then evaluates the new piece.
"""

from collections.abc import Sequence

import numpy as np

from tttchip.logic.minimize.windows.netlist import Netlist, Numbers
from tttchip.logic.minimize.windows.pieces import Piece, splice
from tttchip.logic.network import apply_cell
from tttchip.logic.specification import counting_columns


def require(holds: object) -> None:
    if not holds:
        raise AssertionError("a step of the minimizer failed its proof; please report this")


def reachable_rows(whole: Netlist, leaves: Numbers, signals: Numbers) -> list[int]:
    """A column for each of `signals`, over all values of the `leaves`, which must decide them."""
    ones = (1 << (1 << len(leaves))) - 1
    columns = dict(zip(leaves.tolist(), counting_columns(len(leaves)), strict=True)) | {0: 0}
    for signal in sorted(set(signals.tolist()) - columns.keys()):
        row = signal - whole.first_gate
        literals = whole.fanins[row, : whole.pins[row]].tolist() if row >= 0 else []
        require(literals and all(literal >> 1 in columns for literal in literals))
        sources = [columns[literal >> 1] ^ ones * (literal & 1) for literal in literals]
        columns[signal] = apply_cell(int(whole.tables[row]), sources, ones)
    return [columns[signal] for signal in signals.tolist()]


def checked_splice(before: Netlist, pieces: Sequence[Piece], bodies: Sequence[Netlist]) -> Netlist:
    after = splice(before, pieces, bodies)
    check_splice(before, pieces, after, bodies)
    return after


def check_splice(
    before: Netlist, pieces: Sequence[Piece], after: Netlist, bodies: Sequence[Netlist]
) -> None:
    """`before` must consist of the pieces, and `after` of the bodies, in the same wiring."""
    ends = after.first_gate + np.cumsum([0, *(body.size for body in bodies)])
    require(before.inputs == after.inputs and ends[-1] == after.signals)
    old_wires, new_wires = _input_wires(before), _input_wires(before)
    for piece, body, start in zip(pieces, bodies, ends, strict=False):
        _follow(before, piece.cells, piece.body, piece, old_wires)
        _follow(after, np.arange(start, start + body.size), body, piece, new_wires)
        require((old_wires[2 * piece.drives] == 2 * piece.drives).all())
    require((old_wires[before.outputs] == before.outputs).all())
    require(np.array_equal(new_wires[before.outputs], after.outputs))


def _input_wires(before: Netlist) -> Numbers:
    """For each literal of `before`, the literal that carries its value, or -1 until one does."""
    wires = np.full(2 * before.signals, -1)
    wires[: 2 * before.first_gate] = np.arange(2 * before.first_gate)
    return wires


def _follow(whole: Netlist, cells: Numbers, body: Netlist, piece: Piece, wires: Numbers) -> None:
    """Find `body` at the signals `cells` of `whole`, fed by `wires`; add its outputs to them."""
    require((body.inputs, len(body.outputs)) == (len(piece.reads), len(piece.drives)))
    fed, rows = wires[2 * piece.reads], cells - whole.first_gate
    require((fed >= 0).all() and (rows >= 0).all())
    place = np.empty(2 * body.signals, np.int64)
    place[::2] = np.concatenate([[0], fed, 2 * cells])
    place[1::2] = place[::2] ^ 1
    require(np.array_equal(whole.tables[rows], body.tables))
    require(np.array_equal(whole.pins[rows], body.pins))
    require(np.array_equal(whole.fanins.take(rows, axis=0), place[body.fanins]))
    wires[2 * piece.drives] = place[body.outputs]
    wires[2 * piece.drives + 1] = place[body.outputs ^ 1]

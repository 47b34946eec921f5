"""Why a step leaves the function as it was. The search only proposes; nothing here trusts it.

Two networks are equal if both are wired alike from pieces, and each piece of one agrees with its
partner on every row that can reach it and in which it matters. `check_splice` checks the wiring,
cell by cell. `context_of` says which rows those are. The new piece is then evaluated on them all,
or if they are too many, `wrong_rows` compares it with the old by SAT.
"""

from collections.abc import Sequence

import numpy as np

from tttchip.logic.core.builder import FALSE, Builder, with_inputs_inverted
from tttchip.logic.core.network import Circuit, Network, Numbers
from tttchip.logic.minimize.windows.dont_cares import Freedom, over_inputs
from tttchip.logic.minimize.windows.pieces import Piece, splice, with_cell_for_true
from tttchip.logic.sat import solver as sat
from tttchip.logic.sat.cnf import Encoder

MAX_CONFLICTS = 1500  # a window whose proof needs more stays as it was


def require(holds: object) -> None:
    if not holds:
        raise AssertionError("a step of the minimizer failed its proof; please report this")


def context_of(
    whole: Network, leaves: Numbers, piece: Piece, freedom: Freedom | None = None
) -> Circuit:
    """What a piece reads, and then where each of its outputs is free, as functions of `leaves`.

    Each signal that it reads must be a leaf, or read only the others.
    """
    builder = Builder(map(str, leaves.tolist()))
    built = dict(zip(leaves.tolist(), builder.inputs, strict=True)) | {0: FALSE}
    needed = np.append(piece.reads, piece.cells) if freedom else piece.reads
    for signal in sorted(set(needed.tolist()) - built.keys()):
        require(signal >= whole.first_gate)
        table, sources = whole.cell(signal)
        require(all(source in built for source in sources))
        built[signal] = builder.cell(table, [built[source] for source in sources])
    free = freedom.build(builder, built) if freedom else [FALSE] * len(piece.drives)
    literals = [*(built[signal] for signal in piece.reads.tolist()), *free]
    return builder.build({str(place): literal for place, literal in enumerate(literals)})


def whole_context(body: Network, dont_cares: Circuit | None) -> Circuit:
    """The same for a network whose leaves are its inputs."""
    builder, free = Builder(body.inputs), [FALSE] * len(body.drivers)
    if dont_cares:
        free = builder.include(over_inputs(dont_cares, body), builder.inputs)
    return builder.build({str(place): each for place, each in enumerate([*builder.inputs, *free])})


def wrong_rows(
    context: Circuit,
    old: Network,
    new: Network,
    conflicts: int = MAX_CONFLICTS,
    most: int = 1,
    stop: sat.Stop = sat.never,
) -> list[list[bool]] | None:
    """Rows in which two circuits that `context` feeds differ, each in other outputs.

    No rows are a proof. None means that SAT gave up.
    """
    builder, rows = Builder(context.inputs), list[list[bool]]()
    given = builder.include(context, builder.inputs)
    inputs, free = given[: len(old.inputs)], given[len(old.inputs) :]
    olds, news = (builder.include(circuit, inputs) for circuit in (old, new))
    sides = zip(olds, news, free, strict=True)
    clashes = [builder.and_(builder.xor(a, b), is_free ^ 1) for a, b, is_free in sides]
    with sat.Solver(stop) as solver:
        encoder = Encoder(builder, solver)
        while len(rows) < most:
            answer = solver.solve([encoder.literal(builder.or_(*clashes))], conflicts)
            if not answer:
                return None if answer is None and not rows else rows
            rows.append(encoder.row())
            clashes = [each for each in clashes if not solver.holds(encoder.literal(each))]
    return rows


def checked_splice(before: Network, pieces: Sequence[Piece], bodies: Sequence[Network]) -> Network:
    bodies = [with_cell_for_true(*pair, before) for pair in zip(bodies, pieces, strict=True)]
    after = splice(before, pieces, bodies)
    check_splice(before, pieces, after, bodies)
    return after


def check_splice(
    before: Network, pieces: Sequence[Piece], after: Network, bodies: Sequence[Network]
) -> None:
    """`before` must consist of the pieces, and `after` of the bodies, in the same wiring."""
    ends = after.first_gate + np.cumsum([0, *(body.size for body in bodies)])
    require(before.inputs == after.inputs and ends[-1] == after.signals)
    old_wires, new_wires = _input_wires(before), _input_wires(before)
    for piece, body, start in zip(pieces, bodies, ends, strict=False):
        _follow(before, piece.cells, piece.body, piece, old_wires)
        _follow(after, np.arange(start, start + body.size), body, piece, new_wires)
        require((old_wires[2 * piece.drives] == 2 * piece.drives).all())
    require((old_wires[before.drivers] == before.drivers).all())
    require(np.array_equal(new_wires[before.drivers], after.drivers))


def _input_wires(before: Network) -> Numbers:
    """For each literal of `before`, the literal that carries its value, or -1 until one does."""
    wires = np.full(2 * before.signals, -1)
    wires[: 2 * before.first_gate] = np.arange(2 * before.first_gate)
    return wires


def _follow(whole: Network, cells: Numbers, body: Network, piece: Piece, wires: Numbers) -> None:
    """Find `body` at the signals `cells` of `whole`, fed by `wires`; add its outputs to them."""
    require((len(body.inputs), len(body.drivers)) == (len(piece.reads), len(piece.drives)))
    fed, rows = wires[2 * piece.reads], cells - whole.first_gate
    require((fed >= 0).all() and (rows >= 0).all())
    place = np.empty(2 * body.signals, np.int64)
    place[::2] = np.concatenate([[0], fed, 2 * cells])
    place[1::2] = place[::2] ^ 1
    literals, width = place[2 * body.fanins], body.widths.max(initial=0)
    require(np.array_equal(whole.tables[rows], with_inputs_inverted(body.tables, literals & 1)))
    require(np.array_equal(whole.widths[rows], body.widths))
    require(np.array_equal(whole.fanins.take(rows, axis=0)[:, :width], literals[:, :width] >> 1))
    wires[2 * piece.drives] = place[body.drivers]
    wires[2 * piece.drives + 1] = place[body.drivers ^ 1]

"""A window on a netlist: a small problem for the annealer, and the way back for its answer.

A *region* is some cells that a few *leaves* decide. Those of its cells that lead to a leaf are
*frozen*, for changing them could close a loop; the rest are the *window*. The window's inputs are
the leaves and the frozen cells, and its rows are those that the leaves can produce. So what cannot
occur in the region, and what the window's outputs cannot see, is a don't-care.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.basis import Basis
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.windows.graph import INSIDE, LEAF, grow_region
from tttchip.logic.minimize.windows.netlist import Netlist, to_circuit, to_netlist
from tttchip.logic.minimize.windows.pieces import Piece, cut
from tttchip.logic.minimize.windows.proof import checked_splice, reachable_rows
from tttchip.logic.network import AnyCircuit
from tttchip.logic.specification import Specification

MAX_CELLS = 300
TRIES = 3  # regions grown for each that is used


class Window(NamedTuple):
    """`whole` is cut in three: what comes before the window, the window, and the rest."""

    whole: Netlist
    pieces: list[Piece]
    circuit: AnyCircuit
    problem: Problem

    @property
    def piece(self) -> Piece:
        return self.pieces[1]

    def replaced_by(self, circuit: AnyCircuit) -> Netlist:
        """The whole with `circuit` in the window's place, once that is proved to change nothing."""
        body = to_netlist(self.problem.verified(circuit), self.problem.basis)
        bodies = [self.pieces[0].body, body, self.pieces[2].body]
        return checked_splice(self.whole, self.pieces, bodies)


def open_window(
    whole: Netlist, basis: Basis, used: NDArray[np.bool_], pivot: int, max_leaves: int, seed: int
) -> Window:
    """A window near the cell `pivot`. Only the cells that are `used` go into the pieces."""
    first = whole.first_gate
    role, early = grow_region(whole.fanins, first, used, pivot, max_leaves, MAX_CELLS, TRIES, seed)
    inside, leaves = used & (role == INSIDE), np.flatnonzero(role == LEAF)
    groups = (used & early, inside & ~early, used & ~early & ~inside)
    offered = np.append(leaves, np.flatnonzero(inside & early))
    pieces = cut(whole, [np.flatnonzero(group) for group in groups], {1: offered})
    body, _, reads, drives = pieces[1]
    inputs, outputs = (tuple(map(str, signals.tolist())) for signals in (reads, drives))
    circuit = to_circuit(body, basis, inputs, outputs)
    rows, columns = 1 << len(leaves), reachable_rows(whole, leaves, reads)
    ones = circuit.evaluate(columns, rows)
    zeros = [column ^ (1 << rows) - 1 for column in ones]
    spec = Specification.of_function(inputs, outputs, rows, columns, ones, zeros)
    return Window(whole, pieces, circuit, Problem(spec, basis=basis))

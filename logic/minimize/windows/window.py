"""A window on a network: a small problem for the annealer, and the way back for its answer.

A *region* is some cells that a few *leaves* decide. Those of its cells that lead to a leaf are
*frozen*, for changing them could close a loop; the rest are the *window*. The window's inputs are
the leaves and the frozen cells, and its rows are those that the leaves can produce. So what cannot
occur in the region, and what the window's outputs cannot see, is a don't-care. So is an output of
the whole, in the rows where the leaves show it to be free.
"""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.network import Circuit, Network, Numbers
from tttchip.logic.core.specification import Group
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.windows.dont_cares import Freedom
from tttchip.logic.minimize.windows.graph import INSIDE, LEAF, Region, grow_region
from tttchip.logic.minimize.windows.pieces import cut
from tttchip.logic.minimize.windows.proof import checked_splice, context_of, wrong_rows
from tttchip.logic.minimize.windows.samples import as_columns, families, posed, telling_rows

MAX_REGION_CELLS = 200
MAX_LISTED_LEAVES = 13  # with more, the rows are a sample and the proof is by SAT
MAX_SAMPLED_LEAVES = 256  # with those that only the don't-cares read
NEIGHBOURS = 512  # of a row that a sample turns out to lack
TRIES = 3  # regions grown for each that is used


def region_near(
    whole: Network, used: NDArray[np.bool_], pivot: int, max_leaves: int, seed: int
) -> Region:
    pivots = np.full(TRIES, pivot)
    return grow_region(
        whole.fanins, whole.first_gate, used, pivots, max_leaves, MAX_REGION_CELLS, False, seed
    )


class Window:
    """In a region of `whole`. Only the cells that are `used` go into its `pieces`.

    Those are three: what comes before the window, the window's own `piece`, and the rest.
    """

    def __init__(
        self,
        whole: Network,
        used: NDArray[np.bool_],
        region: Region,
        max_leaves: int,
        seed: int,
        dont_cares: Circuit | None = None,
    ) -> None:
        role, early = region
        inside, leaves = used & (role == INSIDE), np.flatnonzero(role == LEAF)
        groups = (used & early, inside & ~early, used & ~early & ~inside)
        cells, frozen = [np.flatnonzero(group) for group in groups], np.flatnonzero(inside & early)
        self.pieces = cut(whole, cells, {1: np.append(leaves, frozen)})
        freedom = dont_cares and Freedom(dont_cares, whole, self.pieces[1], self.pieces)
        room = max_leaves if max_leaves <= MAX_LISTED_LEAVES else MAX_SAMPLED_LEAVES
        if freedom and len(leaves) < len(more := np.union1d(leaves, freedom.inputs)) <= room:
            self.pieces, leaves = cut(whole, cells, {1: np.append(more, frozen)}), more
        self.piece = piece = self.pieces[1]
        self._whole, self._context = whole, context_of(whole, leaves, piece, freedom or None)
        inputs, outputs = (tuple(map(str, each.tolist())) for each in (piece.reads, piece.drives))
        self.circuit = replace(piece.body, inputs=inputs, output_names=outputs)
        self._is_sampled = len(leaves) > MAX_LISTED_LEAVES
        if self._is_sampled:
            self._chance = np.random.RandomState(seed)
            self._sample = telling_rows(self._context, self.circuit, self._chance)
            self._pose(as_columns(self._sample), self._sample.shape[1])
        else:
            self._pose(counting_columns(len(leaves)), 1 << len(leaves))

    def _pose(self, leaves: list[int], rows: int) -> None:
        spec = posed(self._context, self.circuit, leaves, rows)
        self.problem = Problem(spec, basis=self._whole.library)

    @property
    def has_dont_cares(self) -> bool:
        return bool(self._context.drivers[len(self.circuit.inputs) :].any())

    def with_inputs_as_outputs(self, places: Numbers) -> tuple[Problem, Network]:
        """The problem and the circuit, so that the annealer times these inputs too."""
        if not len(places):
            return self.problem, self.circuit
        spec, circuit = self.problem.spec, self.circuit
        names = (*spec.outputs, *(f"input {place}" for place in places.tolist()))
        columns, everywhere = spec.views[0], (1 << spec.cases) - 1
        groups = (
            Group(((0, output),), columns[place], columns[place] ^ everywhere)
            for output, place in enumerate(places.tolist(), len(spec.outputs))
        )
        wider = replace(spec, outputs=names, groups=(*spec.groups, *groups))
        drivers = np.append(circuit.drivers, 2 * places + 2)
        return replace(self.problem, spec=wider), replace(
            circuit, output_names=names, drivers=drivers
        )

    def carried(self, figures: NDArray[Any], fresh: NDArray[Any]) -> NDArray[Any]:
        """A figure for each signal of the whole, once `fresh` cells have the window's place."""
        before, _, after = (figures[piece.cells] for piece in self.pieces)
        return np.concatenate([figures[: self._whole.first_gate], before, fresh, after])

    def replaced_by(self, circuit: Network) -> Network | None:
        """The whole with an answer to `problem` in the window's place, if that is proved right.

        If the answer is wrong in a row that the sample lacks, `problem` gains that row.
        """
        self.problem.verified(circuit)
        if self._is_sampled:
            rows = wrong_rows(self._context, self.circuit, circuit)
            if rows:
                more = families(rows, NEIGHBOURS, self._context, self.circuit, self._chance)
                self._sample = np.hstack([self._sample, more])
                self._pose(as_columns(self._sample), self._sample.shape[1])
            if rows != []:
                return None
        bodies = [self.pieces[0].body, circuit, self.pieces[2].body]
        return checked_splice(self._whole, self.pieces, bodies)

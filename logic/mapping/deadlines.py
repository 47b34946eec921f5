"""When a circuit's inputs arrive and its outputs are due, and how the time between is reckoned."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.library import MAX_CELL_INPUTS, CellType, Library
from tttchip.logic.core.parts import Arc

# The figures of a pin: the columns of its `Arc`, and its capacitance.
SENSE, DELAYS, SLOPES, CAPACITANCE = 0, slice(1, 5, 2), slice(2, 5, 2), 5
PAST_KNEE = 0.75  # of its slope, with which a delay goes on growing


class Deadlines(NamedTuple):
    """A time for each output and, unless all are 0, for each input. Each holds for both edges.

    Every cell takes `cell_delay`, and `fanout_delay` more for each pin that it drives. So by
    default the times are levels, and with `only_ands` those of the cells that are not linear.
    If `cell_delay` is None, the library's own figures count. The time that a load adds grows more
    slowly past the `knee`, as a very slow edge delays the next cell less than in proportion.

    An input is later by its `drives` times the load on it, and an output bears its `loads`. Where
    a slower input would delay logic outside the circuit, list that input as an output too.
    """

    outputs: Sequence[float]
    arrivals: Sequence[float] = ()
    cell_delay: float | None = 1
    fanout_delay: float = 0
    drives: Sequence[float] = ()
    loads: Sequence[float] = ()
    only_ands: bool = False
    knee: float = math.inf

    def arcs(self, cell: CellType) -> Sequence[Arc]:
        if self.cell_delay is None:
            return cell.arcs
        is_free = self.only_ands and (cell.width == 1 or cell.table.bit_count() % 2 == 0)
        delay = 0 if is_free else self.cell_delay
        return [Arc(1, delay, self.fanout_delay, delay, self.fanout_delay)] * cell.width

    def capacitances(self, cell: CellType) -> Sequence[float]:
        return cell.capacitances if self.cell_delay is None else [1] * cell.width

    def pin_figures(
        self, library: Library, functions: Iterable[tuple[int, int]]
    ) -> NDArray[np.float64]:
        """For each pin of the cells with these tables and widths."""
        model = self._replace(outputs=(), arrivals=(), drives=(), loads=())
        places: dict[tuple[int, int], int] = {}
        kinds = [places.setdefault(function, len(places)) for function in functions]
        known = [_pin_figures(library, model, *function) for function in places]
        return np.array(known).reshape(-1, MAX_CELL_INPUTS, CAPACITANCE + 1)[kinds]


@lru_cache(maxsize=4096)
def _pin_figures(library: Library, model: Deadlines, table: int, width: int) -> NDArray[np.float64]:
    cell, figures = library.match(table, width), np.zeros((MAX_CELL_INPUTS, CAPACITANCE + 1))
    figures[:width] = np.column_stack([np.array(model.arcs(cell), float), model.capacitances(cell)])
    return figures

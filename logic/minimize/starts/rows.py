"""A specification as plain rows, and a builder for a start that meets it."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.network import Circuit
from tttchip.logic.core.specification import Specification
from tttchip.logic.minimize.starts.partial import Partial

MAX_WHOLE_BITS = 1 << 25  # in the whole truth table of all outputs
BITS_PER_MOVE = 1 << 16  # of a column, that an operation gets through in the time of a move


class AbandonedError(Exception):
    """This way of building a start needs more gates, or more time, than it was allowed."""


def unpack(column: int, count: int) -> NDArray[np.uint8]:
    """A column as an array with an element for each row."""
    data = np.frombuffer(column.to_bytes(-(-count // 8), "little"), np.uint8)
    return np.unpackbits(data, count=count, bitorder="little")


def pack(bits: NDArray[np.uint8 | np.bool_]) -> int:
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


class Rows:
    """All views end to end: bit `view * cases + case` of a column belongs to that case and view.

    `columns` gives the column of each input's literal. Work is counted in the moves of the annealer
    that would take as long, so that `max_moves` bounds it without a clock.
    """

    def __init__(
        self,
        spec: Specification,
        max_gates: int,
        time_is_up: Callable[[], bool],
        max_moves: float = math.inf,
    ) -> None:
        self.spec = spec
        self.builder = Builder(spec.inputs)
        self.count = spec.cases * len(spec.views)
        self.max_gates, self._time_is_up, self._moves_left = max_gates, time_is_up, max_moves
        columns = [
            sum(column << view * spec.cases for view, column in enumerate(views))
            for views in zip(*spec.views, strict=True)
        ]
        self.columns = dict(zip(self.builder.inputs, columns, strict=True))

    def demand(self, output: int) -> tuple[int, int]:
        """The rows where an output is 1, and 0, if every member of a group gives its value."""
        ones = zeros = 0
        for group in self.spec.groups:
            for view in (view for view, member in group.members if member == output):
                ones |= group.ones << view * self.spec.cases
                zeros |= group.zeros << view * self.spec.cases
        return ones & ~zeros, zeros

    @cached_property
    def _unpacked(self) -> tuple[list[NDArray[np.uint8]], list[list[NDArray[np.uint8]]]]:
        if len(self.spec.outputs) << len(self.spec.inputs) > MAX_WHOLE_BITS:
            raise AbandonedError
        demands = map(self.demand, range(len(self.spec.outputs)))
        inputs = [unpack(column, self.count) for column in self.columns.values()]
        return inputs, [[unpack(column, self.count) for column in pair] for pair in demands]

    def whole_tables(self, order: Sequence[int]) -> list[tuple[int, int]]:
        """Each output's `demand` over all 2^n rows, as the inputs spell them, highest first."""
        inputs, demands = self._unpacked
        address = np.zeros(self.count, np.int32)
        for index in order:
            address = address << 1 | inputs[index]

        def table(chosen: NDArray[np.uint8]) -> int:
            bits = np.zeros(1 << len(order), np.uint8)
            bits[address] = chosen
            return pack(bits)

        return [(table(ones), table(zeros)) for ones, zeros in demands]

    def functions(self) -> list[Partial]:
        """Each output, over the literals of all inputs."""
        inputs = tuple(self.builder.inputs)
        return [Partial(inputs, *pair) for pair in self.whole_tables(range(len(inputs))[::-1])]

    def time_is_up(self, moves: float = 0) -> bool:
        self._moves_left -= moves
        return self._moves_left < 0 or self._time_is_up()

    def check_limits(self, moves: float = 0) -> None:
        if self.builder.size > self.max_gates or self.time_is_up(moves):
            raise AbandonedError

    def finish(self, outputs: list[int]) -> Circuit:
        return self.builder.build(dict(zip(self.spec.outputs, outputs, strict=True)))

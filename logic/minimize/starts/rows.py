"""A specification as plain rows, and a builder for a start that meets it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.specification import Specification


class TooLargeError(Exception):
    """This way of building a start needs more gates, or more time, than it was allowed."""


def unpack(column: int, count: int) -> NDArray[np.uint8]:
    """A column as an array with an element for each row."""
    data = np.frombuffer(column.to_bytes(-(-count // 8), "little"), np.uint8)
    return np.unpackbits(data, count=count, bitorder="little")


class Rows:
    """All views end to end: bit `view * cases + case` of a column belongs to that case and view.

    `columns` gives the column of each input's literal.
    """

    def __init__(self, spec: Specification, max_gates: int, time_is_up: Callable[[], bool]) -> None:
        self.spec = spec
        self.builder = Builder(spec.inputs)
        self.count = spec.cases * len(spec.views)
        self.max_gates, self.time_is_up = max_gates, time_is_up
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

    def check_limits(self) -> None:
        if len(self.builder.gates) > self.max_gates or self.time_is_up():
            raise TooLargeError

    def finish(self, outputs: list[int]) -> Circuit:
        return self.builder.build(dict(zip(self.spec.outputs, outputs, strict=True)))

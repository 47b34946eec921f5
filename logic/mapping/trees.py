"""Trees of least depth over signals that arrive at different levels."""

import heapq
from collections.abc import Callable, Iterable

from tttchip.logic.core.builder import Builder


class ShallowTrees:
    """For a builder that makes nothing but gates."""

    def __init__(self, builder: Builder) -> None:
        self._builder, self._levels = builder, [0] * (len(builder.inputs) + 1)

    def and_(self, literals: Iterable[int]) -> int:
        return self._joined(self._builder.and_, literals)

    def or_(self, literals: Iterable[int]) -> int:
        return self._joined(self._builder.or_, literals)

    def xor(self, literals: Iterable[int]) -> int:
        return self._joined(self._builder.xor, literals)

    def _level(self, literal: int) -> int:
        while len(self._levels) <= literal >> 1:
            _, a, b = self._builder.gate_at(len(self._levels))
            self._levels.append(1 + max(self._levels[a], self._levels[b]))
        return self._levels[literal >> 1]

    def _joined(self, gate: Callable[..., int], literals: Iterable[int]) -> int:
        """Always join the two signals that arrive first."""
        heap = sorted((self._level(literal), literal) for literal in literals)
        while len(heap) > 1:
            both = gate(heapq.heappop(heap)[1], heapq.heappop(heap)[1])
            heapq.heappush(heap, (self._level(both), both))
        return heap[0][1] if heap else gate()

"""A start as an OR of ANDs: large, but shallow enough to begin under a depth limit."""

import math
import random
from functools import reduce
from operator import and_

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.network import Circuit
from tttchip.logic.mapping.trees import ShallowTrees
from tttchip.logic.minimize.starts.rows import BITS_PER_MOVE, Rows

_TRIES = 12  # cubes grown for each one that is kept


def _leaves(cube: list[int]) -> int:
    """The room that its tree of ANDs takes in a balanced tree of the whole sum."""
    return 1 << (len(cube) - 1).bit_length()


class _Cover:
    def __init__(self, rows: Rows, rng: random.Random) -> None:
        self.rows, self.rng = rows, rng
        self.trees = ShallowTrees(rows.builder)
        self.everything = (1 << rows.count) - 1
        self.columns = {
            literal ^ inverted: column ^ self.everything * inverted
            for literal, column in rows.columns.items()
            for inverted in (0, 1)
        }

    def column(self, cube: list[int]) -> int:
        return reduce(and_, (self.columns[literal] for literal in cube), self.everything)

    def grow(self, ones: int, zeros: int) -> list[int]:
        """A cube around one of the `ones` that holds many of them and none of the `zeros`."""
        start = self.rng.randrange(ones.bit_length())
        seed = ones >> start << start
        seed &= -seed
        choices = [literal for literal, column in self.columns.items() if column & seed]
        cube: list[int] = []
        inside, outside = ones, zeros
        while outside:
            purity = inside.bit_count() / (inside | outside).bit_count()
            gains = [
                (self._gain(literal, inside, outside, purity), literal)
                for literal in choices
                if outside & ~self.columns[literal]
            ]
            if not gains:
                raise CircuitError("the specification wants both 0 and 1 for the same inputs")
            cube.append(max(gains)[1])
            inside, outside = inside & self.columns[cube[-1]], outside & self.columns[cube[-1]]
        for literal in tuple(cube):
            rest = [other for other in cube if other != literal]
            if not self.column(rest) & zeros:
                cube = rest
        return cube

    def _gain(self, literal: int, inside: int, outside: int, purity: float) -> float:
        column = self.columns[literal]
        kept = (inside & column).bit_count()
        return kept * math.log(kept / (kept + (outside & column).bit_count()) / purity)

    def settled(self, output: int, column: int) -> int:
        """The rows whose group is 1 once the output is 1 on `column`."""
        cases, settled = self.rows.spec.cases, 0
        for group in self.rows.spec.groups:
            shifts = [view * cases for view, member in group.members if member == output]
            for source in shifts:
                for target in shifts:
                    settled |= (column >> source & (1 << cases) - 1) << target
        return settled

    def build(self, output: int) -> int:
        ones, zeros = self.rows.demand(output)
        terms = []
        while ones:
            cubes = [self.grow(ones, zeros) for _ in range(_TRIES)]
            worth = [(self.column(c) & ones).bit_count() / _leaves(c) for c in cubes]
            cube = cubes[worth.index(max(worth))]
            ones &= ~self.settled(output, self.column(cube))
            terms.append(self.trees.and_(cube))
            self.rows.check_limits(
                _TRIES * len(self.columns) * (1 + 16 * self.rows.count / BITS_PER_MOVE)
            )
        return self.trees.or_(terms)


def cube_cover(rows: Rows, rng: random.Random) -> Circuit:
    """Cover each output's 1s greedily."""
    cover = _Cover(rows, rng)
    return rows.finish([cover.build(output) for output in range(len(rows.spec.outputs))])

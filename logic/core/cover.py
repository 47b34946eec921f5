"""Two levels of logic: a cover of cubes, the network that holds one, and its two libraries.

A cover travels as a network of gates: a tree of ANDs for each product, and a tree of ORs for each
output. So whatever checks, saves or writes a network does so for a cover, and `cover_of` finds the
cubes again. A product of sums is the cover of the complement.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.library import GATES, Library
from tttchip.logic.core.network import Network

_ALWAYS = 0b1111


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


class Cube(NamedTuple):
    """The rows in which the inputs of the mask `zeros` are 0, and those of `ones` are 1."""

    zeros: int = 0
    ones: int = 0

    @property
    def literals(self) -> int:
        return (self.zeros | self.ones).bit_count()

    def signs(self, inputs: int) -> str:
        """Such as `1-0`, the first input first."""
        return "".join(
            "-01"[(self.zeros >> n & 1) + 2 * (self.ones >> n & 1)] for n in range(inputs)
        )

    def joined(self, other: "Cube") -> "Cube":
        """The smallest cube that holds both."""
        return Cube(self.zeros & other.zeros, self.ones & other.ones)

    def without(self, place: int) -> "Cube":
        return Cube(self.zeros & ~(1 << place), self.ones & ~(1 << place))


Terms = dict[Cube, int]  # the mask of the outputs that each cube is a product of


def price(terms: Terms) -> tuple[int, int, int]:
    """The products, their literals, and their connections to outputs."""
    return len(terms), sum(c.literals for c in terms), sum(map(int.bit_count, terms.values()))


class Cover(NamedTuple):
    """Each output is 1 on its cubes and 0 elsewhere, or the reverse if it is `inverted`."""

    terms: Terms
    outputs: int
    inverted: bool = False

    @property
    def literals(self) -> int:
        return sum(cube.literals for cube in self.terms)

    def cubes_of(self, output: int) -> list[Cube]:
        """In the order of a dictionary, as people write them."""
        cubes = (cube for cube, outputs in self.terms.items() if outputs >> output & 1)
        return sorted(
            cubes, key=lambda c: [(n, c.ones >> n & 1) for n in members(c.zeros | c.ones)]
        )


@dataclass(frozen=True, eq=False)
class TwoLevels(Library):
    """The cost is the number of different products, or sums. Fewer literals break a tie."""

    inverted: bool = False

    @property
    def term(self) -> str:
        return "sum" if self.inverted else "product"

    @cached_property
    def prices(self) -> dict[str, float]:
        return {f"{self.term}s": 1, "literals": 0}

    def census(self, network: Network) -> dict[str, int]:
        if not (cover := cover_of(network, self.inverted)):
            return GATES.census(network)
        return {f"{self.term}s": len(cover.terms), "literals": cover.literals}

    def cost(self, network: Network) -> float:
        cover = cover_of(network, self.inverted)
        return len(cover.terms) if cover else math.inf

    def tie_break(self, network: Network) -> tuple[int, ...]:
        cover = cover_of(network, self.inverted)
        return price(cover.terms)[1:] if cover else ()

    def network(self, terms: Terms, inputs: Sequence[str], outputs: Sequence[str]) -> Network:
        builder, cover = Builder(inputs, library=self), Cover(terms, len(outputs))
        products = {
            cube: builder.and_(
                *(builder.inputs[n] ^ cube.zeros >> n & 1 for n in members(cube.zeros | cube.ones))
            )
            for cube in terms
        }
        sums = (
            _sum(builder, [products[c] for c in cover.cubes_of(n)]) for n in range(len(outputs))
        )
        return builder.build({n: s ^ self.inverted for n, s in zip(outputs, sums, strict=True)})


SOP = TwoLevels("sop", GATES.cells, free_inversion=True)
POS = TwoLevels("pos", GATES.cells, free_inversion=True, inverted=True)


def _sum(builder: Builder, products: list[int]) -> int:
    """An output that is always 1 may share `a` and `a'` with others. That must not fold away."""
    if len(products) == 2 and products[0] ^ products[1] == 1:
        return builder.place(0b1101, [products[0] & ~1] * 2)
    return builder.or_(*products)


def two_levels(network: Network) -> Cover | None:
    """The cover of a network that was made as one."""
    library = network.library
    return cover_of(network, library.inverted) if isinstance(library, TwoLevels) else None


def conjuncts(circuit: Network) -> dict[int, tuple[int, int]]:
    """For each literal that is the AND of two others, those two."""
    found = {}
    for signal, (table, a, b) in enumerate(circuit.gates, circuit.first_gate):
        if table.bit_count() % 2:
            is_or = table.bit_count() == 3
            row = (table ^ _ALWAYS * is_or).bit_length() - 1
            found[2 * signal + is_or] = 2 * a + (~row & 1), 2 * b + (~row >> 1 & 1)
    return found


@lru_cache(maxsize=4)
def cover_of(network: Network, inverted: bool) -> Cover | None:
    """None unless each output, or with `inverted` its complement, is ORs of ANDs of inputs."""
    gates = network.as_gates()
    factors = conjuncts(gates)

    def leaves(root: int) -> set[int]:
        waiting, seen = [root], {root}
        while waiting:
            fresh = {*factors.get(waiting.pop(), ())} - seen
            seen |= fresh
            waiting += fresh
        return {literal for literal in seen if literal not in factors}

    terms: Terms = {}
    for output, driver in enumerate(gates.drivers.tolist()):
        for complement in sorted(leaves(driver ^ inverted ^ 1)):
            literals = leaves(complement ^ 1) - {TRUE}
            if max(literals, default=0) >= 2 * gates.first_gate:
                return None
            masks = (
                sum(1 << (n >> 1) - 1 for n in literals if n > 1 and n & 1 == s) for s in (1, 0)
            )
            cube = Cube(*masks)
            if FALSE not in literals and not cube.zeros & cube.ones:
                terms[cube] = terms.get(cube, 0) | 1 << output
    return Cover(terms, len(gates.output_names), inverted)


def irredundant(least: int, most: int, inputs: int) -> tuple[list[Cube], int]:
    """Minato and Morreale's cover of a function between two tables, and that function."""
    every = (1 << (1 << inputs)) - 1
    if not least or most == every:
        return ([Cube()], every) if least else ([], 0)
    half = 1 << inputs - 1  # the rows of a cofactor, and also the mask of the last input
    (least_1, least_0), (most_1, most_0) = ((t >> half, t & every >> half) for t in (least, most))
    low, low_rows = irredundant(least_0 & ~most_1, most_0, inputs - 1)
    high, high_rows = irredundant(least_1 & ~most_0, most_1, inputs - 1)
    rest = least_0 & ~low_rows | least_1 & ~high_rows
    cubes, rows = irredundant(rest, most_0 & most_1, inputs - 1)
    cubes += [Cube(zeros | half, ones) for zeros, ones in low]
    cubes += [Cube(zeros, ones | half) for zeros, ones in high]
    return cubes, (high_rows | rows) << half | low_rows | rows

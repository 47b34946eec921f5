"""A start that follows a function's structure, where it has any.

Each step takes the first of these that applies:

- two variables act only through one gate, which takes their place (functional decomposition);
- three are symmetric, perhaps once inverted, and a full adder takes their place. Repeated, this
  builds the adder tree of a symmetric function or of a threshold with small weights;
- the function is an AND, OR or XOR of two that each lack some variables (bi-decomposition);
- a multiplexer, on the first variable in a fixed order.

An output is built from an earlier one if that leaves a much simpler function.
"""

import random
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import combinations

from tttchip.logic.core.builder import FALSE, TRUE
from tttchip.logic.core.columns import AND, OR, XOR
from tttchip.logic.core.network import Circuit
from tttchip.logic.minimize.starts.partial import Partial, selected_by
from tttchip.logic.minimize.starts.rows import BITS_PER_MOVE, Rows

Sides = tuple[list[int], list[int]]  # the variables that only one part reads, for each part

MUCH_SIMPLER = 0.7
_EARLIER_OUTPUTS = 32  # that are tried for each one


def _merged(parts: list[Partial]) -> Partial | None:
    whole = reduce(Partial.merged, parts)
    return None if whole.ones & whole.zeros else whole


def _split_sides(count: int, works: Callable[[Sides], bool]) -> Sides | None:
    """Grow the sides from the first pair that works, the smaller one first."""
    seed = next(
        (pair for pair in combinations(range(count), 2) if works(([pair[0]], [pair[1]]))), None
    )
    if seed is None:
        return None
    sides = [seed[0]], [seed[1]]
    for variable in (each for each in range(count) if each not in seed):
        small, large = sorted(sides, key=len)
        options = ([*small, variable], large), (small, [*large, variable])
        sides = next(filter(works, options), sides)
    return sides


def _or_parts(function: Partial) -> tuple[int, Partial, Partial] | None:
    """How many variables the parts lack, and the parts."""
    literals, ones, zeros = function

    def lacking(variables: list[int], rows: int) -> int:
        return reduce(function.either_way, variables, rows)

    def works(sides: Sides) -> bool:
        return not ones & lacking(sides[0], zeros) & lacking(sides[1], zeros)

    if not (sides := _split_sides(len(literals), works)):
        return None
    # The first part is 1 only where the second can't be; the second covers the rest.
    left, right = sides
    first = Partial(literals, lacking(right, ones & lacking(left, zeros)), lacking(right, zeros))
    second = Partial(literals, lacking(left, ones & ~first.ones), lacking(left, zeros))
    return len(left) + len(right), first, second


def _xor_parts(function: Partial) -> tuple[int, Partial, Partial] | None:
    def without(variables: list[int], part: Partial) -> Partial:
        return reduce(lambda rest, variable: rest.given(variable, 0), variables, part)

    def parts(sides: Sides) -> tuple[Partial, Partial]:
        first = without(sides[1], function)
        return first, without(sides[0], function ^ first)

    def works(sides: Sides) -> bool:
        return Partial.__xor__(*parts(sides)) == function

    sides = _split_sides(len(function.literals), works) if function.is_complete else None
    return sides and (len(sides[0]) + len(sides[1]), *parts(sides))


class _Decomposer:
    def __init__(self, rows: Rows, order: list[int]) -> None:
        self.rows, self.builder = rows, rows.builder
        self.rank = {literal: rank for rank, literal in enumerate(order)}
        self.known: dict[Partial, int] = {}

    def build(self, function: Partial) -> int:
        if not (function.ones and function.zeros):
            return TRUE if function.ones else FALSE
        function = function.trimmed().sorted()
        if function.ones > function.zeros:
            function, inverted = ~function, 1
        else:
            inverted = 0
        if function not in self.known:
            count = len(function.literals)
            self.rows.check_limits(count**2 * (4 + (32 << count) / BITS_PER_MOVE))
            self.known[function] = self._step(function)
        return self.known[function] ^ inverted

    def _step(self, function: Partial) -> int:
        if len(function.literals) <= 2:
            return self.builder.cell(function.ones, function.literals)
        if fewer := next(self._with_fewer_variables(function), None):
            return self.build(fewer)
        ways = (OR, _or_parts(function)), (AND, _or_parts(~function)), (XOR, _xor_parts(function))
        if found := [(parts[0], table, parts[1:]) for table, parts in ways if parts]:
            _, table, parts = max(found)
            a, b = (self.build(part) ^ (table == AND) for part in parts)
            return self.builder.gate(table, a, b)
        select = min(function.literals, key=lambda literal: self.rank.get(literal, literal))
        low, high = function.cofactors((function.literals.index(select),))
        return self.builder.mux(select, self.build(high), self.build(low))

    def _with_fewer_variables(self, function: Partial) -> Iterator[Partial]:
        alike: dict[tuple[int, int], int] = {}  # symmetric pairs, and whether one is inverted
        for pair in combinations(range(len(function.literals)), 2):
            parts = function.cofactors(pair)
            for table in (0b1000, 0b0100, 0b0010, 0b1110, 0b0110):
                low, high = (
                    _merged([p for n, p in enumerate(parts) if table >> n & 1 == value])
                    for value in (0, 1)
                )
                if low and high:
                    gate = self.builder.gate(table, *(function.literals[n] for n in pair))
                    yield selected_by((gate,), [low, high])
            for inverted in (1, 0):
                if parts[1 - inverted].agrees_with(parts[2 + inverted]):
                    alike[pair] = inverted
        for (a, b), (first, c) in combinations(alike, 2):
            if first == a and (
                added := self._added(function, (a, b, c), 2 * alike[a, b] + 4 * alike[a, c])
            ):
                yield added

    def _added(self, function: Partial, three: tuple[int, ...], inverted: int) -> Partial | None:
        parts = function.cofactors(three)
        sums = [
            _merged([p for n, p in enumerate(parts) if (n ^ inverted).bit_count() == total])
            for total in range(4)
        ]
        if not all(sums):
            return None
        a, b, c = (function.literals[at] ^ inverted >> n & 1 for n, at in enumerate(three))
        differ = self.builder.xor(a, b)
        total = self.builder.xor(differ, c)
        carry = self.builder.xor(total, self.builder.or_(differ, self.builder.xor(b, c)))
        return selected_by((total, carry), list(filter(None, sums)))


def _complexity(function: Partial) -> int:
    return sum(map(function.influence, range(len(function.literals))))


def _remainders(function: Partial, earlier: Partial) -> Iterator[tuple[int, Partial]]:
    """Gates that give the function from an earlier output, with what their other input must be."""
    if not earlier.is_complete:
        return
    yield XOR, function ^ earlier
    literals, ones, zeros = function
    for where, other, if_one, if_zero in (
        (earlier.ones, earlier.zeros, OR, 0b0100),
        (earlier.zeros, earlier.ones, 0b1101, AND),
    ):
        if not zeros & where:
            yield if_one, Partial(literals, ones & other, zeros)
        if not ones & where:
            yield if_zero, Partial(literals, ones, zeros & other)


def decomposed(rows: Rows, functions: list[Partial], rng: random.Random) -> list[int]:
    """The simplest are built first. Multiplexers take the most influential input first."""
    inputs = functions[0].literals if functions else ()
    sway = [
        sum(f.influence(n) for f in functions) * rng.uniform(0.8, 1.2) for n in range(len(inputs))
    ]
    decomposer = _Decomposer(
        rows, [literal for _, literal in sorted(zip(sway, inputs, strict=True), reverse=True)]
    )
    built: dict[int, int] = {}
    for output in sorted(range(len(functions)), key=lambda n: _complexity(functions[n])):
        function = functions[output]
        ways = [(MUCH_SIMPLER * _complexity(function), OR, FALSE, function)]
        for earlier in list(built)[-_EARLIER_OUTPUTS:]:
            rows.check_limits(len(inputs) * (1 + (16 << len(inputs)) / BITS_PER_MOVE))
            ways += (
                (_complexity(rest), table, built[earlier], rest)
                for table, rest in _remainders(function, functions[earlier])
            )
        _, table, literal, rest = min(ways)
        built[output] = rows.builder.gate(table, literal, decomposer.build(rest))
    return [built[output] for output in range(len(functions))]


def decomposition(rows: Rows, rng: random.Random) -> Circuit:
    return rows.finish(decomposed(rows, rows.functions(), rng))

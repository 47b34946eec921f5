"""Finding the inverse of a finite field in an S-box, whatever affine maps stand around it.

That is how the S-boxes of AES, Camellia, ARIA and SM4 are made. No polynomial has to be guessed:
by Hua's identity, the table's own inverses and sums give the field's products.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tttchip.logic.core.columns import transpose
from tttchip.logic.core.specification import Specification
from tttchip.logic.minimize.starts.rows import Rows

DEGREES = range(6, 17, 2)  # an odd one has no subfield of half its degree; a lower one is easy
_GENERATORS = range(2, 64)  # to try; about half of a field's elements are


def span(basis: Sequence[int]) -> list[int]:
    """Entry n is the sum of the vectors that the bits of n pick."""
    sums = [0]
    for vector in basis:
        sums += [each ^ vector for each in sums]
    return sums


def _is_linear(table: Sequence[int]) -> bool:
    return table == span([table[1 << bit] for bit in range(len(table).bit_length() - 1)])


class Field:
    """Its elements are integers, which XOR adds. `powers` are those of a generator."""

    def __init__(self, powers: Sequence[int]) -> None:
        self._powers, self._logs = powers, {element: n for n, element in enumerate(powers)}
        self.degree = len(powers).bit_length()

    def times(self, a: int, b: int) -> int:
        return a and b and self._powers[(self._logs[a] + self._logs[b]) % len(self._powers)]

    def power(self, a: int, exponent: int) -> int:
        """Any power of 0 is 0, as S-boxes have it."""
        return a and self._powers[self._logs[a] * exponent % len(self._powers)]

    def subfield(self, degree: int) -> Sequence[int]:
        """The powers of its generator."""
        return self._powers[:: len(self._powers) // ((1 << degree) - 1)]


class Inversion(NamedTuple):
    """The S-box gives `after[1 / (x + origin)] + offset`, and `after` is linear."""

    field: Field
    origin: int
    after: Sequence[int]
    offset: int


def _powers(table: Sequence[int], back: dict[int, int], generator: int) -> list[int]:
    """Until one repeats. Each is a²/b of the last two, which is a + 1/(1/a + 1/(a + b))."""
    powers, seen = [1], {0, 1}
    a, b = generator, 1
    while a not in seen:
        powers.append(a)
        seen.add(a)
        a, b = a ^ back[table[a] ^ table[a ^ b]], a
    return powers


def _around(values: Sequence[int], origin: int) -> Inversion | None:
    rows = range(len(values))
    table = [values[row ^ origin] ^ values[origin] for row in rows]
    back = dict(zip(table, rows, strict=True))
    for generator in _GENERATORS:
        if len(powers := _powers(table, back, generator)) == len(rows) - 1:
            field = Field(powers)
            after = [table[field.power(row, -1)] for row in rows]
            is_right = _is_linear(after) and _is_linear([field.times(generator, n) for n in rows])
            return Inversion(field, origin, after, values[origin]) if is_right else None
    return None


@lru_cache(maxsize=4)
def inversion_in(spec: Specification) -> Inversion | None:
    degree = len(spec.inputs)
    if degree != len(spec.outputs) or degree not in DEGREES:
        return None
    functions = Rows(spec, 0, lambda: False).functions()
    if not all(function.is_complete for function in functions):
        return None
    values = transpose([function.ones for function in functions], 1 << degree)
    # An inverse has one difference that four rows share, and the row for 0 is among them.
    differences = [value ^ values[row ^ 1] for row, value in enumerate(values)]
    (shared, count), (_, next_count) = [*Counter(differences).most_common(2), (0, 0)][:2]
    if (count, next_count, len(set(values))) != (4, 2, len(values)):
        return None
    origins = (row for row, difference in enumerate(differences) if difference == shared)
    return next(filter(None, (_around(values, origin) for origin in origins)), None)

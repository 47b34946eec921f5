"""A start for the inverse of a field, from a tower of its subfields (Canright, 2005).

Over a subfield of half the degree, an element is aY + bY', where Y and its conjugate Y' add up to
1. Its inverse is (bY + aY') / (ab + (a + b)²YY'): three products and one inverse in the subfield.
"""

import random

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.columns import transpose
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Circuit
from tttchip.logic.core.specification import Specification
from tttchip.logic.minimize.starts.fields import Field, Inversion, inversion_in, span
from tttchip.logic.minimize.starts.matrix import MatrixRecipe, matrix_start
from tttchip.logic.minimize.starts.rows import AbandonedError, Rows

Word = list[int]  # an element of a subfield: a literal for each vector of its basis
Terms = list[tuple[int, int]]  # a sum, of literals times constants

_EFFORT_PER_GATE, _MOVES_PER_GATE = 5, 20  # that take as long as building it


class _Tower:
    """With a basis for each subfield, chosen at random."""

    def __init__(self, field: Field, builder: Builder, chance: random.Random) -> None:
        self._field, self._builder, self._chance = field, builder, chance
        degree = field.degree // (field.degree & -field.degree)
        self._bases = {degree: field.subfield(degree)[:degree]}
        self._conjugates: dict[int, tuple[int, int]] = {}
        while degree < field.degree:
            pairs = ((y, field.power(y, 1 << degree)) for y in field.subfield(2 * degree))
            pair = chance.choice([(y, conjugate) for y, conjugate in pairs if y ^ conjugate == 1])
            basis = [field.times(y, each) for y in pair for each in self._bases[degree]]
            degree *= 2
            self._bases[degree], self._conjugates[degree] = basis, pair
        self._coordinates = {
            degree: {element: bits for bits, element in enumerate(span(basis))}
            for degree, basis in self._bases.items()
        }

    def added_up(self, terms: Terms, width: int) -> Word:
        """Where the constants are so many bits wide."""
        literals, constants = zip(*terms, strict=True)
        sums = [each << 1 for each in transpose(constants, width)]
        recipe = MatrixRecipe(vector("x", len(terms)), vector("y", width), sums, factored=True)
        return self._builder.include(matrix_start(recipe, self._chance.getrandbits(32)), literals)

    def word(self, terms: Terms, degree: int) -> Word:
        return self.added_up([(n, self._coordinates[degree][each]) for n, each in terms], degree)

    def scaled(self, terms: Terms, factor: int) -> Terms:
        return [(literal, self._field.times(each, factor)) for literal, each in terms]

    def _terms(self, word: Word) -> Terms:
        return list(zip(word, self._bases[len(word)], strict=True))

    def _parts(self, word: Word) -> tuple[Word, Word, Word]:
        """Its halves, and their sum."""
        a, b = word[: len(word) // 2], word[len(word) // 2 :]
        return a, b, list(map(self._builder.xor, a, b))

    def _product(self, a: Word, b: Word) -> Terms:
        """By Karatsuba's three products of halves, while there are halves."""
        if len(a) % 2:
            pairs = ((ours, theirs) for ours in self._terms(a) for theirs in self._terms(b))
            return [(self._builder.and_(x, y), self._field.times(c, d)) for (x, c), (y, d) in pairs]
        pair = self._conjugates[len(a)]
        parts = zip(self._parts(a), self._parts(b), (*pair, self._field.times(*pair)), strict=True)
        return [term for x, y, factor in parts for term in self.scaled(self._product(x, y), factor)]

    def _looked_up_inverse(self, word: Word) -> Terms:
        coordinates = self._coordinates[len(word)]
        inverses = [coordinates[self._field.power(element, -1)] for element in coordinates]
        return self._terms([self._builder.cell(t, word) for t in transpose(inverses, len(word))])

    def inverse(self, word: Word) -> Terms:
        if len(word) % 2 or len(word) == 2:
            return self._looked_up_inverse(word)
        (a, b, both), (y, conjugate) = self._parts(word), self._conjugates[len(word)]
        square = [(literal, self._field.power(each, 2)) for literal, each in self._terms(both)]
        norm = self._product(a, b) + self.scaled(square, self._field.times(y, conjugate))
        share = self.word(self.inverse(self.word(norm, len(a))), len(a))
        halves = (self._product(share, b), y), (self._product(share, a), conjugate)
        return [term for half, factor in halves for term in self.scaled(half, factor)]


def _built(inversion: Inversion, spec: Specification, chance: random.Random) -> Circuit:
    """As 1/x is c/(cx), each factor c gives other matrices before and after the inverse."""
    field, origin, after, offset = inversion
    builder = Builder(spec.inputs)
    tower, factor = _Tower(field, builder, chance), chance.randrange(1, len(after))
    given = [(literal ^ origin >> bit & 1, 1 << bit) for bit, literal in enumerate(builder.inputs)]
    inverse = tower.inverse(tower.word(tower.scaled(given, factor), field.degree))
    ends = tower.added_up([(n, after[c]) for n, c in tower.scaled(inverse, factor)], field.degree)
    return builder.build({name: ends[n] ^ offset >> n & 1 for n, name in enumerate(spec.outputs)})


def tower_start(rows: Rows, chance: random.Random, effort: int) -> Circuit:
    """The smallest of as many towers as the effort and the time allow."""
    if not (inversion := inversion_in(rows.spec)):
        raise AbandonedError
    best = _built(inversion, rows.spec, chance)
    rows.check_limits(_MOVES_PER_GATE * best.size)
    for _ in range(effort // (_EFFORT_PER_GATE * best.size)):
        if rows.time_is_up(_MOVES_PER_GATE * best.size):
            break
        best = min(best, _built(inversion, rows.spec, chance), key=lambda tower: tower.size)
    return best

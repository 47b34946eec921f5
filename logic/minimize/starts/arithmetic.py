"""Arithmetic as a textbook builds it. A word is a list of literals, with the lowest bit first."""

from collections import deque
from collections.abc import Sequence
from itertools import combinations, zip_longest

from tttchip.logic.core.builder import FALSE, TRUE, Builder

Word = Sequence[int]


def signed_digits(weight: int) -> list[tuple[int, bool]]:
    """The fewest powers of two that make a number: each one's place, and if it is taken away."""
    digits, place = [], 0
    while weight:
        if weight & 1:
            is_negative = weight & 3 == 3 and weight != 3
            digits.append((place, is_negative))
            weight += 1 if is_negative else -1
        weight, place = weight >> 1, place + 1
    return digits


def summed(builder: Builder, columns: Sequence[Word]) -> list[int]:
    """The sum of literals, of which those in `columns[k]` count 2^k. The last carries are lost."""
    bits, carries = [], list[int]()
    for column in columns:
        waiting, carries = deque([*column, *carries]), []
        while len(waiting) > 1:
            a, b, c = (waiting.popleft() if waiting else FALSE for _ in range(3))
            differ = builder.xor(a, b)
            waiting.append(builder.xor(differ, c))
            carries.append(builder.or_(builder.and_(a, b), builder.and_(differ, c)))
        bits.append(waiting[0] if waiting else FALSE)
    return bits


def product(builder: Builder, a: Word, b: Word, *, signed: bool) -> list[int]:
    """A partial product of one sign bit is negative, and -p is NOT p, less 1 (Baugh and Wooley)."""
    columns, offset = [list[int]() for _ in (*a, *b)], 0
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            is_negative = signed and (i == len(a) - 1) != (j == len(b) - 1)
            columns[i + j].append(builder.and_(x, y) ^ is_negative)
            offset -= is_negative << i + j
    return summed(builder, with_constant(columns, offset))


def with_constant(columns: Sequence[Word], constant: int) -> list[Word]:
    return [[*column, *[TRUE] * (constant >> k & 1)] for k, column in enumerate(columns)]


def square(builder: Builder, a: Word) -> list[int]:
    """Each product of two different bits occurs twice, and so once in the next column."""
    columns = [list[int]() for _ in (*a, *a)]
    for i, x in enumerate(a):
        columns[2 * i].append(x)
    for (i, x), (j, y) in combinations(enumerate(a), 2):
        columns[i + j + 1].append(builder.and_(x, y))
    return summed(builder, columns)


def _reduced(builder: Builder, rest: Word, trial: Word) -> tuple[int, list[int]]:
    """Whether `trial` fits into `rest`, and the rest after it is taken away if it does."""
    borrow, changes = FALSE, []
    for have, take in zip_longest(rest, trial[: len(rest)], fillvalue=FALSE):
        changes.append(builder.xor(take, borrow))
        borrow = builder.or_(builder.and_(take, borrow), builder.and_(changes[-1], have ^ 1))
    fits = builder.or_(borrow, *trial[len(rest) :]) ^ 1
    pairs = zip(rest, changes, strict=True)
    return fits, [builder.xor(have, builder.and_(fits, change)) for have, change in pairs]


def division(builder: Builder, a: Word, b: Word) -> list[int]:
    """The quotient and the remainder. A divisor of 0 gives all 1s and `a`; then both again as 0."""
    quotient, rest = list[int](), list[int]()
    for bit in reversed(a):
        fits, rest = _reduced(builder, [bit, *rest[: len(b)]], b)
        quotient.insert(0, fits)
    bits = [*quotient, *rest[: len(b)]]
    return bits + [builder.and_(bit, builder.or_(*b)) for bit in bits]


def square_root(builder: Builder, a: Word) -> list[int]:
    """The root, rounded down, and the remainder."""
    root, rest = list[int](), list[int]()
    for low in reversed(range(0, len(a), 2)):
        fits, rest = _reduced(builder, [*a[low : low + 2], *rest], [TRUE, FALSE, *root])
        root.insert(0, fits)
        rest = rest[: len(root) + 1]
    return root + rest

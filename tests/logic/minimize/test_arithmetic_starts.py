"""Starts for tables that hide arithmetic, whatever the order and polarity of their ports."""

import math
import random

import pytest

from tttchip.logic.formats import tabulate
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.arithmetic import signed_digits
from tttchip.logic.minimize.starts.kinds import BUILT, CUBES, OPERATOR, WEIGHTED_SUM, make_start

FULL_ADDER = 5  # gates


def scrambled(function, inputs, outputs):
    chance = random.Random(inputs)
    ins, outs = (chance.sample(range(count), count) for count in (inputs, outputs))
    turned_in, turned_out = chance.getrandbits(inputs), chance.getrandbits(outputs)

    def shuffled(word, order):
        return sum((word >> old & 1) << new for new, old in enumerate(order))

    def hidden(row):
        return shuffled(function(shuffled(row ^ turned_in, ins)), outs) ^ turned_out

    return tabulate(hidden, inputs=inputs, outputs=outputs)


def start_of(spec, kind, **limits):
    start = make_start(Problem(spec), kind, seed=1, max_gates=9999, effort=0, **limits)
    assert start is None or not spec.wrong_cases(start)
    return start


def signed(nibble):
    return nibble - 2 * (nibble & 8)


def weighed(row, weights):
    return sum(weight for place, weight in enumerate(weights) if row >> place & 1)


@pytest.mark.parametrize(
    ("function", "inputs", "outputs", "most"),
    [
        (lambda row: (row & 15) * (row >> 4), 8, 8, 64),
        (lambda row: (row & 7) * (row >> 3), 8, 8, 58),
        (lambda row: (row & 15) * (row >> 4) >> 4, 8, 4, 64),
        (lambda row: signed(row & 15) * signed(row >> 4) & 255, 8, 8, 70),
        (lambda row: row * row >> 2, 6, 10, 75),
        (lambda row: (row & 15) // (row >> 4) if row >> 4 else 15, 8, 4, 70),
        (lambda row: (row & 15) % (row >> 4) if row >> 4 else 0, 8, 4, 90),
        (math.isqrt, 8, 4, 50),
        (lambda row: math.isqrt(row >> 1), 9, 4, 50),
    ],
)
def test_an_operator_is_recognized(function, inputs, outputs, most):
    assert start_of(scrambled(function, inputs, outputs), OPERATOR).size <= most


def test_a_product_with_one_wrong_row_is_no_operator():
    spec = scrambled(lambda row: (row & 15) * (row >> 4) ^ (row == 77) ^ (row == 76), 8, 8)
    assert start_of(spec, OPERATOR) is None


@pytest.mark.parametrize(
    ("function", "outputs"),
    [
        (lambda total: total >= 9, 1),
        (lambda total: max(0, min(3, total >> 2)), 2),
        (lambda total: (total > 2) + (total > 3) + (total > 11), 2),
    ],
)
def test_a_weighted_sum_takes_about_an_adder_for_each_input(function, outputs):
    weights = 1, 1, 2, -2, 4, 4, -1, 8, 2, 1, -4, 2
    spec = scrambled(lambda row: int(function(weighed(row, weights))), len(weights), outputs)
    assert start_of(spec, WEIGHTED_SUM).size <= FULL_ADDER * (len(weights) + 1)


def test_parity_is_no_weighted_sum():
    assert start_of(scrambled(lambda row: row.bit_count() & 1, 6, 1), WEIGHTED_SUM) is None


def test_signed_digits_spell_their_number():
    for number in range(-70, 70):
        assert number == sum((-1) ** less << place for place, less in signed_digits(number))
    assert signed_digits(31) == [(0, True), (5, False)]


@pytest.mark.parametrize("kind", [*BUILT, CUBES])
def test_moves_bound_the_building_of_a_start(kind):
    is_sum = kind == WEIGHTED_SUM
    spec = scrambled(lambda row: row.bit_count() if is_sum else (row & 31) * (row >> 5), 10, 10)
    assert start_of(spec, kind)
    assert start_of(spec, kind, max_moves=5) is None

"""The start for an S-box that hides the inverse of a field."""

import random

import pytest
from minimizing import field_inverses

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.affine import and_count
from tttchip.logic.formats import tabulate
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.search import minimize
from tttchip.logic.minimize.starts.fields import inversion_in, span
from tttchip.logic.minimize.starts.kinds import TOWER, make_start, start_kinds


def affine_map(width, chance):
    while len(set(table := span([chance.getrandbits(width) for _ in range(width)]))) < 1 << width:
        pass
    constant = chance.getrandbits(width)
    return [value ^ constant for value in table]


def disguised(polynomial, seed=0):
    inverses, chance = field_inverses(polynomial), random.Random(seed)
    before, after = (affine_map(polynomial.bit_length() - 1, chance) for _ in range(2))
    return [after[inverses[row]] for row in before]


def table_of(values):
    width = len(values).bit_length() - 1
    return tabulate(values.__getitem__, inputs=width, outputs=width)


def tower_for(spec, seed=0, effort=0, **limits):
    return make_start(Problem(spec), TOWER, seed, 9999, effort, **limits)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("polynomial", "most"), [(0x43, 105), (0x11B, 145), (0x1F5, 145), (0x409, 350)]
)
def test_an_inverse_is_found_between_any_affine_maps(polynomial, most, seed):
    spec = table_of(disguised(polynomial, seed))
    tower = tower_for(spec, seed)
    assert not spec.wrong_cases(tower)
    assert tower.size <= most


@pytest.mark.parametrize("seed", range(20))
def test_an_inverse_with_two_values_swapped_is_none(seed):
    values = disguised(0x43, seed)
    a, b = random.Random(seed).sample(range(len(values)), 2)
    values[a], values[b] = values[b], values[a]
    assert inversion_in(table_of(values)) is None


@pytest.mark.parametrize("values", [[0] * 64, [*range(64)], disguised(0x83)])
def test_other_tables_get_no_tower(values):
    assert TOWER not in start_kinds(Problem(spec := table_of(values)))
    assert tower_for(spec) is None


def test_effort_buys_a_smaller_tower_and_moves_bound_it():
    spec = table_of(disguised(0x11B))
    assert tower_for(spec, effort=20_000).size < tower_for(spec).size
    assert tower_for(spec, max_moves=5) is None


def test_the_towers_that_were_built_outlast_a_limit():
    spec = table_of(disguised(0x11B))
    assert not spec.wrong_cases(tower_for(spec, effort=10**9, max_moves=10_000))


@pytest.mark.slow
def test_a_short_search_keeps_the_towers_few_ands():
    spec = table_of(field_inverses(0x11D))
    best = minimize(Problem(spec, basis=parse_basis("xag")), steps=200_000)
    assert and_count(best) <= 36 and best.size <= 130

"""SOP balancing, and the search's use of it on a circuit that is too deep."""

import pytest
from circuit_samples import carry_chain, seeded_circuit

from tttchip.logic.core.interface import vector
from tttchip.logic.formats.tables.whole import specification_of
from tttchip.logic.mapping.balancing import balanced
from tttchip.logic.minimize.anneal.round import Budget, Monitor, Round
from tttchip.logic.minimize.anneal.squeeze import run_squeezing
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.sat.equivalence import compare


@pytest.mark.parametrize("seed", range(8))
def test_a_balanced_circuit_is_equal_and_no_deeper(seed):
    circuit = seeded_circuit(seed, vector("x", 9), 70)
    for depth in (0, circuit.depth - 1):
        shallower = balanced(circuit, depth)
        assert compare(circuit, shallower).equal
        assert shallower.depth <= circuit.depth


def test_only_what_the_depth_needs_is_built_anew():
    chain = carry_chain(16)
    same, near, far = (balanced(chain, depth) for depth in (15, 13, 0))
    assert same.size == chain.size < near.size < far.size
    assert far.depth <= 7 < near.depth <= 13


@pytest.mark.slow
def test_a_round_squeezes_a_chain_within_its_steps():
    chain = carry_chain(12)
    problem = Problem(specification_of(chain), max_depth=5)
    found = run_squeezing(problem, Round(chain, 0, 0, Budget(None, 60_000), 0.5, 0.2), Monitor())
    assert (found.best.depth, found.steps) == (5, 60_000)
    assert problem.is_answer(found.best)

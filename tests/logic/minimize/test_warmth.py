"""Keeping a whole circuit warm while its budget is ample."""

import pytest
from circuit_samples import seeded_circuit

from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import GATES
from tttchip.logic.minimize.anneal.round import Budget
from tttchip.logic.minimize.search import minimize
from tttchip.logic.minimize.storage.checkpoint import Search
from tttchip.logic.minimize.windows.part import PartRound, run_part
from tttchip.logic.minimize.windows.plans import no_yields, plans_for
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.warmth import AMPLE_MOVES, Warmth, warmth_of
from tttchip.logic.sat.equivalence import compare


def warmth(progress, moves_per_cell=2 * AMPLE_MOVES):
    steps = 100 * moves_per_cell
    search = Search(0, None, steps, None, generation=1, steps_made=round(progress * steps))
    return warmth_of(search, 100, GATES, 0.1)


def test_a_search_is_quenched_first_and_last_and_cools_in_between():
    assert warmth(0.1) is warmth(0.9) is None
    early, late = warmth(0.2), warmth(0.8)
    assert early.hot > early.cold > late.hot > late.cold


def test_more_moves_buy_more_heat_and_too_few_buy_none():
    assert warmth(0.2, 10 * AMPLE_MOVES).hot > warmth(0.2).hot
    assert warmth(0.2, AMPLE_MOVES // 2) is None


@pytest.mark.slow
def test_a_warm_part_may_grow_but_stays_equal():
    cold = minimize(WideProblem(seeded_circuit(1, vector("x", 22), 120)), steps=10_000)
    plans = plans_for(GATES)
    task = PartRound(cold, None, 0, Budget(None, 10_000), None, None, plans, no_yields(len(plans)))
    warm = run_part(task._replace(warmth=Warmth(1, 1))).body.without_unused()
    assert run_part(task).body.without_unused().size <= cold.size < warm.size
    assert compare(cold, warm).equal

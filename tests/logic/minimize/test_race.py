"""What the race promises about budgets, temperatures, cores and lost rounds. No round is run."""

import pytest
from circuit_samples import seeded_circuit

from tttchip.logic.core.interface import vector
from tttchip.logic.formats.tables.whole import specification_of
from tttchip.logic.minimize.anneal.round import Annealed
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.schedule.race import next_rounds, select
from tttchip.logic.minimize.storage.checkpoint import Search


def of_size(size):
    return seeded_circuit(size, vector("a", 4), size)


PROBLEM = Problem(specification_of(of_size(20)))


def generations(search, problem=PROBLEM, jobs=1, size=20):
    """Each generation's rounds, all of which end on the same circuit."""
    search.best = of_size(size)
    while not search.is_over:
        rounds = next_rounds(problem, search, jobs)
        yield rounds
        search.steps_made += sum(task.budget.steps for task in rounds)
        select(problem, search, rounds, [Annealed(search.best, search.best, 1)] * len(rounds))


@pytest.mark.parametrize("steps", [1, 7, 501, 10**6 + 1, 10**9])
def test_a_budget_of_moves_is_spent_exactly_whatever_the_cores(steps):
    one, many = (list(generations(Search(0, None, steps), jobs=jobs)) for jobs in (1, 5))
    assert one == many
    assert sum(task.budget.steps for rounds in one for task in rounds) == steps


@pytest.mark.parametrize("given", [0.15, 0.3, 2.0])
def test_a_search_starts_at_the_temperature_given_and_never_exceeds_it(given):
    first, *later = generations(Search(0, None, 10**6, given))
    assert {task.hot for task in first} == {given}
    assert max(max(task.hot, task.cold) for rounds in later for task in rounds) <= given


def test_a_timed_generation_keeps_every_core_busy():
    search = Search(0, 100.0, None, generation=3, seconds_spent=30, steps_made=10**6)
    search.best, search.pool = of_size(20), [of_size(20)]
    assert len(next_rounds(PROBLEM, search, 3)) == 3


def test_a_lost_round_keeps_its_circuit_and_a_far_better_best_rejoins():
    search = Search(0, None, 10**6, generation=2, steps_made=10**5, best=of_size(20))
    search.pool = [of_size(60)]
    rounds = next_rounds(PROBLEM, search, 1)
    select(PROBLEM, search, rounds, [None, Annealed(of_size(50), of_size(50), 1)])
    assert [circuit.size for circuit in search.pool] == [20, 50, 60]


@pytest.mark.parametrize(("given", "polishes"), [(None, True), (0.7, True), (5.0, False)])
def test_a_long_search_ends_with_kicks_unless_it_is_very_hot(given, polishes):
    laps = generations(Search(0, None, 10**7, given), size=100)
    assert any(task.polish for rounds in laps for task in rounds) == polishes

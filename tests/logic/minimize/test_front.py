"""The order and the heat of a front's stages."""

import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from circuit_samples import carry_chain

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import GATES
from tttchip.logic.formats.tables.whole import specification_of
from tttchip.logic.mapping.balancing import balanced
from tttchip.logic.minimize import front
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.schedule.workers import Threads
from tttchip.logic.minimize.starts.kinds import CUBES, GIVEN, start_kinds
from tttchip.logic.minimize.storage.checkpoint import Search

pytestmark = pytest.mark.slow


def stages_of_prefixes(monkeypatch):
    """The limit, the temperature and the steps of each stage, for the ANDs of 8 prefixes."""
    builder, stages = Builder(vector("x", 8)), []
    ands = {f"y{n}": builder.and_(*builder.inputs[:n]) for n in range(2, 9)}

    def run_search(problem, stage, *rest, real=front.run_search):
        stages.append((problem.max_depth, stage.temperature, stage.steps))
        return real(problem, stage, *rest)

    monkeypatch.setattr(front, "run_search", run_search)
    problem, search = Problem(specification_of(builder.build(ands))), Search(0, None, 100_000)
    with closing(Threads(1)) as workers:
        list(front.run_front(problem, search, workers, threading.Event(), lambda status: None))
    return stages[1:]


def test_after_a_missed_limit_each_depth_is_revisited_from_the_quickest_on(monkeypatch):
    limits, temperatures, _ = zip(*stages_of_prefixes(monkeypatch), strict=True)
    assert limits[limits.index(2) :][:5] == (2, 3, 4, 5, 6)
    assert set(temperatures) == {None}


def test_a_quickest_circuit_that_is_far_dearer_gets_one_long_hot_stage(monkeypatch):
    monkeypatch.setattr(front, "AFRESH", 1.01)
    stages = stages_of_prefixes(monkeypatch)
    (hot,) = (stage for stage in stages if stage[1])
    assert hot == (3, front.HOT, max(steps for *_, steps in stages))


def test_two_new_starts_in_a_row_still_count_as_afresh():
    problem = SimpleNamespace(table=True, basis=GATES, cost=lambda gates: gates)
    assert front._is_afresh(problem, [177, 203, 479, 549])
    assert not front._is_afresh(problem, [177, 203, 227, 253])


def test_no_new_start_competes_under_a_limit_that_the_front_has_met():
    chain = carry_chain(12)
    problem, search = Problem(specification_of(chain)), Search(0, None, 1000, revisits=2)
    search.front = [chain, quick := balanced(chain, 0)]

    def kinds_within(limit):
        search.depth_limit = limit
        return start_kinds(front._stage_problem(problem, search))

    assert kinds_within(chain.depth - 1) == kinds_within(quick.depth) == [GIVEN]
    assert CUBES in kinds_within(quick.depth - 1)


def test_the_depths_on_both_sides_of_a_gap_are_revisited():
    chain = carry_chain(12)
    circuits = [chain, balanced(chain, 7)]
    assert front._limits_to_revisit(Problem(specification_of(chain)), circuits) == [7, 8, 10, 11, 6]

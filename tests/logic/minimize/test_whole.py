"""Annealing a wide circuit as a whole: its judge, its retreats, and when it is chosen."""

import json
import random
import threading
from contextlib import closing
from itertools import pairwise

import numpy as np
import pytest
from circuit_samples import seeded_circuit

from bench.large import multiplier
from tttchip.logic.basis import parse_basis
from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.interface import vector
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.anneal.round import Budget
from tttchip.logic.minimize.schedule.workers import Threads
from tttchip.logic.minimize.search import minimize, run_search
from tttchip.logic.minimize.storage.checkpoint import Search, checkpoint_bytes, load_checkpoint
from tttchip.logic.minimize.whole import judge
from tttchip.logic.minimize.whole.every_row import slabs
from tttchip.logic.minimize.whole.judge import Judge
from tttchip.logic.minimize.whole.narrow import narrow_window
from tttchip.logic.minimize.whole.round import SAMPLE_ROWS, WholeRound, run_whole
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.proof import whole_context
from tttchip.logic.minimize.windows.warmth import Warmth
from tttchip.logic.sat.equivalence import compare
from tttchip.logic.sat.solver import never

pytestmark = pytest.mark.slow

BY_ROWS, BY_SAT = 21, 40  # inputs


def built(inputs, outputs):
    builder = Builder(vector("x", inputs))
    literals = outputs(builder, builder.inputs)
    return builder.build(dict(zip(vector("y", len(literals)), literals, strict=True)))


def needle(builder, x):
    """1 in one row, which neither random rows nor those with rare values come near."""
    pairs = [builder.xor(a, b) for a, b in pairwise(x)]
    return builder.and_(x[0], *(each ^ (n % 3 == 0) for n, each in enumerate(pairs)))


def walked(circuit, steps, heat=0.4):
    context, budget = whole_context(circuit, None), Budget(None, steps)
    return run_whole(WholeRound(circuit, context, None, [], 0, budget, Warmth(heat, 0.1)))


@pytest.mark.parametrize("inputs", [3, 12, 20])
def test_every_row_agrees_with_the_plain_evaluator(inputs):
    circuit, rows = seeded_circuit(inputs, vector("x", inputs), 80), 1 << inputs
    lines = np.hstack(list(slabs(circuit)))
    given = [int.from_bytes(line.tobytes(), "little") & (1 << rows) - 1 for line in lines]
    assert given == circuit.evaluate(counting_columns(inputs), rows)


@pytest.mark.parametrize("inputs", [BY_ROWS, BY_SAT])
def test_the_judge_finds_the_one_wrong_row_unless_it_is_free(inputs):
    right, wrong = built(inputs, lambda b, x: [needle(b, x)]), built(inputs, lambda b, x: [FALSE])
    strict = Judge(whole_context(right, None), right, never)
    (row,) = strict.wrong_rows(wrong)
    assert right.evaluate(list(map(int, row))) == [1]
    assert strict.right is right
    lenient = Judge(whole_context(right, right), right, never)
    assert lenient.wrong_rows(wrong) == []
    assert lenient.right is wrong


@pytest.mark.parametrize("inputs", [BY_ROWS, BY_SAT])
def test_a_stopped_judge_proves_nothing(inputs):
    right = built(inputs, lambda b, x: [needle(b, x)])
    assert Judge(whole_context(right, None), right, lambda: True).wrong_rows(right) is None


@pytest.mark.parametrize("inputs", [BY_ROWS, BY_SAT])
def test_a_walk_that_errs_retreats_and_keeps_the_rows(inputs):
    source = built(inputs, lambda b, x: [b.xor(needle(b, x), x[1])])
    outcome = walked(source, 20_000)
    assert outcome.steps == 20_000
    assert len(outcome.rows) > SAMPLE_ROWS
    assert compare(source, outcome.circuit).equal


def test_a_walk_sees_what_is_too_far_for_a_window():
    """Two trees of other shapes give the same AND, so that their XOR is 0."""

    def outputs(builder, x):
        return [builder.or_(builder.xor(builder.and_(*x), builder.and_(*x[::2], *x[1::2])), x[0])]

    assert walked(built(64, outputs), 5000).circuit.size == 0


def test_a_walk_that_cannot_be_proved_ends_early_and_is_not_tried_again(monkeypatch):
    monkeypatch.setattr(judge, "CONFLICTS", 1)
    source = express(multiplier(13), parse_basis("aig"))
    outcome = walked(source, 100_000)
    assert (outcome.is_too_hard, outcome.circuit) == (True, source)
    assert outcome.steps < 100_000
    problem = WideProblem(source, basis=source.library)
    search = Search(0, None, 10**6, generation=1, gains={"windows": 0, "narrow": 0}, best=source)
    generation = problem.strategy().generation(search, 1)
    assert isinstance(generation.rounds[0], WholeRound)
    generation.found([outcome])
    generation.advance()
    assert not isinstance(problem.strategy().generation(search, 1).rounds[0], WholeRound)


@pytest.mark.parametrize("name", ["aig", "nand", "lut4"])
def test_an_ample_search_walks_keeps_its_depth_and_resumes_as_if_unbroken(name, tmp_path):
    source = express(seeded_circuit(2, vector("x", 30), 60), basis := parse_basis(name))

    def posed():
        return WideProblem(source, basis=basis, max_depth=source.depth)

    path, search, stop = tmp_path / "checkpoint", Search(0, None, 120_000), threading.Event()
    with closing(Threads(1)) as workers:
        for _ in run_search(problem := posed(), search, workers, stop):
            if search.rows:
                stop.set()
        assert search.steps_made < 120_000
        path.write_bytes(saved := checkpoint_bytes(search, problem))
        *_, best = run_search(problem := posed(), load_checkpoint(problem, path), workers)
    assert best == minimize(posed(), steps=120_000, jobs=2)
    assert best.depth <= source.depth
    assert compare(source, best).equal
    path.write_text(json.dumps(json.loads(saved) | {"rows": ["no row"]}))
    with pytest.raises(CircuitError, match="damaged"):
        load_checkpoint(posed(), path)


def rom_between_wide_logic():
    """Each address bit is a parity, and each word of the ROM is mixed with another input."""
    chance = random.Random(0)

    def outputs(builder, x):
        address = [builder.xor(*x[start : start + 5]) for start in range(0, 35, 5)]
        return [builder.xor(builder.cell(chance.getrandbits(128), address), bit) for bit in x[35:]]

    return built(49, outputs)


def test_a_rom_is_one_narrow_window_and_other_logic_is_none():
    source = rom_between_wide_logic()
    assert narrow_window(source, 0).circuit.size >= source.size - 7 * 4 - 14
    assert narrow_window(multiplier(10), 0) is None


def test_a_search_anneals_a_narrow_window_as_a_whole():
    source, search = rom_between_wide_logic(), Search(0, None, 500_000)
    with closing(Threads(1)) as workers:
        found = run_search(WideProblem(source), search, workers)
        best = next(best for best in found if search.generation == 2)
    assert search.gains["narrow"] > 0.01
    assert compare(source, best).equal

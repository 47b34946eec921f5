"""The start that follows a function's structure."""

from types import SimpleNamespace

import pytest

from tttchip.logic.formats import tabulate
from tttchip.logic.minimize.anneal import round as rounds
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.kinds import DECOMPOSITION, make_start


def start_of(function, inputs, outputs):
    spec = tabulate(function, inputs=inputs, outputs=outputs)
    start = make_start(Problem(spec), DECOMPOSITION, seed=1, max_gates=9999, effort=0)
    assert not spec.wrong_cases(start)
    return start


def scrambled(row):
    return (row * 0x9E3779B1 >> 13 ^ row * row * 77 >> 5) & 1


@pytest.mark.parametrize("inverted", [0, 0b1010010])
def test_a_symmetric_function_becomes_full_adders(inverted):
    # Four adders, and the lowest bit as a chain of XORs.
    assert start_of(lambda row: (row ^ inverted).bit_count(), 7, 3).size <= 4 * 5 + 6


def test_pairs_that_act_through_one_gate_are_found():
    def read_once(row):
        a, b, c, d, e, f, g, h = (row >> bit & 1 for bit in (3, 0, 6, 5, 1, 7, 2, 4))
        return (a & b | c ^ d) ^ (e | f) & (g & ~h)

    assert start_of(read_once, 8, 1).size == 7


@pytest.mark.parametrize("join", [int.__or__, int.__and__, int.__xor__])
def test_two_halves_are_built_apart(join):
    half = start_of(scrambled, 5, 1).size
    whole = start_of(lambda row: join(scrambled(row & 31), scrambled(row >> 5)), 10, 1)
    assert 6 < half < whole.size <= 2 * half + 8


def test_an_output_is_built_from_another():
    alone = start_of(lambda row: scrambled(row & 127), 9, 1).size
    both = start_of(lambda row: scrambled(row & 127) * 3 ^ 2 * (row >> 8 & row & 1), 9, 2)
    assert 30 < alone < both.size <= alone + 2


def test_a_start_that_overruns_its_round_is_still_built_and_shrunk(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    def tick():
        clock.now += 0.01
        return clock.now

    def slow_start(*arguments):
        clock.now += 4
        return make_start(*arguments)

    monkeypatch.setattr(rounds, "time", SimpleNamespace(monotonic=tick))
    monkeypatch.setattr(rounds, "make_start", slow_start)
    task = rounds.Round(DECOMPOSITION, 9999, 1, rounds.Budget(1.0, None), 0.4, 0.4)
    assert rounds.run_round(Problem(tabulate(scrambled, inputs=6, outputs=1)), task).steps > 0

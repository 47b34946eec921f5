"""Functions of the number of 1s among the inputs: proofs by counting, and counters as starts."""

from dataclasses import replace

import pytest

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.builder import FALSE, Builder
from tttchip.logic.core.interface import vector
from tttchip.logic.minimize.search import minimize
from tttchip.logic.minimize.starts.arithmetic import summed
from tttchip.logic.minimize.starts.counter import counter
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.sat import counting
from tttchip.logic.sat.counting import outputs_by_count
from tttchip.logic.sat.equivalence import compare


def added_in_pairs(inputs, spoil=lambda builder, bits: bits):
    """The count of 1s as a designer would write it, with no carries in."""
    builder = Builder(vector("x", inputs))
    words = [[bit, *[FALSE] * (inputs.bit_length() - 1)] for bit in builder.inputs]
    while len(words) > 1:
        columns = [[n for n in pair if n != FALSE] for pair in zip(*words[:2], strict=True)]
        words = [*words[2:], summed(builder, columns)]
    bits = spoil(builder, words[0])
    return builder.build(dict(zip(vector("y", len(bits)), bits, strict=True)))


def binary(inputs):
    return [tuple(n >> k & 1 for k in range(inputs.bit_length())) for n in range(inputs + 1)]


@pytest.mark.parametrize("inputs", [2, 7, 8, 41, 100])
def test_any_tree_of_adders_gives_the_count(inputs):
    source = added_in_pairs(inputs)
    assert outputs_by_count(source) == binary(inputs)
    assert outputs_by_count(counter(source, binary(inputs))) == binary(inputs)


def test_one_row_that_is_out_of_line_is_seen():
    def spoil(builder, bits):
        rare = builder.and_(*builder.inputs[1:], builder.inputs[0] ^ 1)
        return [builder.xor(bits[0], rare), *bits[1:]]

    assert outputs_by_count(added_in_pairs(40, spoil)) is None


def test_too_much_work_is_given_up(monkeypatch):
    monkeypatch.setattr(counting, "MAX_WORK", 10_000)
    assert outputs_by_count(added_in_pairs(40)) is None


def test_counters_of_other_shapes_are_compared_by_the_names_of_their_outputs():
    source, table = added_in_pairs(200), binary(200)
    same = counter(source, table)
    turned = replace(same, output_names=same.output_names[::-1], drivers=same.drivers[::-1])
    assert compare(source, turned).equal
    table[193] = table[192]
    difference = compare(source, counter(source, table)).difference
    assert (sum(difference.inputs.values()), difference.outputs) == (193, {"y[0]": (1, 0)})


@pytest.mark.slow
def test_a_search_ends_with_full_adders_alone():
    source = added_in_pairs(127)
    best = minimize(WideProblem(source, basis=parse_basis("aig")), steps=80_000)
    assert best.size <= 7 * (127 - 7) < source.size * 7 / 5
    assert compare(source, best).equal

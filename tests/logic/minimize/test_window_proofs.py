"""Each check of a step by windows, shown a step that is spoiled."""

from dataclasses import replace

import numpy as np
import pytest
from circuit_samples import function_of, seeded_circuit

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.builder import TRUE, Builder, tidy
from tttchip.logic.core.columns import AND, XOR
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Network, Output
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.search import minimize
from tttchip.logic.minimize.windows import part, proof
from tttchip.logic.minimize.windows.graph import cells_in_use, depth_first
from tttchip.logic.minimize.windows.pieces import Piece, cut, splice
from tttchip.logic.minimize.windows.problem import WideProblem
from tttchip.logic.minimize.windows.window import Window, region_near

SOURCE = tidy(seeded_circuit(2, vector("x", 7), 60))
WHOLE = SOURCE


def in_three():
    order = depth_first(WHOLE.fanins, WHOLE.first_gate, WHOLE.drivers, 1)
    pieces = cut(WHOLE, np.array_split(order, 3))
    return pieces, [piece.body for piece in pieces]


def test_cutting_and_splicing_keeps_the_function():
    after = proof.checked_splice(WHOLE, *in_three())
    spliced = after
    assert spliced != SOURCE
    assert function_of(spliced) == function_of(SOURCE)


def spoiled(network):
    """The network with one number changed, for each number in it."""
    for field in ("tables", "widths", "fanins", "drivers"):
        for index in range(getattr(network, field).size):
            array = getattr(network, field).copy()
            array.flat[index] ^= 1
            yield replace(network, **{field: array})


def test_any_fault_in_a_cut_or_a_splice_is_caught():
    pieces, bodies = in_three()
    after = splice(WHOLE, pieces, bodies)
    steps = [(WHOLE, pieces, wrong, bodies) for wrong in spoiled(after)]
    for wrong in spoiled(bodies[1]):
        miscut = [pieces[0], pieces[1]._replace(body=wrong), pieces[2]]
        steps.append((WHOLE, miscut, after, bodies))
    steps.append((WHOLE, pieces[::-1], splice(WHOLE, pieces[::-1], bodies[::-1]), bodies[::-1]))
    for step in steps:
        with pytest.raises(AssertionError, match="failed its proof"):
            proof.check_splice(*step)


def test_leaves_that_do_not_decide_a_signal_are_caught():
    with pytest.raises(AssertionError, match="failed its proof"):
        piece = Piece(WHOLE, np.array([], int), np.array([1, WHOLE.signals - 1]), np.array([]))
        proof.context_of(WHOLE, np.array([1]), piece)


def test_a_wrong_answer_of_the_annealer_ends_the_search(monkeypatch):
    def inverting(problem, task, monitor):
        outcome = run_round(problem, task, monitor)
        first, *others = outcome.best.outputs
        outputs = (first._replace(inverted=not first.inverted), *others)
        return outcome._replace(best=Network.of(problem.inputs, outcome.best.cells, outputs))

    run_round = part.run_round
    part.warm_up()
    monkeypatch.setattr(part, "warm_up", lambda basis: None)
    monkeypatch.setattr(part, "run_round", inverting)
    with pytest.raises(AssertionError, match="made a wrong circuit"):
        minimize(WideProblem(SOURCE), steps=2000)


def parity_but_for(row, inputs):
    builder = Builder(inputs)
    at_row = builder.and_(*(x ^ 1 ^ row >> place & 1 for place, x in enumerate(builder.inputs)))
    return builder, builder.xor(*builder.inputs), at_row


def test_an_answer_that_fits_the_sample_but_for_one_row_is_refused(monkeypatch):
    builder, parity, _ = parity_but_for(0, vector("x", 30))
    whole = builder.build({"y": parity})
    used = cells_in_use(whole)
    window = Window(whole, used, region_near(whole, used, whole.signals - 1, 30, 0), 30, seed=0)
    builder, parity, at_row = parity_but_for(0x2C93A571, window.problem.inputs)
    (name,) = window.problem.outputs
    right, wrong = (builder.build({name: y}) for y in (parity, builder.xor(parity, at_row)))
    assert not window.problem.spec.wrong_cases(wrong)
    assert window.replaced_by(wrong) is None
    assert window.problem.spec.wrong_cases(wrong)
    assert window.replaced_by(right)
    monkeypatch.setattr(proof.sat.Solver, "solve", lambda *_: None)
    assert window.replaced_by(right) is None


@pytest.mark.parametrize("name", ["nand", "nor", "and-or-not", "lut3"])
def test_a_cell_that_reads_the_constant_1_stays_in_its_basis(name):
    basis = parse_basis(name)
    builder = Builder("ab")
    whole = express(builder.build({"y": builder.and_(builder.xor(*builder.inputs), 2)}), basis)
    if basis.lut_inputs:
        whole = Network.of("ab", [(XOR, (1, 2)), (AND, (1, 3))], [Output("y", 4)], basis)
    pieces = cut(whole, np.split(np.arange(whole.first_gate, whole.signals), [1]))
    first = pieces[0].body
    constant = Builder(first.inputs, library=basis).build({"": TRUE})
    circuit = proof.checked_splice(whole, pieces, [constant, pieces[1].body])
    assert basis.cost(circuit) == circuit.size
    held = replace(whole, tables=whole.tables.copy())
    held.tables[0] = (1 << (1 << int(whole.widths[0]))) - 1
    assert circuit.evaluate([0b1010, 0b1100], 4) == held.evaluate([0b1010, 0b1100], 4)

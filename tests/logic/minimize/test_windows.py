"""Circuits too wide for a table: the search by windows, from the library and from the command."""

import json
import threading
from contextlib import closing
from dataclasses import replace

import pytest
from circuit_samples import seeded_circuit
from distributed import LocalCluster
from spoiled import altered

from bench.large import multiplier
from tttchip.logic.basis import parse_basis
from tttchip.logic.core import limits
from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.columns import AND
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import GATES
from tttchip.logic.core.network import Cell, Network, Output
from tttchip.logic.formats import read_circuit, write_circuit
from tttchip.logic.mapping.mapper import express
from tttchip.logic.minimize.schedule.cluster import Cluster
from tttchip.logic.minimize.schedule.workers import Threads
from tttchip.logic.minimize.search import minimize, run_search
from tttchip.logic.minimize.storage.checkpoint import Search, checkpoint_bytes, load_checkpoint
from tttchip.logic.minimize.windows import schedule
from tttchip.logic.minimize.windows.part import run_part
from tttchip.logic.minimize.windows.problem import WideProblem, suits_windows
from tttchip.logic.sat.equivalence import compare

pytestmark = pytest.mark.slow


def adder(bits):
    """Seven gates for each bit, where five would do."""
    builder = Builder([*vector("a", bits), *vector("b", bits)])
    carry, sums = FALSE, []
    for a, b in zip(builder.inputs[:bits], builder.inputs[bits:], strict=True):
        sums.append(builder.xor(a, b, carry))
        carry = builder.or_(builder.and_(a, b), builder.and_(a, carry), builder.and_(b, carry))
    return builder.build(dict(zip(vector("s", bits + 1), [*sums, carry], strict=True)))


def and_chain(inputs):
    gates = [Cell(AND, (1, 2)), *(Cell(AND, (n, inputs + n - 2)) for n in range(3, inputs + 1))]
    return Network.of(vector("x", inputs), tuple(gates), (Output("y", 2 * inputs - 1),))


def with_odd_ends(circuit):
    """Also outputs that are constants, wires or repeats, and a gate fed by a hidden constant."""
    builder = Builder(circuit.inputs)
    outputs = builder.include(circuit, builder.inputs)
    a, b, c = builder.inputs[:3]
    always = builder.or_(builder.or_(a, b), a ^ 1)
    outputs += [TRUE, FALSE, a, a ^ 1, outputs[0], outputs[0] ^ 1, always, builder.xor(always, c)]
    return builder.build(dict(zip(vector("y", len(outputs)), outputs, strict=True)))


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(schedule, "SMALLEST_PART", 20)


def test_a_wide_adder_reaches_five_gates_a_bit():
    source = adder(12)
    best = minimize(WideProblem(source), steps=40_000)
    assert (source.size, best.size) == (79, 57)
    assert compare(source, best).equal


@pytest.mark.parametrize("name", ["aig", "nand", "nor", "bitslice", "lut4", "and=10,xor=1,not=0"])
def test_every_basis_gives_a_cheaper_equal_circuit(name, small_parts):
    source = with_odd_ends(seeded_circuit(1, vector("x", 22), 120))
    problem = WideProblem(source, basis=parse_basis(name))
    best = minimize(problem, steps=16_000)
    assert problem.cost(best) < problem.cost(schedule.first_circuit(problem))
    assert compare(source, best).equal


def test_steps_give_the_same_circuit_on_any_number_of_cores(small_parts):
    one, three = (minimize(WideProblem(adder(16)), steps=4000, jobs=jobs) for jobs in (1, 3))
    assert one == three


def test_a_cluster_gives_the_same_circuit(small_parts):
    local = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, **local) as cluster:
        with closing(Cluster(cluster.scheduler_address)) as workers:
            *_, best = run_search(WideProblem(adder(16)), Search(0, None, 4000), workers)
    assert best == minimize(WideProblem(adder(16)), steps=4000)


def test_parts_that_change_at_once_keep_a_depth_limit(small_parts):
    source = multiplier(5)
    best = minimize(WideProblem(source, max_depth=source.depth), steps=15_000)
    assert best.depth <= source.depth
    assert best.size < source.size


def test_a_deep_circuit_is_brought_within_its_limit():
    best = minimize(WideProblem(and_chain(24), max_depth=7), steps=40_000)
    assert best.depth <= 7
    assert compare(and_chain(24), best).equal


def test_spare_cores_try_the_same_part_and_the_best_counts():
    problem = WideProblem(adder(12))
    search = Search(0, 60.0, None, best=schedule.first_circuit(problem))
    generation = schedule.Parts(problem, search, jobs=3)
    few, many, _ = (
        task._replace(budget=task.budget._replace(seconds=None, steps=steps))
        for task, steps in zip(generation.rounds, (1, 5000, 1), strict=True)
    )
    outcomes = [run_part(few), run_part(many), None]
    assert generation.found(outcomes)[0].size == outcomes[1].rank[1] < outcomes[0].rank[1]


@pytest.mark.parametrize("name", ["gates", "sky130"])
def test_a_resumed_search_ends_as_an_unbroken_one(name, tmp_path):
    """The search for standard cells is stopped while it is still in gates."""

    def posed():
        return WideProblem(adder(12), basis=parse_basis(name))

    path, search, stop = tmp_path / "checkpoint", Search(0, None, 6000), threading.Event()
    with closing(Threads(1)) as workers:
        for _ in run_search(problem := posed(), search, workers, stop):
            if search.generation == 1:
                stop.set()
        path.write_bytes(checkpoint_bytes(search, problem))
        problem = posed()
        *_, best = run_search(problem, load_checkpoint(problem, path), workers)
    assert search.steps_made < 6000
    assert all(circuit.library.free_inversion for circuit in search.pool)
    assert best == minimize(posed(), steps=6000)


def test_a_digest_fits_only_its_circuit_and_its_source():
    source = and_chain(40)
    constant = altered(
        source, cells=(), outputs=(Output("y", 0),)
    )  # no random row tells them apart
    digest = WideProblem(source).proof_digest(source)
    assert WideProblem(source).accept_proof(source, digest)
    for problem, circuit in (WideProblem(source), constant), (WideProblem(constant), source):
        assert not problem.accept_proof(circuit, digest)
        for refuse in problem.proof_digest, problem.verified:
            with pytest.raises(AssertionError, match="please report this"):
                refuse(circuit)
        with pytest.raises(CircuitError, match=r"differs from the source: with x\[0\]=1 .* y is"):
            replace(problem, start=circuit)


def test_which_circuits_go_by_windows(monkeypatch):
    assert not suits_windows(and_chain(20))
    assert suits_windows(and_chain(21))
    assert suits_windows(express(multiplier(8), parse_basis("aig")))
    assert not suits_windows(
        seeded_circuit(0, vector("x", 5), 600)
    )  # its table gives a better start
    monkeypatch.setattr(limits, "MAX_GATES", 19)
    with pytest.raises(CircuitError, match="too many gates: the limit is 19"):
        WideProblem(and_chain(21))


def test_the_command_takes_a_wide_circuit(tttchip, tmp_path):
    write_circuit(adder(12), source := tmp_path / "adder.blif")
    result = tttchip("minimize", source, "--steps", 3000, "--json", "--out", tmp_path / "a.chain")
    best = read_circuit(tmp_path / "a.chain")
    assert json.loads(result.stdout)["cost"] == GATES.cost(best) < 79
    assert compare(adder(12), best).equal

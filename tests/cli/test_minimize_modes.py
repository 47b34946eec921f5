"""`--basis`, `--front`, wide circuits, `--exact` and `--out-dir`."""

import itertools
import signal

import pytest
from circuit_samples import seeded_circuit
from minimizing import ADDER, contents, facts, write_prefixes

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.interface import vector
from tttchip.logic.formats import read_cells, read_circuit, read_specification, write_circuit
from tttchip.logic.minimize import front
from tttchip.logic.minimize.whole.strategy import WalksAndWindows

pytestmark = pytest.mark.usefixtures("folder")


def test_the_front_trades_gates_for_depth(tttchip, folder):
    write_prefixes(folder / "p.bench")
    result = facts(
        tttchip("minimize", "p.bench", "--out", "p.chain", "--front", "--steps", 100_000, "--json")
    )
    points = [(each["depth"], each["cost"]) for each in result["front"]]
    assert (points[0], points[-1][0], len(points) >= 4) == ((7, 7), 3, True)
    assert all(a[0] > b[0] and a[1] < b[1] for a, b in itertools.pairwise(points))
    assert (result["cost"], result["steps"]) == (7, pytest.approx(100_000, abs=20))
    for depth, cost in points:
        circuit = read_circuit(folder / f"p.depth{depth}.chain")
        assert (circuit.depth, circuit.size) == (depth, cost)
        assert not read_specification(folder / "p.bench").wrong_cases(circuit)


def test_a_stopped_front_goes_on_where_it_was(tttchip, folder, monkeypatch):
    def run_search(problem, *rest, real=front.run_search):
        limits.append(problem.max_depth)
        if len(limits) == 4:
            signal.raise_signal(signal.SIGINT)
        return real(problem, *rest)

    limits = []
    write_prefixes(folder / "p.bench")
    monkeypatch.setattr(front, "run_search", run_search)
    command = ["minimize", "p.bench", "--out", "p.chain", "--steps", 50_000, "--json"]
    stopped = facts(tttchip(*command, "--front"), 130)
    assert "began with --front" in tttchip(*command, "--resume").stderr
    resumed = facts(tttchip(*command, "--front", "--resume"))
    assert limits[1:4] == [None, 6, 5] and limits[5] == 5
    assert 2 <= len(stopped["front"]) < len(resumed["front"])


def test_exact_stops_at_the_least_cost(tttchip):
    result = facts(
        tttchip("minimize", "adder.pla", "--out", "a.v", "--exact", "--steps", 10**14, "--json")
    )
    assert (result["gates"], result["optimal"], result["finished"]) == (5, True, True)


def test_exact_shows_that_a_depth_cannot_be_reached(tttchip):
    options = ["--exact", "--max-depth", 1, "--steps", 10**14]
    result = tttchip("minimize", "adder.pla", "--out", "a.v", *options)
    assert (result.exit_code, "there is no circuit within depth 1" in result.stdout) == (2, True)


def test_a_proof_that_did_not_end_is_not_called_one(tttchip):
    result = tttchip("minimize", "chip", "--out", "a.chain", "--exact", "--steps", 99)
    assert (result.exit_code, "not proved least" in result.stdout) == (0, True)
    plain = facts(tttchip("minimize", "adder.pla", "--out", "a.v", "--steps", 20_000, "--json"))
    assert (plain["gates"], plain["optimal"]) == (5, False)


@pytest.fixture
def sources(folder):
    (sources := folder / "in").mkdir()
    (sources / "adder.pla").write_text(ADDER)
    (sources / "bad.pla").write_text(".i 2\n.o 1\n1 1\n")
    (sources / "README.md").write_text("not a circuit")
    write_prefixes(sources / "adder.bench")
    return sources


def test_a_folder_is_minimized_past_a_bad_file(tttchip, folder, sources):
    result = tttchip("minimize", "in", "--out-dir", "out", "--steps", 20_000, "--jobs", 2)
    assert (result.exit_code, "bad.pla:3" in result.stderr) == (2, True)
    assert [line.split()[-1] for line in result.stdout.splitlines()[-3:]] == [
        "verified",
        "verified",
        "failed",
    ]
    assert set(contents(folder / "out")) == {"adder.bench.chain", "adder.pla.chain"}
    assert read_circuit(folder / "out" / "adder.pla.chain").size == 5


def test_a_second_run_goes_on_from_the_first(tttchip, folder):
    def run(steps, *options):
        arguments = ["chip", "adder.pla", "--out-dir", "out", "--format", "blif", "--json"]
        return facts(tttchip("minimize", *arguments, *options, "--steps", steps))

    first, second, third = run(5000), run(5000), run(1)
    assert second[0]["start_cost"] == first[0]["cost"] > second[0]["cost"] >= third[0]["cost"]
    assert first[1]["cost"] >= second[1]["cost"] >= third[1]["cost"]
    assert set(before := contents(folder / "out")) == {"chip.blif", "adder.blif"}
    assert run(5000, "--resume")[0]["cost"] == third[0]["cost"]
    assert contents(folder / "out") == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["in", "--out-dir", "in"], "would be read as sources"),
        (["in", "adder.pla", "--out-dir", "out"], "would both be written"),
        (["in", "--out-dir", "out", "--from", "adder.pla"], "for one search"),
    ],
)
def test_files_that_would_collide_are_refused(tttchip, folder, sources, arguments, cause):
    result = tttchip("minimize", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert not (folder / "out").exists()


def test_a_wide_circuit_is_stopped_resumed_and_gone_on_from(tttchip, folder, monkeypatch):
    def stop_in_the_second(strategy, state, jobs, real=WalksAndWindows.generation):
        if state.generation == 1:
            signal.raise_signal(signal.SIGINT)
        return real(strategy, state, jobs)

    source = seeded_circuit(2, vector("a", 40), 300)
    write_circuit(source, folder / "w.chain")
    command = ["minimize", "w.chain", "--steps", 200_000, "--json"]
    with monkeypatch.context() as patch:
        patch.setattr(WalksAndWindows, "generation", stop_in_the_second)
        stopped = facts(tttchip(*command, "--out", "a.chain"), 130)
    monkeypatch.setattr(
        "tttchip.logic.minimize.windows.problem.compare", None
    )  # no SAT: digests serve
    resumed = facts(tttchip(*command, "--out", "a.chain", "--resume"))
    further = facts(tttchip(*command, "--out", "b.chain", "--from", "a.chain"))
    assert source.size > stopped["cost"] >= resumed["cost"] == further["start_cost"]
    assert len(further["commands"]) == 2
    assert "--exact is for small" in tttchip(*command, "--out", "c.chain", "--exact").stderr


@pytest.mark.parametrize(
    ("basis", "out", "cost", "kinds"),
    [
        ("aig", "a.aig", 7, {"and"}),
        ("nand", "a.blif", 9, {"nand"}),
        ("lut3", "a.chain", 2, {"lut3"}),
        ("and=10, xor=1, not=0", "a.bench", 14, {"and", "xor", "not"}),
    ],
)
def test_the_cost_in_a_basis_is_that_of_the_file(tttchip, folder, basis, out, cost, kinds):
    command = ["minimize", "adder.pla", "--out", out, "--basis", basis, "--json"]
    result = facts(tttchip(*command, "--steps", 100_000, "--plot", "cost.svg"))
    assert (result["cost"], result["basis"]) == (cost, basis.replace(" ", ""))
    assert set(result["cells"]) <= kinds
    assert parse_basis(basis).census(read_cells(folder / out)) == result["cells"]
    assert f"cost {cost} in" in (folder / "cost.svg").read_text()
    assert facts(tttchip(*command, "--from", "adder.pla", "--seconds", 1e-6))["cost"] == cost

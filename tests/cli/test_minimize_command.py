import json
import signal
import subprocess
import sys
import time

import pytest
from spoiled import records_copied_to

from tttchip.hdl import records
from tttchip.hdl.records.lowering import rules_circuit
from tttchip.hdl.records.specs import chip_spec, flat_spec
from tttchip.hdl.records.targets import eight_copies
from tttchip.logic.circuit import Gate
from tttchip.logic.formats import read_circuit, read_notes, read_specification, write_circuit

ADDER = ".i 3\n.o 2\n.ilb a b c\n.ob sum carry\n" + "".join(
    f"{row:03b} {row.bit_count() & 1}{row.bit_count() >> 1}\n" for row in range(8)
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "adder.pla").write_text(ADDER)
    return tmp_path


@pytest.mark.parametrize("extension", ["chain", "blif", "bench", "aag", "aig"])
def test_a_pla_becomes_a_right_circuit_with_the_same_ports(tttchip, folder, extension):
    out = folder / f"my adder.{extension}"
    result = tttchip("minimize", "adder.pla", "--out", out, "--steps", 20_000, "--json")
    assert (result.exit_code, json.loads(result.stdout)["gates"]) == (0, 5)
    assert not read_specification(folder / "adder.pla").wrong_cases(read_circuit(out))
    assert {path.name for path in folder.iterdir()} == {"adder.pla", out.name}


def test_verilog_and_a_plot_are_written(tttchip, folder):
    result = tttchip("minimize", "adder.pla", "--out", "a.v", "--seconds", 0.3, "--plot", "a.png")
    assert result.exit_code == 0
    assert "module a" in (folder / "a.v").read_text()
    assert (folder / "a.png").read_bytes().startswith(b"\x89PNG")


def test_the_chip_is_found_from_nothing_and_its_file_tells_how(tttchip, folder, monkeypatch):
    monkeypatch.setattr(records, "read_circuit", None)  # no record may be read
    first = ["minimize", "chip", "--steps", "300000", "--seed", "4", "--out", "a.chain"]
    second = ["minimize", "chip", "--from", "a.chain", "--steps", "9", "--seed", "0"]
    assert tttchip(*first).exit_code == tttchip(*second, "--out", "b.chain").exit_code == 0
    a, b = read_circuit(folder / "a.chain"), read_circuit(folder / "b.chain")
    assert not chip_spec(every_board=True).wrong_cases(b)
    assert b.size <= a.size < 350
    assert read_notes(folder / "b.chain") == [
        " ".join(["tttchip", *first]),
        " ".join(["tttchip", *second, "--out", "b.chain"]),
    ]


def test_eight_copies_of_a_chip_are_a_flat_circuit():
    assert not flat_spec().wrong_cases(eight_copies(records.load_record("small")))


def test_a_depth_that_was_not_reached_is_said(tttchip, folder):
    result = tttchip("minimize", "adder.pla", "--out", "a.blif", "--steps", 9000, "--max-depth", 1)
    assert result.exit_code == 1
    assert "depth 1 was not reached" in result.stderr
    assert not read_specification(folder / "adder.pla").wrong_cases(read_circuit(folder / "a.blif"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.pla", "--out", "a.v"], "missing.pla: No such file"),
        (["adder.pla", "--out", "a.txt"], "a.txt: only these kinds"),
        (["adder.pla", "--out", "no/a.v"], "does not exist"),
        (["adder.pla", "--out", "a.v", "--plot", "a.doc"], "a plot must be"),
        (["adder.pla", "--out", "a.v", "--seconds", "nan"], "not a positive number"),
        (["adder.pla", "--out", "a.v", "--seconds", "1", "--steps", "1"], "not both"),
        (["adder.pla", "--out", "a.v", "--resume"], "no unfinished search"),
        (
            ["adder.pla", "--out", "a.v", "--from", "wrong.pla"],
            "wrong.pla: the starting circuit is",
        ),
        (["chip", "--out", "a.v", "--from", "adder.pla"], "has 3 inputs and 2 outputs"),
        (["both.pla", "--out", "a.v"], "both.pla:5"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tttchip, folder, arguments, cause):
    (folder / "wrong.pla").write_text(ADDER.replace("111 11", "111 10"))
    (folder / "both.pla").write_text(".i 1\n.o 1\n.type fr\n1 1\n1 0\n")
    result = tttchip("minimize", *arguments)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not list(folder.glob("a.*"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_search_leaves_its_best_and_resumes(tttchip, folder, stop):
    out, checkpoint = folder / "a.chain", folder / "a.chain.checkpoint"
    program = [sys.executable, "-c", "from tttchip.cli.main import main; main()"]
    arguments = ["minimize", "chip", "--out", "a.chain", "--jobs", "1"]
    with subprocess.Popen([*program, *arguments, "--seconds", "60"], stderr=subprocess.PIPE) as run:
        while not (checkpoint.exists() and json.loads(checkpoint.read_text())["generation"]):
            assert run.poll() is None
            time.sleep(0.05)
        run.send_signal(stop)
        errors = run.communicate()[1].decode()
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    assert "Traceback" not in errors
    kept = read_circuit(out)
    assert not chip_spec().wrong_cases(kept)

    assert tttchip(*arguments, "--resume", "--steps", 20_000).exit_code == 0
    assert read_circuit(out).size <= kept.size
    assert not checkpoint.exists()


@pytest.fixture
def stored(folder, monkeypatch):
    """Copies of the records, in the place of the real ones."""
    with records_copied_to(folder):
        yield folder


def test_a_record_is_replaced_only_by_a_right_and_better_circuit(tttchip, stored):
    small, before = read_circuit(stored / "small.chain"), (stored / "small.chain").read_bytes()
    *rest, last = small.gates
    wrong = type(small)(small.inputs, (*rest, Gate(0, last.a, last.b)), small.outputs)
    write_circuit(wrong, stored / "wrong.chain")
    refused = tttchip("records", "small", "--offer", "wrong.chain")
    assert refused.exit_code == 2
    assert "is wrong on" in refused.stderr
    assert "stands" in tttchip("records", "small", "--offer", "fast.chain").stdout
    assert (stored / "small.chain").read_bytes() == before

    write_circuit(rules_circuit(), stored / "small.chain")
    records.load_record.cache_clear()
    size = records.load_record("small").size
    assert "new record" in tttchip("records", "small", "--steps", 20_000).stdout
    assert read_circuit(stored / "small.chain").size < size
    assert "--steps 20000" in read_notes(stored / "small.chain")[-1]

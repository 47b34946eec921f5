import shlex
import subprocess
import sys

import pytest
from spoiled import one_gate_spoiled, records_copied_to

from tttchip.cli.commands.minimize import minimize
from tttchip.hdl.records import (
    CATALOGUE,
    CIRCUITS,
    RECORDS,
    catalogue,
    eight_copies,
    load_record,
    named_circuit,
    read_record,
    record_path,
)
from tttchip.hdl.records.history import linked
from tttchip.hdl.records.improve import depth_limit, offer_record
from tttchip.hdl.records.lowering import rules_circuit
from tttchip.hdl.records.targets import target_problem
from tttchip.logic.core.errors import CircuitError
from tttchip.logic.formats import read_notes, write_circuit


@pytest.fixture
def stored(tmp_path):
    with records_copied_to(tmp_path):
        yield tmp_path


@pytest.mark.parametrize("name", CIRCUITS)
def test_a_circuit_is_right_and_just_as_good_as_its_entry_says(name):
    found, entry = named_circuit(name), CATALOGUE[name]
    assert (found.target, found.basis) == (entry.target, entry.basis)
    assert (found.spec.cases, found.wrong_boards()) == (4520, {})
    assert (entry.basis.cost(found.circuit), found.circuit.depth) == (entry.cost, entry.depth)
    assert entry.max_depth is None or entry.depth <= entry.max_depth


def test_each_file_is_a_record_and_says_how_it_was_made():
    assert {path.stem for path in catalogue.FOLDER.glob("*.chain")} == set(RECORDS)
    for name in RECORDS:
        assert any("--seed" in note for note in read_notes(record_path(name))), name


@pytest.mark.parametrize("name", RECORDS)
def test_a_history_is_commands_that_start_from_nothing_and_follow_each_other(name):
    written, basis = None, None
    for note in read_notes(record_path(name)):
        program, command, *arguments = shlex.split(note, comments=True)
        assert (program, command) == ("tttchip", "minimize")
        given = minimize.make_context(command, arguments).params
        assert given["sources"] == (CATALOGUE[name].target,)
        assert given["start"] == written
        written, basis = str(given["outs"][0]), given["basis"]
    assert basis == CATALOGUE[name].basis.name


def test_each_command_of_a_history_goes_on_from_the_last_one():
    notes = ["it --out 'a b.chain'", "it --from x.chain --front --out c", "it --from c.depth9"]
    assert linked(notes) == [notes[0], "it --from 'a b.chain' --front --out c", notes[2]]
    for name in RECORDS:
        assert linked(notes := read_notes(record_path(name))) == list(notes), name


@pytest.mark.parametrize(
    ("name", "better", "worse"),
    [
        ("small", (150, 70), (151, 9)),
        ("small", (150, 40), (150, 41)),
        ("fast", (190, 12), (191, 9)),
        ("fast", (300, 12), (100, 13)),
        ("fastest", (200, 10), (201, 10)),
        ("fastest", (250, 9), (200, 10)),
        ("fastest", (240, 10), (251, 9)),
        ("fastest", (300, 10), (200, 11)),
    ],
)
def test_which_cost_and_depth_beat_which(name, better, worse):
    assert CATALOGUE[name].rank(*better) < CATALOGUE[name].rank(*worse)


def test_a_search_keeps_to_the_records_depth():
    limits = [depth_limit(name) for name in ("small", "fast", "fastest")]
    assert limits == [None, 12, load_record("fastest").depth]


def test_a_better_circuit_replaces_the_file_and_the_entrys_cost(stored):
    small, path = read_record("small"), stored / "catalogue.json"
    before = path.read_text()
    write_circuit(named_circuit("rules").circuit, record_path("small"))
    path.write_text(before.replace(f'"cost": {small.size},', '"cost": 999,', 1))
    assert offer_record("small", small, ["a note"])
    assert (read_record("small").size, read_notes(record_path("small"))) == (small.size, ["a note"])
    assert path.read_text() == before
    assert not offer_record("small", read_record("fast"), [])


def test_a_file_that_got_worse_does_not_lower_the_entry(stored):
    write_circuit(named_circuit("rules").circuit, record_path("small"))
    assert offer_record("small", read_record("fast"), [])
    assert catalogue.read_catalogue() == CATALOGUE


def test_any_right_circuit_replaces_a_wrong_record(stored):
    write_circuit(one_gate_spoiled("small"), record_path("small"))
    assert offer_record("small", read_record("fast"), [])


def test_a_circuit_that_does_not_fit_is_refused(stored):
    with pytest.raises(CircuitError, match="is wrong on"):
        offer_record("small", one_gate_spoiled(), [])
    with pytest.raises(CircuitError, match="this is a flat one"):
        offer_record("small", read_record("flat"), [])


def test_using_a_record_does_not_import_the_minimizer():
    script = """if True:
        import sys
        from tttchip.hdl.player import Player
        import tttchip.cli.commands.export, tttchip.cli.commands.sim, tttchip.cli.commands.synth
        Player()
        assert not [name for name in sys.modules if "minimize" in name or name == "numba"]
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_start_for_flat_is_right_and_far_smaller_than_eight_rules_chips():
    problem = target_problem("flat", None, None)
    assert not problem.spec.wrong_cases(problem.start)
    assert problem.start.size < eight_copies(rules_circuit()).size / 2

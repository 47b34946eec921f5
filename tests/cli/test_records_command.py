import re
from pathlib import Path

import pytest
from minimizing import contents
from spoiled import records_copied_to

from tttchip.cli.commands import records as command
from tttchip.hdl import records
from tttchip.hdl.records.lowering import rules_circuit
from tttchip.logic.core.network import Cell, Network
from tttchip.logic.files import BusyError, claimed
from tttchip.logic.formats import read_circuit, read_notes, write_circuit

MAKEFILE = Path(__file__).parents[2] / "Makefile"


@pytest.fixture
def stored(folder, monkeypatch):
    """Copies of the records, in the place of the real ones."""
    with records_copied_to(folder):
        yield folder


def test_a_record_is_replaced_only_by_a_right_and_better_circuit(tttchip, stored):
    small, before = read_circuit(stored / "small.chain"), (stored / "small.chain").read_bytes()
    *rest, last = small.cells
    wrong = Network.of(small.inputs, (*rest, Cell(0, last.inputs)), small.outputs)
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


def test_without_a_name_the_records_are_listed_and_nothing_is_searched(tttchip, stored):
    before = contents(stored)
    rows = [line.split() for line in tttchip("records").stdout.splitlines()[2:]]
    assert [row[0] for row in rows] == list(records.RECORDS)
    assert ["small", "chip", "gates", str(records.load_record("small").size)] in (
        row[:4] for row in rows
    )
    assert "--all" in tttchip("records", "--steps", 9).stderr
    assert (contents(stored), (stored / "build").exists()) == (before, False)


@pytest.mark.parametrize(("names", "searched"), [([], records.RECORDS), (["fast"], ("fast",))])
def test_what_make_runs_searches(tttchip, stored, monkeypatch, names, searched):
    recipe = re.search(r"/tttchip (records.*) \$\(ARGS\)", MAKEFILE.read_text())[1]
    seen = []
    monkeypatch.setattr(command, "_search", lambda name, effort: seen.append(name) or True)
    tttchip(*recipe.split(), *names)
    assert tuple(seen) == searched


def test_verilog_may_be_offered(tttchip, stored):
    write_circuit(records.load_record("fast"), stored / "mine.v")
    write_circuit(rules_circuit(), stored / "small.chain")
    assert "new record" in tttchip("records", "small", "--offer", "mine.v").stdout
    assert read_notes(stored / "small.chain") == ["from mine.v"]


def test_a_second_search_for_a_record_takes_another_file(tttchip, stored):
    work = stored / "build" / "records"
    work.mkdir(parents=True)
    with claimed(work / "small.chain"):
        assert tttchip("records", "small", "--steps", 99).exit_code == 0
    assert [path.name for path in work.iterdir()] == ["small-2.chain"]


def test_an_offer_is_compared_and_stored_under_a_claim(tttchip, stored, monkeypatch):
    def offer(*_):
        with pytest.raises(BusyError), claimed(stored / "records"):
            pass
        return True

    monkeypatch.setattr(command, "offer_record", offer)
    assert "new record" in tttchip("records", "small", "--offer", "fast.chain").stdout


@pytest.mark.parametrize(
    ("origin", "record"),
    [(["flat", "--from", "flat"], "flat"), (["chip", "--from", "Fast"], "fast"), (["flat"], None)],
)
def test_a_search_from_a_records_name_keeps_its_history(tttchip, stored, origin, record):
    assert tttchip("minimize", *origin, "--steps", 9, "--out", "mine.chain").exit_code == 0
    assert read_notes(stored / "mine.chain")[:-1] == (read_notes(record) if record else [])


def test_a_record_that_is_offered_by_name_brings_its_history(tttchip, stored):
    write_circuit(rules_circuit(), stored / "small.chain")
    assert "new record" in tttchip("records", "small", "--offer", "fast").stdout
    assert read_notes(stored / "small.chain") == read_notes("fast")

import pytest

from tttchip.hdl.records import RECORDS, load_record, record_path
from tttchip.hdl.records.lowering import rules_circuit
from tttchip.hdl.records.specs import chip_spec, flat_spec
from tttchip.logic.formats import read_notes

# (gates, depth) that a record may never exceed.
CEILINGS = {"small": (180, None), "fast": (215, 14), "fastest": (250, 10), "flat": (440, None)}


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_is_right_small_and_says_how_it_was_made(name):
    record, (gates, depth) = load_record(name), CEILINGS[name]
    spec = flat_spec() if name == "flat" else chip_spec(every_board=True)
    assert (spec.cases, spec.wrong_cases(record)) == (4520, 0)
    assert record.size <= gates
    assert record.depth <= (depth or record.depth)
    assert any("--seed" in note for note in read_notes(record_path(name)))


def test_the_rules_chip_is_still_right_as_the_minimizers_start():
    assert not chip_spec(every_board=True).wrong_cases(rules_circuit())

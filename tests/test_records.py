"""The circuits that examples/ keeps, and how a benchmark offers it another."""

import json
from dataclasses import replace

import pytest

from bench import records
from tttchip.logic.basis import parse_basis
from tttchip.logic.core.affine import and_count
from tttchip.logic.formats import read_cells

KEPT = [
    (contest, path, record)
    for contest, cases in records.ledger().items()
    for case, record in cases.items()
    if (path := records.kept_file(contest, case))
]


def test_each_kept_circuit_has_its_function_its_count_and_its_command():
    assert len(KEPT) >= 16
    for contest, path, record in KEPT:
        circuit, basis = read_cells(path), records.CONTESTS[contest].basis
        assert (records.digest_of(circuit), circuit.size) == (record["digest"], record["cells"])
        dear = 9 * and_count(circuit) * (basis == "xag")
        assert parse_basis(basis).cost(circuit) == circuit.size + dear
        assert f"--basis {basis}" in records.command_of(path)


def test_a_digest_sees_a_wrong_output():
    for _, path, record in KEPT:
        circuit = read_cells(path)
        drivers = circuit.drivers.copy()
        drivers[0] ^= 1
        assert records.digest_of(replace(circuit, drivers=drivers)) != record["digest"]


SMALL, LARGE, WRONG = ["a & b"], ["a & b", "n1 & a"], ["a | b"]


@pytest.fixture
def offer(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "EXAMPLES", tmp_path)
    monkeypatch.setattr(records, "LEDGER", tmp_path / "records.json")
    records.LEDGER.write_text("{}")

    def written(name, gates):
        lines = [f"n{n} = {gate}" for n, gate in enumerate(gates, 1)]
        text = ["chain 1", "note tttchip it", "inputs a b", *lines, f"output y = n{len(gates)}"]
        (tmp_path / name).write_text("\n".join([*text, "end"]))
        return tmp_path / name

    return lambda contest, gates, published: records.offer(
        contest, "f", published, written("source.chain", SMALL), written("result.chain", gates)
    )


@pytest.mark.slow
def test_only_a_right_circuit_that_is_the_smallest_yet_is_kept(offer, tmp_path):
    assert not offer("iwls-2022", LARGE, published=1)
    assert offer("iwls-2022", LARGE, published=2)
    assert not offer("iwls-2022", LARGE, published=2)
    with pytest.raises(SystemExit):
        offer("iwls-2022", WRONG, published=2)
    assert read_cells(tmp_path / "iwls" / "f-aig.chain").size == 2
    assert offer("iwls-2022", SMALL, published=2)
    assert "| `f` | 1 | 2 | fewer | [circuit](iwls/f-aig.chain) |" in records.record_tables()


def test_of_a_circuit_made_from_anothers_only_the_figure_and_the_command_stay(offer, tmp_path):
    assert offer("epfl", SMALL, published=1)
    stored = json.loads(records.LEDGER.read_bytes())
    assert stored == {"epfl": {"f": {"cells": 1, "published": 1, "command": "tttchip it"}}}
    assert not list(tmp_path.glob("*/*.chain"))

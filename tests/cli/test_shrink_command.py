"""`tttchip shrink`, and `equiv` on clocked designs."""

import json

import pytest
from clocked_designs import LOCK

QUICK = ("--steps", "10000", "--jobs", "1")


@pytest.fixture
def lock(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lock.v").write_text(LOCK)
    return tmp_path


def test_a_result_is_reported_and_equal_to_its_source(tttchip, lock):
    done = tttchip("shrink", "lock.v", "--for", "sky130", "--out", "small.v", "--json", *QUICK)
    facts = json.loads(done.stdout)
    assert facts["after"]["cost"] < facts["before"]["cost"]
    assert 0 < facts["after"]["tile"] < facts["before"]["tile"] < 0.2
    assert tttchip("equiv", "lock.v", "small.v").exit_code == 0


def test_equiv_pairs_the_registers_of_two_sources(tttchip, lock):
    others = {
        "same.v": (LOCK.replace("rest != 0", "|rest"), 0, "EQUAL"),
        "wrong.v": (LOCK.replace("rest - 1", "rest - 2"), 1, "next rest"),
        "longer.v": (LOCK.replace("[5:0] rest", "[6:0] rest"), 2, "rest[6] of the second has no"),
    }
    (lock / "macros.v").write_text("`define UNUSED 1")
    for name, (text, status, words) in others.items():
        (lock / name).write_text(text)
        done = tttchip("equiv", "macros.v", "lock.v", name)
        assert (done.exit_code, words in done.stdout) == (status, True), done.output


@pytest.mark.parametrize("other", ["small.v", "outer.v"])
def test_equiv_finds_the_top_above_a_module_with_parameters(tttchip, lock, other):
    (lock / "outer.v").write_text(
        "module count #(parameter BY = 1) (input clk, output reg [2:0] n);\n"
        "  always @(posedge clk) n <= n + BY;\nendmodule\n"
        "module outer(input clk, output [2:0] n); count #(.BY(3)) inner(clk, n); endmodule\n"
    )
    if other == "small.v":
        tttchip("shrink", "outer.v", "--for", "sky130", "--out", other, *QUICK)
    done = tttchip("equiv", "outer.v", other)
    assert (done.exit_code, "EQUAL" in done.stdout) == (0, True), done.output


def test_minimize_points_to_shrink(tttchip, lock):
    assert "tttchip shrink" in tttchip("minimize", "lock.v", "--out", "a.v").stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("lock.v --for xilinx --out a.v", "there is no target"),
        ("lock.v --for 7400 --out a.v", "whole packages"),
        ("lock.v --for ice40 --out a.blif", "as .v or as .json"),
        ("lock.v --for ice40 --out lock.v", "name the same file"),
        ("lock.v --for ice40 --out a.v --any-delay --max-delay 3", "not both"),
        ("lock.v --for ice40 --out a.v --top lock --param CODE=1;shell", "takes a number"),
        ("lock.v --for ice40 --out a.v --top lock --param COED=1", "no parameter COED"),
        ("broken.v --for ice40 --out a.v", "broken.v:5: "),
        ("broken.json --for ice40 --out a.v", "broken.json:2: this is not JSON"),
    ],
)
def test_bad_input_is_named(tttchip, lock, arguments, words):
    (lock / "broken.v").write_text(LOCK.replace("reg [2:0] place;", "reg [2:0 place;"))
    (lock / "broken.json").write_text('{"modules":\n}')
    done = tttchip("shrink", *arguments.split())
    assert (done.exit_code, words in done.stderr) == (2, True), done.output
    assert not (lock / "a.v").exists()

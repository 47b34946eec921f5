import os

import pytest

from tttchip.flow.errors import ToolError
from tttchip.sim.launch import run_bench

PORTS = "module m(input [8:0] x, o, output [8:0] g);"


def test_verilog_that_does_not_compile_is_an_error_with_its_line():
    with pytest.raises(ToolError, match=r"could not build m: m\.v:2: syntax error"):
        run_bench("moves", "m", {"m.v": f"{PORTS}\nassign = ;\nendmodule"}, tests=1)


def test_a_simulation_that_stops_early_does_not_pass():
    run = run_bench("moves", "m", {"m.v": f"{PORTS} initial #5 $finish; endmodule"}, tests=1)
    assert not run.passed
    assert "boards" not in run.reports


def test_a_filter_in_the_environment_neither_hides_a_failure_nor_is_lost(monkeypatch, tmp_path):
    monkeypatch.setenv("COCOTB_TEST_FILTER", "nothing")
    before = dict(os.environ)
    source = tmp_path / "a folder" / "m.v"
    source.parent.mkdir()
    source.write_text(f"{PORTS} assign g = 0; endmodule")
    run = run_bench("moves", "m", [source], tests=1)
    assert ["4520 boards are wrong" in problem for problem in run.problems] == [True]
    assert dict(os.environ) == before


def test_a_python_that_cocotb_cannot_embed_comes_with_its_cure(monkeypatch):
    monkeypatch.delenv("LIBPYTHON_LOC", raising=False)
    monkeypatch.setattr("find_libpython.find_libpython", lambda: None)
    monkeypatch.setattr("sys.base_prefix", "/usr")
    with pytest.raises(ToolError, match=r"install it with: .* libpython3\.\d+$"):
        run_bench("moves", "m", {"m.v": f"{PORTS} endmodule"}, tests=1)

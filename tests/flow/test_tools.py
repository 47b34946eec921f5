import pytest

from tttchip.flow.errors import ToolError
from tttchip.flow.tools import find_tool, require_tool
from tttchip.sim.launch import simulator_program


@pytest.fixture
def install(tmp_path, monkeypatch):
    """An empty PATH and .tools/, and a way to put a program that prints a banner in either."""
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr("sys.prefix", "plain")
    monkeypatch.setenv("TTTCHIP_TOOLS", str(tmp_path / "tools"))

    def put(place, banner=""):
        program = tmp_path / place
        program.parent.mkdir(parents=True, exist_ok=True)
        program.write_text(f"#!/bin/sh\necho {banner}\n")
        program.chmod(0o755)
        return program

    return put


def test_the_path_comes_before_the_tools_folder(install):
    assert find_tool("iverilog") is None
    private = install("tools/iverilog/bin/iverilog")
    assert find_tool("iverilog") == private
    assert install("path/iverilog") == find_tool("iverilog")


def test_a_recent_copy_comes_before_an_old_one(install):
    assert install("path/verilator", "Verilator 5.006 2023-01-22") == find_tool("verilator")
    with pytest.raises(ToolError, match=r"needs verilator 5\.036"):
        simulator_program("verilator")
    recent = install("tools/verilator/bin/verilator", "Verilator 5.040 2025-08-30")
    assert find_tool("verilator") == simulator_program("verilator") == recent


def test_chromium_goes_by_other_names(install):
    assert install("path/google-chrome") == find_tool("chromium")


def test_a_missing_tool_comes_with_its_cure(install):
    with pytest.raises(ToolError, match=r"iverilog was not found; install it with: \w+ install"):
        require_tool("iverilog")

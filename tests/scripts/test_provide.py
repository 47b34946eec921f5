"""The choice among routes. The routes themselves run when `make` sets up a fresh clone."""

import pytest
from click.testing import CliRunner

from scripts import provide
from scripts.routes import RouteError


def installs(exit_status):
    def route(prefix):
        program = prefix / "bin" / "iverilog"
        program.parent.mkdir(parents=True)
        program.write_text(f"#!/bin/sh\necho it is broken\nexit {exit_status}\n")
        program.chmod(0o755)

    return route


def unavailable(prefix):
    raise RouteError("no such manager")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    monkeypatch.setenv("TTTCHIP_TOOLS", str(tmp_path))

    def run_with(routes, *options):
        monkeypatch.setitem(provide.TOOLS, "iverilog", provide.Tool(routes))
        return CliRunner().invoke(provide.main, ["iverilog", *options], catch_exceptions=False)

    return run_with


def test_the_first_route_that_works_is_used_once(run, tmp_path):
    routes = {"a": unavailable, "b": installs(1), "c": installs(0), "d": unavailable}
    first = run(routes, "--print-folder")
    assert (first.exit_code, first.stdout) == (0, f"{tmp_path}/iverilog/bin\n")
    assert "no such manager" in first.stderr
    assert "it is broken" in first.stderr
    assert "(d)" not in first.stderr
    assert run(routes).output == ""


@pytest.mark.parametrize(("options", "status"), [((), 2), (("--optional",), 0)])
def test_a_program_that_does_not_work_is_removed(run, tmp_path, options, status):
    result = run({"a": installs(1)}, *options)
    assert result.exit_code == status
    assert "install it with" in result.stderr
    assert not (tmp_path / "iverilog").exists()

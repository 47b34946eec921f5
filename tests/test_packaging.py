"""The package as a user installs it: outside the checkout, in a folder with a space in its name."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tttchip.flow.tools import tools_folder

CHECKOUT = Path(__file__).parents[1]
LAYERS = ("package", "solver", "logic", "hdl", "flow", "tb", "sim", "cli")


def run(*command, **options):
    process = subprocess.run(command, capture_output=True, text=True, **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def build_wheel(folder):
    """From a copy of the sources, and by way of the sdist, so that nothing stale gets in."""
    source = folder / "source"
    for layer in LAYERS:
        shutil.copytree(
            CHECKOUT / layer, source / layer, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    run(sys.executable, "-m", "build", "--outdir", folder, source)
    (wheel,) = folder.glob("*.whl")
    return wheel


def test_the_wheel_works_on_its_own(tmp_path):
    wheel = build_wheel(tmp_path)
    sources = {
        f"tttchip/{path.relative_to(CHECKOUT).as_posix()}".replace("/package/", "/")
        for layer in LAYERS
        for path in (CHECKOUT / layer).rglob("*.*")
        if "__pycache__" not in path.parts and path.name != "tsconfig.json"
    }
    assert sources - set(zipfile.ZipFile(wheel).namelist()) == set()

    folder = tmp_path / "my projects"
    run(sys.executable, "-m", "venv", "--without-pip", folder / "env")
    install = ("--python", folder / "env", "install", "--no-compile", wheel)
    run(sys.executable, "-m", "pip", *install, "--constraint", CHECKOUT / "requirements.lock")
    environment = {**os.environ, "TTTCHIP_TOOLS": str(tools_folder()), "PYTHONPATH": ""}

    def tttchip(*arguments):
        return run(folder / "env/bin/tttchip", *arguments, cwd=folder, env=environment)

    assert json.loads(tttchip("moves", "o../.x./..o", "--json"))["moves"] == [2, 4, 6, 8]
    assert "under the budget" in tttchip("synth", "--chip", "small")
    assert "icarus: 4,520 boards, 0 wrong" in tttchip("sim", "--chip", "small", "--waves")
    tttchip("export", "--out", "my verilog")
    assert "module ttt_chip" in (folder / "my verilog/ttt_chip.v").read_text()
    # Every command loads without the extras.
    assert "minimize" in tttchip("--help")

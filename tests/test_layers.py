"""Imports between the top-level folders go one way only."""

import re
from pathlib import Path

import pytest

MAY_IMPORT = {
    "solver": set(),
    "logic": set(),
    "hdl": {"solver", "logic"},
    "flow": {"solver", "logic", "hdl"},
    "tb": {"solver"},
    "sim": {"solver", "logic", "hdl", "flow", "tb"},
}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_from_below(layer):
    files = list((Path(__file__).parents[1] / layer).rglob("*.py"))
    assert files
    for file in files:
        imported = re.findall(r"^\s*(?:from|import) tttchip\.(\w+)", file.read_text(), re.M)
        assert set(imported) <= {layer, *MAY_IMPORT[layer]}, file


# Inside logic/, a room imports only from those before it.
LOGIC_ROOMS = [
    "core",
    "compiling",
    "files",
    "formats",
    "basis",
    "sat",
    "mapping",
    "minimize",
]


def test_the_rooms_of_logic_import_only_from_those_before_them():
    logic = Path(__file__).parents[1] / "logic"
    for file in set(logic.rglob("*.py")) - {logic / "__init__.py"}:
        room = file.relative_to(logic).with_suffix("").parts[0]
        allowed = LOGIC_ROOMS[: LOGIC_ROOMS.index(room) + 1]
        imported = re.findall(r"^\s*from tttchip\.logic\.(\w+)", file.read_text(), re.M)
        assert set(imported) <= set(allowed), file


def test_the_checker_shares_no_code_with_the_kernels():
    for file in (Path(__file__).parents[1] / "logic" / "core").glob("*.py"):
        assert "numba" not in file.read_text(), file


def test_a_group_that_repeats_possessively_is_atomic():
    """Before 3.11.5, Python keeps what a plain group had read of a repetition that then failed."""
    plain = re.compile(r"\(\?:(?:\\.|\[[^]]*\]|\([^()]*\)|[^()\\[\n])*\)[*+?{][\d,}]*\+")
    assert plain.search(r"(?:(?!x)[()]\))*+")
    for layer in (*MAY_IMPORT, "cli", "scripts"):
        for file in (Path(__file__).parents[1] / layer).rglob("*.py"):
            assert not plain.search(file.read_text()), file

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

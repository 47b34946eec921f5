"""The tables of docs/minimize/large.md, from the results that `python -m bench.large` stores."""

import json
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from scripts.markdown import markdown

RESULT = Path(__file__).parent / "results" / "large.json"
BY_WINDOWS = ("adder", "bar", "i2c", "multiplier", "router", "sin", "voter")
# The fewest six-input tables in `best_results` of lsils/benchmarks in 2026, at commit 82d8cc6.
LUT_RECORDS = {
    **{"adder": 129, "arbiter": 259, "bar": 512, "cavlc": 46, "ctrl": 25, "dec": 264, "i2c": 173},
    **{"int2float": 17, "max": 511, "mem_ctrl": 1669, "multiplier": 4282, "priority": 86},
    **{"router": 18, "sin": 994, "sqrt": 2958, "square": 2894, "voter": 1145},
}

Figures = dict[str, Any]


def stored() -> dict[str, dict[str, Figures]]:
    figures: dict[str, dict[str, Figures]] = json.loads(RESULT.read_bytes())
    return figures


def mean_ratio() -> float:
    """The geometric mean of our ANDs to those of `&deepsyn`."""
    return geometric_mean(row["cost"] / row["abc"]["cost"] for row in stored()["aig"].values())


def _times(figures: Figures) -> str:
    return f"{figures['wall']} ({figures['processor']})"


def _aig_table() -> str:
    rows = []
    for name, row in sorted(stored()["aig"].items()):
        abc = row["abc"]
        sizes = row["start_cost"], row["cost"], abc["cost"], f"{row['cost'] / abc['cost']:.2f}"
        rows.append((f"`{name}`", *sizes, row["depth"], abc["depth"], _times(row), _times(abc)))
    headings = "circuit", "ANDs given", "ours", "`&deepsyn`", "ratio", "our depth", "its depth"
    table = markdown((*headings, "our seconds", "its seconds"), rows)
    return f"{table}\nThe geometric mean of the ratios is **{mean_ratio():.3f}**.\n"


def _lut_table() -> str:
    rows = []
    for name, row in sorted(stored()["lut6"].items()):
        start = f"{row['start_cost']:,} tables" if row["from_best"] else "the original"
        rows.append((f"`{name}`", start, row["cost"], LUT_RECORDS[name], _times(row)))
    return markdown(("circuit", "from", "ours", "record", "seconds"), rows)


def _size_table() -> str:
    rows = (
        (row["start_cost"], row["inputs"], row["cost"], row["seconds"], _times(row), row["memory"])
        for row in stored()["size"].values()
    )
    return markdown(("ANDs given", "inputs", "ANDs left", "budget", "seconds", "peak MiB"), rows)


TABLES = (_aig_table, _lut_table, _size_table)

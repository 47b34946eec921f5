"""The tables of docs/minimize/shrink.md, from the results that `python -m bench.shrink` stores."""

import json
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from scripts.markdown import markdown

RESULTS = Path(__file__).parent / "results" / "shrink.json"
DESIGNS = ("SERV", "simpleuart", "spimemio", "PicoRV32", "ttt_serial")
TEN_CORES = "ten-PicoRV32"

Result = dict[str, Any]
Column = Callable[[Result], tuple[float, float]]


def stored() -> dict[str, Result]:
    return json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}


def _table(columns: dict[str, Column]) -> str:
    """Each column has a figure before and after, and ends on the geometric mean of their ratios."""
    results = stored()
    pairs = [[column(results[design]) for column in columns.values()] for design in DESIGNS]
    rows = [[design, *map(_change, row)] for design, row in zip(DESIGNS, pairs, strict=True)]
    ratios = ((after / before for before, after in column) for column in zip(*pairs, strict=True))
    means = (f"**{geometric_mean(each):.3f}**" for each in ratios)
    return markdown(["design", *columns], [*rows, ["mean ratio", *means]])


def _change(pair: tuple[float, float]) -> str:
    return " → ".join(map(_figure, pair))


def _figure(value: float) -> str:
    return f"{value:.2f}" if value < 20 else f"{value:,.0f}"


def _luts(mode: str) -> Column:
    return lambda result: (result[mode]["before"]["cost"], result[mode]["after"]["cost"])


def _routed(key: str) -> Column:
    return lambda result: (result["routed-before"][key], result["routed-after"][key])


def _timed(key: str) -> Column:
    return lambda result: (result["yosys-sky130"][key], result["stime"][key])


def fpga_table() -> str:
    return _table(
        {
            "iCE40 LUTs": _luts("ice40"),
            "logic cells": _routed("cells"),
            "MHz": _routed("mhz"),
            "iCE40 LUTs by ABC": lambda r: (r["ice40"]["before"]["cost"], r["abc-ice40"]),
            "ECP5 LUTs": _luts("ecp5"),
            "Gowin LUTs": _luts("gowin"),
        },
    )


def sky130_table() -> str:
    return _table(
        {
            "logic, µm²": _timed("logic"),
            "all cells, µm²": _timed("cost"),
            "delay, ns": _timed("delay"),
            "logic at any delay, from ABC's best": lambda result: (
                result["abc-sky130"],
                result["sky130-any"]["after"]["logic"],
            ),
        },
    )


def short_table() -> str:
    columns = {
        "iCE40 LUTs": _luts("ice40"),
        "MHz": _routed("mhz"),
        "SKY130 logic, µm²": _timed("logic"),
        "delay, ns": _timed("delay"),
    }
    return _table(columns)


def scale_table() -> str:
    results = stored()
    runs = (("PicoRV32", "ice40", 1), ("PicoRV32", "ice40-2-cores", 2), (TEN_CORES, "ice40", 1))
    rows: list[tuple[Any, ...]] = [
        (
            design,
            cores,
            _change(_luts(key)(results[design])),
            *(results[design][key][name] for name in ("seconds", "wall", "processor", "memory")),
        )
        for design, key, cores in runs
    ]
    headings = ("design", "cores", "iCE40 LUTs", "budget, s", "whole run, s", "processor, s", "MiB")
    return markdown(headings, rows)


TABLES = (fpga_table, sky130_table, scale_table)

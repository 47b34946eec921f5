"""The features of the minimizer, where each is measured, and the table of what each is worth."""

import json
import math
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from bench.minimizer_suites import Suite
from scripts.markdown import markdown

RESULTS = Path(__file__).parent / "results" / "features.json"


class Feature(NamedTuple):
    """`switch` is a constant of `logic.minimize`, and the value that turns the feature off."""

    title: str
    suite: Suite
    switch: tuple[str, object]
    measure: str = "size"  # a property of the circuit


def _suite(title: str, seconds: int, seeds: int, *sources: str) -> Suite:
    return Suite(title, "gates", seconds, sources, seeds=seeds)


_CHIP = _suite("the chip", 120, 5, "chip")
_CHIP_BRIEFLY = _suite("the chip", 4, 10, "chip")
_DES = _suite("DES S-boxes", 1, 4, "sboxes/des?.txt")
_SMALL = _suite("IWLS, small", 1, 4, "iwls/*.truth")
_ORDERLY = _suite("ex43", 20, 4, "iwls-large/ex43.truth")
_TINY = _suite("ex10, ex60, ex94", 40, 3, *(f"iwls/ex{n}.truth" for n in (10, 60, 94)))
_LONG = _suite("ex56, ex81", 5, 3, "iwls-large/ex56.truth", "iwls-large/ex81.truth")

_NO_HEAT = "race.heat.HOTTEST", 0.4

FEATURES = {
    "polish": Feature("polishing", _CHIP, ("race.schedule.POLISH_SHARE", 0.0)),
    "race": Feature("racing small circuits", _TINY, ("race.schedule.MAX_WIDTH", 1)),
    "starts": Feature("several kinds of start", _ORDERLY, ("starts.kinds.BUILT", ("diagram",))),
    "heat": Feature("heat above 0.4", _SMALL, _NO_HEAT),
    "heat-des": Feature("heat above 0.4", _DES, _NO_HEAT),
    "cooling": Feature("cooling", _DES, ("race.heat.COOLING", 0.0)),
    "tries": Feature("a second try at each root", _CHIP_BRIEFLY, ("anneal.walk.TRIES", 1)),
    "links": Feature("adding a needless gate", _CHIP_BRIEFLY, ("anneal.gates.LINK_AT_ONCE", 0.0)),
    "sample": Feature("sampling rows", _LONG, ("anneal.layout.LEAST_SAMPLED_ROWS", math.inf)),
    "flatten": Feature("flattening", _CHIP_BRIEFLY, ("race.schedule.FLATTEN_SHARE", 0.0), "depth"),
}


def stored() -> dict[str, Any]:
    return json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}


def _mean(values: list[float]) -> str:
    return f"{fmean(values):,.1f} ± {stdev(values) / math.sqrt(len(values)):.1f}"


def feature_table() -> str:
    headings = ("feature", "functions", "seconds each", "seeds", "measure", "with", "without")
    results = stored()
    rows = []
    for name, (title, suite, _, measure) in FEATURES.items():
        if name in results:
            on, off = _mean(results[name]["on"]), _mean(results[name]["off"])
            rows.append((title, suite.title, suite.seconds, suite.seeds, measure, on, off))
    return markdown(headings, rows)

"""The table of docs/minimize/linear.md, from the results that `python -m bench.linear` stores."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from bench.records import CONTESTS, EXAMPLES
from scripts.markdown import markdown

RESULT = Path(__file__).parent / "results" / "linear.json"

Figures = dict[str, Any]


class Case(NamedTuple):
    """The published counts are those of usnistgov/Circuits in 2021 and, if known, in 2026."""

    title: str
    file: str | Path  # in the folder of outside data, or our own
    in_2021: int | None
    in_2026: int | None = None
    max_depth: int | None = None
    contest: str = "linear"

    @property
    def basis(self) -> str:
        return CONTESTS[self.contest].basis


CASES = {
    "aes": Case("AES MixColumns", "aes.txt", 92, 88),
    "aes-depth-3": Case("the same at depth 3", "aes.txt", None, 97, max_depth=3),
    "twofish": Case("Twofish", "twofish.txt", 111),
    "fox-mu4": Case("FOX mu4", "fox-mu4.txt", 130),
    "whirlwind-m0": Case("Whirlwind M0", "whirlwind-m0.txt", 183),
    "khazad": Case("Khazad", "khazad.txt", 366),
    "whirlpool": Case("Whirlpool", "whirlpool.txt", 425),
    "aes-sbox": Case("AES S-box", EXAMPLES / "sboxes/aes.txt", 113, 103, contest="aes-sbox"),
}


def _row(case: Case, seconds: str, figures: Figures) -> list[str | int]:
    ands = f", with {figures['ands']} ANDs" if figures["ands"] else ""
    others = (count or "" for count in (figures["paar"], case.in_2021, case.in_2026))
    return [case.title + ands, int(seconds), figures["gates"], figures["depth"], *others]


def linear_table() -> str:
    stored: dict[str, dict[str, Figures]] = json.loads(RESULT.read_bytes())
    rows = [
        _row(case, seconds, runs[name])
        for name, case in CASES.items()
        for seconds, runs in stored.items()
        if name in runs
    ]
    headings = "function", "seconds", "our gates", "depth", "Paar", "NIST, 2021", "NIST, 2026"
    return markdown(headings, rows)

"""Espresso's PLA format: cubes that put rows into each output's on-set, off-set or free set."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from tttchip.logic.circuit import vector
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.limits import MAX_PORTS, MAX_ROWS, check_limit
from tttchip.logic.formats.text import natural, numbered_lines, shown

# The sets that a file lists: f the on-set, d the don't-cares, r the off-set.
TYPES = ("f", "fd", "fr", "fdr", "r", "dr")

_INPUT_SYNONYMS = str.maketrans("2xX", "---")
_OUTPUT_SYNONYMS = str.maketrans("423xX", "1-~--")
_DIGITS = {sign: str.maketrans({other: "01"[other == sign] for other in "01-~"}) for sign in "01-"}
# Only a row too long for a terminal may go on in the next line; a short one is just wrong.
_WRAP_COLUMN = 70


def positions(signs: str, sign: str) -> int:
    """The mask of the places that hold `sign`, the first being lowest."""
    return int(signs.translate(_DIGITS[sign])[::-1], 2)


class Cube(NamedTuple):
    """A row of the file. `ones`, `zeros` and `free` are masks of outputs."""

    inputs: str
    ones: int
    zeros: int
    free: int
    line: int


class Pla(NamedTuple):
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]
    type: str
    cubes: list[Cube]
    inputs_line: int


def parse(data: bytes) -> Pla:
    parser = _Parser()
    lines = numbered_lines(data)
    for line, text in lines:
        if text.lower() in (".e", ".end"):
            break
        if text.startswith("."):
            keyword, *words = text.split()
            parser.directive(keyword.lower(), words, line)
        else:
            parser.row(text, line)
    if extra := next(lines, None):
        raise CircuitError("there is text after .e", line=extra[0])
    return parser.finish()


@dataclass
class _Parser:
    counts: dict[str, int] = field(default_factory=dict)
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    type: str = "fd"
    rows: list[tuple[str, str, int]] = field(default_factory=list)
    unfinished: tuple[list[str], int] | None = None

    def directive(self, keyword: str, words: list[str], line: int) -> None:
        if self.lines.setdefault(keyword, line) != line:
            raise CircuitError(f"{keyword} is also given on line {self.lines[keyword]}", line=line)
        if keyword in (".i", ".o", ".p"):
            count = self.counts[keyword] = natural(" ".join(words), line)
            if keyword == ".p":
                check_limit(count, MAX_ROWS, "rows", line)
            elif not count:
                raise CircuitError(f"{keyword} must be at least 1", line=line)
            else:
                check_limit(count, MAX_PORTS, "inputs" if keyword == ".i" else "outputs", line)
        elif keyword in (".ilb", ".ob"):
            self.names[keyword] = tuple(words)
        elif keyword == ".type":
            self.type = " ".join(words).lower()
            if self.type not in TYPES:
                raise CircuitError(f".type must be one of {', '.join(TYPES)}", line=line)
        elif keyword == ".phase" and "0" in "".join(words):
            raise CircuitError(".phase with inverted outputs can't be read", line=line)
        elif keyword not in (".phase", ".model"):
            raise CircuitError(f"{shown(keyword)} is not part of a two-valued PLA", line=line)

    def row(self, text: str, line: int) -> None:
        if not self.counts.keys() >= {".i", ".o"}:
            raise CircuitError(f"expected .i and .o before {shown(text)}", line=line)
        inputs, outputs = self.counts[".i"], self.counts[".o"]
        begun, line = self.unfinished or ([], line)
        words = begun + text.replace("|", " ").split()
        signs = "".join(words)
        if len(signs) < inputs + outputs and inputs + outputs > _WRAP_COLUMN:
            self.unfinished = (words, line)
            return
        self.unfinished = None
        misplaced_gap = len(words) > 1 and not begun and inputs not in accumulate(map(len, words))
        if len(signs) != inputs + outputs or misplaced_gap:
            cause = (
                f"expected {inputs} inputs and {outputs} outputs, found {shown(' '.join(words))}"
            )
            raise CircuitError(cause, line=line)
        left = signs[:inputs].translate(_INPUT_SYNONYMS)
        right = signs[inputs:].translate(_OUTPUT_SYNONYMS)
        if stray := re.search("[^01-]", left) or re.search("[^01~-]", right):
            raise CircuitError(f"expected 0, 1 or -, found {shown(stray[0])}", line=line)
        self.rows.append((left, right, line))
        check_limit(len(self.rows), MAX_ROWS, "rows", line)

    def finish(self) -> Pla:
        if not self.counts.keys() >= {".i", ".o"}:
            raise CircuitError("a PLA needs .i and .o, the numbers of its inputs and outputs")
        if self.unfinished:
            raise CircuitError("the last row is cut short", line=self.unfinished[1])
        if self.counts.get(".p", len(self.rows)) != len(self.rows):
            cause = f".p promises {self.counts['.p']:,} rows, but there are {len(self.rows):,}"
            raise CircuitError(cause, line=self.lines[".p"])
        ones, zeros, free = (letter in self.type for letter in "frd")
        cubes = [
            Cube(
                left,
                positions(right, "1") if ones else 0,
                positions(right, "0") if zeros else 0,
                positions(right, "-") if free else 0,
                line,
            )
            for left, right, line in self.rows
        ]
        inputs, outputs = self._ports(".ilb", ".i", "x"), self._ports(".ob", ".o", "y")
        return Pla(inputs, outputs, self.type, cubes, self.lines[".i"])

    def _ports(self, keyword: str, counted_by: str, default: str) -> tuple[str, ...]:
        count = self.counts[counted_by]
        names = self.names.get(keyword, vector(default, count))
        if len(names) != count:
            cause = f"{keyword} has {len(names)} names, but {counted_by} is {count}"
            raise CircuitError(cause, line=self.lines[keyword])
        name, uses = Counter(names).most_common(1)[0]
        if uses > 1:
            raise CircuitError(f"two ports are named {shown(name)}", line=self.lines[keyword])
        return names

"""From a text with any separator to rows of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import median_low

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.limits import MAX_ROWS, check_limit
from tttchip.logic.formats.tables.numerals import is_numeral
from tttchip.logic.formats.tables.sheet import Row

_SAMPLE = 100  # lines, and also signs, that are tried to find the separator
# `#N/A` and its kin are a spreadsheet's errors, and a `#` may head the numbers of the rows.
_COMMENT = re.compile(
    r'/\*.*?(?:\*/|\Z)|(?://|```|^"?sep=|#(?![A-Z/0]+[!?]|N/A|"?[,;\t]| *\|))[^\n]*', re.DOTALL
)
_LATEX = re.compile(r"\\(?:begin|end|caption|label|c\w*line|cmidrule)\b.*|\\[a-z]+|\\\\|[${}]")
_DRAWN_LINE = re.compile(r'[-~=+|:_,;\s"\u2500-\u257f]*')
_BAR = re.compile("[│┃║¦]")
# Between an input and its output: an arrow, the `: y =` of a case, or all but the 3 of `S[3] =`.
_ARROW = re.compile(r"(?m)[→↦⇒]|\|?[-=]{1,3}>|: *\w+ *<?=|^[ \t]*\w+[\[(]([0-9]\w*)[\])] *=")
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|`)([^*`|\n]+)\1")  # Markdown's
_SPACED_NOTE = re.compile(r"\s[;%]\s*+\w*[g-wyzG-WYZ].*")
_SPACED_CELL = re.compile(
    r'"([^"]*)"|[|=]|:(?!\S)|((?>\([^()|]{0,80}\)|[^\s|=:]|:(?=\S)|\b=+(?=[A-Za-z]))++)'
)


def without_comments(text: str) -> str:
    """Those of C and of Python, and the commands of a LaTeX table. Lines keep their numbers."""
    if "&" in text and "\\\\" in text:
        text = _LATEX.sub("", text)
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n") or " ", text)


def split(text: str) -> Iterator[Row]:
    """At the sign that gives the most values. Of equals, the usual ones come first."""
    if (arrow := _ARROW.search(text)) and _ARROW.search(text[arrow.end() :].partition("\n")[2]):
        text = _ARROW.sub(r"\1 | ", text)  # on one line alone, it belongs to a heading
    numbered = enumerate(io.StringIO(_EMPHASIS.sub(r"\2", _BAR.sub("|", text))), 1)
    lines = list(
        islice(((n, s) for n, s in numbered if not _DRAWN_LINE.fullmatch(s)), 2 * MAX_ROWS)
    )
    sample = [(number, line[: _SAMPLE**2]) for number, line in lines[:_SAMPLE]]
    used = {sign for _, line in sample for sign in re.findall(r"""[^\w\s"'|.?*#-]""", line)}

    def values(separator: str) -> tuple[int, int]:
        rows = [row for row in _rows(sample, separator) if row.filled[1:]]
        counts = [sum(map(is_numeral, row.filled)) or 1 for row in rows if row.is_values]
        return len(counts) * median_low(counts or [0]), bool(rows)  # a note may hold a number too

    return _rows(lines, max([*";,\t|& ", *sorted(used)[:_SAMPLE]], key=values))


def _rows(lines: Iterable[tuple[int, str]], separator: str) -> Iterator[Row]:
    for number, line in lines:
        check_limit(len(line.split(separator, 2 * MAX_ROWS)), 2 * MAX_ROWS, "values", number)
        if separator == " ":
            found = _SPACED_CELL.findall(_SPACED_NOTE.sub("", line))
            yield Row([(quoted or bare).strip("|") for quoted, bare in found], number)
            continue
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            raise CircuitError("a cell of this row is too long", line=number) from None
        if "|" in line:
            parts = (re.split(r"(\|)", cell) for cell in cells)
            cells = [part for some in parts for part in some if part.strip() or len(some) == 1]
        yield Row([cell.strip().strip("|") for cell in cells], number)

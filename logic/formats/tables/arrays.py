"""The array in a program: C, Python, Rust, JSON, SystemVerilog or VHDL."""

import math
import re
from itertools import islice, pairwise

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.core.limits import MAX_ROWS, check_limit
from tttchip.logic.formats.tables.numerals import is_numeral
from tttchip.logic.formats.tables.sheet import Row, Sheet
from tttchip.logic.formats.text import shown

_INNERMOST = re.compile(r"[\[{(]((?>[^\[\]{}();=]|=>)*+)[\]})]")
_WORD = re.compile(r'(?:[xX]")?[^\s,;:=>"\\\[\]{}()]+')
_KEYED = re.compile(r":|=>")
_CONDITION = re.compile(r"^[ \t]*[#`][ \t]*(if|el|endif)\w*", re.MULTILINE)
_DECLARATION = re.compile(r"((?>\[[^][]*\]\s*)*+)\w++\s*((?>\[[^][]*\]\s*)*+)=[\s'{[]*$")
_RANGE = re.compile(r"\[([^]:]*):([^]]*)\]")
_VERILOG = re.compile(r"'\{|[0-9]'[bdh]")
_NEAR = 400  # characters: enough for a declaration, or to tell numbers from words


def array_in(text: str, with_comments: str) -> Sheet | None:
    """A row for each inner array, for each `key: value`, or else for each value."""
    text = re.sub(r"(?<=[\[,\s])\[(\w+)\](?=\s*[,\]])", r" \1 ", text)  # rows of one value
    arrays = list(islice(filter(_holds_numbers, _INNERMOST.finditer(text)), MAX_ROWS + 1))
    if not arrays:
        return None
    start, end = arrays[0].start(1), arrays[-1].end(1)
    _refuse_strays(text, arrays, with_comments)
    rows: list[Row] = []
    line, seen = 1, 0
    for array in arrays:
        if arrays[1:]:
            items = [array.span(1)]
        else:
            item = re.compile(r"[^,\s][^,]*") if _KEYED.search(array[1]) else _WORD
            items = [
                found.span() for found in islice(item.finditer(text, start, end), MAX_ROWS + 1)
            ]
        for first, last in items:
            line, seen = line + text.count("\n", seen, first), first
            key, *value = (_WORD.findall(part) for part in _KEYED.split(text[first:last], 1))
            rows += [Row([*key, "", *value[0]] if value else key, line)] * bool(key)
    check_limit(len(rows), MAX_ROWS, "values")
    before = text[max(0, start - _NEAR) : start]
    declared = _DECLARATION.search(before.replace("{", " {"))
    sizes = re.findall(r"\[(\d{1,9})\]", declared[2]) if declared else []
    orders = _orders(
        before, declared, bool(_VERILOG.search(text, max(0, start - 2), start + _NEAR))
    )
    return Sheet([], rows, [], None, orders, math.prod(map(int, sizes)), is_code=True)


def _holds_numbers(array: re.Match[str]) -> bool:
    """Round brackets after a word belong to a title, or to a heading such as `f(a, b)`."""
    before = array.string[max(0, array.start() - _NEAR) : array.start()].rstrip(" \t")
    is_aside = array[0][0] == "(" and before[-1:].isalnum()
    is_range = ":" in array[1] and "," not in array[1]
    return not (is_aside or is_range) and _mostly_numbers(array[1].replace("-", " "), least=2)


def _mostly_numbers(text: str, least: int = 1) -> bool:
    words = _WORD.findall(text[:_NEAR])
    return len(words) >= least and 2 * sum(map(is_numeral, words)) > len(words)


def _refuse_strays(text: str, arrays: list[re.Match[str]], with_comments: str) -> None:
    """Whatever could make the program's array another than the numbers in these brackets."""

    def line(place: int) -> int:
        return text.count("\n", 0, place) + 1

    start, end = arrays[0].start(), arrays[-1].end()
    inner = "\n".join(with_comments.split("\n")[line(start) : line(end)])
    if condition := _CONDITION.search(inner):
        cause = f"the values depend on {shown(condition[0].strip())}; keep only those to read"
        raise CircuitError(cause, line=line(start) + 1 + inner.count("\n", 0, condition.start()))
    for one, other in pairwise(arrays):
        if stray := _WORD.search(text[one.end() : other.start()].replace("'", " ")):
            cause = f"{shown(stray[0])} stands between two arrays; keep only the one to read"
            raise CircuitError(cause, line=line(one.end() + stray.start()))
    if gap := re.compile(r",\s*,").search(text, start, end):
        raise CircuitError("a value is missing between two commas", line=line(gap.start()))
    for span in ((0, start), (end, len(text))):
        for outside in re.compile(r"^[^][{}()=\n]+$", re.MULTILINE).finditer(text, *span):
            if _mostly_numbers(outside[0]):
                cause = "these numbers stand outside the brackets"
                raise CircuitError(cause, line=line(outside.start()))
    if text.startswith("[:", end):
        raise CircuitError("only a slice of this array is meant; write it out", line=line(end))
    if sum(map(text.count, "[{")) > sum(map(text.count, "]}")):
        raise CircuitError("a bracket is never closed; the file may be cut short", line=line(end))


def _orders(before: str, declared: re.Match[str] | None, is_verilog: bool) -> tuple[str, ...]:
    """In Verilog and VHDL, an array whose range falls is written from its last entry."""
    if re.search(r"(?i)array\s*\([^()]*downto", before):
        return ("reversed",)
    if not declared:
        return ("list",)
    ranges = _RANGE.findall(declared[2]) if declared[2] else _RANGE.findall(declared[1])[:-1]
    falls = {_bound(left) > _bound(right) for left, right in ranges}
    if len(falls) > 1:
        raise CircuitError("some ranges of this array rise and some fall; write it as one list")
    if is_verilog and not (ranges or declared[2]):  # one long vector, or a type from elsewhere
        return ("list", "reversed")
    return ("reversed",) if True in falls else ("list",)


def _bound(text: str) -> float:
    """An expression, such as `N-1`, is the upper end of its range."""
    return int(text) if text.strip().isdecimal() else math.inf

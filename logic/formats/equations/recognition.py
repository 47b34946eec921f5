"""Telling equations from other text, without the parser, which is slow to load."""

import re

from tttchip.logic.core.errors import CircuitError
from tttchip.logic.formats.text import decode

FUNCTION = re.compile(r"\b(\w++)\s*+\(([^(){};=]*+)\)\s*+\{")

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?://|#)(?>[^\n\\]|\\.?)*+", re.DOTALL)
_ROWS = re.compile(
    r"(?i)(?:[Σ∑Π∏][ _]?[md]?|\b(?:sum|prod|pi|m..terms|[md]))[ \t]*+[({][\s\d,.-]*+(?:[)}]|\Z)"
)
_EQUATION = re.compile(r"[\w\])'][ \t]*+[&|^:]?=\s*+[(\s~!¬*]*+(?:[^\W\d]|[∑∏])|\breturn\b")
_FORMULA = re.compile(r"\b[^\W\d][\w\])']*+\s*+[&|+*^·∧∨⊕]\s*+[(~!¬]*+[^\W\d]")  # noqa: RUF001
_TWO_NUMBERS = re.compile(
    r"(?<![\w\[.])\d\w*+[\"']?(?:[ \t]++|\s*+(?:[,;|:]|->)\s*+|\n)[\"']?\d"
    r'|\b[xXbB]"\w++"\s*+,'  # as VHDL writes them
)
_ARRAY = re.compile(r"=[\s{]*+\d\w*+\s*+,|\bcase\b")
_MACRO = re.compile(
    r"(?m)^[ \t]*+#[ \t]*+define(?= ?\s*\w+\()([^)\n]*+\))((?>[^\n\\]|\\[\s\S]?)*+)"
)
_WRAPPING = re.compile(r"\\|\bdo\b|\bwhile\s*\(0\)|\(\{|\}\)|[{}]")
_HEAD = 1 << 16  # characters


def blanked(text: str) -> str:
    """Spaces in its place, so that errors still point at the right line and column."""
    return re.sub(r"[^\n]", " ", text)


def without_comments(text: str) -> str:
    """Directives go too, but a macro of several statements becomes a function."""
    return _COMMENT.sub(lambda comment: blanked(comment[0]), _MACRO.sub(_as_function, text))


def _as_function(macro: re.Match[str]) -> str:
    if macro[2].count(";") < 2:
        return macro[0]
    body = _WRAPPING.sub(lambda wrapping: blanked(wrapping[0]), macro[2])
    return f"{' ' * (macro.start(1) - macro.start())}{macro[1]}{{{body.removeprefix(' ')};}}"


def looks_like_equations(text: str) -> bool:
    """A table or an array has numbers in a row, even if its title is an equation."""
    rest, lists = _ROWS.subn("m", without_comments(text)[:_HEAD])
    is_formula = "\n" not in rest.strip() and _FORMULA.search(rest)
    has_table = (_ARRAY if FUNCTION.search(rest) else _TWO_NUMBERS).search(rest)
    return bool(lists or is_formula or _EQUATION.search(rest)) and not has_table


def recognises(data: bytes) -> bool:
    try:
        return looks_like_equations(decode(data[: 4 * _HEAD]))
    except CircuitError:  # it is no text
        return False

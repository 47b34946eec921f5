"""Boards as people type, paste and draw them.

Here X and O are the marks on the paper. In a `Board`, `x` is whoever is to move.
"""

import codecs
import re
import unicodedata
from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple

from tttchip.solver.board import ALL_CELLS, CELLS, Board, cells_of, has_line, mask_of
from tttchip.solver.errors import GameError

MAX_LENGTH = 2000

_EMPTY_SIGNS = "._-*·•□⬜b"
_DIGITS = "123456789"
# In brackets, perhaps after its name: `board = [...]`, or `{"board": [...]}`.
_LIST = re.compile(r"(?:[^\[(]*[=:])?\s*([\[(].*[\])])[\s;}]*", re.DOTALL)
_QUOTED = re.compile(r"[\"']([^\"'\n]*)[\"']")
# Compatibility forms and capitals are folded before this applies.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}✕✖✗✘❌", "x")
    | dict.fromkeys("\N{CYRILLIC SMALL LETTER O}\N{GREEK SMALL LETTER OMICRON}○◯⭕", "o")
    | dict.fromkeys("\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}─━═", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╭╮╰╯", "+")
    | dict.fromkeys("\"'`“”\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}", "")
    | dict.fromkeys("\N{BYTE ORDER MARK}\N{ZERO WIDTH SPACE}\N{VARIATION SELECTOR-16}", "")
    | {"\t": "|"}
)


class Position(NamedTuple):
    """A playable board, and the letter (`X` or `O`) of the player to move."""

    board: Board
    mover: str = "X"

    def __str__(self) -> str:
        """The board with the letters that the players really have, such as `x../.../...`."""
        return str(self.board if self.mover == "X" else Board(self.board.o, self.board.x))


def decode(data: bytes) -> str:
    """The text of a saved board: UTF-8, or UTF-16 as Windows writes it."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8", errors="replace")


def parse_board(text: str, to_move: str | None = None) -> Position:
    """Read a playable board. With equal counts, `to_move` says whose turn it is; X if not given."""
    if len(text) > MAX_LENGTH:
        raise GameError(f"a board has at most {MAX_LENGTH} characters")
    signs = _signs(_normalise(text))
    crosses, noughts = (mask_of(c for c in CELLS if signs[c - 1] == mark) for mark in "xo")
    mover = _mover(crosses.bit_count(), noughts.bit_count(), to_move)
    _refuse_finished(crosses, noughts)
    return Position(Board(crosses, noughts) if mover == "X" else Board(noughts, crosses), mover)


def _normalise(text: str) -> str:
    text = re.sub(r"^```\w*\s*$", "", text, flags=re.MULTILINE)  # a Markdown fence
    text = _compact_list(unicodedata.normalize("NFKC", text).lower()).translate(_LOOKALIKES)
    text = re.sub(r"\r\n?|\\n", "\n", text)
    # Lists, as programs print them.
    text = re.sub(r"\b(none|null)\b", ".", text)
    text = re.sub(r"\]\s*,\s*\[", "\n", text)
    text = re.sub(r"\] *\[", "|", text) if text.count("[") == len(CELLS) else text
    return re.sub(r"\]\s*\[", "\n", text).translate(str.maketrans("", "", "[]()"))


def _compact_list(text: str) -> str:
    """A list on one line, with a dot for each empty cell that only its quotes show."""
    listed = _LIST.fullmatch(text.lstrip("\N{BYTE ORDER MARK}"))
    if not listed or not re.search(r"[\"']|null|none", listed[1]):
        return text
    strings = _QUOTED.findall(listed[1])

    def dotted(string: re.Match[str]) -> str:
        is_row = len(strings) <= 3 and re.fullmatch("[xo ]{3}", string[1])
        return string[1].replace(" ", ".") if is_row else string[1] if string[1].strip() else "."

    compact = re.sub(r"(?<=[\[(,])\s+|\s+(?=[\])])", "", _QUOTED.sub(dotted, listed[1]))
    return re.sub(r",\s*(?=[\])])", "", compact)


def _signs(text: str) -> list[str]:
    """The nine cells, each as one character."""
    rows = _rows(text)
    blanks_are_cells = not set("".join(rows)) & set(_EMPTY_SIGNS + _DIGITS)
    width = 3 if len(rows) > 1 else 9
    cells = [_cells(row, width, blanks_are_cells) for row in rows]
    signs = [sign for row in cells for sign in row]
    for sign in signs:
        if sign == "0":
            raise GameError("0 could be the letter O or an empty cell; write O or a dot")
        if sign not in "xo" + _EMPTY_SIGNS + _DIGITS:
            raise GameError(f"unknown sign {sign!r}; write X, O, and a dot for an empty cell")
    if len(signs) != len(CELLS):
        raise GameError(f"a board has 9 cells, and this has {len(signs)}")
    if len(rows) not in (1, 3, 9):
        raise GameError(f"a board has 3 rows, and this has {len(rows)}")
    if len(rows) == 3 and any(len(row) != 3 for row in cells):
        lengths = ", ".join(str(len(row)) for row in cells)
        raise GameError(f"each row has 3 cells, and these have {lengths}")
    for cell, sign in zip(CELLS, signs, strict=True):
        if sign in _DIGITS and sign != str(cell):
            raise GameError(f"cell {cell} holds {sign}; an empty cell may hold only its own number")
    return signs


def _rows(text: str) -> list[str]:
    lines = _without_rules([line for line in text.split("\n") if line])
    if all(re.fullmatch(r"\s*\|[^|]{3}\|\s*", line) for line in lines):  # a frame, but no grid
        lines = [line.strip()[1:-1] for line in lines]
    if len(lines) != 1:
        return lines
    (line,) = lines
    for separator in "/;|,":
        rows = line.strip(separator).split(separator)
        if len(rows) == 3 or (separator in "/;" and len(rows) > 1):
            return rows
    words = line.split()
    return words if len(words) == 3 and len("".join(words)) == len(CELLS) else lines


def _without_rules(lines: list[str]) -> list[str]:
    """Drop blank lines and those that a grid draws between rows; `---` may be either."""
    if len(lines) != 3:
        lines = [line for line in lines if line.strip().strip(",;")] or lines[:1]
    if len(lines) == 5 and _is_empty_header(*lines[:2]) and lines[3].strip() != lines[1].strip():
        return lines[2:]
    if len(lines) > 3:
        lines = [line for line in lines if not _is_rule(line, dashes=4)]
    if len(lines) == 5 and all(_is_rule(line, dashes=1) for line in lines[1::2]):
        lines = lines[::2]
    padding = "".join(lines[0::3] + lines[2::3])
    if len(lines) == 9 and not padding.strip("|_ "):  # a grid whose cells are three lines tall
        lines = lines[1::3]
    return lines


def _is_empty_header(header: str, rule: str) -> bool:
    """Markdown wants one above a table. A grid's empty first row has the same rule again below."""
    return not header.strip("| ") and re.fullmatch(r"[\s|]*(:?-++:?[\s|]*){3}", rule) is not None


def _is_rule(line: str, dashes: int) -> bool:
    drawn = re.fullmatch(r"[-+=|:\s]+|[_\s]+", line) is not None
    return drawn and (len(re.findall("[-_]", line)) >= dashes or "+" in line or "=" in line)


def _cells(row: str, width: int, blanks_are_cells: bool) -> list[str]:
    """The cells of one row, or of a whole board on one line."""
    # Between bars or commas a blank is an empty cell, and underscores may be padding.
    fields = [field.strip().strip("_") for field in re.split("[|,;]", row)]
    if len(fields) == width + 2 and not fields[0] and not fields[-1]:
        fields = fields[1:-1]
    if len(fields) == width and all(len(field) <= 1 for field in fields):
        return [field or "." for field in fields]
    if blanks_are_cells and len(row) == width and re.fullmatch("[xo ]*", row):
        return list(row.replace(" ", "."))
    return list(re.sub(r"[\s|,/;]", "", row))


def _mover(crosses: int, noughts: int, to_move: str | None) -> str:
    wanted = to_move.upper() if to_move else None
    if wanted not in (None, "X", "O"):
        raise GameError(f"the player to move is X or O, not {to_move!r}")
    counts = f"{crosses} X and {noughts} O"
    if abs(crosses - noughts) > 1:
        raise GameError(f"{counts} can't come from taking turns")
    if crosses == noughts:
        return wanted or "X"
    due = "O" if crosses > noughts else "X"
    if wanted not in (None, due):
        raise GameError(f"with {counts} it is {due}'s turn, not {wanted}'s")
    return due


def _refuse_finished(crosses: int, noughts: int) -> None:
    if has_line(crosses) and has_line(noughts):
        raise GameError("X and O both have three in a row, which no game can reach")
    if has_line(crosses) or has_line(noughts):
        winner = "X" if has_line(crosses) else "O"
        raise GameError(f"the game is over: {winner} has three in a row")
    if crosses | noughts == ALL_CELLS:
        raise GameError("the game is over: the board is full, and it is a draw")


def draw_board(board: Board, marked: int | Mapping[int, str] = 0, mover: str = "X") -> str:
    """A grid of five lines. `marked` is a mask of cells to star, or a sign for each cell.

    A sign in a cell that is taken stands beside the mark.
    """
    signs = dict.fromkeys(cells_of(marked), "*") if isinstance(marked, int) else marked
    marks = dict.fromkeys(cells_of(board.x), mover)
    marks |= dict.fromkeys(cells_of(board.o), "O" if mover == "X" else "X")
    fields = [f" {marks.get(cell, '') + signs.get(cell, ''):<2}" for cell in CELLS]
    rows = ("|".join(fields[start : start + 3]).rstrip() for start in (0, 3, 6))
    return "\n---+---+---\n".join(rows)


def side_by_side(drawings: Mapping[str, str]) -> str:
    """Drawings in a row, each under its caption."""
    columns = [[caption, *drawing.splitlines()] for caption, drawing in drawings.items()]
    widths = [max(map(len, column)) + 5 for column in columns]
    return "\n".join(
        "".join(part.ljust(width) for part, width in zip(line, widths, strict=True)).rstrip()
        for line in zip_longest(*columns, fillvalue="")
    )

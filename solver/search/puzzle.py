"""The 8-puzzle and its heuristics. A state is nine characters by rows, with `_` for the blank."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from functools import cache

from tttchip.solver.errors import GameError

BLANK = "_"
GOAL = "_12345678"
TILES = GOAL[1:]
_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_OTHER = "*"  # a tile outside a pattern


def parse_puzzle(text: str) -> str:
    """A solvable state, from text like `724/5_6/831`.

    The blank may also be 0, `.`, `-` or `*`, an empty field, or a space where its place is clear.
    """
    text = re.sub(r"""(["'])\s*+([^\s"']?)\s*\1""", lambda quoted: quoted[2] or BLANK, text)
    text = re.sub(r"[0.*-]|None|null", BLANK, text)
    state = re.sub(r"[\s/|,;()\[\]]", "", text)
    if len(state) == len(TILES) and BLANK not in state:
        state = _with_unwritten_blank(text) or state
    if unknown := next((sign for sign in state if sign not in GOAL), None):
        raise GameError(f"{unknown!r} is neither a tile from 1 to 8 nor the blank, {BLANK}")
    if len(state) != len(GOAL):
        raise GameError(
            f"a puzzle has 9 cells, 8 tiles and {BLANK} for the blank, not {len(state)}"
        )
    if missing := sorted(set(GOAL) - set(state)):
        repeated = next(sign for sign in state if state.count(sign) > 1)
        raise GameError(f"{repeated} is there more than once, and {missing[0]} is missing")
    tiles = state.replace(BLANK, "")
    # On a board of odd width, no move changes the parity of the pairs that are out of order.
    if sum(left > right for i, left in enumerate(tiles) for right in tiles[i:]) % 2:
        raise GameError(
            f"{show(state)} is unsolvable: an odd number of pairs of tiles is out of order"
        )
    return state


def _with_unwritten_blank(text: str) -> str | None:
    """The nine cells, if the separators or the spacing show where the blank is."""
    rows = re.split(r" / |/|[\r\n]+|[\])]\s*,?\s*[\[(]", text)
    rows = [re.sub(r"[()\[\]]", "", row) for row in rows if re.search(r"\d", row)]
    if len(rows) == 1 and rows[0].count(";") == 2:
        rows = rows[0].split(";")
    if len(rows) not in (1, 3):
        return None
    width = len(GOAL) // len(rows)
    fields = [re.split(r"[,;|\t]", row) for row in rows]
    fields = [row[1:-1] if len(row) == width + 2 else row for row in fields]  # inside a frame
    if all(len(row) == width + 1 and not row[-1].strip() for row in fields):
        fields = [row[:-1] for row in fields]
    if all(len(row) == width for row in fields):
        cells = [field.strip() for row in fields for field in row]
    else:
        places = _places(rows)
        cells = [row[place].strip() for row in rows for place in places if place < len(row)]
    state = "".join(cell or BLANK for cell in cells)
    return state if len(state) == len(GOAL) and state.count(BLANK) == 1 else None


def _places(rows: list[str]) -> list[int]:
    """Where a row has its cells: as a full row does or, on one line, as its length implies."""
    if len(rows) == 1:
        spacings = ("#########", "### ### ###", "# # # # # # # # #")
        rows = [spacing for spacing in spacings if len(spacing) == len(rows[0])] or [""]
    return max(([sign.start() for sign in re.finditer(r"[\d#]", row)] for row in rows), key=len)


def show(state: str) -> str:
    return f"{state[:3]}/{state[3:6]}/{state[6:]}"


def slides(state: str) -> Iterator[tuple[str, str]]:
    """Each direction in which the blank can go, with the state that results."""
    row, column = divmod(state.index(BLANK), 3)
    for direction, (down, right) in _STEPS.items():
        if 0 <= row + down < 3 and 0 <= column + right < 3:
            yield direction, _swap_blank(state, 3 * (row + down) + column + right)


def _swap_blank(state: str, place: int) -> str:
    filled = state.replace(BLANK, state[place])
    return filled[:place] + BLANK + filled[place + 1 :]


def misplaced(state: str) -> int:
    """The moves needed if a tile could jump anywhere."""
    return sum(tile not in (BLANK, home) for tile, home in zip(state, GOAL, strict=True))


def manhattan(state: str) -> int:
    """The moves needed if tiles could slide over one another."""
    places = ((state.index(tile), GOAL.index(tile)) for tile in TILES)
    return sum(abs(at // 3 - home // 3) + abs(at % 3 - home % 3) for at, home in places)


def gaschnig(state: str) -> int:
    """The moves needed if any tile could jump into the blank."""
    jumps = 0
    while state != GOAL:
        tile = GOAL[state.index(BLANK)]
        if tile == BLANK:
            tile = next(tile for tile, home in zip(state, GOAL, strict=True) if tile != home)
        state, jumps = _swap_blank(state, state.index(tile)), jumps + 1
    return jumps


def pattern(state: str) -> int:
    """The moves that tiles 1 to 4 need, plus those of tiles 5 to 8: no move counts for both."""
    return sum(pattern_database(tiles)[_keep(state, tiles)] for tiles in (TILES[:4], TILES[4:]))


def _keep(state: str, tiles: str) -> str:
    return "".join(sign if sign == BLANK or sign in tiles else _OTHER for sign in state)


@cache
def pattern_database(tiles: str) -> dict[str, int]:
    """For each placing of `tiles` and the blank, the fewest moves of those tiles to the goal."""
    costs: dict[str, int] = {}
    queue = deque([(_keep(GOAL, tiles), 0)])
    while queue:
        state, cost = queue.popleft()
        if state not in costs:
            costs[state] = cost
            for _, after in slides(state):
                if after[state.index(BLANK)] == _OTHER:
                    queue.appendleft((after, cost))
                else:
                    queue.append((after, cost + 1))
    return costs


HEURISTICS: dict[str, Callable[[str], int]] = {
    "none": lambda state: 0,
    "misplaced": misplaced,
    "manhattan": manhattan,
    "gaschnig": gaschnig,
    "pattern": pattern,
    "max": lambda state: max(misplaced(state), manhattan(state), gaschnig(state), pattern(state)),
}

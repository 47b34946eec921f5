"""Draws docs/images/eight-chips.svg from the table of wirings and a chip's real votes.

python -m scripts.draw_wiring > docs/images/eight-chips.svg
"""

from collections.abc import Iterator, Mapping

from tttchip.hdl.chips import make_chip
from tttchip.sim.builtin import answers
from tttchip.solver.board import CELLS, Board, cells_of
from tttchip.solver.notation import parse_board
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS, Wiring, voters

BOARD = parse_board("xo./.../...").board
WIDTH, HEIGHT = 960, 440
CELL = 24
COLUMN = 104  # from one chip to the next
LEFT = 176  # the middle of the first chip
CHIP_TOP, CHIP_HEIGHT = 166, 44
OR_TOP = 350
PINS = {"c": -26, "s": 0, "m": 26}

# The picture has a background of its own, since a page's theme need not be the browser's.
STYLE = """
svg { --paper: #ffffff; --ink: #1f2328; --faint: #6e7781; --part: #eef1f4; --lit: #0b62d6; }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #e6edf3; --faint: #8b949e; --part: #21262d; --lit: #58a6ff; }
}
text { font: 14px system-ui, sans-serif; fill: var(--ink); text-anchor: middle; }
path, rect { fill: none; stroke: var(--faint); }
.paper { fill: var(--paper); stroke: none; }
.part { fill: var(--part); stroke: var(--ink); }
.mark { font-weight: 700; font-size: 16px; }
.small { font-size: 11px; fill: var(--faint); }
.note { text-anchor: start; }
path.lit, rect.lit { stroke: var(--lit); stroke-width: 2.5; }
text.lit { fill: var(--lit); font-weight: 700; }
"""


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" class="{style}">{words}</text>'


def grid(middle: float, top: float, board: Board, numbers: tuple[int, ...]) -> Iterator[str]:
    """A board whose empty cells show the given numbers."""
    for index, cell in enumerate(CELLS):
        x, y = middle + (index % 3 - 1.5) * CELL, top + index // 3 * CELL
        yield f'<rect x="{x:g}" y="{y:g}" width="{CELL}" height="{CELL}"/>'
        mark = "X" if cell in cells_of(board.x) else "O" if cell in cells_of(board.o) else ""
        baseline, style = (18, "mark") if mark else (16, "small")
        yield text(x + CELL / 2, y + baseline, mark or str(numbers[index]), style)


def chip(number: int, wiring: Wiring, votes: Mapping[str, bool]) -> Iterator[str]:
    middle = LEFT + number * COLUMN
    yield f'<path d="M{middle} 36V66M{middle} {66 + 3 * CELL}V{CHIP_TOP}"/>'
    yield from grid(middle, 66, wiring.view(BOARD), wiring.cells)
    size = f'width="84" height="{CHIP_HEIGHT}" rx="4"'
    yield f'<rect x="{middle - 42}" y="{CHIP_TOP}" {size} class="part"/>'
    yield text(middle, CHIP_TOP + 18, "ttt_chip")
    for output, offset in PINS.items():
        yield text(middle + offset, CHIP_TOP + 38, output, "lit" * votes[output])


def or_gate(cell: int, votes: list[dict[str, bool]]) -> Iterator[str]:
    """The OR for one cell, and the wires that lead to it."""
    middle = LEFT - 8 + (cell - 1) * (7 * COLUMN + 16) / 8
    feeds = voters(cell)
    half = max(20, 4.5 * len(feeds))
    for place, (number, output) in enumerate(feeds):
        start, bottom = LEFT + number * COLUMN + PINS[output], CHIP_TOP + CHIP_HEIGHT
        end = middle + (2 * place + 1 - len(feeds)) * half / len(feeds)
        bend = (bottom + OR_TOP) / 2
        curve = f"M{start} {bottom}C{start} {bend:g} {end:g} {bend:g} {end:g} {OR_TOP}"
        yield f'<path d="{curve}" class="{"lit" * votes[number][output]}"/>'
    good = any(votes[number][output] for number, output in feeds)
    size = f'width="{2 * half:g}" height="28" rx="4"'
    yield f'<rect x="{middle - half:g}" y="{OR_TOP}" {size} class="part"/>'
    yield text(middle, OR_TOP + 19, "OR")
    yield f'<path d="M{middle:g} {OR_TOP + 28}v22" class="{"lit" * good}"/>'
    yield text(middle, OR_TOP + 68, f"g{cell} = {good:d}", "lit" * good)


def picture() -> Iterator[str]:
    # The rules chip votes for every good move, so this does not change with the records.
    bits = answers(make_chip("rules"), [wiring.view(BOARD) for wiring in WIRINGS])
    votes = [
        {output: bit == "1" for output, bit in zip(CHIP_OUTPUTS, bits[w.view(BOARD)], strict=True)}
        for w in WIRINGS
    ]
    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" role="img">'
    yield "<title>Eight chips see the eight images of a board, and ORs gather their votes</title>"
    yield f"<style>{STYLE}</style>"
    yield f'<rect width="{WIDTH}" height="{HEIGHT}" rx="8" class="paper"/>'
    yield f'<path d="M104 36H{LEFT + 7 * COLUMN}"/>'
    for y, lines in {
        41: ("x, o: 18 bits",),
        98: ("turned or", "mirrored"),
        184: ("the same chip,", "eight times"),
        266: ("votes for a", "corner, a side,", "the middle"),
        OR_TOP + 19: ("15 OR gates",),
        OR_TOP + 68: ("X's good moves",),
    }.items():
        yield from (text(16, y + 18 * row, line, "note") for row, line in enumerate(lines))
    for number, wiring in enumerate(WIRINGS):
        yield from chip(number, wiring, votes[number])
    for cell in CELLS:
        yield from or_gate(cell, votes)
    yield "</svg>"


if __name__ == "__main__":
    print(*picture(), sep="\n")

"""What a player's marks amount to. The `rules` chip asks the same questions of both players."""

from collections.abc import Callable, Iterable

from amaranth.hdl import Module, Value

from tttchip.hdl.rules.ideas import Ideas, any_of, idea, parity, two_of
from tttchip.solver.board import CELLS, LINES

Cells = tuple[int, ...]
ROWS, COLUMNS, DIAGONALS = LINES[:3], LINES[3:6], LINES[6:]


def lines_through(*cells: int) -> tuple[Cells, ...]:
    """The lines that hold all of these cells."""
    return tuple(line for line in LINES if set(cells) <= set(line))


def rest_of(line: Cells, *cells: int) -> Cells:
    """The line without these cells."""
    return tuple(cell for cell in line if cell not in cells)


class Marks(Ideas):
    """The marks of one player. The boards in the docstrings show each idea for x."""

    opponent: "Marks"

    def __init__(
        self,
        m: Module,
        name: str,
        bits: Value,
        empty: Callable[[int], Value],
        odd_gaps: Callable[[Cells], Value] | None = None,
    ) -> None:
        """`empty` and `odd_gaps` give the wires that both players share."""
        super().__init__(m, prefix=f"{name}_")
        self._bits = bits
        self._empty = empty
        self._odd_gaps = odd_gaps or (lambda line: parity(map(empty, line)))

    def holds(self, cell: int) -> Value:
        return self._bits[cell - 1]

    @idea
    def touches(self, line: Cells) -> Value:
        """Has a mark on the line."""
        return any_of(map(self.holds, line))

    @idea
    def owns(self, line: Cells) -> Value:
        """Is alone on the line, so that one more mark there is a threat or a win."""
        return self.touches(line) & ~self.opponent.touches(line)

    @idea
    def owns_one_of(self, lines: tuple[Cells, ...]) -> Value:
        """Owns at least one of these lines."""
        last = self.owns(lines[-1])
        return self.owns_one_of(lines[:-1]) | last if len(lines) > 1 else last

    @idea
    def owns_two_of(self, lines: tuple[Cells, ...]) -> Value:
        """Owns at least two of these lines."""
        with_the_last = self.owns_one_of(lines[:-1]) & self.owns(lines[-1])
        return self.owns_two_of(lines[:-1]) | with_the_last if len(lines) > 2 else with_the_last

    @idea
    def has_two(self, line: Cells) -> Value:
        """Has two marks on the line, and the third cell is empty."""
        return self.owns(line) & self._odd_gaps(line)

    @idea
    def completes(self, cell: int) -> Value:
        """Would make three in a row: 3 on `xx./oo./...`."""
        return self._empty(cell) & any_of(map(self.has_two, lines_through(cell)))

    def threatens(self) -> Value:
        """Could complete a line somewhere."""
        return self.threatens_up_to(max(CELLS))

    @idea
    def threatens_up_to(self, cell: int) -> Value:
        """Could complete a line at this cell, or at one with a lower number."""
        here = self.completes(cell)
        return here if cell == 1 else self.threatens_up_to(cell - 1) | here

    @idea
    def threatens_twice(self) -> Value:
        """Could complete a line on two cells, so that one block is too few: `xx./xoo/.o.`."""
        return any_of(self.threatens_up_to(cell - 1) & self.completes(cell) for cell in CELLS[1:])

    def forks(self, cell: int) -> Value:
        """Would make two threats at once: 9 on `xox/.../o..`."""
        return self.forks_along(cell, lines_through(cell))

    @idea
    def forks_along(self, cell: int, lines: tuple[Cells, ...]) -> Value:
        """Would make threats along two of these lines with one mark at the cell."""
        return self._empty(cell) & self.owns_two_of(lines)

    def forks_despite(self, block: int, cells: Iterable[int] = CELLS) -> list[Value]:
        """The forks on these cells that would be left if the opponent took `block`."""
        left = {c: tuple(line for line in lines_through(c) if block not in line) for c in cells}
        return [self.forks_along(cell, lines) for cell, lines in left.items() if len(lines) > 1]

    @idea
    def has_moved(self) -> Value:
        """Has a mark on the board."""
        return any_of(map(self.touches, ROWS))

    @idea
    def has_moved_twice(self) -> Value:
        """Has two marks or more: some two differ in their row or in their column."""
        return two_of(map(self.touches, ROWS)) | two_of(map(self.touches, COLUMNS))

    @idea
    def strays_from(self, line: Cells) -> Value:
        """Has a mark outside this row or column."""
        parallels = ROWS if line in ROWS else COLUMNS
        return any_of(self.touches(other) for other in parallels if other != line)

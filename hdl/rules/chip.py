"""The `rules` chip: perfect play from the ideas that a person would use.

Read it from `good` downwards. The player to move is x, and each idea names a move and a board
that show it; docs/rules.md draws them.
"""

from itertools import combinations
from typing import Any

from amaranth.hdl import Module, Value

from tttchip.hdl.ports import Chip
from tttchip.hdl.rules.ideas import Ideas, all_of, any_of, idea, unless
from tttchip.hdl.rules.marks import Cells, Marks, lines_through, rest_of
from tttchip.hdl.rules.openings import BLUNDERS, QUIET_WINS, images
from tttchip.solver.board import CELLS, CORNERS, Board, cells_of
from tttchip.solver.symmetry import CHIP_OUTPUTS

# Three cells that are joined by three different lines. There are 16.
TRIANGLES = tuple(
    cells
    for cells in combinations(CELLS, 3)
    if all(lines_through(*pair) for pair in combinations(cells, 2)) and not lines_through(*cells)
)


class RulesChip(Chip):
    """The rules, asked about a corner, a side and the middle."""

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        rules = Rules(m, self.x, self.o)
        for output, cell in CHIP_OUTPUTS.items():
            m.d.comb += getattr(self, output).eq(rules.good(cell))
        return m


class Rules(Ideas):
    """Only the ideas that are asked for become gates, and each does so once."""

    def __init__(self, m: Module, x: Value, o: Value) -> None:
        super().__init__(m)
        self.x, self.o = Marks(m, "x", x, self.empty), Marks(m, "o", o, self.empty)
        self.x.opponent, self.o.opponent = self.o, self.x

    @idea
    def good(self, cell: int) -> Value:
        """The move keeps the value of the board."""
        x = self.x
        with_a_win_in_hand = x.completes(cell) | x.threatens() & self.can_afford(cell)
        without = ~x.threatens() & (self.best(cell) | self.lost() & self.empty(cell))
        return any_of([with_a_win_in_hand, without, *self.quiet_wins(cell)])

    @idea
    def empty(self, cell: int) -> Value:
        return ~(self.x.holds(cell) | self.o.holds(cell))

    @idea
    def meets_threats(self, cell: int) -> Value:
        """If o threatens, x must block: 3 on `oo./.x./...`. Otherwise any empty cell will do."""
        return self.o.completes(cell) | self.empty(cell) & ~self.o.threatens()

    # With a win in hand. Speed does not count, so x may put the win off.

    @idea
    def can_afford(self, cell: int) -> Value:
        """The move leaves o no threat and x two: 4 on `xx./..o/.o.`."""
        two_threats = self.x.threatens_twice() | self.adds_a_threat(cell)
        return self.meets_threats(cell) & ~self.o.threatens_twice() & two_threats

    @idea
    def adds_a_threat(self, cell: int) -> Value:
        """The move threatens a cell that x does not threaten yet: 9 on `xx./o../o..`."""
        return any_of(
            unless(self.x.owns(line), map(self.x.completes, rest_of(line, cell)))
            for line in lines_through(cell)
        )

    # Without one. Attack if that wins, and otherwise stay safe.

    @idea
    def best(self, cell: int) -> Value:
        """The move is safe, and it is an attack if there is any: 7, not 9, on `xo./.../...`."""
        attacks = self.x.forks(cell) | self.sets_a_trap(cell)
        return unless(self.safe(cell) & (attacks | ~self.can_attack()), self.blunders(cell))

    @idea
    def can_attack(self) -> Value:
        """x has the time for a fork or a trap. Where only traps win, one is set from a corner."""
        attacks = [*map(self.x.forks, CELLS), *map(self.sets_a_trap, CORNERS)]
        return any_of(attacks) & ~self.o.threatens()

    @idea
    def sets_a_trap(self, cell: int) -> Value:
        """The move forces a reply, after which x forks: 7 on `x.o/.../...`, then 4, then 9."""
        partners = sorted({other for t in TRIANGLES if cell in t for other in rest_of(t, cell)})
        return any_of(
            self.x.holds(partner) & self.trap(tuple(sorted((cell, partner))))
            for partner in partners
        )

    @idea
    def trap(self, pair: Cells) -> Value:
        """With two corners of an open triangle, x threatens along one side and forks at the third.

        The forced reply must not threaten anything, except on the cell of the fork.
        """
        (threat,) = lines_through(*pair)
        (reply,) = rest_of(threat, *pair)
        ways = []
        for triangle in (t for t in TRIANGLES if set(pair) < set(t)):
            (fork,) = rest_of(triangle, *pair)
            counters = [
                line for line in lines_through(reply) if line != threat and fork not in line
            ]
            ways.append(unless(self.open_triangle(triangle), map(self.o.owns, counters)))
        return any_of(ways)

    @idea
    def open_triangle(self, corners: Cells) -> Value:
        """o has no mark on the three lines: 1, 7, 9 on `xo./.../...`."""
        sides = (line for pair in combinations(corners, 2) for line in lines_through(*pair))
        return ~any_of(map(self.o.touches, sides))

    @idea
    def safe(self, cell: int) -> Value:
        """After the move, o can neither win nor get to play a fork: 5 on `oxo/.../...`.

        If o threatens twice this means nothing, and `lost` takes over.
        """
        stops_forks = ~any_of(self.o.forks_despite(cell))
        return self.meets_threats(cell) & (stops_forks | self.deflects(cell) | self.x.forks(cell))

    @idea
    def deflects(self, cell: int) -> Value:
        """The move forces a reply that is not a fork: 2 on `o../.x./..o`, but not 3."""
        return any_of(
            unless(self.x.owns(line), self.o.forks_despite(cell, line))
            for line in lines_through(cell)
        )

    @idea
    def lost(self) -> Value:
        """Nothing is safe, so every move is as good as another: `ox./.o./...`."""
        return self.o.threatens_twice() | ~any_of(map(self.safe, CELLS))

    # The listed openings. A board is known by its marks, and by there being no others.

    def blunders(self, cell: int) -> list[Value]:
        """Every chip must refuse a bad move, so each image of the board is looked for."""
        boards = [board for opening in BLUNDERS for board in images(opening, cell)]
        if not boards:
            return []
        # o has as many marks as x or one more, so one player's count bounds the other's.
        too_late = {1: self.x.has_moved(), 2: self.o.has_moved_twice(), 3: self.x.has_moved_twice()}
        return [
            any_of(self._has_marks(b) for b in boards if (b.x | b.o).bit_count() == marks) & ~late
            for marks, late in too_late.items()
        ]

    def quiet_wins(self, cell: int) -> list[Value]:
        """One chip's vote is enough for a good move, so one image of each board will do."""
        boards = [board for opening in QUIET_WINS for board in images(opening, cell)[:1]]
        return [
            self._has_marks(board) & ~self.o.strays_from(*lines_through(*cells_of(board.o)))
            for board in boards
        ]

    def _has_marks(self, board: Board) -> Value:
        return all_of(
            [*map(self.x.holds, cells_of(board.x)), *map(self.o.holds, cells_of(board.o))]
        )

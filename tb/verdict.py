"""Comparing a circuit's answers with the oracle's, whichever simulator gave them.

An answer is a string of bits as a simulator prints it, highest first, so that X and Z survive.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tttchip.solver.board import CELLS, Board, playable_boards
from tttchip.solver.oracle import good_moves
from tttchip.solver.symmetry import CHIP_OUTPUTS, WIRINGS, voters

_FEEDS = [voters(cell) for cell in reversed(CELLS)]


class Mismatch(NamedTuple):
    """A board, and the nine bits of `g` that were wrong for it."""

    board: Board
    g: str


def mismatches(answers: Mapping[Board, str]) -> list[Mismatch]:
    """The wrong ones among the values of `g` for all playable boards, emptiest boards first."""
    wrong = [board for board in playable_boards() if answers[board] != f"{good_moves(board):09b}"]
    wrong.sort(key=lambda board: -len(board.empty_cells))
    return [Mismatch(board, answers[board]) for board in wrong]


def through_wirings(votes: Mapping[Board, str], board: Board) -> str:
    """What eight chips give for a board, from one chip's bits `c`, `s`, `m` on its images."""
    seen = [dict(zip(CHIP_OUTPUTS, votes[w.view(board)], strict=True)) for w in WIRINGS]
    return "".join(_strict_or({seen[chip][name] for chip, name in feed}) for feed in _FEEDS)


def _strict_or(bits: set[str]) -> str:
    """Unlike in Verilog, a 1 does not hide an X or a Z."""
    return min(bits - {"0", "1"}, default=max(bits))

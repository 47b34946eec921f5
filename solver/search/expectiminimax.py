"""Expectiminimax against an opponent who picks evenly among the legal moves."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from statistics import mean
from typing import NamedTuple

from tttchip.solver.board import CELLS, Board
from tttchip.solver.players import perfect
from tttchip.solver.search.game import Game, State, TicTacToe


class Gamble(NamedTuple):
    """Like a `Decision`, but with MAX's exact chance of winning for a value."""

    chance: Fraction
    moves: tuple[int, ...]
    nodes: int


def expectiminimax(game: Game[State]) -> Gamble:
    """MIN's nodes are chance nodes. States must be hashable: each is visited once."""

    @cache
    def chance(state: State) -> Fraction:
        chances = [chance(game.result(state, move)) for move in game.moves(state)]
        if not chances:
            return Fraction(game.utility(state) > 0)
        return max(chances) if game.max_to_move(state) else mean(chances)

    root = game.root
    best = tuple(m for m in game.moves(root) if chance(game.result(root, m)) == chance(root))
    return Gamble(chance(root), best, chance.cache_info().currsize)


class Cautious(TicTacToe):
    """Tic-tac-toe in which MAX keeps to good moves."""

    def moves(self, board: Board) -> Sequence[int]:
        moves = super().moves(board)
        return perfect(board) if moves and self.max_to_move(board) else moves


def chance_of_winning(*, first: bool, cautious: bool = False) -> Fraction:
    """Over a whole game, for the player who goes first or second."""
    game = Cautious if cautious else TicTacToe
    roots = [Board()] if first else [Board().play(cell) for cell in CELLS]
    return mean(expectiminimax(game(root)).chance for root in roots)

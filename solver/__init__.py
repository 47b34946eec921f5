"""Tic-tac-toe in software: boards, symmetries, the oracle, players and searches."""

from tttchip.solver.board import Board, cells_of, playable_boards
from tttchip.solver.errors import GameError
from tttchip.solver.notation import draw_board, parse_board
from tttchip.solver.oracle import Value, good_moves, value

__all__ = [
    "Board",
    "GameError",
    "Value",
    "cells_of",
    "draw_board",
    "good_moves",
    "parse_board",
    "playable_boards",
    "value",
]

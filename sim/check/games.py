"""Every game that a circuit can play from the empty board, against every opponent."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from tttchip.sim.check.answers import Answers
from tttchip.solver.board import Board, cells_of, has_line


class Defeat(NamedTuple):
    """A game from the empty board, and its last board, with the circuit as `x`.

    In a forfeit the opponent has no line, but the circuit names no legal move.
    """

    moves: tuple[int, ...]
    board: Board
    forfeit: bool


@dataclass(frozen=True)
class Seat:
    """How a circuit fares when it plays first, or second: the boards that it can come to face."""

    goes_first: bool
    boards: tuple[Board, ...]
    shortest_defeat: Defeat | None

    @property
    def turn(self) -> str:
        return "first" if self.goes_first else "second"


def play_out(answers: Answers, *, goes_first: bool, one_move: bool) -> Seat:
    """Search breadth first. A circuit that offers several moves may take any of them."""
    openings = [()] if goes_first else [(cell,) for cell in Board().empty_cells]
    games: dict[Board, tuple[int, ...]] = {
        Board().play(*moves) if moves else Board(): moves for moves in openings
    }
    queue = deque(games)
    defeats = []
    while queue:
        board = queue.popleft()
        moves, offered = games[board], cells_of(answers[board])
        legal = [cell for cell in offered if cell in board.empty_cells]
        if one_move and len(offered) > 1:
            legal = []
        if not legal or len(legal) < len(offered):
            defeats.append(Defeat(moves, board, forfeit=True))
        for cell in legal:
            after = board.play(cell)
            for reply in () if after.is_over else after.empty_cells:
                faced, game = after.play(reply), (*moves, cell, reply)
                if has_line(faced.o):
                    defeats.append(Defeat(game, faced, forfeit=False))
                elif not faced.is_over and faced not in games:
                    games[faced] = game
                    queue.append(faced)
    shortest = min(defeats, key=lambda game: (len(game.moves), game.forfeit), default=None)
    return Seat(goes_first, tuple(games), shortest)

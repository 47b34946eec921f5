"""The terminal game's side of the conversation: a command in, text out."""

import random
from collections import Counter

from tttchip.hdl.player.control import Level, Result
from tttchip.sim.play.simulated import Game, SimulatedPlayer, View
from tttchip.solver import players
from tttchip.solver.board import CELLS, LINES, Board, cells_of, mask_of
from tttchip.solver.notation import draw_board
from tttchip.solver.oracle import Value, value

KEY_HELP = """\
1-9  mark a cell    h  hint      u  undo        q  quit
n    new game       s  new game that the machine starts
e    easy           m  medium    p  perfect     ?  these keys"""

# The key for each word that a script may spell out.
WORDS = {
    **{word: word[0] for word in ("hint", "undo", "new", "start", "quit")},
    **{level.name.lower(): level.name[0].lower() for level in Level},
    "help": "?",
}
QUIT = "q"

_LEVEL_KEYS = {WORDS[level.name.lower()]: level for level in Level}
_ENDINGS = {
    Result.PERSON_WON: "You win",
    Result.MACHINE_WON: "The machine wins",
    Result.DRAW: "A draw",
}


class Dialogue:
    """The person is X and the machine O. Undo also reaches back into earlier games."""

    def __init__(self, level: Level, machine_first: bool, seed: int) -> None:
        self._hardware = SimulatedPlayer()
        self._level = level
        self._seed = seed
        self._seeds = random.Random(seed)
        self._history: list[tuple[Game, View]] = []
        self._start(machine_first)

    @property
    def _view(self) -> View:
        return self._history[-1][1]

    @property
    def prompt(self) -> str:
        return "Your move: " if self._view.result is Result.PLAYING else "Again? (n, s, u or q): "

    def greeting(self) -> str:
        setting = f"Level {self._level.name.lower()}, seed {self._seed}. You are X."
        return f"Tic-tac-toe against ttt_player. {setting}\n{KEY_HELP}\n{self._position()}"

    def respond(self, command: str) -> str:
        """The answer to one key."""
        if command in map(str, CELLS):
            return self._move(int(command))
        if command in _LEVEL_KEYS:
            self._level = _LEVEL_KEYS[command]
            return f"Level {self._level.name.lower()}."
        match command:
            case "h":
                return self._hint()
            case "u":
                return self._undo()
            case "n" | "s":
                self._start(machine_first=command == "s")
                return f"New game.\n{self._position()}"
            case "?":
                return KEY_HELP
        return "That is not a key here. Use 1 to 9, or ? for help."

    def _start(self, machine_first: bool) -> None:
        game = Game(self._seeds.getrandbits(64), machine_first, self._level)
        self._history.append((game, self._hardware.view(game)))

    def _move(self, cell: int) -> str:
        game = self._history[-1][0].after(cell, self._level)
        view = self._hardware.view(game)
        if view.refused:
            return (
                f"Cell {cell} is taken." if view.result is Result.PLAYING else "The game is over."
            )
        self._history.append((game, view))
        return self._position()

    def _undo(self) -> str:
        if len(self._history) == 1:
            return "There is nothing to undo."
        self._history.pop()
        return f"Taken back.\n{self._position()}"

    def _position(self) -> str:
        view = self._view
        board = Board(view.person, view.machine)
        numbers = {cell: str(cell) for cell in board.empty_cells}
        drawing = draw_board(board, numbers if view.result is Result.PLAYING else {})
        lines = [f"The machine plays {view.reply}."] if view.reply else []
        lines.append(f"\n{drawing}\n")
        if view.result is not Result.PLAYING:
            lines.append(f"{_ENDINGS[view.result]}{_winning_line(view)}. {self._score()}")
        return "\n".join(lines)

    def _score(self) -> str:
        results = Counter(view.result for _, view in self._history)
        you, machine, drawn = (results[ending] for ending in _ENDINGS)
        return f"You {you}, machine {machine}, drawn {drawn}."

    def _hint(self) -> str:
        """The hardware names the cells; the solver only ranks them and says why."""
        view = self._view
        if view.result is not Result.PLAYING:
            return "The game is over."
        board = Board(view.person, view.machine)
        cells = sorted(cells_of(view.hint), key=lambda cell: -players.merit(board, cell))
        *others, last = map(str, cells)
        choices = f"{', '.join(others)} or {last}" if others else last
        return f"Try {choices}. {_reason(board, cells[0])}"


def _reason(board: Board, cell: int) -> str:
    if cell in players.winning_cells(board):
        return "That wins at once."
    if value(board) is Value.LOSS:
        return "Against best play, though, the game is lost."
    outlook = "you can force a win" if value(board) is Value.WIN else "best play is a draw"
    if cell in players.blocking_cells(board):
        return f"That blocks a threat, and {outlook}."
    if cell in players.forking_cells(board):
        return f"Cell {cell} makes two threats at once, so {outlook}."
    return f"From there, {outlook}."


def _winning_line(view: View) -> str:
    for line in LINES:
        if mask_of(line) in (view.person & mask_of(line), view.machine & mask_of(line)):
            return " with " + "-".join(map(str, line))
    return ""

"""`tttchip moves`: the good moves of one board."""

import re
import sys

import click

from tttchip.cli.options import circuit_option
from tttchip.cli.output import (
    CIRCUIT_WRONG,
    json_option,
    notices,
    print_json,
    results,
    to_move_option,
)
from tttchip.hdl.records import MoveCircuit
from tttchip.sim.builtin import moves_by
from tttchip.solver.board import cells_of
from tttchip.solver.notation import MAX_LENGTH, Position, decode, draw_board, parse_board
from tttchip.solver.oracle import Value, good_moves, value

OUTLOOKS = {
    Value.WIN: "The position is won for {mover}. Moves that keep the win",
    Value.DRAW: "The position is drawn. Moves that keep the draw",
    Value.LOSS: "The position is lost for {mover}. All moves are equally good",
}


# A board may start with a dash.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="BOARD", nargs=-1, required=True)
@to_move_option
@circuit_option(help="The circuit to ask")
@json_option
def moves(words: tuple[str, ...], to_move: str | None, chip: MoveCircuit, as_json: bool) -> None:
    """Draw a board with its good moves, as the chip gives them.

    BOARD is nine cells by rows, such as o../.x./..o, or a drawn grid; a single - reads it from
    standard input. Cells are numbered 1 to 9 by rows. Exits with 1 if the chip is wrong here.
    """
    position = parse_board(_text(words), to_move)
    board, mover = position
    good = moves_by(chip, board)
    if as_json:
        print_json(
            {
                "value": str(value(board)),
                "moves": cells_of(good),
                "to_move": mover,
                "board": str(position),
                "chip": chip.name,
            }
        )
    else:
        _print(position, good, chosen=to_move is not None)
    if good != good_moves(board):
        right = " ".join(map(str, cells_of(good_moves(board))))
        notices.print(f"FAIL: {chip.name} is wrong on this board; the good moves are {right}")
        sys.exit(CIRCUIT_WRONG)


def _print(position: Position, good: int, chosen: bool) -> None:
    board, mover = position
    results.print(draw_board(board, good, mover) + "\n")
    results.print(_turn(position, chosen))
    outlook = OUTLOOKS[value(board)].format(mover=mover)
    results.print(f"{outlook} (*): {' '.join(map(str, cells_of(good)))}")


def _text(words: tuple[str, ...]) -> str:
    for word in words:
        if re.match(r"--[a-np-wyz]{2}", word):
            raise click.NoSuchOption(word)
    if words == ("-",):
        return decode(sys.stdin.buffer.read(4 * MAX_LENGTH + 8))
    return " ".join(words)


def _turn(position: Position, chosen: bool) -> str:
    board, mover = position
    if board.x.bit_count() < board.o.bit_count():
        return f"{mover} to move, having one mark fewer."
    if chosen:
        return f"{mover} to move."
    return f"{mover} to move, since the counts are equal; --to-move o gives O the turn."

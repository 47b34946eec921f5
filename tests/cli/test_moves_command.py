import json

import pytest
from spoiled import flipped_on, ship

from tttchip.hdl.records import CIRCUITS


def test_the_drawing(tttchip):
    assert tttchip("moves", "X../.O./..X").stdout.splitlines() == [
        " X | * |",
        "---+---+---",
        " * | O | *",
        "---+---+---",
        "   | * | X",
        "",
        "O to move, having one mark fewer.",
        "The position is drawn. Moves that keep the draw (*): 2 4 6 8",
    ]


@pytest.mark.parametrize(
    ("arguments", "value", "moves", "to_move"),
    [
        *((["o../.x./..o", "--chip", name], "draw", [2, 4, 6, 8], "X") for name in CIRCUITS),
        (["xo.", "...", "..."], "win", [4, 5, 7], "X"),
        (["xo./.../...", "--to-move", "o"], "draw", [4, 5, 7, 9], "O"),
        (["oo./ox./.x."], "loss", [3, 6, 7, 9], "X"),
        (["---/-o-/---"], "draw", [1, 3, 7, 9], "X"),
        (["--o------"], "draw", [5], "X"),
        (["-o-", "---", "---"], "draw", [1, 3, 5, 8], "X"),
    ],
)
def test_json(tttchip, arguments, value, moves, to_move):
    answer = json.loads(tttchip("moves", *arguments, "--json").stdout)
    assert (answer["value"], answer["moves"], answer["to_move"]) == (value, moves, to_move)


def test_a_board_from_standard_input(tttchip):
    result = tttchip("moves", "-", stdin="XO.\r\n...\r\n...\r\n".encode("utf-16"))
    assert "won for X. Moves that keep the win (*): 4 5 7" in result.stdout
    assert "--to-move o" in result.stdout


def test_the_moves_are_the_chips_and_not_the_oracles(tttchip, monkeypatch):
    ship(monkeypatch, flipped_on("small", "o../.../...", "s"))
    result = tttchip("moves", "o../.../...", "--json")
    assert json.loads(result.stdout)["moves"] == [2, 4, 5]
    assert (result.exit_code, "the good moves are 5\n" in result.stderr) == (1, True)


@pytest.mark.parametrize("board", ["xxx/oo./...", "xx./.../...", "xo.", "xq./.../..."])
def test_a_bad_board_gets_one_line(tttchip, board):
    result = tttchip("moves", board)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)


def test_a_mistyped_option_is_not_taken_for_cells(tttchip):
    result = tttchip("moves", "o../.../...", "--jsno")
    assert (result.exit_code, "No such option" in result.stderr) == (2, True)

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tttchip.solver.board import Board, mask_of, playable_boards
from tttchip.solver.errors import GameError
from tttchip.solver.notation import Position, decode, draw_board, parse_board, side_by_side
from tttchip.solver.oracle import good_moves

BOARD = Board(x=mask_of([1, 5]), o=mask_of([2, 9]))


@pytest.mark.parametrize(
    "text",
    [
        "xo./.x./..o",
        "XO./.X./..O",
        "xo..x...o",
        "  xo. .x. ..o\n",
        "xo-|-x-|--o",
        "XO_,_X_,__O",
        "xo*;*x*;**o",
        "/xo./.x./..o/",
        "x o . / . x . / . . o",
        "x,o,,,x,,,,o",
        "x,o,b,b,x,b,b,b,o",
        "xo  x   o",
        "xo / x /  o",
        "xo \n x \n  o",
        "xo3/4x6/78o",
        r"xo.\n.x.\n..o",
        "\N{BYTE ORDER MARK}xo.\r\n.x.\r\n..o\r\n\r\n",
        "xo.\r.x.\r..o",
        "x\to\t\n\tx\t\n\t\to",
        "x;o;\n;x;\n;;o",
        "xo.\t.x.\t..o",
        "\txo.\n\t.x.\n\t..o",
        "'xo./.x./..o'",
        "```text\nxo.\n.x.\n..o\n```\n",
        "x,o,\n,,\n,x,\n,,\n,,o",
        "xo..x\N{HORIZONTAL ELLIPSIS}o",
        "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
        "[['X', 'O', ' '], ['', 'X', None], [' ', ' ', 'O']]",
        '["X","O",null,null,"X",null,null,null,"O"]',
        json.dumps([["X", "O", ""], ["", "X", ""], ["", "", "O"]], indent=2),
        json.dumps(["X", "O", "", "", "X", " ", None, "", "O"], indent="\t"),
        json.dumps({"board": ["XO ", " X ", "  O"]}, indent=4).replace("\n", "\r\n"),
        "['XO ', ' X ', '  O']",
        "board = [\n    ['X', 'O', ''],\n    ['', 'X', ''],\n    ['', '', 'O'],\n]\n",
        "|   |   |   |\n|---|---|---|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
        "||||\n|:-:|:-:|:-:|\n|X|O|-|\n|-|X|-|\n|-|-|O|",
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "[['X' 'O' '.']\n ['.' 'X' '.']\n ['.' '.' 'O']]",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O ",
        "X | O |\n---------\n  | X |\n---------\n  |   | O",
        "X|O|-\n-|-|-\n-|X|-\n-|-|-\n-|-|O",
        "_X_|_O_|___\n___|_X_|___\n   |   | O",
        "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
        "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │O│\n└─┴─┴─┘",
        "+---+\n|XO |\n| X |\n|  O|\n+---+",
        "  | |\n X|O|\n__|_|_\n  | |\n  |X|\n__|_|_\n  | |\n  | |O\n  | |",
    ],
)
def test_ways_to_write_one_board(text):
    assert parse_board(text) == Position(BOARD, "X")


@pytest.mark.parametrize(
    "text",
    ["---------", "---\n---\n---", "- - -\n- - -\n- - -", " " * 9, "123456789", "___/___/___"],
)
def test_ways_to_write_the_empty_board(text):
    assert parse_board(text).board == Board()


@pytest.mark.parametrize(
    ("text", "to_move", "position"),
    [
        ("x../.../...", None, Position(Board(0, 1), "O")),
        ("x../.../...", "o", Position(Board(0, 1), "O")),
        ("o../.../...", None, Position(Board(0, 1), "X")),
        ("xo./.../...", None, Position(Board(1, 2), "X")),
        ("xo./.../...", "O", Position(Board(2, 1), "O")),
    ],
)
def test_whose_turn_it_is(text, to_move, position):
    assert parse_board(text, to_move) == position
    assert str(position) == text


@pytest.mark.parametrize(
    ("text", "to_move", "cause"),
    [
        ("", None, "this has 0"),
        ("xo./.x./..", None, "this has 8"),
        ("x.o .x. .", None, "this has 7"),
        ("xo./.x./..o/...", None, "this has 12"),
        ("xo/..x./..o", None, "these have 2, 4, 3"),
        ("xo.. / x...o", None, "3 rows, and this has 2"),
        ("x,o,\n,,\n,,\n,x,", None, "this has 6"),
        ("xq./.../...", None, "unknown sign 'q'"),
        ("x0./.../...", None, "0 could be"),
        ("112/212/221", None, "cell 2 holds 1"),
        ("xx./.../...", None, "2 X and 0 O"),
        ("xxx/oo./...", None, "X has three in a row"),
        ("ooo/xx./x..", None, "O has three in a row"),
        ("xxx/ooo/...", None, "both have three"),
        ("xox/xoo/oxx", None, "full"),
        ("x../.../...", "x", "it is O's turn"),
        (".../.../...", "z", "X or O"),
        ("." * 5000, None, "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_board_names_its_cause(text, to_move, cause):
    with pytest.raises(GameError, match=cause):
        parse_board(text, to_move)


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("| | | |\n|-|-|-|\n|x| | |\n|-|-|-|\n| | |o|", ".../x../..o"),
        ("| | | |\n|---|---|---|\n|x| | |\n|-|-|-|\n| | |o|", "x../.../..o"),
        ("| | | |\n|---|---|---|\n|x| | |\n| | |o|", ".../x../..o"),
        ('["   ", "x o", "   "]', ".../x.o/..."),
    ],
)
def test_an_empty_row_is_not_taken_for_a_header(text, board):
    assert str(parse_board(text)) == board


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_text(encoding):
    assert parse_board(decode("xo·/·x·/··o".encode(encoding))).board == BOARD


@pytest.mark.parametrize("mover", "XO")
def test_every_board_is_read_back_from_its_text_and_its_drawing(mover):
    for board in playable_boards():
        position = Position(board, mover)
        assert parse_board(str(position), mover) == position
        assert parse_board(draw_board(board, good_moves(board), mover), mover) == position
        assert parse_board(draw_board(board, mover=mover), mover) == position


@given(
    board=st.sampled_from(playable_boards()),
    empty=st.sampled_from("._-*·"),
    between_cells=st.sampled_from(["", " ", "|", " | ", ",", ", "]),
    between_rows=st.sampled_from(["/", " / ", "\n", "\r\n", ";", "\n-+-+-\n", "\n\n"]),
    case=st.sampled_from([str.lower, str.upper]),
    margin=st.sampled_from(["", " ", "\n"]),
)
def test_any_mix_of_styles(board, empty, between_cells, between_rows, case, margin):
    rows = case(str(board)).replace(".", empty).split("/")
    text = between_rows.join(between_cells.join(row) for row in rows)
    assert parse_board(margin + text + margin).board == board


@given(st.text() | st.text("xo.-_ |/,;+[]\n\t5", max_size=30))
def test_any_text_gives_a_playable_board_or_one_line(text):
    try:
        position = parse_board(text)
    except GameError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert position.board.is_playable


@given(board=st.sampled_from(playable_boards()), place=st.integers(0, 10), extra=st.booleans())
def test_a_lost_or_doubled_cell_is_never_accepted(board, place, extra):
    text = str(board)
    if text[place] != "/":
        with pytest.raises(GameError, match="9 cells"):
            parse_board(text[:place] + text[place] * 2 * extra + text[place + 1 :])


def test_drawings():
    drawings = {"good": draw_board(BOARD, mask_of([4, 7])), "odd": draw_board(BOARD, {1: "?"}, "O")}
    assert side_by_side(drawings).splitlines() == [
        "good            odd",
        " X | O |         O?| X |",
        "---+---+---     ---+---+---",
        " * | X |           | O |",
        "---+---+---     ---+---+---",
        " * |   | O         |   | X",
    ]

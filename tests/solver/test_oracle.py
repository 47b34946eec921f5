"""The oracle against published values."""

import hashlib
from collections import Counter
from functools import cache

import pytest

from tttchip.solver.board import CELLS, LINES, Board, cells_of, has_line, playable_boards
from tttchip.solver.notation import parse_board
from tttchip.solver.oracle import Value, good_moves, value
from tttchip.solver.symmetry import WIRINGS, distinct, playable_classes, voters

KNUTHS_LIST = "5646d7daf541f1b423b54e57a7da422f3a959ff69a00f800b334ac1f9d62f765"


@cache
def tree(board):
    """The nodes of the game tree below a board, and its games by how they end."""
    if board.is_over:
        marks = (board.x | board.o).bit_count()
        ending = "draw" if not has_line(board.o) else "first" if marks % 2 else "second"
        return Counter({"nodes": 1, ending: 1})
    return sum((tree(board.play(cell)) for cell in board.empty_cells), Counter(nodes=1))


def positions():
    return {Board()} | {b.play(cell) for b in playable_boards() for cell in b.empty_cells}


def test_the_game_tree():
    counts = tree(Board())
    assert counts == {"nodes": 549_946, "first": 131_184, "second": 77_904, "draw": 46_080}
    assert counts.total() - counts["nodes"] == 255_168


def test_positions():
    assert (len(positions()), len(distinct(positions()))) == (5478, 765)


def test_playable_boards():
    boards = playable_boards()
    assert (len(boards), len(playable_classes())) == (4520, 627)
    assert sum(board.x.bit_count() == board.o.bit_count() for board in boards) == 2423
    assert set(boards) == {board for board in positions() if not board.is_over}


def test_values():
    counts = Counter(map(value, playable_boards()))
    assert counts == {Value.WIN: 2836, Value.DRAW: 1052, Value.LOSS: 632}


def test_boards_on_which_each_cell_is_good():
    counts = Counter(cell for board in playable_boards() for cell in cells_of(good_moves(board)))
    assert [counts[cell] for cell in CELLS] == [1081, 804, 1081, 804, 1323, 804, 1081, 804, 1081]


def test_knuths_list():
    text = "".join(f"{board.x} {board.o} {good_moves(board)}\n" for board in playable_boards())
    assert hashlib.sha256(text.encode()).hexdigest() == KNUTHS_LIST


@pytest.mark.parametrize(
    ("text", "worth", "moves"),
    [
        (".../.../...", "draw", "123456789"),
        ("o../.../...", "draw", "5"),
        (".../.o./...", "draw", "1379"),
        (".o./.../...", "draw", "1358"),
        ("o../.x./..o", "draw", "2468"),
        ("xo./.../...", "win", "457"),
        ("xx./..o/.o.", "win", "34579"),
        ("oo./ox./.x.", "loss", "3679"),
    ],
)
def test_known_boards(text, worth, moves):
    board = parse_board(text).board
    assert str(value(board)) == worth
    assert cells_of(good_moves(board)) == tuple(map(int, moves))


def test_the_wirings_are_those_of_the_exercise():
    assert {str(wiring): (wiring.target("c"), wiring.target("s")) for wiring in WIRINGS} == {
        "123456789": (1, 2),
        "147258369": (1, 4),
        "321654987": (3, 2),
        "369258147": (3, 6),
        "741852963": (7, 4),
        "789456123": (7, 8),
        "963852741": (9, 6),
        "987654321": (9, 8),
    }
    assert sum(len(voters(cell)) - 1 for cell in CELLS) == 15


@pytest.mark.parametrize("wiring", WIRINGS, ids=str)
def test_a_wiring_keeps_lines_and_good_moves(wiring):
    assert {tuple(sorted(wiring.cells[cell - 1] for cell in line)) for line in LINES} == set(LINES)
    for board in playable_classes():
        assert good_moves(wiring.view(board)) == wiring.view_mask(good_moves(board))

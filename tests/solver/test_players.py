import pytest

from tttchip.solver import players
from tttchip.solver.board import CORNERS, Board, has_line, mask_of, playable_boards
from tttchip.solver.oracle import Value, move_value, value


def board_of(x=(), o=()):
    return Board(mask_of(x), mask_of(o))


def test_winning_blocking_and_forking_cells():
    assert players.winning_cells(board_of(x=[1, 2], o=[4, 5])) == (3,)
    assert players.blocking_cells(board_of(x=[1, 2], o=[4, 5])) == (6,)
    assert players.forking_cells(board_of(x=[1, 9], o=[3, 5])) == (7,)


def test_two_lines_that_wait_for_one_cell_are_no_fork():
    assert 2 not in players.forking_cells(board_of(x=[1, 6, 9], o=[4, 5, 8]))


@pytest.mark.parametrize("level", [*players.LEVELS.values(), players.earnest, players.trap_moves])
def test_every_player_always_has_a_legal_candidate(level):
    for board in playable_boards():
        assert set() < set(level(board)) <= set(board.empty_cells)


def test_easy_takes_a_win_only_when_alert():
    board = board_of(x=[1, 2], o=[4, 5])
    assert players.easy(board) == (3,)
    assert players.easy(board, alert=False) == (3, 6, 7, 8, 9)


@pytest.mark.parametrize(
    ("x", "o", "candidates"),
    [
        ([1, 2], [4, 5], (3,)),
        ([1], [4, 5], (6,)),
        ([], [1], (5,)),
        ([5], [1, 9], (3, 7)),
        ([3, 4, 9], [1, 5, 6, 7], (2, 8)),
    ],
)
def test_medium_wins_blocks_then_takes_centre_corner_side(x, o, candidates):
    assert players.medium(board_of(x, o)) == candidates


def test_a_fork_beats_medium():
    board = board_of(x=[5], o=[1, 9])
    assert value(board) is Value.DRAW
    assert {move_value(board, cell) for cell in players.medium(board)} == {Value.LOSS}


def test_earnest_neither_toys_nor_gives_up():
    assert players.earnest(board_of(x=[1, 2], o=[6, 8])) == (3,)
    assert players.earnest(board_of(x=[5, 8], o=[1, 2, 4])) == (3, 7)
    assert all(set(players.earnest(b)) <= set(players.perfect(b)) for b in playable_boards())


@pytest.mark.parametrize(("opening", "losing"), [(1, 7), (5, 4), (2, 4)])
def test_losing_replies_to_each_opening(opening, losing):
    assert len(players.losing_replies(Board(), opening)) == losing


def test_impossible_opens_in_a_corner_and_sets_traps_in_every_draw():
    assert players.impossible(Board()) == CORNERS
    drawn = (board for board in playable_boards() if value(board) is Value.DRAW)
    assert all(players.impossible(board) == players.trap_moves(board) for board in drawn)


def test_impossible_against_itself_ends_as_value_and_distance_foretell():
    for start in playable_boards():
        board, moves = start, 0
        while not board.is_over:
            board, moves = board.play(players.impossible(board)[0]), moves + 1
        assert moves == players.distance(start)
        assert value(start) == has_line(board.o) * (1 if moves % 2 else -1)

"""What the `rules` chip says about itself. That it is exact is tested with the other chips."""

import pytest
from amaranth.hdl import Module, Signal
from amaranth.sim import Simulator

from tttchip.hdl.rules import chip as rules_module
from tttchip.hdl.rules.chip import TRIANGLES, Rules
from tttchip.hdl.rules.openings import BLUNDERS, QUIET_WINS
from tttchip.solver.board import CELLS, Board, cells_of, mask_of
from tttchip.solver.oracle import Value, good_moves, move_value


def board_of(text):
    signs = text.replace("/", "")
    return Board(*(mask_of(c for c in CELLS if signs[c - 1] == mark) for mark in "xo"))


def holding(text, ask):
    """The keys of the wires from `ask(rules)` that are 1 on a board."""
    m, x, o = Module(), Signal(9), Signal(9)
    wires = ask(Rules(m, x, o))
    found = []

    async def bench(context):
        context.set(x, board_of(text).x)
        context.set(o, board_of(text).o)
        found.extend(key for key, wire in wires.items() if context.get(wire))

    simulator = Simulator(m)
    simulator.add_testbench(bench)
    simulator.run()
    return found


def cells_where(text, name):
    """The empty cells for which an idea such as `x.forks` holds."""

    def ask(rules):
        owner = rules.x if name.startswith("x.") else rules
        return {c: getattr(owner, name.removeprefix("x."))(c) for c in board_of(text).empty_cells}

    return tuple(holding(text, ask))


@pytest.mark.parametrize(
    ("name", "board", "cells"),
    [
        ("x.completes", "xx./oo./...", (3,)),
        ("x.forks", "xox/.../o..", (9,)),
        ("meets_threats", "oo./.x./...", (3,)),
        ("can_afford", "xx./..o/.o.", (3, 4, 5, 7, 9)),
        ("adds_a_threat", "xx./o../o..", (3, 5, 8, 9)),
        ("sets_a_trap", "x.o/.../...", (4, 7, 9)),
        ("best", "xo./.../...", (4, 5, 7)),
        ("safe", "oxo/.../...", (5,)),
        ("deflects", "o../.x./..o", (2, 4, 6, 8)),
    ],
)
def test_each_idea_on_the_board_that_shows_it(name, board, cells):
    assert cells_where(board, name) == cells


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("ox./.o./...", ["lost"]),
        ("xx./xoo/.o.", ["threatens twice"]),
        ("xo./.../...", ["can attack", "open triangle"]),
    ],
)
def test_ideas_about_the_whole_board(board, expected):
    def ask(rules):
        return {
            "lost": rules.lost(),
            "threatens twice": rules.x.threatens_twice(),
            "can attack": rules.can_attack(),
            "open triangle": rules.open_triangle((1, 7, 9)),
        }

    assert holding(board, ask) == expected


def test_there_are_sixteen_triangles():
    assert len(TRIANGLES) == 16


@pytest.mark.parametrize(
    ("opening", "worth"),
    [(opening, Value.LOSS) for opening in BLUNDERS]
    + [(opening, Value.WIN) for opening in QUIET_WINS],
    ids=lambda value: getattr(value, "board", ""),
)
def test_a_listed_opening_is_true_and_is_all_that_the_rules_miss(opening, worth, monkeypatch):
    board = board_of(opening.board)
    assert {move_value(board, cell) for cell in opening.moves} == {worth}
    monkeypatch.setattr(rules_module, "BLUNDERS", ())
    monkeypatch.setattr(rules_module, "QUIET_WINS", ())
    unaided = mask_of(cells_where(opening.board, "good"))
    assert cells_of(unaided ^ good_moves(board)) == opening.moves

"""The cocotb benches of the advisor, the player and the serial game, on exported Verilog."""

import pytest
from amaranth.hdl import Module

from tttchip.flow.errors import ToolError
from tttchip.flow.export import advisor_sources, player_sources, serial_sources
from tttchip.flow.export.modules import table_sources
from tttchip.flow.export.verilog import flat_sources
from tttchip.hdl.player.control import LATENCY, Player
from tttchip.hdl.ports import MoveFinder
from tttchip.sim.launch import run_bench
from tttchip.tb import player as player_bench


class EveryCell(MoveFinder):
    def elaborate(self, platform):
        m = Module()
        m.d.comb += self.g.eq(-1)
        return m


def run_console(clock_hz, baud, player=None, **options):
    return run_bench(
        "console",
        "ttt_serial",
        player_sources(player) | serial_sources(),
        parameters={"CLOCK_HZ": clock_hz, "BAUD": baud},
        settings={"divisor": round(clock_hz / baud)},
        **options,
    )


def test_the_advisor_is_right_on_every_input():
    run = run_bench("advisor", "ttt_advisor", flat_sources() | advisor_sources(), tests=1)
    assert run.problems == ()
    assert run.reports == {"inputs": 262_144, "playable": 4520}


def test_an_advisor_that_answers_on_unplayable_boards_fails():
    ((name, right),) = advisor_sources().items()
    wrong = right.replace("playable ?", "1'b1 ?")
    assert wrong != right
    run = run_bench("advisor", "ttt_advisor", flat_sources() | {name: wrong}, tests=1)
    assert "not 0000000000" in run.problems[0]


def test_the_exported_tables_are_right_on_every_board():
    assert run_bench("moves", "ttt_moves_lut4", table_sources(), tests=1).problems == ()


def test_the_player_plays_by_the_rules():
    assert player_bench.LATENCY == LATENCY
    assert run_bench("player", "ttt_player", player_sources(), tests=9).problems == ()


def test_a_player_with_a_wrong_circuit_fails():
    sources = player_sources(Player(EveryCell()))
    run = run_bench("player", "ttt_player", sources, tests=1, only="whole_games/level=2")
    assert len(run.problems) == 1
    assert "whole_games" in run.problems[0]


def test_the_serial_game_plays_through_its_pins():
    assert run_console(12_000_000, 1_500_000, tests=6).problems == ()


def test_the_serial_game_plays_at_other_rates():
    """16.67 clocks a bit must be rounded up, and 17 need wider timers."""
    run = run_console(50_000_000, 3_000_000, tests=2, only="a_whole_game|line_ends")
    assert run.problems == ()


@pytest.mark.parametrize("baud", [3_000_000, 1_150_000, 1_125_000])
def test_rates_that_would_not_work_stop_the_build(baud):
    with pytest.raises(ToolError, match="cannot_make_this_BAUD"):
        run_console(12_000_000, baud, tests=0)


def test_a_serial_game_with_a_wrong_circuit_fails():
    run = run_console(12_000_000, 1_500_000, Player(EveryCell()), tests=1, only="a_whole_game")
    assert len(run.problems) == 1
    assert "a_whole_game" in run.problems[0]

"""The cocotb benches of the advisor, the player and the serial game, on exported Verilog."""

from amaranth.hdl import Module

from tttchip.flow.export.modules import advisor_sources, player_sources
from tttchip.flow.export.verilog import flat_sources, to_verilog
from tttchip.hdl.console.game import SerialGame
from tttchip.hdl.player.control import LATENCY, Player
from tttchip.hdl.ports import MoveFinder
from tttchip.sim.launch import run_bench
from tttchip.tb import player as player_bench

DIVISOR = 8


class EveryCell(MoveFinder):
    def elaborate(self, platform):
        m = Module()
        m.d.comb += self.g.eq(-1)
        return m


def run_console(game, **options):
    sources = {"game.v": to_verilog(game, "game", passes="opt; pmuxtree; opt")}
    return run_bench("console", "game", sources, settings={"divisor": DIVISOR}, **options)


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


def test_the_player_plays_by_the_rules():
    assert player_bench.LATENCY == LATENCY
    assert run_bench("player", "ttt_player", player_sources(), tests=9).problems == ()


def test_a_player_with_a_wrong_circuit_fails():
    sources = player_sources(Player(EveryCell()))
    run = run_bench("player", "ttt_player", sources, tests=1, only="whole_games/level=2")
    assert len(run.problems) == 1
    assert "whole_games" in run.problems[0]


def test_the_serial_game_plays_through_its_pins():
    assert run_console(SerialGame(DIVISOR), tests=6).problems == ()


def test_a_serial_game_with_a_wrong_circuit_fails():
    run = run_console(SerialGame(DIVISOR, Player(EveryCell())), tests=1, only="a_whole_game")
    assert len(run.problems) == 1
    assert "a_whole_game" in run.problems[0]

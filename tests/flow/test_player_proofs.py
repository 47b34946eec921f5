import re
from dataclasses import replace

import pytest
from amaranth.hdl import Module

from tttchip.flow.export import player_sources
from tttchip.flow.prove.harness import run_proof
from tttchip.flow.prove.player import CLAIMS, player_proofs
from tttchip.hdl.player.control import LATENCY, Player
from tttchip.hdl.ports import MoveFinder

ONE_MARK, NO_OVERWRITE, NEVER_LOSES = range(len(CLAIMS))


class SideOnly(MoveFinder):
    """Cell 2 loses to an opening in the centre."""

    def elaborate(self, platform):
        m = Module()
        m.d.comb += self.g.eq(0b10)
        return m


def spoiled(pattern, replacement):
    """A player, with a tiny circuit for speed, whose Verilog has been edited."""
    ((name, verilog),) = player_sources(Player(SideOnly())).items()
    verilog, edits = re.subn(pattern, replacement, verilog)
    assert edits == 1
    return {name: verilog}


@pytest.mark.parametrize("claim", [ONE_MARK, NO_OVERWRITE, NEVER_LOSES])
def test_the_exported_player_is_proved(claim):
    assert run_proof(player_proofs()[claim]).proved


@pytest.mark.parametrize(
    ("claim", "pattern", "replacement"),
    [
        (ONE_MARK, r"assign person = (.*);", r"assign person = (\1) & ~9'd2;"),
        (NO_OVERWRITE, r"assign machine = (.*);", r"assign machine = (\1) | person & 9'd16;"),
    ],
)
def test_a_spoiled_player_is_refuted_with_a_board(claim, pattern, replacement):
    outcome = run_proof(player_proofs(spoiled(pattern, replacement))[claim])
    assert not outcome.proved
    assert "---+---+---" in outcome.counterexample


def test_a_wrong_circuit_is_refuted_with_the_losing_move():
    proof = player_proofs(player_sources(Player(SideOnly())))[NEVER_LOSES]
    # The base case of the induction, in one step: a reset, the person's move and the reply.
    outcome = run_proof(replace(proof, steps=2 * (LATENCY + 1) + 2, bounded=True))
    assert not outcome.proved
    assert outcome.trace[-1]["person"].bit_count() == 1
    assert outcome.trace[-1]["offered"]
    assert "*" in outcome.counterexample.partition("X is the person")[0]

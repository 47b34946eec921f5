"""Games against `Player`, simulated clock by clock.

A game is only its list of moves. Each question runs the hardware through that list from a reset,
which takes milliseconds and gives undo to a player that has no such input.
"""

import random
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from amaranth.sim import Simulator

from tttchip.hdl.player.choice import Generator
from tttchip.hdl.player.control import Level, Player, Result


class Turn(NamedTuple):
    """The person's cell, and the level at which the machine answered."""

    cell: int
    level: Level


@dataclass(frozen=True)
class Game:
    """`seed` stands for the moments at which the person moved."""

    seed: int
    machine_first: bool = False
    opening_level: Level = Level.PERFECT
    turns: tuple[Turn, ...] = ()

    def after(self, cell: int, level: Level) -> "Game":
        return replace(self, turns=(*self.turns, Turn(cell, level)))


class View(NamedTuple):
    """The player's outputs after a game's last turn. `reply` is its answer in that turn."""

    person: int
    machine: int
    hint: int
    result: Result
    reply: int | None
    refused: bool


class SimulatedPlayer:
    """`player` is the hardware to run; the default is the one exported as `ttt_player`."""

    def __init__(self, player: Player | None = None) -> None:
        self._player = player or Player()
        self._simulator: Any = Simulator(self._player)
        self._simulator.add_clock(1e-6)  # type: ignore[no-untyped-call]
        self._has_run = False

    def view(self, game: Game) -> View:
        self._game = game
        if self._has_run:
            self._simulator.reset()
        else:
            self._simulator.add_testbench(self._run)
        self._has_run = True
        self._simulator.run()
        return self._view

    async def _run(self, ctx: Any) -> None:
        player, game = self._player, self._game
        moments = random.Random(game.seed)

        async def answer(level: Level) -> int | None:
            # Setting the generator saves simulating the time that a person takes to think.
            ctx.set(player.generator.state, moments.choice(Generator.STATES))
            ctx.set(player.level, level)
            reply = None
            while not ctx.get(player.move.ready):
                if ctx.get(player.reply.valid):
                    reply = ctx.get(player.reply.payload)
                await ctx.tick()
            return reply

        ctx.set(player.machine_first, game.machine_first)
        ctx.set(player.reply.ready, 1)
        reply, refused = await answer(game.opening_level), False
        for cell, level in game.turns:
            ctx.set(player.move.payload, cell)
            ctx.set(player.move.valid, 1)
            await ctx.tick()
            ctx.set(player.move.valid, 0)
            refused = bool(ctx.get(player.refused))
            reply = await answer(level)
        outputs = (player.person, player.machine, player.hint, player.result)
        person, machine, hint, result = map(ctx.get, outputs)
        self._view = View(person, machine, hint, result, reply, refused)

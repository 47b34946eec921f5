"""Two players face each other in an Amaranth design: `python examples/integration/self_play.py`."""

from collections import Counter
from typing import Any

from amaranth.hdl import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out
from amaranth.sim import Simulator

from tttchip.hdl.player.control import Level, Player, Result

GAMES = 10


class Match(wiring.Component):
    """The perfect level against the easy one. `result` is as the perfect player sees it."""

    new_game: In(1)
    expert_first: In(1)
    result: Out(Result)

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.expert = expert = Player()
        m.submodules.novice = novice = Player()
        wiring.connect(m, expert.reply, novice.move)
        wiring.connect(m, novice.reply, expert.move)
        m.d.comb += [
            expert.level.eq(Level.PERFECT),
            novice.level.eq(Level.EASY),
            expert.machine_first.eq(self.expert_first),
            novice.machine_first.eq(~self.expert_first),
            expert.new_game.eq(self.new_game),
            novice.new_game.eq(self.new_game),
            self.result.eq(expert.result),
        ]
        return m


def main() -> None:
    match = Match()
    results: Counter[Result] = Counter()

    async def referee(ctx: Any) -> None:
        for game in range(GAMES):
            ctx.set(match.expert_first, game % 2)
            ctx.set(match.new_game, 1)
            await ctx.tick()
            ctx.set(match.new_game, 0)
            await ctx.tick().until(match.result != Result.PLAYING)
            results[ctx.get(match.result)] += 1

    simulator = Simulator(match)
    simulator.add_clock(1e-6)
    simulator.add_testbench(referee)
    simulator.run()
    won, drawn, lost = (results[r] for r in (Result.MACHINE_WON, Result.DRAW, Result.PERSON_WON))
    print(f"perfect against easy: {won} won, {drawn} drawn, {lost} lost")


if __name__ == "__main__":
    main()

"""Plays the Tiny Tapeout project through its pins. Needs only cocotb, and runs on gates too."""

import random
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, Timer

MEDIUM, PERFECT = 1, 2
PLAYING, MACHINE_WON, PERSON_WON, DRAW = range(4)
PLAY, NEW_GAME = 1 << 4, 1 << 5
YOURS, MACHINES, HINT = 1, 2, 3  # bits of uio_out

# Enough for a button's synchronizer, the machine's move and the next hint.
TURN_CLOCKS = 30
# How long `play` must be low before a press on the same cell is no bounce.
REST_CLOCKS = 1 << 16
CLOCK_NS = 100


class Panel:
    """The switches, buttons and lamps."""

    def __init__(self, dut: Any, level: int) -> None:
        self.dut = dut
        self.level = level

    @classmethod
    async def power_up(cls, dut: Any, level: int) -> "Panel":
        Clock(dut.clk, CLOCK_NS, "ns", impl="gpi").start()
        dut.ena.value, dut.rst_n.value, dut.ui_in.value, dut.uio_in.value = 1, 0, 0, 0
        await ClockCycles(dut.clk, 4, rising=False)
        dut.rst_n.value = 1
        panel = cls(dut, level)
        await panel.hold(0, TURN_CLOCKS)
        return panel

    async def hold(self, pins: int, clocks: int) -> None:
        self.dut.ui_in.value = pins | self.level << 6
        await Timer(clocks * CLOCK_NS - CLOCK_NS // 4, "ns")
        await FallingEdge(self.dut.clk)

    async def bounce(self, before: int, after: int, chance: random.Random) -> None:
        """Change the pins as contacts do: each chatters on its own for about 100 µs."""
        for _ in range(20):
            await self.hold(
                before ^ (before ^ after) & chance.getrandbits(6), chance.randint(1, 99)
            )
        await self.hold(after, TURN_CLOCKS)

    async def press(self, button: int, cell: int = 0) -> None:
        await self.hold(button | cell, 4)
        await self.hold(cell, TURN_CLOCKS)
        assert self.lamps(4), "the chip is not ready"

    def lamps(self, lowest: int, count: int = 1) -> int:
        return int(self.dut.uo_out.value) >> lowest & (1 << count) - 1

    async def cells(self, kind: int) -> set[int]:
        """Scan the board for one of `YOURS`, `MACHINES` and `HINT`."""
        found = set()
        for cell in range(1, 10):
            await self.hold(cell, 1)
            if int(self.dut.uio_out.value) >> kind & 1:
                found.add(cell)
        return found

    async def play_out(self, choose: Callable[[list[int]], int], *, hinted: bool) -> int:
        """Finish the game, choosing among the hints or all empty cells. Returns its result."""
        while self.lamps(6, 2) == PLAYING:
            yours, machines = await self.cells(YOURS), await self.cells(MACHINES)
            empty = set(range(1, 10)) - yours - machines
            cell = choose(sorted(await self.cells(HINT) if hinted else empty))
            await self.press(PLAY, cell)
            assert await self.cells(YOURS) == yours | {cell}
            assert await self.cells(MACHINES) == (machines | {self.lamps(0, 4)}) - {0}
        return self.lamps(6, 2)


@cocotb.test()
async def perfect_beats_or_draws_random_play(dut: Any) -> None:
    panel = await Panel.power_up(dut, PERFECT)
    choose = random.Random(1).choice
    results = set()
    for game in range(10):
        dut.uio_in.value = game % 2
        await panel.press(NEW_GAME)
        assert len(await panel.cells(MACHINES)) == game % 2
        results.add(await panel.play_out(choose, hinted=False))
    assert MACHINE_WON in results
    assert PERSON_WON not in results


@cocotb.test()
async def hints_hold_perfect_to_a_draw(dut: Any) -> None:
    panel = await Panel.power_up(dut, PERFECT)
    assert await panel.play_out(min, hinted=True) == DRAW


@cocotb.test()
async def a_fork_beats_medium(dut: Any) -> None:
    panel = await Panel.power_up(dut, MEDIUM)
    await panel.press(PLAY, 1)
    await panel.press(PLAY, 9)
    assert await panel.play_out(min, hinted=True) == PERSON_WON


@cocotb.test()
async def illegal_moves_are_refused(dut: Any) -> None:
    panel = await Panel.power_up(dut, PERFECT)
    await panel.press(PLAY, 1)
    for cell in (0, 1, 5, 10, 15):
        await panel.press(PLAY, cell)
        assert panel.lamps(5)
        assert (await panel.cells(YOURS), await panel.cells(MACHINES)) == ({1}, {5})
    await panel.press(PLAY, 2)
    assert not panel.lamps(5)


@cocotb.test()
async def bouncing_switches_play_each_move_once(dut: Any) -> None:
    panel = await Panel.power_up(dut, PERFECT)
    chance = random.Random(1)
    # The last move's switches are changed to 7 while its button is still down.
    pins = [0, NEW_GAME, 0, 1, 1 | PLAY, 1, 2, 2 | PLAY, 7 | PLAY, 7]
    for before, after in pairwise(pins):
        await panel.bounce(before, after, chance)
        assert not panel.lamps(5), "a bounce was taken for a move"
    assert (await panel.cells(YOURS), await panel.cells(MACHINES)) == ({1, 2}, {5, 3})

    await panel.hold(7, REST_CLOCKS)
    await panel.press(PLAY, 7)
    assert await panel.cells(YOURS) == {1, 2, 7}, "a press after a rest was taken for a bounce"

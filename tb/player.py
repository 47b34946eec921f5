"""`ttt_player`, clock by clock, against the software players and the oracle."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, RisingEdge

from tttchip.solver import players
from tttchip.solver.board import CELLS, Board, cells_of, has_line, mask_of
from tttchip.tb.driver import read, report

LATENCY = 10
EASY, MEDIUM, PERFECT, ALSO_PERFECT = range(4)
PLAYING, MACHINE_WON, PERSON_WON, DRAW = range(4)
GAMES = 40

CANDIDATES: dict[int, players.Player] = {
    EASY: lambda board: board.empty_cells,
    MEDIUM: players.medium,
    PERFECT: players.earnest,
    ALSO_PERFECT: players.earnest,
}


class Table:
    """Sits opposite the player, keeps its own board, and compares the two on every clock."""

    def __init__(self, dut: Any) -> None:
        self.dut = dut
        self.random = random.Random(1)
        self.person = self.machine = 0
        self.machine_to_move = False
        self.level = PERFECT
        self.wins_seen: Counter[bool] = Counter()
        Clock(dut.clk, 10, "ns").start(start_high=False)

    @property
    def result(self) -> int:
        if has_line(self.person) or has_line(self.machine):
            return PERSON_WON if has_line(self.person) else MACHINE_WON
        return PLAYING if Board(self.person, self.machine).empty_cells else DRAW

    async def clock(self, **inputs: int) -> tuple[int, int]:
        """One clock with these inputs high. Returns `move_ready` and `reply_valid` at its edge."""
        for name in ("rst", "new_game", "move_valid", "move_payload", "reply_ready"):
            getattr(self.dut, name).value = inputs.get(name, 0)
        await RisingEdge(self.dut.clk)
        handshakes = read(self.dut.move_ready), read(self.dut.reply_valid)
        await FallingEdge(self.dut.clk)
        return handshakes

    def compare(self) -> None:
        outputs = self.dut.person, self.dut.machine, self.dut.result
        assert tuple(map(read, outputs)) == (self.person, self.machine, self.result)

    async def think(self, clocks: int = LATENCY) -> None:
        """Pester the busy player with both handshakes; it must do nothing."""
        for _ in range(clocks):
            self.compare()
            cell = self.random.choice(CELLS)
            assert await self.clock(move_valid=1, move_payload=cell, reply_ready=1) == (0, 0)

    async def start(self, level: int, machine_first: bool, *, reset: bool = False) -> None:
        self.dut.level.value = self.level = level
        self.dut.machine_first.value = self.machine_to_move = machine_first
        self.person = self.machine = 0
        pester = {"move_valid": 1, "move_payload": 5, "reply_ready": 1}
        if reset:
            assert await self.clock(rst=1, **pester) == (0, 0)
        assert await self.clock(new_game=not reset, **pester) == (0, 0)

    async def dawdle(self, handshakes: tuple[int, int]) -> None:
        for _ in range(self.random.choice([0, 0, 1, 2, 7])):
            assert await self.clock() == handshakes
            self.compare()

    async def move(self, cell: int) -> None:
        board = Board(self.person, self.machine)
        hints = () if board.is_over else players.earnest(board)
        await self.dawdle((1, 0))
        assert await self.clock(move_valid=1, move_payload=cell) == (1, 0)
        legal = not board.is_over and cell in board.empty_cells
        assert read(self.dut.refused) != legal
        if legal:
            self.person |= mask_of([cell])
            self.machine_to_move = True
        else:
            assert cells_of(read(self.dut.hint)) == hints
        self.compare()

    async def take_reply(self) -> int:
        board = Board(self.machine, self.person)
        cell = read(self.dut.reply_payload)
        assert cell in CANDIDATES[self.level](board), f"level {self.level} plays {cell} on {board}"
        await self.dawdle((0, 1))
        assert read(self.dut.reply_payload) == cell
        assert await self.clock(reply_ready=1) == (0, 1)
        if wins := players.winning_cells(board):
            self.wins_seen[cell in wins] += 1
        self.machine |= mask_of([cell])
        self.machine_to_move = False
        return cell

    async def turn(self, choose: Callable[[Sequence[int]], int], *, hinted: bool = False) -> None:
        """The next move, by whichever side is due."""
        await self.think()
        if self.machine_to_move:
            await self.take_reply()
            return
        board = Board(self.person, self.machine)
        hints = cells_of(read(self.dut.hint))
        assert hints == players.earnest(board)
        await self.move(choose(hints if hinted else board.empty_cells))

    async def play_out(self, *, hinted: bool = False) -> int:
        while self.result == PLAYING:
            await self.turn(self.random.choice, hinted=hinted)
        await self.think()
        return self.result


async def powered_up(dut: Any) -> Table:
    table = Table(dut)
    dut.rst.value = 1
    await FallingEdge(dut.clk)
    await table.start(PERFECT, False, reset=True)
    return table


@cocotb.test()
@cocotb.parametrize(level=list(CANDIDATES))
async def plays_whole_games(dut: Any, level: int) -> None:
    table = await powered_up(dut)
    results: Counter[int] = Counter()
    for game in range(GAMES):
        await table.start(level, machine_first=game % 2 == 1)
        results[await table.play_out(hinted=game % 4 == 0)] += 1
    report(f"level {level}", results)
    assert results[MACHINE_WON]
    assert table.wins_seen[True] > table.wins_seen[False]
    if level == EASY:
        assert results[PERSON_WON]
        assert table.wins_seen[False]
    if level >= PERFECT:
        assert results[DRAW]
        assert not results[PERSON_WON]


@cocotb.test()
async def a_fork_beats_medium(dut: Any) -> None:
    table = await powered_up(dut)
    await table.start(MEDIUM, False)
    for choose in (min, min, max, max):  # cell 1, the centre, cell 9, a corner
        await table.turn(choose)
    assert await table.play_out(hinted=True) == PERSON_WON


@cocotb.test()
async def illegal_moves_change_nothing(dut: Any) -> None:
    table = await powered_up(dut)
    for game in range(4):
        await table.start(EASY, machine_first=game % 2 == 1)
        while table.result == PLAYING:
            await table.think()
            if table.machine_to_move:
                await table.take_reply()
                continue
            empty = Board(table.person, table.machine).empty_cells
            for cell in (*sorted(set(range(16)) - set(empty)), table.random.choice(empty)):
                await table.move(cell)
        await table.think()
        for cell in range(16):
            await table.move(cell)


@cocotb.test()
@cocotb.parametrize(reset=[False, True])
async def a_game_can_be_abandoned_on_any_clock(dut: Any, reset: bool) -> None:
    table = await powered_up(dut)
    for clocks in range(LATENCY + 1):
        for turns in (2, 3):
            await table.start(PERFECT, machine_first=clocks % 2 == 1, reset=reset)
            for _ in range(turns):
                await table.turn(table.random.choice)
            await table.think(clocks)
    await table.start(PERFECT, machine_first=True, reset=reset)
    assert await table.play_out(hinted=True) == DRAW


@cocotb.test()
async def the_moment_of_a_move_decides_the_reply(dut: Any) -> None:
    table = await powered_up(dut)
    replies = set()
    for delay in range(24):
        await table.start(PERFECT, False, reset=True)
        await table.think()
        for _ in range(delay):
            await table.clock()
        await table.move(5)
        await table.think()
        replies.add(await table.take_reply())
    assert replies == {1, 3, 7, 9}

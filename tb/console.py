"""The serial game, through its pins alone: as exported, or as placed and routed.

Settings: `divisor` is the clocks per bit, and `pins` may rename `clk`, `rx` and `tx`, and name
two active-low `leds`.
"""

import random
import re
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, Timer

from tttchip.solver import players
from tttchip.solver.board import CELLS, Board, has_line, mask_of
from tttchip.tb.driver import read, report, settings

CLOCK_NS = 100
PAUSE_FRAMES = 34
PLAYING, MACHINE_WON, PERSON_WON, DRAW = range(4)
HELP = "Tic-tac-toe. You are X."

_ROW = r" (.) \| (.) \| (.)\r\n"
_BOARD = re.compile(r"---\+---\+---\r\n".join([_ROW] * 3))


class Terminal:
    """The other end of the line. `board` is the last one drawn, with the person as `x`."""

    def __init__(self, dut: Any) -> None:
        self.dut = dut
        self.pins = settings().get("pins", {})
        self.clk, self.rx, self.tx = (dut[self.pins.get(pin, pin)] for pin in ("clk", "rx", "tx"))
        self.bit_ns = CLOCK_NS * settings()["divisor"]
        self.screen = ""
        self.board = Board()

    @classmethod
    async def connect(cls, dut: Any) -> "Terminal":
        terminal = cls(dut)
        terminal.rx.value = 1
        Clock(terminal.clk, CLOCK_NS, "ns", impl="gpi").start()
        if not terminal.pins:
            dut.rst.value = 1
            await ClockCycles(terminal.clk, 2)
            dut.rst.value = 0
        cocotb.start_soon(terminal._receive())
        assert HELP in await terminal.answer()
        return terminal

    @property
    def leds(self) -> int:
        if not self.pins:
            return read(self.dut.leds)
        return sum(1 - read(self.dut[pin]) << bit for bit, pin in enumerate(self.pins["leds"]))

    async def _receive(self) -> None:
        while True:
            await FallingEdge(self.tx)
            await Timer(self.bit_ns // 2, "ns")
            frame = read(self.tx)
            for bit in range(1, 10):
                await Timer(self.bit_ns, "ns")
                frame |= read(self.tx) << bit
            assert frame & 0x201 == 0x200, "no start bit or no stop bit"
            self.screen += chr(frame >> 1 & 0xFF)

    async def hold(self, level: int, bits: float) -> None:
        self.rx.value = level
        await Timer(round(bits * self.bit_ns), "ns")

    async def send(self, data: bytes, *, speed: float = 1) -> None:
        for byte in data:
            for bit in range(10):
                await self.hold((0x200 | byte << 1) >> bit & 1, 1 / speed)

    async def answer(self) -> str:
        """All that arrives until the line falls silent."""
        start, length = len(self.screen), -1
        while length != len(self.screen):
            length = len(self.screen)
            await Timer(50 * self.bit_ns, "ns")
        if boards := _BOARD.findall(self.screen):
            signs = dict(zip(CELLS, boards[-1], strict=True))
            assert all(sign in f"XO{cell}" for cell, sign in signs.items())
            self.board = Board(*(mask_of(c for c in CELLS if signs[c] == mark) for mark in "XO"))
        return self.screen[start:]

    async def type(self, data: bytes, *, pause: bool = False, speed: float = 1) -> str:
        if pause:
            await self.hold(1, 10 * PAUSE_FRAMES)
        start = len(self.screen)
        await self.send(data, speed=speed)
        await self.answer()
        return self.screen[start:]

    async def move(self, cell: int, level: players.Player) -> str:
        """Play a cell, and check the reply and the board that come back."""
        faced = self.board.play(cell)
        text = await self.type(str(cell).encode())
        replies = [int(reply) for reply in re.findall(r"I play (\d)\.", text)]
        assert len(replies) == (not faced.is_over)
        assert set(replies) <= set(() if faced.is_over else level(faced))
        assert self.board == Board(faced.o, faced.x | mask_of(replies))
        return text

    async def hints(self) -> tuple[int, ...]:
        text = await self.type(b"h")
        assert re.fullmatch(r"Try( \d)+\.\r\nYour move\.\r\n", text), text
        cells = tuple(map(int, re.findall(r"\d", text)))
        assert cells == players.earnest(self.board)
        return cells

    async def follow_hints(self, level: players.Player) -> str:
        while True:
            assert self.leds == PLAYING
            text = await self.move((await self.hints())[0], level)
            if self.board.is_over:
                return text


@cocotb.test()
async def a_whole_game_is_drawn(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    assert "A draw." in await terminal.follow_hints(players.earnest)
    assert terminal.leds == DRAW
    report("screen", terminal.screen)


@cocotb.test()
async def the_machine_starts_and_wins(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    assert "I play" in await terminal.type(b"S")
    assert "taken" in await terminal.type(str(terminal.board.o.bit_length()).encode())
    while not terminal.board.is_over:
        board = terminal.board
        blunders = set(board.empty_cells) - set(players.earnest(board))
        await terminal.move(min(blunders or board.empty_cells), players.earnest)
    assert has_line(terminal.board.o)
    assert terminal.leds == MACHINE_WON
    for key in (b"h", b"1", b"9"):
        assert await terminal.type(key) == "I win. Press n or s.\r\n"
    await terminal.type(b"n")
    assert (terminal.board, terminal.leds) == (Board(), PLAYING)


@cocotb.test()
async def a_fork_beats_medium(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    for key, level in ((b"e", "easy"), (b"p", "perfect"), (b"m", "medium")):
        assert f"Level: {level}." in await terminal.type(key)
    await terminal.move(1, players.medium)
    await terminal.move(9, players.medium)
    assert "You win!" in await terminal.follow_hints(players.medium)
    assert terminal.leds == PERSON_WON


@cocotb.test()
async def line_ends_and_function_keys_are_not_moves(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    for sequence in (b"\x1b[A", b"\x1b[15~", b"\x1b[1;5H", b"\x1bOP"):
        assert await terminal.type(sequence, pause=True) == ""
    assert HELP not in await terminal.type(b"1\r\n2\n", pause=True)
    assert terminal.board == Board(mask_of([1, 2]), mask_of([5, 3]))
    assert (await terminal.type(b"\r\n", pause=True)).count(HELP) == 1
    assert terminal.board == Board(mask_of([1, 2]), mask_of([5, 3]))


@cocotb.test()
async def a_sender_may_be_three_percent_off(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    for speed in (0.97, 1.03):
        assert (await terminal.type(b"hhh", speed=speed)).count("Try") == 3


@cocotb.test()
async def noise_and_pasted_text_never_wedge_it(dut: Any) -> None:
    terminal = await Terminal.connect(dut)
    await terminal.hold(0, 0.3)
    await terminal.hold(1, 20)
    await terminal.hold(0, 100)
    await terminal.hold(1, 1)
    assert await terminal.answer() == "", "a glitch or a break was taken for a key"

    chance = random.Random(1)
    await terminal.send(b"Pasted on 2024-05-17:\r\n\tsome text, 987654321 times. " * 4)
    await terminal.send(chance.randbytes(200))
    await terminal.send(b"n5hs", speed=0.6)
    for _ in range(300):
        await terminal.hold(chance.getrandbits(1), chance.uniform(0.05, 4))
    await terminal.hold(1, 10)
    await terminal.type(b"\x1b")
    await terminal.type(b"pn", pause=True)
    assert terminal.board == Board()
    assert "A draw." in await terminal.follow_hints(players.earnest)

"""The three boards, and the two designs that are built for them."""

import importlib
from dataclasses import dataclass
from typing import Any

from amaranth.hdl import Cat, Elaboratable, Module, Signal
from amaranth.lib import io

from tttchip.flow.errors import ToolError
from tttchip.hdl.advisor import Advisor
from tttchip.hdl.console.game import SerialGame
from tttchip.hdl.player.control import Player

DEFAULT_BAUD = 115_200
MISSING_EXTRA = "FPGA builds need the fpga extra; in the checkout, run: pip install '.[fpga]'"

# A receiver samples the tenth bit 9.5 bits after the start, so both ends together may be 5% off.
_BAUD_TOLERANCE = 0.02
_MIN_DIVISOR = 8


@dataclass(frozen=True)
class FpgaBoard:
    """`platform` is a class in amaranth-boards. `programmer` takes the bitstream's path last."""

    platform: str
    family: str
    suffix: str
    programmer: tuple[str, ...]

    def make_platform(self) -> Any:
        module, name = self.platform.split(".")
        try:
            return getattr(importlib.import_module(f"amaranth_boards.{module}"), name)()
        except ModuleNotFoundError:
            raise ToolError(MISSING_EXTRA) from None

    def baud_divisor(self, baud: int) -> int:
        """The clocks per bit, if the board's clock can make that rate."""
        clock_hz: float = self.make_platform().default_clk_frequency
        divisor = round(clock_hz / baud)
        if divisor < _MIN_DIVISOR or abs(clock_hz / divisor / baud - 1) > _BAUD_TOLERANCE:
            raise ToolError(
                f"a {clock_hz / 1e6:g} MHz clock can't make {baud} baud: that takes a divisor "
                f"of at least {_MIN_DIVISOR} that comes within {_BAUD_TOLERANCE:.0%}"
            )
        return divisor


def _ulx3s(size: str) -> FpgaBoard:
    return FpgaBoard(
        f"ulx3s.ULX3S_{size}_Platform", "ecp5", ".bit", ("openFPGALoader", "-b", "ulx3s")
    )


BOARDS = {
    "icebreaker": FpgaBoard("icebreaker.ICEBreakerPlatform", "ice40", ".bin", ("iceprog",)),
    # The ULX3S is sold with four sizes of FPGA, and a bitstream fits only one.
    "ulx3s": _ulx3s("12F"),
    "ulx3s-25f": _ulx3s("25F"),
    "ulx3s-45f": _ulx3s("45F"),
    "ulx3s-85f": _ulx3s("85F"),
    "tangnano9k": FpgaBoard(
        "tang_nano_9k.TangNano9kPlatform", "gowin", ".fs", ("openFPGALoader", "-b", "tangnano9k")
    ),
}


def _serial_pins(m: Module, platform: Any) -> tuple[Signal, Signal]:
    """The signals from and to the board's USB serial port."""
    uart = platform.request("uart", 0, dir="-")
    m.submodules.rx = rx = io.Buffer(io.Direction.Input, uart.rx)
    m.submodules.tx = tx = io.Buffer(io.Direction.Output, uart.tx)
    return rx.i, tx.o


class GameOnBoard(Elaboratable):
    """The serial game on the USB serial port and the first two LEDs."""

    def __init__(self, player: Player, divisor: int) -> None:
        self._player = player
        self._divisor = divisor

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.game = game = SerialGame(self._divisor, self._player)
        rx, tx = _serial_pins(m, platform)
        m.d.comb += [game.rx.eq(rx), tx.eq(game.tx)]
        for number, lit in enumerate(game.leds):
            led = io.Buffer(io.Direction.Output, platform.request("led", number, dir="-"))
            m.submodules[f"led_{number}"] = led
            m.d.comb += led.o.eq(lit)
        return m


class AdvisorOnBoard(Elaboratable):
    """The advisor between 19 flip-flops, only to be measured.

    Feeding `g` back as `x` keeps all of the logic in use, with two pins and no further LUT.
    """

    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.advisor = advisor = self._advisor
        rx, tx = _serial_pins(m, platform)
        stored = Signal(19, reset_less=True)
        m.d.sync += stored.eq(Cat(advisor.g, rx, advisor.o[:-1], advisor.playable))
        m.d.comb += Cat(advisor.x, advisor.o, tx).eq(stored)
        return m

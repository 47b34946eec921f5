"""The two designs that are built for a board."""

from typing import Any

from amaranth.build import ResourceError  # type: ignore[attr-defined]  # missing from the stubs
from amaranth.hdl import (
    Cat,
    ClockDomain,
    ClockSignal,
    DomainRenamer,
    Elaboratable,
    Module,
    ResetSignal,
    Signal,
)
from amaranth.lib import io
from amaranth.lib.cdc import ResetSynchronizer  # type: ignore[import-untyped]

from tttchip.hdl.advisor import Advisor
from tttchip.hdl.console.game import SerialGame
from tttchip.hdl.player.control import Player


def _serial_pins(m: Module, platform: Any) -> tuple[Signal, Signal]:
    """The signals from and to the board's serial port."""
    uart = platform.request("uart", 0, dir="-")
    m.submodules.rx = rx = io.Buffer(io.Direction.Input, uart.rx)
    m.submodules.tx = tx = io.Buffer(io.Direction.Output, uart.tx)
    return rx.i, tx.o


class GameOnBoard(Elaboratable):
    """The serial game on the serial port, and on the first two LEDs as far as there are any.

    The game's clock is the board's, halved `halvings` times; `divisor` counts the game's clocks.
    """

    def __init__(self, player: Player, divisor: int, halvings: int = 0) -> None:
        self._player = player
        self._divisor = divisor
        self._halvings = halvings

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        game = SerialGame(self._divisor, self._player)
        m.submodules.game = self._slowed(m, game) if self._halvings else game
        rx, tx = _serial_pins(m, platform)
        m.d.comb += [game.rx.eq(rx), tx.eq(game.tx)]
        for number, lit in enumerate(game.leds):
            try:
                port = platform.request("led", number, dir="-")
            except ResourceError:  # there is none, or the serial port has its pin
                continue
            m.submodules[f"led_{number}"] = led = io.Buffer(io.Direction.Output, port)
            m.d.comb += led.o.eq(lit)
        return m

    def _slowed(self, m: Module, game: SerialGame) -> Any:
        """Only the reset crosses between the two clocks, so their skew does not matter."""
        m.domains.slow = ClockDomain(local=True)
        divider = Signal(self._halvings, reset_less=True)
        m.d.sync += divider.eq(divider + 1)
        m.d.comb += ClockSignal("slow").eq(divider[-1])
        m.submodules.reset = ResetSynchronizer(ResetSignal(allow_reset_less=True), domain="slow")
        return DomainRenamer("slow")(game)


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

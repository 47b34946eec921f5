"""Turns whatever arrives on the serial line into the game's few commands."""

from typing import Any

from amaranth.hdl import Module, Signal
from amaranth.lib import enum, stream, wiring
from amaranth.lib.fifo import SyncFIFO
from amaranth.lib.wiring import In, Out

from tttchip.hdl.console.uart import constant
from tttchip.solver.board import CELLS

QUEUED_KEYS = 8
ESCAPE = 0x1B


class Key(enum.IntEnum, shape=4):
    """The codes 1 to 9 between these are moves."""

    HELP = 0
    HINT = 10
    PERSON_FIRST = 11
    MACHINE_FIRST = 12
    EASY = 13
    MEDIUM = 14
    PERFECT = 15


KEYS: dict[str, int] = {
    **{str(cell): cell for cell in CELLS},
    "?": Key.HELP,
    "h": Key.HINT,
    "n": Key.PERSON_FIRST,
    "s": Key.MACHINE_FIRST,
    "e": Key.EASY,
    "m": Key.MEDIUM,
    "p": Key.PERFECT,
}


class Keyboard(wiring.Component):
    """Queues the `KEYS` among the bytes of `data`, in either case, and drops what can't wait.

    A byte that follows `pause` quiet clocks was typed by hand, so if it is no key it asks for
    help. Within a burst such a byte is a line end or noise, and is dropped. Escape drops the rest
    of its burst, since function keys send digits and letters after it.
    """

    data: Any
    keys: Any

    def __init__(self, pause: int) -> None:
        self._pause = pause
        super().__init__(
            {"data": In(stream.Signature(8, always_ready=True)), "keys": Out(stream.Signature(4))}
        )

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.queue = queue = SyncFIFO(width=4, depth=QUEUED_KEYS)
        wiring.connect(m, queue.r_stream, wiring.flipped(self.keys))

        burst_timer = Signal(range(self._pause + 1))
        pause = constant(self._pause, "pause", like=burst_timer)
        in_escape = Signal()
        with m.If(self.data.valid):
            m.d.sync += burst_timer.eq(pause)
        with m.Elif(burst_timer != 0):
            m.d.sync += burst_timer.eq(burst_timer - 1)
        with m.Else():
            m.d.sync += in_escape.eq(0)

        with m.If(self.data.valid & ~in_escape):
            with m.Switch(self.data.payload):
                for sign, key in KEYS.items():
                    with m.Case(*sorted({ord(sign), ord(sign.upper())})):
                        m.d.comb += [queue.w_data.eq(key), queue.w_en.eq(1)]
                with m.Case(ESCAPE):
                    m.d.sync += in_escape.eq(1)
                with m.Default():
                    m.d.comb += [queue.w_data.eq(Key.HELP), queue.w_en.eq(burst_timer == 0)]
        return m

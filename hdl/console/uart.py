"""A serial port: 8 data bits, no parity, 1 stop bit. `divisor` is the clocks per bit."""

from typing import Any

from amaranth.hdl import Cat, Module, Signal
from amaranth.lib import stream, wiring
from amaranth.lib.cdc import FFSynchronizer  # type: ignore[import-untyped]
from amaranth.lib.wiring import In, Out

FRAME_BITS = 10
DEFAULT_BAUD = 115_200

# A receiver samples the tenth bit 9.5 bits after the start, so both ends together may be 5% off.
BAUD_TOLERANCE = 0.02
MIN_DIVISOR = 8


def constant(value: int, name: str, like: Signal) -> Signal:
    """A number with a name, which the exported Verilog can derive from its parameters."""
    return Signal(len(like), init=value, name=name)


class Receiver(wiring.Component):
    """Gives each byte on `data` for one clock, in the middle of its stop bit.

    A glitch that ends before the middle of a start bit is ignored. A frame without a stop bit is
    dropped, and only a falling edge starts the next, so a line held low gives no bytes.
    """

    rx: Signal
    data: Any

    def __init__(self, divisor: int) -> None:
        self._divisor = divisor
        super().__init__({"rx": In(1, init=1), "data": Out(stream.Signature(8, always_ready=True))})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        line = Signal(init=1)
        line_before = Signal(init=1)
        m.submodules.synchronizer = FFSynchronizer(self.rx, line, init=1)
        m.d.sync += line_before.eq(line)

        timer = Signal(range(self._divisor))
        whole_bit = constant(self._divisor - 1, "whole_bit", like=timer)
        half_bit = constant(self._divisor // 2 - 1, "half_bit", like=timer)
        bits_left = Signal(range(FRAME_BITS + 1))
        with m.If(bits_left == 0):
            with m.If(line_before & ~line):
                m.d.sync += [bits_left.eq(FRAME_BITS), timer.eq(half_bit)]
        with m.Elif(timer != 0):
            m.d.sync += timer.eq(timer - 1)
        with m.Else():
            m.d.sync += [
                timer.eq(whole_bit),
                bits_left.eq(bits_left - 1),
                self.data.payload.eq(Cat(self.data.payload[1:], line)),
            ]
            with m.If((bits_left == FRAME_BITS) & line):
                m.d.sync += bits_left.eq(0)
            m.d.comb += self.data.valid.eq((bits_left == 1) & line)
        return m


class Transmitter(wiring.Component):
    """Takes a byte from `data` whenever the last one has left."""

    data: Any
    tx: Signal

    def __init__(self, divisor: int) -> None:
        self._divisor = divisor
        super().__init__({"data": In(stream.Signature(8)), "tx": Out(1, init=1)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        timer = Signal(range(self._divisor))
        whole_bit = constant(self._divisor - 1, "whole_bit", like=timer)
        bits_left = Signal(range(FRAME_BITS + 1))
        byte = Signal(8)
        frame = Cat(self.tx, byte)
        m.d.comb += self.data.ready.eq(bits_left == 0)
        with m.If(self.data.ready):
            with m.If(self.data.valid):
                m.d.sync += [
                    frame.eq(Cat(0, self.data.payload)),
                    bits_left.eq(FRAME_BITS),
                    timer.eq(whole_bit),
                ]
        with m.Elif(timer != 0):
            m.d.sync += timer.eq(timer - 1)
        with m.Else():
            m.d.sync += [
                frame.eq(Cat(byte, 1)),
                bits_left.eq(bits_left - 1),
                timer.eq(whole_bit),
            ]
        return m

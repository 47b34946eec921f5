"""Spells out messages, with the state of the game filled in."""

from typing import Any

from amaranth.hdl import Module, Signal, Value
from amaranth.lib import memory, stream, wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.console.messages import END, Field, Message, assemble
from tttchip.hdl.player.control import cell_mask


class Printer(wiring.Component):
    """Sends the text of a `message` to `text`, and takes the message only when that is done.

    So whoever waits for `message.ready` holds the other inputs still for just long enough.
    """

    message: Any
    person: Signal
    machine: Signal
    hint: Signal
    reply: Signal
    text: Any

    def __init__(self) -> None:
        super().__init__(
            {
                "message": In(stream.Signature(Message)),
                "person": In(9),
                "machine": In(9),
                "hint": In(9),
                "reply": In(4),
                "text": Out(stream.Signature(8)),
            }
        )

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        image, starts = assemble()
        rom: Any = memory.Memory(shape=8, depth=len(image), init=image)
        m.submodules.rom = rom
        port = rom.read_port()
        mask = Signal(9)
        hinted = Signal()
        m.d.comb += [mask.eq(cell_mask(port.data[:4])), hinted.eq((self.hint & mask).any())]

        with m.FSM():
            with m.State("Idle"):
                with m.Switch(self.message.payload):
                    for message, start in starts.items():
                        with m.Case(message):
                            m.d.sync += port.addr.eq(start)
                with m.If(self.message.valid):
                    m.next = "Fetch"
            with m.State("Fetch"):
                m.next = "Expand"
            with m.State("Expand"):
                with m.If(port.data == END):
                    m.d.comb += self.message.ready.eq(1)
                    m.next = "Idle"
                with m.Else():
                    self._expand(m, port.data, mask, hinted)
                    m.d.sync += port.addr.eq(port.addr + 1)
                    m.next = "Send"
            with m.State("Send"):
                with m.If(self.text.ready | ~self.text.valid):
                    m.d.sync += self.text.valid.eq(0)
                    m.next = "Expand"
        return m

    def _expand(self, m: Module, code: Signal, mask: Signal, hinted: Signal) -> None:
        """Offer the character that a byte of the ROM stands for, if there is one."""
        cell, field = code[:4], code[4:]
        sign = self.text.payload
        m.d.sync += [sign.eq(_digit(cell)), self.text.valid.eq(1)]
        with m.Switch(field):
            with m.Case(Field.CELL):
                with m.If((self.person & mask).any()):
                    m.d.sync += sign.eq(ord("X"))
                with m.Elif((self.machine & mask).any()):
                    m.d.sync += sign.eq(ord("O"))
            with m.Case(Field.HINT):
                m.d.sync += self.text.valid.eq(hinted)
            with m.Case(Field.HINT_SPACE):
                m.d.sync += [sign.eq(ord(" ")), self.text.valid.eq(hinted)]
            with m.Case(Field.REPLY):
                m.d.sync += sign.eq(_digit(self.reply))
            with m.Default():
                m.d.sync += sign.eq(code)


def _digit(number: Value) -> Value:
    return ord("0") | number

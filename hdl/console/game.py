"""The whole game, between two serial pins and two LEDs."""

from typing import Any

from amaranth.hdl import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from tttchip.hdl.console.keyboard import Key, Keyboard
from tttchip.hdl.console.messages import Message
from tttchip.hdl.console.printer import Printer
from tttchip.hdl.console.uart import FRAME_BITS, Receiver, Transmitter
from tttchip.hdl.player.control import Level, Player, PlayerPorts, Result

# Bytes closer together than this many frames were sent as one burst, not typed one by one.
PAUSE_FRAMES = 32

_LEVELS = {
    Key.EASY: (Level.EASY, Message.EASY),
    Key.MEDIUM: (Level.MEDIUM, Message.MEDIUM),
    Key.PERFECT: (Level.PERFECT, Message.PERFECT),
}
_STANDINGS = {
    Result.PLAYING: Message.YOUR_MOVE,
    Result.MACHINE_WON: Message.MACHINE_WON,
    Result.PERSON_WON: Message.PERSON_WON,
    Result.DRAW: Message.DRAW,
}


class SerialGame(wiring.Component):
    """Plays on `rx` and `tx` at `divisor` clocks a bit; `leds` holds the bits of the `Result`.

    Only the state "Listen" waits for the line, and every answer ends there, so no input wedges it.
    """

    rx: Signal
    tx: Signal
    leds: Signal

    def __init__(self, divisor: int, player: PlayerPorts | None = None) -> None:
        self._divisor = divisor
        self._player = Player() if player is None else player
        super().__init__({"rx": In(1, init=1), "tx": Out(1, init=1), "leds": Out(2)})

    def elaborate(self, platform: Any) -> Module:
        m = Module()
        m.submodules.receiver = receiver = Receiver(self._divisor)
        m.submodules.keyboard = keyboard = Keyboard(PAUSE_FRAMES * FRAME_BITS * self._divisor)
        m.submodules.player = player = self._player
        m.submodules.printer = printer = Printer()
        m.submodules.transmitter = transmitter = Transmitter(self._divisor)
        wiring.connect(m, receiver.data, keyboard.data)
        wiring.connect(m, printer.text, transmitter.data)
        m.d.comb += [
            receiver.rx.eq(self.rx),
            self.tx.eq(transmitter.tx),
            printer.reply.eq(player.reply.payload),
        ]
        # Registered, to keep the player's logic and the printer's in separate clocks.
        result = Signal(Result)
        m.d.sync += [printer.hint.eq(player.hint), result.eq(player.result)]
        m.d.comb += self.leds.eq(result)
        m.d.comb += [printer.person.eq(player.person), printer.machine.eq(player.machine)]
        self._converse(m, keyboard.keys, printer.message, result)
        return m

    def _converse(self, m: Module, keys: Any, message: Any, result: Any) -> None:
        player = self._player
        remark = Signal(Message, init=Message.HELP)
        wants_board = Signal(init=1)
        pressed = Signal(4, decoder=Key)
        m.d.comb += pressed.eq(keys.payload)

        def say(text: Any, *, then: str) -> None:
            m.d.comb += [message.payload.eq(text), message.valid.eq(1)]
            with m.If(message.ready):
                m.next = then

        def answer(text: Message, *, board: bool = False) -> None:
            m.d.sync += [remark.eq(text), wants_board.eq(board)]
            m.next = "Remark"

        m.d.sync += [player.new_game.eq(0), player.move.valid.eq(0)]
        with m.FSM():
            with m.State("Remark"):
                say(remark, then="Wait for the player")

            with m.State("Wait for the player"):
                with m.If(player.reply.valid):
                    m.next = "Reply"
                with m.Elif(player.move.ready & wants_board):
                    m.next = "Board"
                with m.Elif(player.move.ready):
                    m.next = "Standing"

            with m.State("Reply"):
                say(Message.REPLY, then="Wait for the player")
                m.d.comb += player.reply.ready.eq(message.ready)

            with m.State("Board"):
                say(Message.BOARD, then="Standing")

            with m.State("Standing"):
                with m.Switch(result):
                    for standing, text in _STANDINGS.items():
                        with m.Case(standing):
                            say(text, then="Listen")

            with m.State("Listen"):
                m.d.comb += keys.ready.eq(1)
                with m.If(keys.valid), m.Switch(pressed):
                    with m.Case(Key.HELP):
                        answer(Message.HELP, board=True)
                    with m.Case(Key.PERSON_FIRST, Key.MACHINE_FIRST):
                        m.d.sync += player.machine_first.eq(pressed == Key.MACHINE_FIRST)
                        m.d.sync += player.new_game.eq(1)
                        answer(Message.NEW_GAME, board=True)
                    for key, (level, text) in _LEVELS.items():
                        with m.Case(key):
                            m.d.sync += player.level.eq(level)
                            answer(text)
                    with m.Default():
                        with m.If(result != Result.PLAYING):
                            m.next = "Standing"
                        with m.Elif(pressed == Key.HINT):
                            answer(Message.HINT)
                        with m.Else():
                            m.d.sync += player.move.payload.eq(pressed)
                            m.d.sync += player.move.valid.eq(1)
                            m.next = "Move"

            with m.State("Move"):
                m.next = "Verdict"

            with m.State("Verdict"):
                with m.If(player.refused):
                    answer(Message.TAKEN)
                with m.Else():
                    m.d.sync += wants_board.eq(1)
                    m.next = "Wait for the player"

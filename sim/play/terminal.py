"""Keys for the terminal game: one press at a time from a terminal, or words from a pipe."""

import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from tttchip.sim.play.dialogue import QUIT, WORDS, Dialogue

_END_OF_INPUT = "\x04"
# An arrow or function key sends an escape sequence, whose digits and letters are not commands.
_KEY_PRESS = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O?.)?|.", re.DOTALL)
_WORD = re.compile(r"[^\s,;]+")
_BYTE_ORDER_MARK = re.compile(rb"^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)")
_LONGEST_LINE = 1 << 16
_LONGEST_ECHO = 20


def converse(dialogue: Dialogue, source: BinaryIO, write: Callable[[str], None]) -> None:
    """Answer commands until the person quits or the input ends."""
    with _commands(source) as commands:
        try:
            write(f"{dialogue.greeting()}\n{dialogue.prompt}")
            for command in commands:
                write(command[:_LONGEST_ECHO] if command.isprintable() else "")
                key = WORDS.get(command.lower(), command.lower())
                if key == QUIT:
                    break
                write(f"\n{dialogue.respond(key)}\n{dialogue.prompt}")
        finally:
            write("\n")


@contextmanager
def _commands(source: BinaryIO) -> Iterator[Iterator[str]]:
    if source.isatty() and sys.platform != "win32":
        with _without_line_editing(source.fileno()):
            yield _key_presses(source.fileno())
    else:
        yield _words(source)


def _words(source: BinaryIO) -> Iterator[str]:
    """Keys and `WORDS`, set apart by spaces, commas or lines. `159` is three moves."""
    while line := source.readline(_LONGEST_LINE):
        # Every command is ASCII, so dropping zeros is all that UTF-16 needs.
        text = _BYTE_ORDER_MARK.sub(b"", line).replace(b"\0", b"").decode(errors="replace")
        for word in _WORD.findall(text):
            yield from word if re.fullmatch("[1-9]+", word) else [word]


def _key_presses(terminal: int) -> Iterator[str]:
    while typed := os.read(terminal, 1024):
        for key in _KEY_PRESS.findall(typed.decode(errors="replace")):
            if key == _END_OF_INPUT:
                return
            if not key.isspace():
                yield key


@contextmanager
def _without_line_editing(terminal: int) -> Iterator[None]:
    """Deliver keys at once and unechoed. Ctrl-C and Ctrl-Z keep their meanings."""
    import termios
    import tty

    def take_keys(*_: Any) -> None:
        tty.setcbreak(terminal, termios.TCSANOW)

    def leave(number: int, _: Any) -> None:
        sys.exit(128 + number)

    settings = termios.tcgetattr(terminal)
    handlers = {signal.SIGCONT: take_keys, signal.SIGTERM: leave}
    earlier = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    try:
        take_keys()
        yield
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, settings)
        for number, handler in earlier.items():
            signal.signal(number, handler)

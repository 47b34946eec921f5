"""Everything that the game says, and the ROM image of it.

In a text, `{cell[5]}` is that cell's mark or number, `{hint[5]}` is its number if it is among the
hints, and `{reply}` is the machine's last move.
"""

from amaranth.lib import enum

from tttchip.solver.board import CELLS

END = 0


class Field(enum.IntEnum, shape=4):
    """The high half of a byte that is not ASCII. The low half is a cell."""

    CELL = 0x8
    HINT = 0x9
    HINT_SPACE = 0xA
    REPLY = 0xB


class Message(enum.Enum, shape=4):
    HELP = 0
    BOARD = 1
    REPLY = 2
    HINT = 3
    TAKEN = 4
    NEW_GAME = 5
    EASY = 6
    MEDIUM = 7
    PERFECT = 8
    YOUR_MOVE = 9
    MACHINE_WON = 10
    PERSON_WON = 11
    DRAW = 12


TEXTS = {
    Message.HELP: (
        "\nTic-tac-toe. You are X.\n"
        "1-9 move, h hint, n new game, s new game that I start\n"
        "Level: e easy, m medium, p perfect\n"
    ),
    Message.BOARD: (
        "\n"
        " {cell[1]} | {cell[2]} | {cell[3]}\n"
        "---+---+---\n"
        " {cell[4]} | {cell[5]} | {cell[6]}\n"
        "---+---+---\n"
        " {cell[7]} | {cell[8]} | {cell[9]}\n"
        "\n"
    ),
    Message.REPLY: "I play {reply}.\n",
    Message.HINT: "Try" + "".join(f"{{hint[{cell}]}}" for cell in CELLS) + ".\n",
    Message.TAKEN: "That cell is taken.\n",
    Message.NEW_GAME: "\nNew game.\n",
    Message.EASY: "Level: easy.\n",
    Message.MEDIUM: "Level: medium.\n",
    Message.PERFECT: "Level: perfect.\n",
    Message.YOUR_MOVE: "Your move.\n",
    Message.MACHINE_WON: "I win. Press n or s.\n",
    Message.PERSON_WON: "You win! Press n or s.\n",
    Message.DRAW: "A draw. Press n or s.\n",
}


def assemble() -> tuple[bytes, dict[Message, int]]:
    """The ROM's bytes, and the address at which each message starts."""

    def code(field: Field, cell: int = 0) -> str:
        return chr(field << 4 | cell)

    fields = {
        "cell": {cell: code(Field.CELL, cell) for cell in CELLS},
        "hint": {cell: code(Field.HINT_SPACE, cell) + code(Field.HINT, cell) for cell in CELLS},
        "reply": code(Field.REPLY),
    }
    image = bytearray()
    starts = {}
    for message, text in TEXTS.items():
        starts[message] = len(image)
        image += text.format(**fields).replace("\n", "\r\n").encode("latin-1")
        image.append(END)
    return bytes(image), starts

"""The two sets of ports that the combinational components have.

`x` holds the marks of the player to move and `o` the opponent's; bit j-1 is cell j. Outputs mean
something only on playable boards.
"""

from amaranth.hdl import Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out


class Chip(wiring.Component):
    """Votes for cell 1 (`c`), cell 2 (`s`) and cell 5 (`m`).

    A vote is always for a good move, but a good move may get its vote from another of the eight
    chips in `Moves`.
    """

    x: Signal
    o: Signal
    c: Signal
    s: Signal
    m: Signal

    def __init__(self) -> None:
        super().__init__({"x": In(9), "o": In(9), "c": Out(1), "s": Out(1), "m": Out(1)})


class MoveFinder(wiring.Component):
    """Sets bit j-1 of `g` exactly when cell j is a good move."""

    x: Signal
    o: Signal
    g: Signal

    def __init__(self) -> None:
        super().__init__({"x": In(9), "o": In(9), "g": Out(9)})

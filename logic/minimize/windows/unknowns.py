"""What a network gives in a simulator when some inputs are X.

Two networks may be equal on 0 and 1, yet only one of them gets a register out of X at a reset.
So some rows with X in them are kept, with the outputs that have to be known there.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tttchip.logic.compiling import compiled
from tttchip.logic.core.network import Network, Numbers
from tttchip.logic.minimize.windows.pieces import Piece
from tttchip.logic.minimize.windows.window import Window

# For each signal, the rows in which it is known to be 0, and 1: a bit for each, in words.
Known = NDArray[np.uint64]


class Unknowns(NamedTuple):
    """A network has to give what `outputs` knows, from what `inputs` knows."""

    inputs: Known
    outputs: Known

    def lost(self, network: Network) -> NDArray[np.bool_]:
        """Which outputs it fails in."""
        missing = self.outputs & ~known_outputs(network, self.inputs)
        return np.asarray(missing.any(axis=(1, 2)))

    def after(self, known: Known, window: Window, found: Network, whole: Network) -> Known | None:
        """At least what `whole` knows, which has `found` in a window; None if that is too little.

        `known` is from before. Mostly the window knows what it knew, and the rest is not simulated.
        """
        own = known_signals(found, known[window.piece.reads])
        ends = _turned(own[found.drivers >> 1], found.drivers)
        carried = window.carried(known, own[found.first_gate :])
        if len(carried) == whole.signals and not (known[window.piece.drives] & ~ends).any():
            return carried
        return None if self.lost(whole).any() else known_signals(whole, self.inputs)

    def share_out(self, whole: Network, pieces: list[Piece]) -> list["Unknowns"]:
        """What one piece hands to another has to stay as well known as it is."""
        known = known_signals(whole, self.inputs)
        wanted, read = np.zeros_like(known), np.concatenate([piece.reads for piece in pieces])
        wanted[read] = known[read]
        np.bitwise_or.at(wanted, whole.drivers >> 1, _turned(self.outputs, whole.drivers))
        return [Unknowns(known[piece.reads], wanted[piece.drives]) for piece in pieces]


def known_signals(network: Network, inputs: Known) -> Known:
    """A lookup table gives whatever follows from its known inputs.

    So do vendors' models of standard cells, but a model that is made from a Liberty function
    loses a 1 if a multiplexer's select is X. So every second word is reckoned in that way.
    """
    known = np.zeros((network.signals, *inputs.shape[1:]), np.uint64)
    known[0, 0], known[1 : network.first_gate] = ~np.uint64(0), inputs
    fanins = np.ascontiguousarray(network.fanins)
    _simulate(network.tables, network.widths, fanins, known, bool(network.library.parts))
    return known


def known_outputs(network: Network, inputs: Known) -> Known:
    return _turned(known_signals(network, inputs)[network.drivers >> 1], network.drivers)


def _turned(known: Known, literals: Numbers) -> Known:
    return np.where(literals[:, None, None] & 1, known[:, ::-1], known)


@compiled
def _simulate(
    tables: NDArray[np.uint64], widths: Numbers, fanins: Numbers, known: Known, as_sums: bool
) -> None:
    first, words = len(known) - len(tables), known.shape[2]
    possible = np.empty(words, np.uint64)
    for row in range(len(tables)):
        table, cell = np.int64(tables[row]), known[first + row]
        for word in range(words):
            cell[0, word] = cell[1, word] = ~np.uint64(0)
        rising = falling = np.int64(0)  # the pins with which the output does so
        for case in range(1 << widths[row]):
            value = table >> case & 1
            for word in range(words):
                possible[word] = ~np.uint64(0)
            for pin in range(widths[row]):
                ruled_out = known[fanins[row, pin], ~case >> pin & 1]
                for word in range(words):
                    possible[word] &= ~ruled_out[word]
                rising |= (value & ~table >> (case & ~(1 << pin)) & 1) << pin
                falling |= (value & ~table >> (case | 1 << pin) & 1) << pin
            for word in range(words):
                cell[1 - value, word] &= ~possible[word]
        for pin in range(widths[row]):
            if as_sums and (rising & falling) >> pin & 1:
                select = known[fanins[row, pin]]
                for word in range(1, words, 2):
                    cell[1, word] &= select[0, word] | select[1, word]

"""The kernels' random numbers: SplitMix64, so that a seed means the same on every machine."""

import math
from typing import Annotated, Any

import numpy as np

from tttchip.logic.compiling import kernel
from tttchip.logic.minimize.anneal.records import Array, Record


class Chance(Record):
    state: Annotated[Any, "u8"]
    total_odds: float  # of the entries in the lottery so far


@kernel
def random_bits(chance: Chance) -> int:
    """31 random bits."""
    chance.state += np.uint64(0x9E3779B97F4A7C15)
    mixed = (chance.state ^ chance.state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33)))


@kernel
def below(chance: Chance, bound: int) -> int:
    """A number from 0 to `bound - 1`."""
    return random_bits(chance) * bound >> 31


@kernel
def fraction(chance: Chance) -> float:
    """A number strictly between 0 and 1."""
    return (random_bits(chance) + 0.5) / (1 << 31)


@kernel
def shuffle_in(chance: Chance, items: Array, count: int, item: int) -> int:
    """Put an item at a random place among the first `count`, unless it is there. The new count."""
    for index in range(count):
        if items[index] == item:
            return count
    place = below(chance, count + 1)
    items[count], items[place] = items[place], item
    return count + 1


@kernel
def begin_lottery(chance: Chance) -> None:
    chance.total_odds = 0.0


@kernel
def has_winner(chance: Chance) -> bool:
    return chance.total_odds > 0


@kernel
def wins_lottery(chance: Chance, weight: float) -> bool:
    """Whether an entry replaces the winner so far. Each unit of weight divides its odds by e."""
    odds = math.exp(-min(weight, 100.0))
    chance.total_odds += odds
    return fraction(chance) * chance.total_odds <= odds

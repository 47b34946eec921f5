"""The kernels' random numbers: SplitMix64, so that a seed means the same on every machine."""

import math

import numpy as np

from tttchip.logic.minimize.anneal.simd import kernel
from tttchip.logic.minimize.anneal.state import Net


@kernel
def random_bits(net: Net) -> int:
    """31 random bits."""
    net.random += np.uint64(0x9E3779B97F4A7C15)
    mixed = (net.random ^ net.random >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(33)))


@kernel
def below(net: Net, bound: int) -> int:
    """A number from 0 to `bound - 1`."""
    return random_bits(net) * bound >> 31


@kernel
def fraction(net: Net) -> float:
    """A number strictly between 0 and 1."""
    return (random_bits(net) + 0.5) / (1 << 31)


@kernel
def wins_lottery(net: Net, weight: float) -> bool:
    """Whether an entry replaces the winner so far. Each unit of weight divides its odds by e."""
    odds = math.exp(-min(weight, 100.0))
    net.total_odds += odds
    return fraction(net) * net.total_odds <= odds

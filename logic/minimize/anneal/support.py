"""Finding divisors that complete a support: between them they must separate every mixed class."""

from tttchip.logic.minimize.anneal.chance import below, fraction, wins_lottery
from tttchip.logic.minimize.anneal.classes import side_table, split_classes
from tttchip.logic.minimize.anneal.graph import readers_weight, weight_of_needs
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    is_zero,
    kernel,
    load,
    load_word,
    lowest_one,
    popcount,
    rotate,
    spread,
)
from tttchip.logic.minimize.anneal.state import ONES, PLAIN, ZEROS, Net

NO_SIGNAL = 0

PAIRS = 32  # of rows; two useless candidates tell them all apart once in 10,000 times
MERIT_NOISE = 0.3  # so that the greedy choice varies


@kernel
def support_needs(net: Net) -> int:
    needs = net.links_need
    for pin in range(net.support_size):
        needs |= net.needs[net.support[pin]]
    return needs


@kernel
def _list_candidates(net: Net, latest: int, banned: int, spare_weight: float) -> int:
    """The divisors that arrive in time, and that the allowance can bring back if it must."""
    needs, count = support_needs(net), 0
    for index in range(net.divisors):
        signal = net.divisor[index]
        is_dear = (
            net.needs[signal] and weight_of_needs(net, needs | net.needs[signal]) > spare_weight
        )
        net.candidate[count] = signal
        count += (net.level[signal] <= latest) & (signal != banned) & (not is_dear)
    return count


@kernel
def _some_word(net: Net, index: int, side: int) -> tuple[int, int]:
    """A random word that has rows of a mixed class on one side, and those rows."""
    rows, table, word = net.class_table[index], side_table(net, side), below(net, net.words)
    while not load_word(rows, word) & load_word(table, word):
        word = word + 1 if word + 1 < net.words else 0
    return word, load_word(rows, word) & load_word(table, word)


@kernel
def _separates_all(net: Net, signal: int) -> bool:
    values, ones = net.table[PLAIN, signal], side_table(net, ONES)
    for index in range(net.classes):
        rows, agrees, differs = net.class_table[index], spread(0), spread(0)
        for word in range(0, net.words, LANES):
            difference = load(values, word) ^ load(ones, word)
            agrees |= load(rows, word) & ~difference
            differs |= load(rows, word) & difference
        if not (is_zero(agrees) or is_zero(differs)):
            return False
    return True


@kernel
def _burden(net: Net, signal: int) -> float:
    one_more_reader = readers_weight(net, signal, 1) - readers_weight(net, signal, 0)
    return weight_of_needs(net, net.needs[signal]) + one_more_reader


@kernel
def _last_input(net: Net, candidates: int) -> int:
    """A candidate that is enough by itself. A word of each side of each class sifts them first."""
    for index in range(candidates):
        net.queue[index] = net.candidate[index]
    count = candidates
    for index in range(net.classes):
        (at_ones, ones), (at_zeros, zeros) = (
            _some_word(net, index, ONES),
            _some_word(net, index, ZEROS),
        )
        survivors, count = count, 0
        for place in range(survivors):
            signal = net.queue[place]
            values = net.table[PLAIN, signal]
            on_ones, on_zeros = load_word(values, at_ones), load_word(values, at_zeros)
            net.queue[count] = signal
            is_plain = ~on_ones & ones | on_zeros & zeros == 0
            count += is_plain | (on_ones & ones | ~on_zeros & zeros == 0)
        if not count:
            break
    net.total_odds, chosen = 0.0, NO_SIGNAL
    for place in range(count):
        signal = int(net.queue[place])
        if _separates_all(net, signal) and wins_lottery(net, _burden(net, signal)):
            chosen = signal
    return chosen


@kernel
def _some_bit(net: Net, word: int) -> int:
    return lowest_one(word & -1 << below(net, 64) or word)


@kernel
def _sign(net: Net, candidates: int) -> int:
    """Draw pairs of rows that must be told apart, and give each a bit; returns these bits.

    A candidate's signature marks the pairs that it tells apart. Turning a word of ZEROS against one
    of ONES lines up one pair by design, and others by chance, which all cost the same operations.
    """
    for place in range(candidates):
        net.signature[place] = 0
    drawn, index = 0, below(net, net.classes)
    while popcount(drawn) < PAIRS:
        index = index + 1 if index + 1 < net.classes else 0
        (at_ones, ones), (at_zeros, zeros) = (
            _some_word(net, index, ONES),
            _some_word(net, index, ZEROS),
        )
        bit, pairs = _some_bit(net, ones), 0
        turn, to_free_bit = bit - _some_bit(net, zeros), lowest_one(~drawn) - bit
        for other in range(net.classes):
            rows = net.class_table[other]
            pairs |= load_word(rows, at_ones) & rotate(load_word(rows, at_zeros), turn)
        pairs &= load_word(side_table(net, ONES), at_ones)
        pairs &= rotate(load_word(side_table(net, ZEROS), at_zeros), turn)
        pairs = rotate(pairs, to_free_bit) & ~drawn
        for place in range(candidates):
            values = net.table[PLAIN, net.candidate[place]]
            differs = load_word(values, at_ones) ^ rotate(load_word(values, at_zeros), turn)
            net.signature[place] |= rotate(differs, to_free_bit) & pairs
        drawn |= pairs
    return drawn


@kernel
def _next_input(net: Net, candidates: int, room: int) -> int:
    """A candidate that has a partner for all the drawn pairs or, with more room, a useful one."""
    drawn = _sign(net, candidates)
    net.total_odds, chosen, useful, most = 0.0, NO_SIGNAL, NO_SIGNAL, 0.0
    for place in range(candidates):
        signal, own = int(net.candidate[place]), net.signature[place]
        if 2 * popcount(own) >= popcount(drawn):  # one of two partners has at least half
            missing, partners = own ^ drawn, 0
            for other in range(candidates):
                partners += missing & ~net.signature[other] == 0
            if partners and wins_lottery(net, _burden(net, signal)):
                chosen = signal
        if room > 2 and popcount(own) > most:
            merit = popcount(own) * (1 - MERIT_NOISE * fraction(net))
            if merit > most:
                useful, most = signal, merit
    return chosen or useful


@kernel
def complete_support(net: Net, size: int, latest: int, banned: int, spare_weight: float) -> bool:
    """Add divisors, up to `size` in all, until no class is mixed. Returns whether none is."""
    while net.classes and net.support_size < size:
        candidates = _list_candidates(net, latest, banned, spare_weight)
        signal = _last_input(net, candidates)
        if signal == NO_SIGNAL and size - net.support_size > 1:
            signal = _next_input(net, candidates, size - net.support_size)
        if signal == NO_SIGNAL:
            break
        split_classes(net, signal, True)
    return net.classes == 0

"""Walking on a sample of a long table, so that a move's time does not grow with its length.

After each batch of moves the graph is checked on the whole table. If it is wrong, a row that shows
this joins the sample, and the walk goes back to where the batch began. `net.whole` holds a column
for each input, and then the two of each group.
"""

from tttchip.logic.minimize.anneal.care import wanted_table
from tttchip.logic.minimize.anneal.chance import below
from tttchip.logic.minimize.anneal.simd import (
    LANES,
    WORD_BYTES,
    Table,
    is_zero,
    kernel,
    load,
    load_word,
    lowest_one,
    spread,
    store,
    store_word,
)
from tttchip.logic.minimize.anneal.simulate import evaluate
from tttchip.logic.minimize.anneal.state import ONES, PLAIN, TRIAL, ZEROS, Net

CHUNK_WORDS = 32  # checked at a time, so that all gates' tables stay in the cache
NO_ROW = -1


@kernel
def _column(net: Net, number: int, word: int) -> Table:
    return net.whole + (number * net.whole_words + word) * WORD_BYTES


@kernel
def _wrong_row_in(net: Net, start: int) -> int:
    inputs = net.first_gate - 1
    for index in range(inputs):
        net.table[TRIAL, 1 + index] = _column(net, index, start)
    evaluate(net, net.order, 0, net.gates, TRIAL, CHUNK_WORDS)
    for word in range(0, CHUNK_WORDS, LANES):
        wrong = spread(0)
        for group in range(net.groups):
            value = spread(0)
            for member in range(net.first_member[group], net.first_member[group + 1]):
                literal = net.output[net.member[member, 1]]
                value |= load(net.table[TRIAL, literal >> 1], word) ^ spread(literal)
            wrong |= load(_column(net, inputs + 2 * group + ZEROS, start), word) & value
            wrong |= load(_column(net, inputs + 2 * group + ONES, start), word) & ~value
        if not is_zero(wrong):
            store(net.scratch, 0, wrong)
            for lane in range(LANES):
                if load_word(net.scratch, lane):
                    return 64 * (start + word + lane) + lowest_one(load_word(net.scratch, lane))
    return NO_ROW


@kernel
def find_wrong_row(net: Net) -> int:
    """A row of the whole table in which the graph is wrong, or NO_ROW."""
    chunks = net.whole_words // CHUNK_WORDS
    first = below(net, chunks)
    for turn in range(first, first + chunks):
        row = _wrong_row_in(net, turn % chunks * CHUNK_WORDS)
        if row != NO_ROW:
            return row
    return NO_ROW


@kernel
def _copy_row(source: Table, row: int, target: Table, place: int) -> None:
    bit = load_word(source, row >> 6) >> (row & 63) & 1
    others = load_word(target, place >> 6) & ~(1 << (place & 63))
    store_word(target, place >> 6, others | bit << (place & 63))


@kernel
def learn_row(net: Net, row: int) -> None:
    """Put a row in the place of the sample's oldest. The gates' tables are then out of date.

    Once all its rows have had their turn, a sample that allows only short batches grows.
    """
    if net.next_row == 64 * net.words:
        if net.words < net.sample_words and net.batch * net.words < net.whole_words:
            net.words = net.span = net.words + LANES
        else:
            net.next_row = 0
    inputs = net.first_gate - 1
    for index in range(inputs):
        _copy_row(_column(net, index, 0), row, net.table[PLAIN, 1 + index], net.next_row)
    for index in range(2 * net.groups):
        target = wanted_table(net, index >> 1, index & 1)
        _copy_row(_column(net, inputs + index, 0), row, target, net.next_row)
    net.next_row += 1

"""A start for a function of the number of 1s among its inputs: count them, and decode the count."""

from collections.abc import Sequence
from itertools import zip_longest

from tttchip.logic.core.builder import Builder
from tttchip.logic.core.columns import counting_columns
from tttchip.logic.core.interface import vector
from tttchip.logic.core.network import Circuit, Network
from tttchip.logic.core.specification import Specification
from tttchip.logic.minimize.problem import Problem
from tttchip.logic.minimize.starts.arithmetic import Word, summed
from tttchip.logic.minimize.starts.kinds import DIAGRAM, make_start


def _count(builder: Builder, bits: Word) -> Word:
    """A tree in which each adder has a carry in, so that hardly any is a half adder."""
    if len(bits) <= 1:
        return bits
    full = (1 << len(bits).bit_length() - 1) - 1
    words = bits[:1], _count(builder, bits[1 : 1 + full]), _count(builder, bits[1 + full :])
    columns = [[bit for bit in column if bit is not None] for column in zip_longest(*words)]
    return summed(builder, [*columns, []])


def counter(ports: Network, outputs_by_count: Sequence[Sequence[int]]) -> Circuit | None:
    builder, counts = Builder(ports.inputs), len(outputs_by_count)
    count, everywhere = _count(builder, builder.inputs), (1 << counts) - 1
    columns = [column & everywhere for column in counting_columns(len(count))]
    outputs = zip(*outputs_by_count, strict=True)
    ones = [sum(bit << row for row, bit in enumerate(output)) for output in outputs]
    names, zeros = vector("count", len(count)), [column ^ everywhere for column in ones]
    spec = Specification.of_function(names, ports.output_names, counts, columns, ones, zeros)
    if not (decoder := make_start(Problem(spec), DIAGRAM, 0, ports.size, 0)):
        return None
    literals = builder.include(decoder, count)
    return builder.build(dict(zip(ports.output_names, literals, strict=True)))

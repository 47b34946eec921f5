"""The functions that files put on a net, and how each becomes two-input gates."""

from collections.abc import Callable, Sequence
from functools import cache

from tttchip.logic.builder import FALSE, TRUE, Builder
from tttchip.logic.circuit import Circuit
from tttchip.logic.formats.limits import MAX_GATES, check_limit

# Adds gates for the literals of a net's sources, and returns the net's literal.
Function = Callable[[Builder, Sequence[int]], int]


def lookup(table: int) -> Function:
    """Bit r of `table` is the value when the sources spell r, the first being lowest.

    Up to two sources cost at most one gate; more become multiplexers.
    """

    def build(builder: Builder, sources: Sequence[int]) -> int:
        if len(sources) > 2:
            return _expand(builder, table, sources, {})
        a, b, *_ = *sources, FALSE, FALSE
        return builder.gate(table, a, b)

    return build


def _expand(
    builder: Builder, table: int, sources: Sequence[int], known: dict[tuple[int, int], int]
) -> int:
    """Split on the last source. Equal parts, and complementary ones, share their gates."""
    rows = 1 << len(sources)
    if table & 1:
        return _expand(builder, table ^ (1 << rows) - 1, sources, known) ^ 1
    if not table:
        return FALSE
    if (table, rows) not in known:
        check_limit(len(builder.gates), MAX_GATES, "gates")
        if len(sources) == 2:
            known[table, rows] = builder.gate(table, *sources)
        else:
            halves = table >> rows // 2, table & (1 << rows // 2) - 1
            high, low = (_expand(builder, half, sources[:-1], known) for half in halves)
            known[table, rows] = builder.mux(sources[-1], high, low)
    return known[table, rows]


BUFFER = lookup(0b10)
INVERTER = lookup(0b01)


def cover(cubes: Sequence[str], value: bool = True) -> Function:
    """`value` on the cubes, such as `1-0`, and its complement elsewhere."""

    def build(builder: Builder, sources: Sequence[int]) -> int:
        if len(sources) <= 2:
            table = 0
            for cube in cubes:
                table |= _small_table(cube)
            return lookup(table)(builder, sources) ^ (not value)
        return sum_of(builder, [product(builder, cube, sources) for cube in cubes]) ^ (not value)

    return build


def product(builder: Builder, cube: str, sources: Sequence[int]) -> int:
    check_limit(len(builder.gates), MAX_GATES, "gates")
    pairs = zip(cube, sources, strict=True)
    return builder.and_(*(source ^ (sign == "0") for sign, source in pairs if sign != "-"))


def sum_of(builder: Builder, products: Sequence[int]) -> int:
    check_limit(len(builder.gates) + len(products) - 1, MAX_GATES, "gates")
    return TRUE if TRUE in products else builder.or_(*products)


@cache
def _small_table(cube: str) -> int:
    return sum(
        1 << row
        for row in range(4)
        if all(sign in ("-", str(row >> bit & 1)) for bit, sign in enumerate(cube))
    )


def with_true_gates(circuit: Circuit) -> Circuit:
    """The same circuit, in which every gate depends on two different signals, neither constant."""
    builder = Builder(circuit.inputs, share=False)
    outputs = builder.include(circuit, builder.inputs)
    return builder.build(dict(zip(circuit.output_names, outputs, strict=True)))

"""The functions that files put on a net, and how each becomes gates or cells."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from operator import or_

from tttchip.logic.core.builder import FALSE, TRUE, Builder
from tttchip.logic.core.columns import BUFFER_TABLE, INVERTER_TABLE, counting_columns
from tttchip.logic.core.cover import irredundant
from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import MAX_CELL_INPUTS
from tttchip.logic.core.network import Circuit

# Adds gates for the literals of a net's sources, and returns the net's literal.
Function = Callable[[Builder, Sequence[int]], int]

# A large file has few different functions, so each is made once.
REMEMBERED = 1 << 12


@lru_cache(maxsize=REMEMBERED)
def lookup(table: int) -> Function:
    """Bit r of `table` is the value when the sources spell r, the first being lowest."""
    return lambda builder, sources: builder.cell(table & (1 << (1 << len(sources))) - 1, sources)


BUFFER = lookup(BUFFER_TABLE)
INVERTER = lookup(INVERTER_TABLE)


@lru_cache(maxsize=REMEMBERED)
def cover(cubes: tuple[str, ...], value: bool = True) -> Function:
    """`value` on the cubes, such as `1-0`, and its complement elsewhere."""
    if not cubes or len(cubes[0]) <= 2:
        table = reduce(or_, map(_small_table, cubes), 0)
        return lookup(table if value else ~table)
    return lambda builder, sources: (
        sum_of(builder, [product(builder, cube, sources) for cube in cubes]) ^ (not value)
    )


def product(builder: Builder, cube: str, sources: Sequence[int]) -> int:
    pairs = zip(cube, sources, strict=True)
    return builder.and_(*(source ^ (sign == "0") for sign, source in pairs if sign != "-"))


def sum_of(builder: Builder, products: Sequence[int]) -> int:
    return TRUE if TRUE in products else builder.or_(*products)


def _small_table(cube: str) -> int:
    return sum(
        1 << row
        for row in range(4)
        if all(sign in ("-", str(row >> bit & 1)) for bit, sign in enumerate(cube))
    )


def as_cells(builder: Builder, function: Function, sources: Sequence[int]) -> int:
    """One cell, or the gates of a function that is too wide for one."""
    if len(sources) <= MAX_CELL_INPUTS:
        return builder.place(_table(function, len(sources)), sources)
    part, literals = _alone(function, len(sources)), [FALSE, *sources]
    for table, a, b in part.gates:
        literals.append(builder.place(table, (literals[a], literals[b])))
    ((_, signal, inverted),) = part.outputs
    return builder.place(INVERTER_TABLE if inverted else BUFFER_TABLE, [literals[signal]])


def _alone(function: Function, inputs: int) -> Circuit:
    builder = Builder(vector("x", inputs), share=False)
    return builder.build({"y": function(builder, builder.inputs)})


@lru_cache(maxsize=REMEMBERED)
def _table(function: Function, inputs: int) -> int:
    return _alone(function, inputs).evaluate(counting_columns(inputs), 1 << inputs)[0]


@lru_cache(maxsize=REMEMBERED)
def irredundant_cover(table: int, inputs: int) -> tuple[str, ...]:
    cubes = (cube.signs(inputs) for cube in irredundant(table, table, inputs)[0])
    return tuple(sorted(cubes, key=lambda signs: ["01-".index(sign) for sign in signs[::-1]]))

"""The `.truth` files of the IWLS contests: a line of 2^n bits for each output, last row first."""

import re

from tttchip.logic.circuit import vector
from tttchip.logic.errors import CircuitError
from tttchip.logic.formats.limits import MAX_PORTS, check_limit
from tttchip.logic.formats.tables import check_whole_table, whole_table
from tttchip.logic.formats.text import numbered_lines, shown
from tttchip.logic.specification import Specification

_VALUES = str.maketrans("-", "0")
_DONT_CARES = str.maketrans("1-", "01")


def read_specification(data: bytes) -> Specification:
    """The ports become `x` and `y`. A `-` in place of a bit is a don't-care."""
    tables: list[str] = []
    for line, text in numbered_lines(data):
        bits = "".join(text.split())
        if stray := re.search("[^01-]", bits):
            raise CircuitError(f"expected 0, 1 or -, found {shown(stray[0])}", line=line)
        if tables and len(bits) != len(tables[0]):
            cause = f"this line has {len(bits):,} bits, but the first has {len(tables[0]):,}"
            raise CircuitError(cause, line=line)
        if len(bits).bit_count() != 1:
            raise CircuitError(f"this line has {len(bits):,} bits, not a power of two", line=line)
        tables.append(bits)
        check_limit(len(tables), MAX_PORTS, "outputs", line)
        check_whole_table(len(bits).bit_length() - 1, len(tables), line)
    if not tables:
        raise CircuitError("the file holds no truth table")
    return whole_table(
        vector("x", len(tables[0]).bit_length() - 1),
        vector("y", len(tables)),
        [int(bits.translate(_VALUES), 2) for bits in tables],
        [int(bits.translate(_DONT_CARES), 2) for bits in tables],
    )

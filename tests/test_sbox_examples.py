"""Each circuit of examples/sboxes against its standard, and against the table beside it."""

import re
from functools import reduce
from operator import xor
from pathlib import Path

import pytest
from minimizing import field_inverses

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.columns import counting_columns, transpose
from tttchip.logic.formats import read_cells, read_notes

FOLDER = Path(__file__).parents[1] / "examples" / "sboxes"

# FIPS 46-3: four rows of sixteen columns.
DES = [
    "e4d12fb83a6c5907 0f74e2d1a6cb9538 41e8d62bfc973a50 fc8249175b3ea06d",
    "f18e6b34972dc05a 3d47f28ec01a69b5 0e7ba4d158c6932f d8a13f42b67c05e9",
    "a09e63f51dc7b428 d709346a285ecbf1 d6498f30b12c5ae7 1ad069874fe3b52c",
    "7de3069a1285bc4f d8b56f03472c1ae9 a690cb7df13e5284 3f06a1d8945bc72e",
    "2c417ab6853fd0e9 eb2c47d150fa3986 421bad78f9c5630e b8c71e2d6f09a453",
    "c1af92680d34e75b af427c9561de0b38 9ef528c3704a1db6 432c95fabe17608d",
    "4b2ef08d3c975a61 d0b7491ae35c2f86 14bdc37eaf680592 6bd814a7950fe23c",
    "d2846fb1a93e50c7 1fd8a374c56b0e92 7b419ce206adf358 21e74a8dfc90356b",
]


def des(box):
    """The outer bits of the input choose the row, and the inner four the column."""
    rows = DES[box - 1].split()
    return [int(rows[x >> 4 & 2 | x & 1][x >> 1 & 15], 16) for x in range(64)]


def aes():
    """FIPS 197: the inverse modulo x^8 + x^4 + x^3 + x + 1, plus four rotations and 0x63."""
    inverses = field_inverses(0x11B)
    return [reduce(xor, (257 * y >> 8 - turn & 255 for turn in range(5)), 0x63) for y in inverses]


STANDARDS = {
    "aes": aes(),
    **{f"des{box}": des(box) for box in range(1, 9)},
    "present": [int(digit, 16) for digit in "c56b90ad3ef84712"],
}
CIRCUITS = sorted(FOLDER.glob("*.chain"))


def values_of(circuit):
    rows = 1 << len(circuit.inputs)
    return transpose(circuit.evaluate(counting_columns(len(circuit.inputs)), rows), rows)


@pytest.mark.parametrize("path", CIRCUITS, ids=lambda path: path.stem)
def test_a_circuit_is_its_standard_in_the_basis_of_its_command(path):
    circuit = read_cells(path)
    assert values_of(circuit) == STANDARDS[path.stem.partition("-")[0]]
    basis = parse_basis(re.findall(r"--basis (\S+)", " ".join(read_notes(path)))[-1])
    assert basis.cost(circuit) < float("inf")


def test_the_tables_are_the_standards():
    tables = {
        path.stem: [int(word, 16) for word in path.read_text().replace(",", " ").split()]
        for path in FOLDER.glob("*.txt")
    }
    assert tables == STANDARDS
    assert len(CIRCUITS) > 2 * len(DES)

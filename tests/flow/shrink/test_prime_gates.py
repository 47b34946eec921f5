"""Taking cells apart into gates, with nothing lost of what they know when inputs are X."""

from itertools import product

import numpy as np
import pytest

from tttchip.flow.shrink.starts import as_prime_gates
from tttchip.logic.core.interface import vector
from tttchip.logic.core.library import ANY_CELLS
from tttchip.logic.core.network import Network, Output
from tttchip.logic.minimize.windows.unknowns import known_outputs


def on_every_row_with_x(network):
    rows = np.array(list(product((0, 1, 2), repeat=len(network.inputs)))).T
    known = np.stack([rows == 0, rows == 1], axis=1)
    return known_outputs(network, known.astype(np.uint64)) & np.uint64(1)


def one_cell(table, width):
    cell = table, range(1, width + 1)
    return Network.of(vector("x", width), [cell], [Output("y", width + 1)], ANY_CELLS)


@pytest.mark.parametrize(("width", "tables"), [(3, range(256)), (4, range(7, 1 << 16, 1999))])
def test_the_gates_know_just_what_the_cell_does(width, tables):
    for cell in (one_cell(table, width) for table in tables):
        assert np.array_equal(on_every_row_with_x(as_prime_gates(cell)), on_every_row_with_x(cell))


def test_plain_gates_do_not():
    mux = one_cell(0xCA, 3)
    assert not np.array_equal(on_every_row_with_x(mux.as_gates()), on_every_row_with_x(mux))

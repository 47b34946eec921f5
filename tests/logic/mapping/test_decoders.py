"""Words of multiplexers, rebuilt on one decoder."""

import pytest

from tttchip.logic.basis import parse_basis
from tttchip.logic.core.builder import Builder
from tttchip.logic.core.interface import vector
from tttchip.logic.mapping.decoders import with_decoders
from tttchip.logic.mapping.mapper import map_cells
from tttchip.logic.sat.equivalence import compare

WAYS, SELECTS = 16, 4


def read_port(bits, spoil=lambda builder, bit, value: value):
    builder = Builder([*vector("s", SELECTS), *vector("d", WAYS * bits), *vector("rare", 24)])
    outputs = {}
    for bit in range(bits):
        ways = builder.inputs[SELECTS + bit * WAYS :][:WAYS]
        for select in builder.inputs[:SELECTS]:
            pairs = zip(ways[::2], ways[1::2], strict=True)
            ways = [builder.mux(select, high, low) for low, high in pairs]
        outputs[f"q[{bit}]"] = spoil(builder, bit, ways[0])
    return builder.build(outputs)


@pytest.mark.parametrize("basis", ["aig", "sky130", "gf180"])
def test_a_read_port_gets_smaller_and_stays_equal(basis):
    source = map_cells(read_port(16), parse_basis(basis))
    decoded = with_decoders(source)
    assert decoded.cost < 0.9 * source.cost
    assert compare(source, decoded).equal


def test_a_decoder_that_does_not_pay_is_not_built():
    source = map_cells(read_port(16), parse_basis("lut6"))
    assert with_decoders(source) is source


def test_a_bit_that_differs_only_in_rare_rows_keeps_them():
    def spoil(builder, bit, value):
        rare = builder.and_(*builder.inputs[-24:])
        return builder.and_(value, rare ^ 1) if bit % 2 else value

    source = map_cells(read_port(16, spoil), parse_basis("aig"))
    decoded = with_decoders(source)
    assert decoded.cost < source.cost
    assert compare(source, decoded).equal

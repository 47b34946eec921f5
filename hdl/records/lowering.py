"""The `rules` chip as a `Circuit`, read straight from its Amaranth expressions."""

from functools import cache
from typing import Any, cast

from amaranth.hdl import Const, Fragment, Signal

from tttchip.hdl.records.specs import BOARD_INPUTS
from tttchip.hdl.rules.chip import RulesChip
from tttchip.logic.builder import Builder
from tttchip.logic.circuit import Circuit
from tttchip.solver.symmetry import CHIP_OUTPUTS


@cache
def rules_circuit() -> Circuit:
    """Gate for gate as it is written, and so as Yosys counts it.

    The chip uses only single bits, constants, `~`, `&`, `|` and `^`.
    """
    chip, builder = RulesChip(), Builder(BOARD_INPUTS, share=False)
    fragment = cast(Any, Fragment).get(chip, platform=None)
    drivers = {id(assign.lhs): assign.rhs for assign in fragment.statements["comb"]}
    ports = {id(chip.x): builder.inputs[:9], id(chip.o): builder.inputs[9:]}
    gates = {"&": builder.and_, "|": builder.or_, "^": builder.xor}
    wires: dict[int, int] = {}

    def literal(value: Any) -> int:
        if id(value) not in wires:
            wires[id(value)] = lower(value)
        return wires[id(value)]

    def lower(value: Any) -> int:
        if isinstance(value, Const):
            return int(value.value)
        if isinstance(value, Signal):
            return literal(drivers[id(value)])
        if hasattr(value, "start"):  # one bit of a port
            return int(ports[id(value.value)][value.start])
        operands = list(map(literal, value.operands))
        return operands[0] ^ 1 if value.operator == "~" else gates[value.operator](*operands)

    return builder.build({name: literal(getattr(chip, name)) for name in CHIP_OUTPUTS})

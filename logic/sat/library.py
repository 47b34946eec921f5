"""A basis as the search for least cost sees it.

A *step* is a cell that the search places. Where inverters cost nothing they are not steps, and
are put back afterwards.
"""

import math
from dataclasses import dataclass
from functools import cache
from itertools import product

from tttchip.logic.basis import CELL_NAMES, INVERTER_TABLE, NOT, Basis
from tttchip.logic.builder import fold_output_inversions
from tttchip.logic.circuit import XOR, Cell, Circuit, Gate, Output, apply_table
from tttchip.logic.network import AnyCircuit, Network

_A, _B, _ONES = 0b1010, 0b1100, 0b1111

# A step whose first source is the constant 0 is an inverter, or else the constant 1.
INVERTING_STEP = _ONES ^ _B
CONSTANT_STEP = _ONES


@dataclass(frozen=True)
class Library:
    basis: Basis
    max_depth: int | None

    @property
    def free_outputs(self) -> bool:
        """Whether an output may be inverted without a cell."""
        return self.basis.free_inversion or self.basis.price(NOT) == 0

    @property
    def free_inversion(self) -> bool:
        """An inverter that costs nothing still takes a level."""
        return self.basis.free_inversion or (self.free_outputs and self.max_depth is None)

    @property
    def counts_ands(self) -> bool:
        """Whether any amount of XOR and NOT is free."""
        return self.free_inversion and self.max_depth is None and self.prices.get(XOR) == 0

    @property
    def prices(self) -> dict[int, float]:
        """By table, for the steps of two sources. With free inversion, those that keep 0 at 0."""
        if self.free_inversion:
            forms = {t: _cheapest_form(self.basis, t)[0] for t in CELL_NAMES if not t & 1}
        else:
            forms = {table: table for table in CELL_NAMES}
        prices = {table: _price(self.basis, Cell(form, (1, 2))) for table, form in forms.items()}
        return {table: price for table, price in prices.items() if price < math.inf}

    @property
    def unary_prices(self) -> dict[int, float]:
        """By table, for the steps whose first source is the constant 0."""
        if self.free_inversion or self.basis.lut_inputs:
            return {}
        price = _price(self.basis, self._inverter(1))
        # The constant 1 pays only where `1 ^ a` or `1 & ~a` is the cheaper inverter.
        if min(self.basis.price("xor"), self.basis.price("andnot")) < price:
            return {INVERTING_STEP: price, CONSTANT_STEP: price}
        return {INVERTING_STEP: price}

    @property
    def and_price(self) -> float:
        """Of the cheapest step that is like an AND, and not like an XOR."""
        return min(price for table, price in self.prices.items() if table.bit_count() % 2)

    def least_price(self, steps: int, ands: int, inputs: int) -> float:
        """Of any circuit that needs so many steps or more, with so many ANDs among them."""
        if self.counts_ands:
            return round(steps * self.and_price, 9)
        others = max(0, steps - ands)
        # There is at most an inverter for each input and each gate, and one constant.
        unary = min(others, (steps + inputs + 1) // 2)
        binary_price = min(self.prices.values())
        unary_price = min([binary_price, *self.unary_prices.values()])
        total = ands * self.and_price + (others - unary) * binary_price + unary * unary_price
        return round(total, 9)

    def circuit(self, steps: Network) -> AnyCircuit:
        """The steps, in the cells of the basis."""
        if self.basis.lut_inputs:
            return steps
        if not self.free_inversion:
            cells = tuple(map(self._cell, steps.cells))
            return Network(steps.inputs, cells, steps.outputs)
        if not self.basis.free_inversion:
            return self._with_inverters(steps)
        gates = tuple(Gate(table, *sources) for table, sources in steps.cells)
        return fold_output_inversions(Circuit(steps.inputs, gates, steps.outputs))

    def _cell(self, step: Cell) -> Cell:
        if step.inputs[0]:
            return step
        return self._inverter(step.inputs[1] if step.table == INVERTING_STEP else 0)

    def _inverter(self, signal: int) -> Cell:
        ways = [
            Cell(INVERTER_TABLE, (signal,)),
            *(Cell(table, (signal, signal)) for table in CELL_NAMES if table & 0b1001 == 1),
            *(Cell(table, (signal, 0)) for table in CELL_NAMES if table & 0b0011 == 1),
        ]
        return min(ways, key=lambda cell: _price(self.basis, cell))

    def _with_inverters(self, steps: Network) -> Network:
        cells: list[Cell] = []
        # By a step's signal, and whether its complement is meant.
        signals = {(signal, False): signal for signal in range(steps.first_gate)}

        def add(cell: Cell) -> int:
            cells.append(cell)
            return len(steps.inputs) + len(cells)

        def signal_of(step: int, inverted: bool) -> int:
            if (step, inverted) not in signals:
                signals[step, inverted] = add(self._inverter(signals[step, not inverted]))
            return signals[step, inverted]

        for step, (table, (a, b)) in enumerate(steps.cells, steps.first_gate):
            form, not_a, not_b, inverted = _cheapest_form(self.basis, table)
            signals[step, inverted] = add(Cell(form, (signal_of(a, not_a), signal_of(b, not_b))))
        outputs = [
            Output(out.name, signal_of(out.signal, out.inverted)) if out.signal else out
            for out in steps.outputs
        ]
        return Network(steps.inputs, tuple(cells), tuple(outputs))


def _price(basis: Basis, cell: Cell) -> float:
    return basis.price(basis.kind(cell))


@cache
def _cheapest_form(basis: Basis, table: int) -> tuple[int, bool, bool, bool]:
    """A cell's table, and whether to invert its first input, its second and its output."""
    forms = [
        (apply_table(table, _A ^ _ONES * a, _B ^ _ONES * b, _ONES) ^ _ONES * out, a, b, out)
        for a, b, out in product((False, True), repeat=3)
    ]
    return min(forms, key=lambda form: (_price(basis, Cell(form[0], (1, 2))), sum(form[1:])))

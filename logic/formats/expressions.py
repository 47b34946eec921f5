"""Gates as expressions like `a & ~b`."""

from itertools import product
from typing import NamedTuple

from tttchip.logic.circuit import AND, OR, XOR, apply_table

LEFT, RIGHT, ALWAYS = 0b1010, 0b1100, 0b1111

# The last four spell the six tables that ignore an operand.
OPERATORS = {"&": AND, "|": OR, "^": XOR, "left": LEFT, "right": RIGHT, "false": 0, "true": ALWAYS}


class Expression(NamedTuple):
    operator: str
    invert_a: bool
    invert_b: bool

    @property
    def table(self) -> int:
        a, b = LEFT ^ ALWAYS * self.invert_a, RIGHT ^ ALWAYS * self.invert_b
        return apply_table(OPERATORS[self.operator], a, b, ALWAYS)

    def spell(self, a: str, b: str) -> str:
        return f"{'~' * self.invert_a}{a} {self.operator} {'~' * self.invert_b}{b}"


# For each table, the expression with the fewest inversions: later entries win.
EXPRESSIONS = {
    expression.table: expression
    for inversions, operator in product(
        ((True, True), (True, False), (False, True), (False, False)), OPERATORS
    )
    for expression in [Expression(operator, *inversions)]
}

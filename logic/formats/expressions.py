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


def _simplest_expressions() -> dict[int, Expression]:
    simplest: dict[int, Expression] = {}
    for invert_a, invert_b, operator in product((False, True), (False, True), OPERATORS):
        expression = Expression(operator, invert_a, invert_b)
        simplest.setdefault(expression.table, expression)
    return simplest


EXPRESSIONS = _simplest_expressions()

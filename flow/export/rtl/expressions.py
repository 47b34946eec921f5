"""Amaranth's values as Verilog expressions.

Verilog widens an expression to suit its context, and Amaranth never does. So every expression is
written at exactly the width that is wanted of it, which is also what linters ask for.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from amaranth.hdl import Const, Signal

from tttchip.flow.export.rtl.tree import UnsupportedError, ast, matches

_REDUCTIONS = {"b": "|", "r|": "|", "r&": "&", "r^": "^"}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OPPOSITES = {"==": "!=", "!=": "=="}

# Stands for a space at which no line should be broken.
TIE = "\0"
_LONGEST_TIED = 64


def tied(text: str) -> str:
    return text.replace(" ", TIE) if len(text) <= _LONGEST_TIED else text


class Expression(NamedTuple):
    """`operator` is the outermost one, or empty if the text never needs brackets."""

    text: str
    operator: str = ""

    def operand(self, *unless: str) -> str:
        return tied(self.text if self.operator in ("", *unless) else f"({self.text})")


class Speller:
    """`name` gives each signal's identifier. `constants` gathers the named ones that were used."""

    def __init__(self, name: Callable[[Signal], str]) -> None:
        self._name = name
        self.constants: dict[str, tuple[str, int, int]] = {}  # the group, value and width

    def assigned(self, target: Any, value: Any) -> str:
        """The right-hand side for `target`."""
        text = self.bits(value, 0, len(target), like=target).text
        return "0" if re.fullmatch(r"([2-9]|\d\d+)'d0", text) else text

    def whole(self, value: Any) -> Expression:
        return self.bits(value, 0, len(value))

    def bits(self, value: Any, low: int, high: int, like: Any = None) -> Expression:
        """Bits `low` up to `high`, past the value's end if need be. `like` lends its enum."""
        operator = getattr(value, "operator", None)
        if isinstance(value, ast.Const):
            return self._constant(value.value >> low, high - low, like)
        if isinstance(value, ast.SwitchValue):
            return self._choice(value, low, high, like)
        if operator in ("&", "|", "^"):
            return _joined(operator, [self.bits(each, low, high) for each in value.operands])
        if operator in ("+", "-") and len(value.operands) == 2 and low == 0:
            left, right = (self.bits(each, 0, high) for each in value.operands)
            step = "1'b1" if right.text == f"{high}'d1" else right.operand("~")
            return Expression(f"{left.operand('~', '+')} {operator} {step}", operator)
        if high > len(value):
            if value.shape().signed:
                raise UnsupportedError(f"a signed value is extended: {value!r}")
            zeros = self._constant(0, high - max(low, len(value)))
            return zeros if low >= len(value) else _cat([self.bits(value, low, len(value)), zeros])
        return self._within(value, low, high)

    def _within(self, value: Any, low: int, high: int) -> Expression:
        match value:
            case ast.ClockSignal(domain="sync"):
                return Expression("clk")
            case ast.ResetSignal(domain="sync"):
                return Expression("rst")
            case ast.Signal():
                span = f"[{low}]" if high - low == 1 else f"[{high - 1}:{low}]"
                return Expression(self._name(value) + span * (high - low < len(value)))
            case ast.Slice():
                return self.bits(value.value, value.start + low, value.start + high)
            case ast.Concat():
                pieces = []
                for part in value.parts:
                    if max(low, 0) < min(high, len(part)):
                        pieces.append(self.bits(part, max(low, 0), min(high, len(part))))
                    low, high = low - len(part), high - len(part)
                return _cat(pieces)
            case ast.Operator(operator="u", operands=[inner]):
                return self.bits(inner, low, high)
            case ast.Operator(operator="~", operands=[inner]):
                return _inverted(self.bits(inner, low, high))
            case ast.Operator(operands=[inner]) if value.operator in _REDUCTIONS:
                return self._reduction(_REDUCTIONS[value.operator], inner)
            case ast.Operator(operands=[left, right]) if value.operator in _COMPARISONS:
                return self._comparison(value.operator, left, right)
        raise UnsupportedError(repr(value))

    def _reduction(self, operator: str, value: Any) -> Expression:
        if len(value) == 0:
            return self._constant(operator == "&", 1)
        if len(value) == 1 or isinstance(value, ast.Concat):
            return _joined(operator, [self.bits(value, bit, bit + 1) for bit in range(len(value))])
        return Expression(operator + self.whole(value).operand(), "reduction")

    def _comparison(self, operator: str, left: Any, right: Any) -> Expression:
        if left.shape().signed or right.shape().signed:
            raise UnsupportedError(f"signed values are compared: {left!r}, {right!r}")
        if getattr(left, "operator", None) == "u" and not left.operands[0].shape().signed:
            left = left.operands[0]
        width = max(len(left), len(right), 1)
        first, second = self.bits(left, 0, width), self.bits(right, 0, width, like=left)
        # A plain 0 suits a signal of any width, also one that a parameter sets.
        is_zero = isinstance(left, ast.Signal) and second.text == f"{width}'d0"
        text = f"{first.operand()} {operator} {'0' if is_zero else second.operand()}"
        return Expression(text, operator)

    def _choice(self, value: Any, low: int, high: int, like: Any) -> Expression:
        results = [self.bits(result, low, high, like) for _, result in value.cases]
        keys = [patterns for patterns, _ in value.cases]
        if keys == [("0" * len(value.test),), None]:  # a Mux
            tests, results = [value.test.any()], results[::-1]
        elif keys and keys.count(None) == 1 and keys[-1] is None:
            tests = [matches(value.test, patterns) for patterns in keys[:-1]]
        else:
            raise UnsupportedError(repr(value))
        text = "".join(
            tied(f"{self.whole(test).operand('~')} ? {result.operand('~')} :") + " "
            for test, result in zip(tests, results, strict=False)
        )
        return Expression(text + results[-1].operand("~", "?"), "?")

    def _constant(self, number: int, width: int, like: Any = None) -> Expression:
        number &= (1 << width) - 1
        if like is not None and len(like) == width and (named := self._member(like, number)):
            group, member = named
            name = re.sub(r"\W+", "_", f"{group}_{member}").upper()
            if self.constants.setdefault(name, (group, number, width)) == (group, number, width):
                return Expression(name)
        if width == 1:
            return Expression(f"1'b{number}")
        if width == 8 and re.fullmatch(r"[0-9A-Za-z?]", chr(number)):
            return Expression(f'"{chr(number)}"')
        return Expression(f"{width}'d{number}" if number < 16 else f"{width}'h{number:x}")

    def _member(self, signal: Any, number: int) -> tuple[str, str] | None:
        """The enum or the state machine of a signal, and its name for a number."""
        shown = getattr(signal, "_format", None)
        if isinstance(shown, ast.Format.Enum) and number in shown._variants:
            return shown._name, shown._variants[number]
        if getattr(signal, "name", "") == "fsm_state" and signal.decoder:
            state = signal.decoder(number).rpartition("/")[0]
            return self._name(signal).replace("fsm_", ""), state
        return None


def literal(signal: Signal) -> Const:
    """What a signal holds after a reset, or when nothing drives it."""
    return Const(signal.init, len(signal))


def _joined(operator: str, operands: Sequence[Expression]) -> Expression:
    if len(operands) == 1:
        return operands[0]
    text = f" {operator} ".join(operand.operand("~", operator) for operand in operands)
    return Expression(text, operator)


def _cat(pieces: Sequence[Expression]) -> Expression:
    """The lowest piece comes first."""
    if len(pieces) == 1:
        return pieces[0]
    return Expression("{" + ", ".join(tied(piece.text) for piece in reversed(pieces)) + "}")


def _inverted(operand: Expression) -> Expression:
    text, operator = operand
    if operator in _OPPOSITES and text.count(operator) == 1:
        return Expression(text.replace(operator, _OPPOSITES[operator]), _OPPOSITES[operator])
    return Expression("~" + operand.operand(), "~")

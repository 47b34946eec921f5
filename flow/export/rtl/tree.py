"""Amaranth's syntax tree, which is private to it, and three questions about its statements."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

from amaranth.hdl import Cat, Const, Signal

# The stubs leave out most of these classes' fields.
ast: Any = import_module("amaranth.hdl._ast")
MemoryInstance: Any = import_module("amaranth.hdl._mem").MemoryInstance


class UnsupportedError(ValueError):
    """The design has something that this writer has no Verilog for."""


def signals_in(value: Any) -> Iterator[Signal]:
    match value:
        case ast.Signal():
            yield from [value] if len(value) else []
        case ast.Slice():
            yield from signals_in(value.value)
        case ast.Concat() | ast.Operator():
            for part in value.parts if isinstance(value, ast.Concat) else value.operands:
                yield from signals_in(part)
        case ast.SwitchValue():
            for part in (value.test, *(result for _, result in value.cases)):
                yield from signals_in(part)


def assignments(statements: Sequence[Any]) -> Iterator[Any]:
    """All of them, under whatever conditions."""
    for statement in statements:
        if isinstance(statement, ast.Assign):
            yield statement
        elif isinstance(statement, ast.Switch):
            for _, body, _ in statement.cases:
                yield from assignments(body)
        else:
            raise UnsupportedError(repr(statement))


def affecting(statements: Sequence[Any], targets: Any) -> list[Any]:
    """The statements, without those that assign to no signal of the set `targets`."""
    kept = []
    for statement in statements:
        if isinstance(statement, ast.Assign):
            hits = [signal in targets for signal in signals_in(statement.lhs)]
            if any(hits) and not all(hits):
                raise UnsupportedError(f"unlike signals are assigned together: {statement!r}")
            kept += [statement] * any(hits)
        else:
            cases = [(keys, affecting(body, targets), None) for keys, body, _ in statement.cases]
            if any(body for _, body, _ in cases):
                kept.append(ast.Switch(statement.test, cases))
    return kept


def branches(switch: Any) -> list[tuple[Any, Sequence[Any]]]:
    """A switch as a chain of `if` and `else if`, none of them empty. `else` has the test None."""
    keys = [key for patterns, _, _ in switch.cases for key in patterns or ()]
    exclusive = "-" not in "".join(keys) and len(set(keys)) == len(keys)
    chain: list[tuple[Any, Sequence[Any]]] = []
    skipped: list[Any] = []
    for patterns, body, _ in switch.cases:
        own = [] if patterns is None else [matches(switch.test, patterns)]
        if body:
            tests = own if own and exclusive else [*(~test for test in skipped), *own]
            chain.append((Cat(tests).all() if tests else None, body))
        else:
            skipped += own
        if patterns is None:
            break
    return chain


def matches(value: Any, patterns: Sequence[str]) -> Any:
    """Whether a value fits any of some patterns such as `1-0`, which have the highest bit first."""

    def fits(pattern: str) -> Any:
        if "-" not in pattern and len(value) > 1:
            return value.as_unsigned() == Const(int(pattern, 2), len(value))
        cared = [(value[bit], sign) for bit, sign in enumerate(reversed(pattern)) if sign != "-"]
        return Cat(bit if sign == "1" else ~bit for bit, sign in cared).all()

    return Cat(map(fits, patterns)).any()

"""A small vocabulary for writing logic as named ideas."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import getdoc
from itertools import accumulate
from typing import Any, Concatenate, ParamSpec, TypeVar

from amaranth.hdl import Const, Module, Signal, Value

_Arguments = ParamSpec("_Arguments")
_Owner = TypeVar("_Owner", bound="Ideas")


class Ideas:
    """Owns the wires of its `@idea` methods, and gives their names a prefix."""

    def __init__(self, m: Module, prefix: str = "") -> None:
        self._m = m
        self._prefix = prefix
        self._wires: dict[str, Signal] = {}
        self.meanings: dict[str, str] = {}  # each idea's docstring, by the name of its wire

    def wire(self, name: str, define: Callable[[], Value]) -> Signal:
        """The wire of this name, which is built when it is first asked for."""
        if name not in self._wires:
            self._wires[name] = Signal(name=self._prefix + name)
            self._m.d.comb += self._wires[name].eq(define())
        return self._wires[name]


def idea(
    method: Callable[Concatenate[_Owner, _Arguments], Value],
) -> Callable[Concatenate[_Owner, _Arguments], Value]:
    """Make a method's result a shared wire: `x.owns((1, 2, 3))` is built once, as `x_owns_123`."""

    @wraps(method)
    def shared(self: _Owner, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Value:
        name = "_".join([method.__name__, *map(_spell, (*args, *kwargs.values()))])
        self.meanings[self._prefix + name] = getdoc(method) or ""
        return self.wire(name, lambda: method(self, *args, **kwargs))

    return shared


def _spell(argument: Any) -> str:
    if not isinstance(argument, tuple):
        return str(argument)
    nested = any(isinstance(part, tuple) for part in argument)
    return ("_" if nested else "").join(map(_spell, argument))


def any_of(bits: Iterable[Value]) -> Value:
    """The OR of the bits, as a balanced tree of two-input gates."""
    return _tree(list(bits), Value.__or__, Const(0))


def all_of(bits: Iterable[Value]) -> Value:
    """The AND of the bits, as a balanced tree of two-input gates."""
    return _tree(list(bits), Value.__and__, Const(1))


def parity(bits: Iterable[Value]) -> Value:
    """Whether an odd number of the bits are set."""
    return _tree(list(bits), Value.__xor__, Const(0))


def _tree(bits: list[Value], gate: Callable[[Value, Value], Value], neutral: Value) -> Value:
    if len(bits) <= 1:
        return bits[0] if bits else neutral
    half = (len(bits) + 1) // 2
    return gate(_tree(bits[:half], gate, neutral), _tree(bits[half:], gate, neutral))


def unless(bit: Value, objections: Iterable[Value]) -> Value:
    """The bit, as long as none of the objections is set. Without any, it costs no gate."""
    listed = list(objections)
    return bit & ~any_of(listed) if listed else bit


def two_of(bits: Iterable[Value]) -> Value:
    """Whether at least two of the bits are set."""
    listed = list(bits)
    earlier = accumulate(listed[:-1], Value.__or__)
    return any_of(before & bit for before, bit in zip(earlier, listed[1:], strict=True))

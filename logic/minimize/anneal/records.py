"""The kernels' state: numpy records, declared as classes, which compiled code gets as pointers."""

import mmap
import weakref
from collections import defaultdict
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MAX_SIGNALS = 1 << 18
MAX_OUTPUTS = 1 << 16  # and also groups, and their members
SIGNALS = MAX_SIGNALS + 80  # not a power of two, or all these arrays would share cache sets

Signals = Annotated[Array, "u4", SIGNALS]
Words = Annotated[Array, "i8", SIGNALS]
Reals = Annotated[Array, "f8", SIGNALS]
Bytes = Annotated[Array, "u1", SIGNALS]


class Record:
    """A field is an `int`, a `float`, a record, or annotated with numpy's type and any shape."""


SomeRecord = TypeVar("SomeRecord", bound=Record)


@cache
def _dtype(kind: type) -> np.dtype[Any]:
    def field(hint: Any) -> tuple[Any, ...]:
        return get_args(hint)[1:] or ({int: "i8", float: "f8"}.get(hint) or _dtype(hint),)

    fields = [(name, *field(hint)) for name, hint in kind.__annotations__.items()]
    return np.dtype(fields, align=True)


class _View:
    """A record as Python sees it."""

    _array: Array
    _scalars: dict[str, Array]

    def __init__(self, array: Array) -> None:
        scalars = {}
        for name in array.dtype.names or ():
            field = array[name][0, ...]
            if field.dtype.names or field.shape:
                vars(self)[name] = _View(array[name]) if field.dtype.names else field
            else:
                scalars[name] = field
        vars(self).update(_array=array, _scalars=scalars)

    def __getattr__(self, name: str) -> Any:
        return self._scalars[name].item()

    def __setattr__(self, name: str, value: float) -> None:
        self._scalars[name][...] = value


@cache
def _arrays(view: _View) -> tuple[list[Array], list[Array]]:
    """Its short fields, and the long ones with their long axis first."""
    short, long = list(view._scalars.values()), list[Array]()
    for field in (vars(view).get(name) for name in view._array.dtype.names or ()):
        if isinstance(field, _View):
            short, long = short + _arrays(field)[0], long + _arrays(field)[1]
        elif field is not None and max(field.shape) >= MAX_OUTPUTS:
            long.append(np.moveaxis(field, int(np.argmax(field.shape)), 0))
        elif field is not None:
            short.append(field)
    return short, long


def _clear(view: _View, extent: int) -> None:
    short, long = _arrays(view)
    for field in (*short, *(each[:extent] for each in long)):
        field.fill(0)


# Touching a new record's pages takes longer than a short round does, so records are used again.
_idle: defaultdict[type, list[_View]] = defaultdict(list)


def borrow(kind: type[SomeRecord], extent: int, owner: object) -> SomeRecord:
    """A record for as long as `owner` lives. It is 0 as far as so many signals or outputs reach."""
    try:
        view = _idle[kind].pop()
        _clear(view, extent)
    except IndexError:  # the pages of a new one cost nothing until they are touched
        dtype = _dtype(cast(type, kind))
        view = _View(np.frombuffer(mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY), dtype))
    weakref.finalize(owner, _idle[kind].append, view)
    return cast(SomeRecord, view)


def pointer(record: SomeRecord) -> SomeRecord:
    """The same record, as compiled code takes it."""
    return cast(SomeRecord, cast(_View, record)._array[0])

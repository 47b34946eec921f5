"""A 512-bit `Block` type for numba, so that the kernels are vector code by construction.

A block is one cache line. LLVM splits it over the widest registers that the processor has.
Blocks take `&`, `|`, `^` and `~`. They are loaded from and stored to a C-ordered two-dimensional
array of 64-bit words, at any word, with no bounds check.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 8

Block = Any  # exists only in compiled code
Function = TypeVar("Function", bound=Callable[..., Any])

_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_int = numba.types.int64


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing, and so needs no reference counts."""
    return cast(Function, numba.njit(_nrt=False, error_model="numpy")(function))


class _BlockType(numba.types.Type):  # type: ignore[misc]
    pass


_block = _BlockType("Block")


@register_model(_BlockType)
class _BlockModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _instruction(signature: Any, emit: Callable[..., Any]) -> tuple[Any, Any]:
    """What `intrinsic` expects, from a function of LLVM's builder and the argument values."""
    return signature, lambda _context, builder, _signature, values: emit(builder, *values)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    row_start = builder.mul(values[1], builder.extract_value(array.shape, 1))
    word = builder.gep(array.data, [builder.add(row_start, values[2])])
    return builder.bitcast(word, _VECTOR.as_pointer())


def _load(_typing: Any, array: Any, row: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=8)

    return _block(array, _int, _int), emit


def _store(_typing: Any, array: Any, row: Any, word: Any, block: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, signature, values), align=8)

    return numba.types.void(array, _int, _int, _block), emit


def _spread(_typing: Any, bit: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        word = builder.neg(builder.and_(value, _WORD(1)))
        first = builder.insert_element(_VECTOR(None), word, _WORD(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _instruction(_block(_int), emit)


def _call(builder: Any, name: str, result: Any, block: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}i64")
    return builder.call(function, [block])


def _reduce(builder: Any, operation: str, block: Any) -> Any:
    return _call(builder, f"vector.reduce.{operation}", _WORD, block)


def _is_zero(_typing: Any, block: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return builder.icmp_unsigned("==", _reduce(builder, "or", value), _WORD(0))

    return _instruction(numba.types.boolean(_block), emit)


def _fold(_typing: Any, block: Any) -> Any:
    return _instruction(_int(_block), lambda builder, value: _reduce(builder, "xor", value))


def _count(_typing: Any, block: Any) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return _reduce(builder, "add", _call(builder, "ctpop", _VECTOR, value))

    return _instruction(_int(_block), emit)


def _popcount(_typing: Any, word: Any) -> Any:
    return _instruction(_int(_int), ir.IRBuilder.ctpop)


load = intrinsic(_load)  # (array, row, word) -> block
store = intrinsic(_store)  # (array, row, word, block)
spread = intrinsic(_spread)  # an integer's lowest bit, in every place
is_zero = intrinsic(_is_zero)
fold = intrinsic(_fold)  # the XOR of a block's words
count_ones = intrinsic(_count)  # of a block
popcount = intrinsic(_popcount)  # of a word


def _define_binary(python_operator: Any, in_place: Any, emit: Callable[..., Any]) -> None:
    apply = intrinsic(lambda _typing, a, b: _instruction(_block(_block, _block), emit))
    for name in (python_operator, in_place):
        overload(name)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _block else None)


_define_binary(operator.and_, operator.iand, ir.IRBuilder.and_)
_define_binary(operator.or_, operator.ior, ir.IRBuilder.or_)
_define_binary(operator.xor, operator.ixor, ir.IRBuilder.xor)
overload(operator.invert)(lambda a: (lambda a: a ^ spread(1)) if a == _block else None)

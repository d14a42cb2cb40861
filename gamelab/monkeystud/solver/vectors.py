"""A figure for each of the 32 hole cards, held in a kernel's registers as one value.

Inside a kernel, vectors add, subtract, multiply and divide as arrays do, with each other or with a
number. A loop of 32 steps costs more to set up than to run, so this is several times faster.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from gamelab.monkeystud.analysis.odds import CARDS

Vector = Any
"""The annotation for a vector, which exists only in compiled code."""

_FLOATS, _LANE = ir.VectorType(ir.FloatType(), CARDS), ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _VectorType("vector")
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


@intrinsic  # type: ignore[untyped-decorator]
def read(typing: Any, array: Any, index: Any) -> Any:
    """`array[index]`, where that is a row of 32-bit floats."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row = _row(context, builder, signature.args, arguments)
        return builder.load(builder.bitcast(row, _FLOATS.as_pointer()), align=4)

    return (_VECTOR(array, index), emit) if _has_rows(array, index, types.float32) else None


@intrinsic  # type: ignore[untyped-decorator]
def write(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """`array[index] = vector`, where that is a row of 32-bit floats."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        row = _row(context, builder, signature.args[:2], arguments[:2])
        figures = _as_vector(context, builder, vector, arguments[2])
        builder.store(figures, builder.bitcast(row, _FLOATS.as_pointer()), align=4)

    signature = types.void(array, index, vector)
    return (signature, emit) if _has_rows(array, index, types.float32) else None


@intrinsic  # type: ignore[untyped-decorator]
def reordered(typing: Any, vector: Any, orders: Any, index: Any) -> Any:
    """`vector[orders[index]]`, where that is a row of bytes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        order = _row(context, builder, signature.args[1:], arguments[1:])
        kept = cgutils.alloca_once_value(builder, arguments[0])
        figures, found = builder.bitcast(kept, _FLOATS.element.as_pointer()), _FLOATS(None)
        for lane in map(_LANE, range(CARDS)):
            place = builder.zext(builder.load(builder.gep(order, [lane])), _LANE)
            found = builder.insert_element(found, builder.load(builder.gep(figures, [place])), lane)
        return found

    signature = _VECTOR(vector, orders, index)
    return (signature, emit) if _has_rows(orders, index, types.uint8) else None


@intrinsic  # type: ignore[untyped-decorator]
def total(typing: Any, vector: Any) -> Any:
    """The sum of a vector's figures, as a vector that holds it in every place."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sums = arguments[0]
        for bit in range(CARDS.bit_length() - 1):
            partners = ir.VectorType(_LANE, CARDS)([lane ^ 1 << bit for lane in range(CARDS)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return sums

    return _VECTOR(vector), emit


def _has_rows(array: Any, index: Any, figure: Any) -> bool:
    return bool(array.dtype == figure and array.layout == "C" and array.ndim == len(index) + 1)


def _row(context: Any, builder: Any, kinds: Any, arguments: Any) -> Any:
    """The address of a row, given an array and a tuple of whole numbers."""
    array = context.make_array(kinds[0])(context, builder, arguments[0])
    parts = zip(cgutils.unpack_tuple(builder, arguments[1]), kinds[1], strict=True)
    index = [context.cast(builder, part, kind, types.intp) for part, kind in parts]
    index.append(context.get_constant(types.intp, 0))
    return cgutils.get_item_pointer(context, builder, kinds[0], array, index)


def _as_vector(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if kind == _VECTOR:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(None), number, _LANE(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_LANE, CARDS)(None))


def _define(function: Callable[..., Any], instruction: Callable[[Any, Any, Any], Any]) -> None:
    """Let a function of two numbers take vectors too, and work on them place by place."""

    @intrinsic  # type: ignore[untyped-decorator]
    def apply(typing: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            both = zip(signature.args, arguments, strict=True)
            return instruction(builder, *(_as_vector(context, builder, *each) for each in both))

        return _VECTOR(left, right), emit

    @overload(function, strict=False)  # type: ignore[untyped-decorator]
    def choose(left: Any, right: Any) -> Any:
        return (lambda left, right: apply(left, right)) if _VECTOR in (left, right) else None


def larger(left: Vector, right: Vector) -> Vector:
    """The larger of the two in each place. Like the rest, it can be called only in a kernel."""
    raise NotImplementedError


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(larger, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))

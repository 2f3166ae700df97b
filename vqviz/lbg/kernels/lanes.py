"""Sixteen numbers that the processor handles as one, as a numba type.

numba vectorises only plain loops. These few operations let fast_loops.py say what goes in a
register, for any dimension. LLVM maps them to whatever vector instructions the machine has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

intrinsic: Any = extending.intrinsic  # callers leave out the first argument

LANES = 16
_BYTE, _INT32, _MASK = ir.IntType(8), ir.IntType(32), ir.IntType(LANES)
_NUMBERS = ir.Constant(ir.VectorType(_INT32, LANES), list(range(LANES)))
_ONES = ir.Constant(
    ir.ArrayType(ir.VectorType(_BYTE, 8), 256),
    [sorted(range(8), key=lambda bit: not byte >> bit & 1) for byte in range(256)],
)


class Lanes(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        scalar = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(scalar, LANES))


def _repeated(builder: Any, value: Any, lanes: int = LANES) -> Any:
    blank = ir.Constant(ir.VectorType(value.type, lanes), None)
    zeros = ir.Constant(ir.VectorType(_INT32, lanes), None)
    return builder.shuffle_vector(builder.insert_element(blank, value, _INT32(0)), blank, zeros)


def _address(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [at])


def _call(builder: Any, name: str, result: Any, *args: Any, **flags: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, args, **flags)


def _suffix(lanes: Any) -> str:
    return f"v{LANES}{lanes.type.element.intrinsic_name}"


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """Sixteen elements of a contiguous array, from flat position `at`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = context.get_value_type(signature.return_type)
        address = builder.bitcast(_address(context, builder, array, *args), lanes.as_pointer())
        return builder.load(address, align=4)

    return Lanes(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, array, *args[:2])
        builder.store(args[2], builder.bitcast(address, args[2].type.as_pointer()), align=4)

    return types.void(array, types.intp, Lanes(array.dtype)), emit


def prefetch(array, at):  # type: ignore[no-untyped-def]  # numba compares it with its overload
    """Start bringing an element into the cache. A position outside the array does no harm."""


overload(prefetch, inline="always")(lambda array, at: lambda array, at: _prefetch(array, at))


@intrinsic
def _prefetch(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, array, *args), cgutils.voidptr_t)
        read, keep_close, data = _INT32(0), _INT32(3), _INT32(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, read, keep_close, data)

    return types.void(array, types.intp), emit


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """One number in every lane."""
    return Lanes(value)(value), lambda context, builder, _, args: _repeated(builder, args[0])


def _lanewise(emit: Callable[[Any, Any, Any], Any]) -> Any:
    @intrinsic
    def operation(_: Any, a: Any, b: Any) -> Any:
        return a(a, a), lambda context, builder, _, args: emit(builder, *args)

    return operation


def _define(symbol: Any, operation: Any) -> None:
    @overload(symbol, jit_options={"forceinline": True})
    def for_lanes(a, b):  # type: ignore[no-untyped-def]  # numba compares the two signatures
        return (lambda a, b: operation(a, b)) if isinstance(a, Lanes) else None


_define(operator.add, _lanewise(lambda builder, a, b: builder.fadd(a, b)))
_define(operator.sub, _lanewise(lambda builder, a, b: builder.fsub(a, b)))
_define(operator.mul, _lanewise(lambda builder, a, b: builder.fmul(a, b)))
lesser = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
# total + b², rounded once where the processor can: for bounds only, never for a decision.
plus_square = _lanewise(
    lambda builder, total, b: _call(builder, f"llvm.fmuladd.{_suffix(b)}", b.type, b, b, total)
)


@intrinsic
def least(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name = f"llvm.vector.reduce.fmin.{_suffix(args[0])}"
        return _call(builder, name, args[0].type.element, args[0], fastmath=("nnan", "nsz"))

    return lanes.dtype(lanes), emit


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """Their sum, in any order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name, scalar = f"llvm.vector.reduce.fadd.{_suffix(args[0])}", args[0].type.element
        return _call(builder, name, scalar, scalar(-0.0), args[0], fastmath=("reassoc",))

    return lanes.dtype(lanes), emit


@intrinsic
def first(_: Any, lanes: Any, count: Any) -> Any:
    """Zeros in place of all but the first `count` lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wanted = builder.icmp_signed("<", _NUMBERS, _repeated(builder, args[1]))
        return builder.select(wanted, args[0], ir.Constant(args[0].type, None))

    return lanes(lanes, types.int32), emit


@intrinsic
def without(_: Any, lanes: Any, lane: Any) -> Any:
    """Infinity in place of one lane. A number outside 0..15 changes nothing."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.icmp_signed("==", _NUMBERS, _repeated(builder, args[1]))
        infinity = _repeated(builder, args[0].type.element(float("inf")))
        return builder.select(chosen, infinity, args[0])

    return lanes(lanes, types.int32), emit


@intrinsic
def first_at_most(_: Any, a: Any, b: Any) -> Any:
    """The first lane where a ≤ b, or 16."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        mask = builder.bitcast(builder.fcmp_ordered("<=", *args), _MASK)
        return builder.cttz(mask, cgutils.false_bit)

    return types.uint16(a, a), emit


@intrinsic
def list_at_most(_: Any, array: Any, length: Any, base: Any, a: Any, b: Any) -> Any:
    """Append base + lane to an int32 list for each lane where a ≤ b. Returns the new length.

    It writes up to 8 entries of junk after them. Few processors can compress lanes themselves,
    so a table gives the positions of the ones in each byte of the mask.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table = context.insert_unique_const(builder.module, "ones_of_byte", _ONES)
        mask, length = builder.bitcast(builder.fcmp_ordered("<=", *args[3:]), _MASK), args[1]
        for half in (0, 8):
            byte = builder.zext(builder.trunc(builder.lshr(mask, _MASK(half)), _BYTE), length.type)
            ones = builder.load(builder.gep(table, [_INT32(0), byte]))
            first = _repeated(builder, builder.add(args[2], _INT32(half)), 8)
            numbers = builder.add(builder.zext(ones, first.type), first)
            address = _address(context, builder, array, args[0], length)
            builder.store(numbers, builder.bitcast(address, first.type.as_pointer()), align=4)
            length = builder.add(length, builder.ctpop(byte))
        return length

    return types.intp(array, types.intp, types.int32, a, a), emit

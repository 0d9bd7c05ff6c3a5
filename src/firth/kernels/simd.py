"""Vectors of 16 floats, prefetching and bit scans, written in LLVM's portable instructions.

LLVM maps a vector to one AVX-512 register, two AVX2 registers or four NEON registers. Naming the
vectors lets a kernel keep its sums in registers, which Numba's auto-vectoriser does not do.

Arrays must be C-contiguous; `at` counts elements from the start, whatever the array's shape.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
Vector = Any

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_VECTOR, _WORDS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_I32, LANES)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name=f"float32x{LANES}")


_vector = _VectorType()
_two_vectors = types.UniTuple(_vector, 2)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _instruction(typer: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(typer)
    return compiled


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _address(context: Any, builder: Any, signature: Any, args: Any, span: int) -> Any:
    """A pointer to `span` elements, checked under NUMBA_BOUNDSCHECK like ordinary indexing."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    if config.BOUNDSCHECK and span:
        for index in (args[1], builder.add(args[1], _I64(span - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.gep(array.data, [args[1]])


def _splat(builder: Any, number: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), number, _I32(0))
    return builder.shuffle_vector(first, first, _WORDS(None))


def _is_flat(array: Any, dtype: Any) -> bool:
    return isinstance(array, types.Array) and array.layout == "C" and array.dtype == dtype


@_instruction
def load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, LANES)
        return builder.load(builder.bitcast(pointer, _VECTOR.as_pointer()), align=4)

    return (_vector(array, types.int64), emit) if _is_flat(array, types.float32) else None


@_instruction
def load_two(_: Any, array: Any, at: Any) -> Any:
    """Two vectors' worth of float32, or of bfloat16 in an array of uint16.

    The latter come as the even elements and the odd ones, which costs no shuffle.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, 2 * LANES)
        if array.dtype == types.float32:
            pointer = builder.bitcast(pointer, _VECTOR.as_pointer())
            both = [builder.load(builder.gep(pointer, [_I32(half)]), align=4) for half in (0, 1)]
        else:
            pairs = builder.load(builder.bitcast(pointer, _WORDS.as_pointer()), align=2)
            even = builder.shl(pairs, _WORDS([16] * LANES))
            odd = builder.and_(pairs, _WORDS([-1 << 16] * LANES))
            both = [builder.bitcast(half, _VECTOR) for half in (even, odd)]
        return context.make_tuple(builder, signature.return_type, both)

    usable = _is_flat(array, types.float32) or _is_flat(array, types.uint16)
    return (_two_vectors(array, types.int64), emit) if usable else None


@_instruction
def in_order(_: Any, array: Any, a: Any, b: Any) -> Any:
    """Two vectors that are laid out as `load_two` gives those of `array`, in their true order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        both = args[1:]
        if array.dtype == types.uint16:
            lanes = [half + lane for lane in range(LANES) for half in (0, LANES)]
            both = [
                builder.shuffle_vector(*both, _WORDS(at)) for at in (lanes[:LANES], lanes[LANES:])
            ]
        return context.make_tuple(builder, signature.return_type, both)

    return _two_vectors(array, _vector, _vector), emit


@_instruction
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _address(context, builder, signature, args, LANES)
        builder.store(args[2], builder.bitcast(pointer, _VECTOR.as_pointer()), align=4)

    writable = _is_flat(array, types.float32) and array.mutable
    return (types.void(array, types.int64, _vector), emit) if writable else None


@_instruction
def splat(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _splat(builder, args[0])

    return _vector(types.float32), emit


@_instruction
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, fused where the processor can."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{LANES}f32", _VECTOR, *args)

    return _vector(_vector, _vector, _vector), emit


@_instruction
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, added by halves."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, lanes = args[0], LANES
        while lanes := lanes // 2:
            halves = (ir.VectorType(_I32, lanes)(list(range(at, at + lanes))) for at in (0, lanes))
            sums = builder.fadd(*(builder.shuffle_vector(sums, sums, half) for half in halves))
        return builder.extract_element(sums, _I32(0))

    return types.float32(_vector), emit


@_instruction
def root(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.sqrt.v{LANES}f32", _VECTOR, *args)

    return _vector(_vector), emit


@_instruction
def clip(_: Any, vector: Any, limit: Any) -> Any:
    """Each lane brought within `limit` of zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, high = args[0], _splat(builder, args[1])
        for beyond, bound in ((">", high), ("<", builder.fneg(high))):
            lanes = builder.select(builder.fcmp_ordered(beyond, lanes, bound), bound, lanes)
        return lanes

    return _vector(_vector, types.float32), emit


@_instruction
def inverse_roots(_: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """1 / sqrt of four numbers, for the price of one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        four = ir.VectorType(ir.FloatType(), 4)
        packed = four(ir.Undefined)
        for lane, number in enumerate(args):
            packed = builder.insert_element(packed, number, _I32(lane))
        packed = builder.fdiv(four([1.0] * 4), _call(builder, "llvm.sqrt.v4f32", four, packed))
        lanes = [builder.extract_element(packed, _I32(lane)) for lane in range(4)]
        return context.make_tuple(builder, signature.return_type, lanes)

    return types.UniTuple(types.float32, 4)(*[types.float32] * 4), emit


@_instruction
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start fetching an element's cache line. Harmless past the end of the array."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = builder.bitcast(_address(context, builder, signature, args, 0), cgutils.voidptr_t)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))

    return types.void(array, types.int64), emit


@_instruction
def trailing_zeros(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.uint64(types.uint64), emit


@_instruction
def load_eight(_: Any, array: Any, at: Any) -> Any:
    """Eight bytes as one little-endian number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, 8)
        return builder.load(builder.bitcast(pointer, _I64.as_pointer()), align=1)

    return (types.uint64(array, types.int64), emit) if _is_flat(array, types.uint8) else None


def _lane_wise(symbol: Callable[[Any, Any], Any], opcode: str) -> None:
    @_instruction
    def apply(_: Any, a: Any, b: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, opcode)(*args)

        return _vector(_vector, _vector), emit

    # Numba wants these two signatures to be equal, annotations included.
    def implementation(a: Any, b: Any) -> Any:
        return apply(a, b)

    def select(a: Any, b: Any) -> Any:
        return implementation if a == b == _vector else None

    overload(symbol)(select)


_lane_wise(operator.add, "fadd")
_lane_wise(operator.sub, "fsub")
_lane_wise(operator.mul, "fmul")
_lane_wise(operator.truediv, "fdiv")

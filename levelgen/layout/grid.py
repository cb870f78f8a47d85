"""A set of a board's cells as one SIMD value, for compiled code.

A grid is 16 rows of 16 bits. It wraps round at its edges, so a board can grow in any direction
from its first word. LLVM uses whatever vector instructions the machine has, with equal results.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

GRID_SIDE = 16
_ROW = ir.IntType(GRID_SIDE)
_ROWS = ir.VectorType(_ROW, GRID_SIDE)
_LANE = ir.IntType(32)
_LANES = ir.VectorType(_LANE, GRID_SIDE)


class Grid(Protocol):
    """What compiled code can do with a grid, besides calling the functions below."""

    def __and__(self, other: "Grid") -> "Grid": ...
    def __or__(self, other: "Grid") -> "Grid": ...
    def __invert__(self) -> "Grid": ...


class _GridType(types.Type):
    pass


_GRID = _GridType("Grid")


@register_model(_GridType)
class _GridModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _ROWS)  # type: ignore[no-untyped-call]


def _instruction(result: Any, emit: Callable[..., Any], arity: int) -> Any:
    """A function for compiled code, whose body is what `emit(builder, *values)` builds."""

    def typed(*given: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            arguments = (
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(given, values, strict=True)
            )
            return emit(builder, *arguments) or context.get_dummy_value()

        return result(*given), generate

    # numba counts the parameters.
    by_arity: dict[int, Any] = {
        1: lambda _, a: typed(a),
        2: lambda _, a, b: typed(a, b),
        3: lambda _, a, b, c: typed(a, b, c),
    }
    return intrinsic(by_arity[arity])


def _in_every_row(builder: Any, bits: Any) -> Any:
    first = builder.insert_element(_ROWS(None), builder.trunc(bits, _ROW), _LANE(0))
    return builder.shuffle_vector(first, first, _LANES(None))


def _rectangle(builder: Any, columns: Any, rows: Any) -> Any:
    own_bit = builder.and_(_in_every_row(builder, rows), _ROWS([1 << n for n in range(GRID_SIDE)]))
    chosen = builder.sext(builder.icmp_unsigned("!=", own_bit, _ROWS(None)), _ROWS)
    return builder.and_(chosen, _in_every_row(builder, columns))


def _rotate_columns(steps: int) -> Any:
    def emit(builder: Any, grid: Any) -> Any:
        ahead = builder.shl(grid, _ROWS([steps] * GRID_SIDE))
        return builder.or_(ahead, builder.lshr(grid, _ROWS([GRID_SIDE - steps] * GRID_SIDE)))

    return _instruction(_GRID, emit, 1)


def _rotate_rows(steps: int) -> Any:
    order = _LANES([(row - steps) % GRID_SIDE for row in range(GRID_SIDE)])
    return _instruction(_GRID, lambda builder, grid: builder.shuffle_vector(grid, grid, order), 1)


def _place_in(builder: Any, data: Any, number: Any) -> Any:
    return builder.gep(builder.bitcast(data, _ROWS.as_pointer()), [number])


def _store(builder: Any, data: Any, number: Any, grid: Any) -> None:
    builder.store(grid, _place_in(builder, data, number), align=2)


def _count(builder: Any, grid: Any) -> Any:
    whole = builder.bitcast(grid, ir.IntType(GRID_SIDE * GRID_SIDE))
    return builder.trunc(builder.ctpop(whole), ir.IntType(64))


def _used_rows(builder: Any, grid: Any) -> Any:
    flags = builder.icmp_unsigned("!=", grid, _ROWS(None))
    return builder.zext(builder.bitcast(flags, _ROW), ir.IntType(64))


def _count_at_most(builder: Any, data: Any, row: Any, most: Any) -> Any:
    place = builder.gep(builder.bitcast(data, _LANES.as_pointer()), [row])
    first = builder.insert_element(_LANES(None), builder.trunc(most, _LANE), _LANE(0))
    limit = builder.shuffle_vector(first, first, _LANES(None))
    flags = builder.icmp_signed("<=", builder.load(place, align=4), limit)
    return builder.zext(builder.ctpop(builder.bitcast(flags, _ROW)), ir.IntType(64))


# The cells in these columns and rows, each given as a 16-bit mask.
rectangle: Callable[[int, int], Grid] = _instruction(_GRID, _rectangle, 2)
# Every cell moved one step.
right: Callable[[Grid], Grid] = _rotate_columns(1)
left: Callable[[Grid], Grid] = _rotate_columns(GRID_SIDE - 1)
down: Callable[[Grid], Grid] = _rotate_rows(1)
up: Callable[[Grid], Grid] = _rotate_rows(-1)
count_cells: Callable[[Grid], int] = _instruction(types.int64, _count, 1)
used_rows: Callable[[Grid], int] = _instruction(types.int64, _used_rows, 1)
# In this row of a table of 32-bit numbers, 16 wide: how many are no more than the last argument.
count_at_most: Callable[[Any, int, int], int] = _instruction(types.int64, _count_at_most, 3)
# Grid n of a flat array of 16-bit rows.
load: Callable[[Any, int], Grid] = _instruction(
    _GRID, lambda builder, data, n: builder.load(_place_in(builder, data, n), align=2), 2
)
store: Callable[[Any, int, Grid], None] = _instruction(types.none, _store, 3)


def _define_operator(symbol: Callable[..., Any], instruction: str, arity: int) -> None:
    def unary(grid: Any) -> Any:
        return _GRID if grid == _GRID else None

    def binary(one: Any, other: Any) -> Any:
        return unary(one) and unary(other)

    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return getattr(builder, instruction)(*values)

    declare: Any = type_callable
    declare(symbol)(lambda _: unary if arity == 1 else binary)
    lower: Any = lower_builtin
    lower(symbol, *[_GridType] * arity)(generate)


for _symbol in (operator.and_, operator.iand):
    _define_operator(_symbol, "and_", 2)
for _symbol in (operator.or_, operator.ior):
    _define_operator(_symbol, "or_", 2)
_define_operator(operator.invert, "not_", 1)

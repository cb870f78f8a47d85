"""numba's compiler with this project's settings, and the bit operations that it lacks."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy
from numba.extending import intrinsic

from levelgen.support.locks import locked
from levelgen.support.sources import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Machine code that is cached on disk and lets other threads run."""
    kernel: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder for the cache is writable: compile on every run
        kernel.enable_caching()
        # numba watches only the function's own file, but builds in what that file imports too.
        kernel._cache._cache_file._source_stamp = source_digest(Path(inspect.getfile(function)))
    compile_or_load = kernel.compile

    def in_turn(signature: Any) -> Any:
        """Workers that start together wait for one of them to compile, and then load its work."""
        with locked(Path(inspect.getfile(function))):
            return compile_or_load(signature)

    kernel.compile = in_turn
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    """A part of a compiled function. It allocates nothing, so its arrays need no counting."""
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, error_model="numpy", **options)(function))


def needs_compiling(function: Any) -> bool:
    """Whether the first call will compile, and not load from the cache."""
    try:
        return not function.signatures and not function._cache._cache_file._load_index()
    except AttributeError:  # there is no cache
        return True


def _count_bits(_: Any, bits: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return numba.int64(numba.int64), generate


def _lowest_bit(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), generate


count_bits = cast(Callable[[int], int], intrinsic(_count_bits))
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
index: Callable[[int], Any] = numpy.uint64  # unsigned, to spare numba its test for negative ones
to_int: Callable[[Any], Any] = numpy.int64  # signed, since numba mixes the two kinds into floats

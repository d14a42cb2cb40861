"""The one way that functions are compiled by numba.

Kernels are serial and release the GIL, so threads can run them side by side while the window
stays alive. `parallel=True` is out: called from two threads, it aborts the process.

Numba's cache watches only the file that a kernel is defined in. Keep a kernel in the same file
as the kernels that it calls, or an edit to them leaves stale machine code behind.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call, and keep the result for later launches."""
    return _compiled(function)


def fast_kernel(function: Function) -> Function:
    """A kernel whose float sums may be reordered, so that its loops vectorise."""
    return _compiled(function, fastmath=True)


def inlined(function: Function) -> Function:
    """A small helper that becomes part of each kernel that calls it."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))


def _compiled(function: Function, fastmath: bool = False) -> Function:
    options = {"nogil": True, "error_model": "numpy", "fastmath": fastmath}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # No cache folder is writable: compile at every launch instead.
        return cast(Function, numba.njit(**options)(function))

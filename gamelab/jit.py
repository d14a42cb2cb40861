"""The one way that functions are compiled by numba.

Kernels are serial and release the GIL, so threads can run them side by side while the window
stays alive. `parallel=True` is out: called from two threads, it aborts the process.

Numba's cache watches only the file that a kernel is defined in. Keep a kernel in the same file
as the kernels that it calls, or an edit to them leaves stale machine code behind.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, serialize, sigutils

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
    compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath=fastmath)(function)
    with suppress(RuntimeError):  # No cache folder is writable: compile at every launch instead.
        # As `cache=True` does. Numba offers no public way to choose the cache.
        compiled._cache = _HealingCache(function)  # noqa: SLF001
    return cast(Function, compiled)


class _Checksummed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would end the process with no exception, so check it first."""

    def reduce(self, cres: Any) -> tuple[int, bytes]:
        code = serialize.dumps(super().reduce(cres))
        return zlib.crc32(code), code

    def rebuild(self, target_context: Any, payload: tuple[int, bytes]) -> Any:
        checksum, code = payload
        if zlib.crc32(code) != checksum:
            raise ValueError("The cached kernel is damaged.")
        return super().rebuild(target_context, pickle.loads(code))


class _HealingCache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, where a kernel that cannot be read back is compiled and saved again."""

    _impl_class = _Checksummed

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            loaded = super().load_overload(sig, target_context)
            # Two processes that compile at once can each put their code under the same name.
            if loaded and loaded.signature.args != sigutils.normalize_signature(sig)[0]:
                raise ValueError("The cached kernel takes other types.")
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None
        return loaded

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next launch's time.
            super().save_overload(sig, data)

"""The one way that functions are compiled by numba.

Kernels are serial and release the GIL, so threads can run them side by side while the window stays
alive. `parallel=True` is out: called from two threads, it aborts the process.

Numba's own cache watches only the file that a kernel is defined in. Ours also watches the kernels
and constants that it uses from other files, so an edit never leaves stale machine code.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, serialize, sigutils

from gamelab import bundle

Function = TypeVar("Function", bound=Callable[..., Any])

bundle.aim_at_shipped_kernels()  # Numba settles its processor when the first kernel is defined.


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


def _ingredients(function: Callable[..., Any], seen: set[object]) -> Iterator[object]:
    """All that numba compiles into a kernel: its code, and the kernels and constants it names."""
    seen.add(function)
    yield function.__defaults__
    for code in _with_nested_code(function.__code__):
        yield code.co_code, code.co_names
        yield [each for each in code.co_consts if not isinstance(each, CodeType)]
        values: list[Any] = [function.__globals__.get(name) for name in code.co_names]
        for module in [each for each in values if isinstance(each, ModuleType)]:
            values += [vars(module).get(name) for name in code.co_names]
        for value in values:
            if numba.extending.is_jitted(value) and value.py_func not in seen:
                yield from _ingredients(value.py_func, seen)
            elif isinstance(value, np.ndarray):
                yield value.tobytes()
            elif isinstance(value, int | float | str | tuple | np.generic):
                yield value


def _with_nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested_code(constant)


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

    def _index_key(self, sig: Any, codegen: Any) -> tuple[object, ...]:
        compiled_in = repr(list(_ingredients(self._py_func, set())))
        return (*super()._index_key(sig, codegen), hashlib.sha256(compiled_in.encode()).hexdigest())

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

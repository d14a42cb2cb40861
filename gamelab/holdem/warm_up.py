"""Get the engine ready ahead of the first question.

Compiling takes seconds and cannot be interrupted, so the window has a child process do it, which
it can end at any moment. The window then only loads what the child left in numba's cache.
"""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from numba.core import event

import gamelab
from gamelab.holdem import calculate


class _NotCached(Exception):
    pass


class _RefuseToCompile(event.Listener):  # type: ignore[misc]
    """Stops this thread, and no other, when numba finds nothing in its cache."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, _: object) -> None:
        if threading.current_thread() is self._thread:
            raise _NotCached

    def on_end(self, _: object) -> None:
        pass


def warm_up() -> Iterator[None]:
    """Load the kernels and build the tables. Yields only while it waits for them to compile."""
    with suppress(_NotCached), event.install_listener("numba:compile", _RefuseToCompile()):
        _exercise()
        return
    with suppress(OSError):
        yield from _compile_in_child()
    _exercise()  # Compiles here after all, if the child could not start or not write a cache.


def _compile_in_child() -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(gamelab.__file__).parents[1],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while child.returncode is None:
                yield
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.04)
        finally:
            child.kill()


def _exercise() -> None:
    calculate(["AhKh", "QsQd"], exact=True)
    calculate(["AhKh", "random", "random", "random"], "2c3d4h5s6c", exact=True)
    calculate(["AA", "KK"], trials=1)


if __name__ == "__main__":
    _exercise()

"""Get the engine ready ahead of the first question.

Compiling takes seconds and cannot be interrupted, so the window has a child process do it, which
it can end at any moment. The window then only loads what the child left in numba's cache.
"""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

from numba.core import event

import gamelab
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.engine.flops import every_flop
from gamelab.holdem.games import HOLDEM, OMAHA, Game, read_game
from gamelab.holdem.omaha_spot import read_any_spot
from gamelab.holdem.spot import read_spot

COMPILING = "Compiling the engine, this first time only…"


class _NotCached(Exception):
    pass


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, notify: Callable[[], object]) -> None:
        self._notify = notify

    def on_start(self, _: object) -> None:
        self._notify()

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def before_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Call `notify` whenever numba, on any thread, finds no kernel in its cache."""
    with event.install_listener("numba:compile", _Listener(notify)):
        yield


def warm_up(game: Game = HOLDEM) -> Iterator[str]:
    """Load a game's kernels and build its tables. While it waits for them to compile, it yields
    `COMPILING`."""
    ours = threading.current_thread()

    def refuse() -> None:
        if threading.current_thread() is ours:
            raise _NotCached

    with suppress(_NotCached), before_compiling(refuse):
        _exercise(game)
        return
    with suppress(OSError):
        yield from _compile_in_child(game)
    _exercise(game)  # Compiles here after all, if the child could not start or not write a cache.


def _compile_in_child(game: Game) -> Iterator[str]:
    with subprocess.Popen(
        [sys.executable, "-m", __name__, game.name],
        cwd=Path(gamelab.__file__).parents[1],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as child:
        try:
            while child.returncode is None:
                yield COMPILING
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.04)
        finally:
            child.kill()


def _exercise(game: Game) -> None:
    if game.is_omaha:
        for options in (Options(exact=True), Options(trials=1)):
            list(stream(read_any_spot(OMAHA, ["AhAsKhKs", "JdTd9c8c"], "2c3d4h"), options))
        return
    for players, board, options in (
        (["AhKh", "QsQd"], "", Options(exact=True)),
        (["AhKh", "random", "random", "random"], "2c3d4h5s6c", Options(exact=True)),
        (["AA", "KK"], "", Options(exact=True)),
        (["AA", "KK"], "2c3d4h5s6c", Options(exact=True)),
        (["AA", "KK"], "", Options(trials=1)),
    ):
        list(stream(read_spot(players, board), options))
    flops = every_flop(read_spot(["AA", "KK"]), threads=1)
    with closing(flops):
        list(islice(flops, 2))  # The second update follows the first chunk of boards.


if __name__ == "__main__":
    _exercise(read_game(sys.argv[1]))

"""The inside of a bot's process: load the bot, then answer calls until the engine hangs up.

Loading is answered with a list of warnings and a call with a move, or either with `Trouble`. A
call's answer comes with the seconds that it took, which a busy computer hardly changes.
This module starts with every bot, so it imports little.
"""

import faulthandler
import io
import os
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NoReturn

from gamelab.errors import BadInput
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.bot_loader import checked, hidden_files, load, seed_globals
from gamelab.monkeystud.hosting.faults import CRASH, Breakpoint, Trouble, explain
from gamelab.monkeystud.hosting.pipes import Pipes

PRINT_STACK = getattr(signal, "SIGUSR1", None)
"""The signal that makes a stuck bot print its stack. Windows has none."""
WRAP_UP = getattr(signal, "SIGUSR2", None)
"""The signal that makes a bot drop the call that it is in, and get on with its `atexit` work."""


class _RunIsOver(BaseException):
    pass


def main() -> None:
    engine = Pipes.to_parent()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)
    if "PYTHONBREAKPOINT" not in os.environ:  # It may name a debugger that needs no terminal.
        sys.breakpointhook = _refuse_breakpoint
    with suppress(EOFError, _RunIsOver):
        if WRAP_UP is not None:
            signal.signal(WRAP_UP, _wrap_up)
        try:
            _serve(engine)
        finally:
            if WRAP_UP is not None:
                signal.signal(WRAP_UP, signal.SIG_IGN)


def _serve(engine: Pipes) -> None:
    bot, runs_in, seed = engine.receive()
    if runs_in:  # As if `python -m monkeystud` had been typed there.
        os.chdir(runs_in)
        sys.path.insert(0, runs_in)
    rng = random.Random()
    reseed = rng.seed if bot in BUILT_IN else seed_globals
    reseed(seed)
    warnings = [] if bot in BUILT_IN else hidden_files(Path(bot))
    try:
        play = BUILT_IN[bot].make(rng) if bot in BUILT_IN else load(Path(bot))
    except BaseException as error:  # A bot may call exit().
        ours = isinstance(error, BadInput)
        trouble = Trouble(CRASH, str(error)) if ours else explain(error, Path(bot))
        engine.send((trouble._replace(summary="\n".join([trouble.summary, *warnings])), None))
        return
    engine.send((warnings, None))
    # Writing a traceback takes as long as several hands, and an error may come in every one.
    explained: dict[object, Trouble] = {}
    while True:
        player_id, hand, history, seed = engine.receive()
        if seed is not None:
            reseed(seed)
        started = perf_counter()
        try:
            answer = checked(play(player_id, hand, history))
        except _RunIsOver:
            return
        except BaseException as error:
            if (key := _fingerprint(error)) not in explained:
                explained = {key: explain(error, Path(bot))}
            answer = explained[key]
        engine.send((answer, perf_counter() - started))


def _fingerprint(error: BaseException) -> object:
    """Equal for two errors that would be explained alike."""
    import traceback

    lines = tuple((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    with suppress(Exception):  # The bot's own exception class may fail to print.
        return lines, type(error), str(error)
    return object()


def _wrap_up(*details: object) -> NoReturn:
    raise _RunIsOver


def _refuse_breakpoint(*arguments: object, **options: object) -> NoReturn:
    raise Breakpoint

"""The inside of a bot's process: load the bot, then answer calls until the engine hangs up.

Loading is answered with a list of warnings and a call with a move, or either with `Trouble`.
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
    bot, seed = engine.receive()
    rng = random.Random()
    reseed = rng.seed if bot in BUILT_IN else seed_globals
    reseed(seed)
    warnings = [] if bot in BUILT_IN else hidden_files(Path(bot))
    try:
        play = BUILT_IN[bot].make(rng) if bot in BUILT_IN else load(Path(bot))
    except BaseException as error:  # A bot may call exit().
        ours = isinstance(error, BadInput)
        trouble = Trouble(CRASH, str(error)) if ours else explain(error, Path(bot))
        engine.send(trouble._replace(summary="\n".join([trouble.summary, *warnings])))
        return
    engine.send(warnings)
    while True:
        player_id, hand, history, seed = engine.receive()
        if seed is not None:
            reseed(seed)
        try:
            answer = checked(play(player_id, hand, history))
        except _RunIsOver:
            return
        except BaseException as error:
            answer = explain(error, Path(bot))
        engine.send(answer)


def _wrap_up(*details: object) -> NoReturn:
    raise _RunIsOver


def _refuse_breakpoint(*arguments: object, **options: object) -> NoReturn:
    raise Breakpoint

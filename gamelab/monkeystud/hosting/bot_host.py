"""The inside of a bot's process: load the bot, then answer calls until the engine hangs up.

Every answer is a move, or `Trouble`. This module starts with every bot, so it imports little.
"""

import faulthandler
import io
import random
import signal
import sys
from contextlib import suppress
from importlib import util
from pathlib import Path
from typing import Any

from gamelab.errors import BadInput
from gamelab.monkeystud.bots import BUILT_IN, Play
from gamelab.monkeystud.hosting.faults import BAD_REPLY, CRASH, Trouble, explain
from gamelab.monkeystud.hosting.pipes import Pipes
from gamelab.monkeystud.rules.history import MOVES

WHERE_ARE_YOU = getattr(signal, "SIGUSR1", None)
"""The signal that makes a stuck bot print its stack. Windows has none."""


def main() -> None:
    engine = Pipes.to_parent()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    faulthandler.enable()
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)
    with suppress(EOFError):
        _serve(engine)


def _serve(engine: Pipes) -> None:
    bot, seed = engine.receive()
    rng = random.Random()
    _reseed(rng, seed)
    try:
        play = BUILT_IN[bot].make(rng) if bot in BUILT_IN else _load(Path(bot))
    except BadInput as error:
        engine.send(Trouble(CRASH, str(error)))
        return
    except BaseException as error:  # A bot may call exit().
        engine.send(explain(error, Path(bot)))
        return
    engine.send(None)
    while True:
        player_id, hand, history, seed = engine.receive()
        if seed is not None:
            _reseed(rng, seed)
        try:
            answer = _checked(play(player_id, hand, history))
        except BaseException as error:
            answer = explain(error, Path(bot))
        engine.send(answer)


def _reseed(rng: random.Random, seed: int) -> None:
    rng.seed(seed)
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random") or getattr(
        sys.modules.get("numpy"), "random", None
    ):
        numpy_random.seed(seed % 2**32)


def _load(folder: Path) -> Play:
    import monkeystud  # noqa: F401  Ours, even if the original's file lies beside the bot.

    file = folder / "bot.py"
    if not file.is_file():
        raise BadInput(f"{file} is missing.")
    sys.path.insert(0, str(folder))
    sys.argv = [str(file)]
    sys.dont_write_bytecode = True  # Cached code can hide an edit made within the same second.
    spec: Any = util.spec_from_file_location("bot", file)
    sys.modules["bot"] = module = util.module_from_spec(spec)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    play: Play | None = getattr(module, "play", None)
    if play is None or not callable(play):
        raise BadInput(f"{file} does not define play(player_id, hand, history).")
    code = getattr(play, "__code__", None)
    if code is not None and code.co_argcount != 3 and not _takes_three(play):
        raise BadInput(
            f"{code.co_filename}, line {code.co_firstlineno}: "
            "play must take three arguments: player_id, hand and history."
        )
    return play


def _takes_three(play: Play) -> bool:
    import inspect

    try:
        inspect.signature(play, follow_wrapped=False).bind("a", [], "")
    except TypeError:
        return False
    return True


def _checked(reply: object) -> str | Trouble:
    if isinstance(reply, str) and reply in MOVES:
        return MOVES[MOVES.index(reply)]  # Plain text, even if the reply was an enum.
    return Trouble(BAD_REPLY, f"play returned {repr(reply)[:80]} instead of 'F', 'C' or 'B'.")

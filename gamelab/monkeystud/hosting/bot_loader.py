"""Run a bot's file to get its `play`, and check what that replies."""

import random
import sys
from importlib import util
from pathlib import Path
from typing import Any

from gamelab.errors import BadInput
from gamelab.monkeystud import helpers
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.hosting.faults import BAD_REPLY, Trouble
from gamelab.monkeystud.rules.history import MOVES


def hidden_files(folder: Path) -> list[str]:
    """A warning for each module of the bot's whose name is taken. Ask before the bot loads."""
    taken = {*sys.modules, *sys.builtin_module_names, "monkeystud"} - {"__main__", "bot"}
    modules = [*folder.glob("*.py"), *(file.parent for file in folder.glob("*/__init__.py"))]
    return [
        f"{module} is hidden: `import {module.stem}` gets the library’s. Rename yours to use it."
        for module in sorted(modules)
        if module.stem in taken
    ]


def load(folder: Path) -> Play:
    """Run the folder's bot.py and return its `play`. Raises BadInput, or what the bot raises."""
    file = folder / "bot.py"
    if not file.is_file():
        raise BadInput(f"{file} is missing.")
    # The bot gets our helpers, even if the original game's monkeystud.py lies beside it.
    sys.modules.setdefault("monkeystud", helpers)
    sys.path.insert(0, str(folder))
    sys.argv = [str(file)]
    sys.dont_write_bytecode = True  # Cached code can hide an edit made within the same second.
    # As a package, so that `from . import helper` works as well as `import helper`.
    spec: Any = util.spec_from_file_location("bot", file, submodule_search_locations=[str(folder)])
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


def checked(reply: object) -> str | Trouble:
    if isinstance(reply, str) and reply in MOVES:
        return MOVES[MOVES.index(reply)]  # Plain text, even if the reply was an enum.
    return Trouble(BAD_REPLY, f"play returned {repr(reply)[:80]} instead of 'F', 'C' or 'B'.")


def seed_globals(seed: int) -> None:
    random.seed(seed)
    if generator := numpy_random():
        generator.seed(seed % 2**32)


def numpy_random() -> Any:
    """numpy's global generator, or None if nothing has imported numpy."""
    return sys.modules.get("numpy.random") or getattr(sys.modules.get("numpy"), "random", None)


def _takes_three(play: Play) -> bool:
    import inspect

    try:
        inspect.signature(play, follow_wrapped=False).bind("a", [], "")
    except TypeError:
        return False
    return True

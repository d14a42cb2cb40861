"""What can go wrong with a bot, in words that help its writer."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.ranking import CARD_TEXT

CRASH, HANG, BAD_REPLY = "crash", "hang", "bad reply"
END_OF_HAND = "error in the end-of-hand call"
MAX_DETAILS = 4000

_PYTHON_2_SYNTAX = (
    r"""\b(print|exec)\s+[^\s(=]|\bprint["']|\bexcept\s+([\w.]+|\(.*\))\s*,\s*\w+\s*:|<>|`.+`"""
    r"""|\b(0x[\da-fA-F]+|\d+)L\b|\b0\d+\b|\bur["']|\braise\s+\w+\s*,|\blambda\s*\("""
)
_PYTHON_2_NAMES = (
    r"'(xrange|raw_input|unicode|basestring|long|reduce|cmp|has_key|iteritems|itervalues|iterkeys"
    r"|maxint|izip|cPickle|cStringIO|StringIO|ConfigParser|Queue|urllib2)'"
)


class Breakpoint(BaseException):
    """A bot asked for the debugger, in a process that has no terminal."""


class Trouble(NamedTuple):
    kind: str
    summary: str
    details: str = ""
    """The traceback, where there is one."""


class Fault(NamedTuple):
    """Trouble, and the call of `play` that ran into it."""

    trouble: Trouble
    view: View
    benched: bool
    """Whether this is the fault that made the bot sit out."""
    holes: Mapping[str, int] = {}
    """Everyone's hole card, where no person plays."""

    def report(self, name: str, with_cards: bool = True) -> str:
        view, holes = (self.view, self.holes) if with_cards else (self.view._replace(hand=[]), {})
        lines = [
            f"{name} ({self.trouble.kind}): {self.trouble.summary}",
            self.trouble.details,
            *view_lines(view, holes),
            f"{name} sits out from here on, folding." if self.benched else "",
        ]
        return "\n".join(filter(None, lines))


def view_lines(view: View, holes: Mapping[str, int]) -> list[str]:
    """One call of `play`, as the replay and `ask` read it back."""
    fields = {
        "Hand": ",".join(CARD_TEXT[card] for card in view.hand),
        "Hole cards": " ".join(f"{player}:{CARD_TEXT[card]}" for player, card in holes.items()),
        "History": view.history,
    }
    return [f"{name}: {text}" for name, text in fields.items() if text]


def explain(error: BaseException, folder: Path) -> Trouble:
    """An exception from the bot in `folder`, with the last line of its own that was running."""
    import traceback

    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [frame for frame in trace.stack if not is_host(frame.filename)]
    own = [frame for frame in trace.stack if Path(frame.filename).is_relative_to(folder)]
    place = f"{own[-1].filename}, line {own[-1].lineno}" if own else str(folder / "bot.py")
    if isinstance(error, Breakpoint) or type(error).__name__ == "BdbQuit":
        advice = "`monkeystud --debug game …` stops at one; in any other run it is a fault"
        return Trouble(CRASH, f"{place}: it reached a breakpoint. {advice}.")
    message = str(trace)
    if isinstance(error, SyntaxError) and error.filename:
        place, message = f"{error.filename}, line {error.lineno or 1}", error.msg
    summary = f"{place}: {type(error).__name__}" + (f": {message[:300]}" if message else "")
    if _looks_like_python_2(error):
        summary += " (this looks like Python 2; bots are Python 3 here)"
    elif advice := _how_to_find(error, folder):
        summary += f". {advice}"
    return Trouble(CRASH, summary, "".join(trace.format()).rstrip()[-MAX_DETAILS:])


def is_host(file: str) -> bool:
    """Whether a frame in this file is ours, calling the bot, and so no help to its writer."""
    return Path(file).parent == Path(__file__).parent


def _how_to_find(error: BaseException, folder: Path) -> str:
    """What to change, if the bot could not find a file or a module."""
    if isinstance(error, FileNotFoundError) and error.filename:
        name = re.split(r"[/\\]", str(error.filename))[-1]
        if place := _place_of(name, folder):
            return f'Open Path(__file__).parent / "{place}" instead.'
        return f'Put {name} beside bot.py, and open Path(__file__).parent / "{name}".'
    if isinstance(error, ModuleNotFoundError) and error.name:
        name = error.name.rpartition(".")[2]
        if place := _place_of(f"{name}.py", folder):
            return f"Import it as {place.removesuffix('.py').replace('/', '.')} instead."
        return f"If it is yours, put {name}.py beside bot.py. Game Lab has numpy, but not {name}."
    return ""


def _place_of(name: str, folder: Path) -> str:
    """Where a file of this name is within a folder. Its writer's system may have ignored case."""
    files = (each for each in folder.rglob("*") if each.name.casefold() == name.casefold())
    return next((each.relative_to(folder).as_posix() for each in files), "")


def _looks_like_python_2(error: BaseException) -> bool:
    if isinstance(error, SyntaxError):
        mixes_tabs = isinstance(error, TabError)
        return mixes_tabs or bool(re.search(_PYTHON_2_SYNTAX, (error.text or "")[:500]))
    missing_name = isinstance(error, NameError | AttributeError | ImportError)
    return missing_name and bool(re.search(_PYTHON_2_NAMES, str(error)))

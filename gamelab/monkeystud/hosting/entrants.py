"""Who takes part: built-in bots, bot folders and people."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.monkeystud.bots import BUILT_IN

PERSON = ""
"""What `Entrant.bot` is for a person."""


class Entrant(NamedTuple):
    id: str
    name: str
    bot: str
    """A built-in bot's name, a folder's absolute path, or PERSON."""
    runs_in: str = ""
    """The bot's working folder, if that is not the command's."""

    @property
    def is_person(self) -> bool:
        return self.bot == PERSON


def find(arguments: Iterable[str]) -> list[Entrant]:
    """The entrants that a command line names."""
    bots = [locate(argument) for argument in arguments]
    return enter([(name_of(bot), bot) for bot in bots])


def locate(argument: str) -> str:
    """The `bot` that a folder, a bot.py or a built-in name stands for. A real folder wins."""
    # Not resolved: a link's own name is the name that the user chose.
    path = Path(os.path.abspath(os.path.expanduser(argument)))  # noqa: PTH100, PTH111
    try:
        if argument and (path / "bot.py").is_file():
            return str(path)
        if argument in BUILT_IN:
            return argument
        if path.name == "bot.py" and path.is_file():
            return str(path.parent)
        if argument and path.exists():
            raise BadInput(f"{argument} is not a bot: a bot is a folder with a bot.py in it.")
    except OSError as error:
        raise BadInput(f"Could not read {argument}: {error.strerror}.") from error
    raise BadInput(
        f"There is no folder or built-in bot called “{argument}”. "
        f"The built-in ones are {', '.join(BUILT_IN)}."
    )


def name_of(bot: str) -> str:
    """A bot's name on one line, whatever its folder is called."""
    return _on_one_line(Path(bot).name or bot)


def enter(players: Sequence[tuple[str, str]]) -> list[Entrant]:
    """Give (name, bot) pairs the ids a, b, c and so on, and names that tell them apart.

    Folders of one name gain the folders above them, as v1/bot. Any other repeat is numbered.
    """
    entrants: dict[str, Entrant] = {}
    for letters, (name, bot) in zip(_ids(), players, strict=False):
        namesakes = {other for other_name, other in players if other_name == name} - {bot, PERSON}
        if namesakes and bot != PERSON:
            name = _tell_apart(bot, namesakes)
        unique, numbers = name, count(2)
        while unique in entrants:
            unique = f"{name}#{next(numbers)}"
        entrants[unique] = Entrant(letters, unique, bot)
    return list(entrants.values())


def _tell_apart(bot: str, others: Iterable[str]) -> str:
    """The shortest end of a bot's path that none of the others has."""
    parts, taken = Path(bot).parts, [Path(other).parts for other in others]
    length = next(
        (n for n in range(1, len(parts)) if all(each[-n:] != parts[-n:] for each in taken)),
        len(parts),
    )
    return _on_one_line(Path(*parts[-length:]).as_posix())


def _on_one_line(name: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in name)


def _ids() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))

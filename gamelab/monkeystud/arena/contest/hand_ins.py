"""Find the bot in each hand-in, however it was packed. The teacher's folder is only ever read."""

import os
import re
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamelab import zips
from gamelab.errors import BadInput
from gamelab.monkeystud.hosting.entrants import name_of
from gamelab.words import joined

MAX_HAND_INS = 200
MAX_MEGABYTES, MAX_FILES, MAX_NESTED_ZIPS = 50, 2000, 3
"""The limits on one hand-in, unpacked."""
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "venv", "site-packages"}
_STOCK_BOTS = {"p_caller", "p_computer", "p_human", "p_random", "p_raiser"}
"""The original game's own bots, which come along when a student hands in their whole clone."""
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".bz2")
_DEFINES_PLAY = re.compile(rb"^(?:\xef\xbb\xbf)?(?:def\s+play\s*\(|play\s*=)", re.M)


class HandIn(NamedTuple):
    name: str
    path: Path


class Unpacked(NamedTuple):
    """A hand-in's files, copied to a folder of their own."""

    root: Path
    bot: Path
    """The folder with the `bot.py`, relative to `root`."""
    renamed: str = ""
    """The name of the file that was taken for `bot.py`, if it had another."""


def list_hand_ins(folder: Path) -> list[HandIn]:
    """Each entry of a folder, by name. A zip or a file is named without its ending."""
    try:
        paths = sorted(each for each in folder.iterdir() if not _is_clutter(each.name))
    except NotADirectoryError:
        raise BadInput(f"{folder} is a file. Unpack it, and give the folder.") from None
    except OSError as error:
        raise BadInput(f"Could not read {folder}: {error.strerror}.") from error
    # The results of an earlier contest may have been saved among the hand-ins.
    paths = [each for each in paths if not os.path.exists(each / "marks.csv")]  # noqa: PTH110
    if not paths:
        raise BadInput(f"{folder} holds no hand-ins.")
    if len(paths) > MAX_HAND_INS:
        raise BadInput(f"{folder} holds {len(paths):,} hand-ins. The limit is {MAX_HAND_INS}.")
    short = {path: _shown(path.name if path.is_dir() else path.stem) for path in paths}
    uses = Counter(short.values())
    return [
        HandIn(name if uses[name] == 1 else _shown(path.name), path) for path, name in short.items()
    ]


def unpack(hand_in: HandIn, root: Path) -> Unpacked:
    """Copy a hand-in into `root`, with a `bot.py` in it. Raises BadInput with the reason."""
    path, room = hand_in.path, _Room()
    top = root / (path.name if path.is_dir() else path.stem.strip(". ") or "bot")
    try:
        top.mkdir(parents=True)
        for file, place in _files_of(path):
            room.take(file.stat().st_size)
            (top / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, top / place)
        for _ in range(MAX_NESTED_ZIPS):
            # Once there is a bot, any zip beside it is the bot's own data.
            for archive in [] if _bot_files(top) else _ending_in(top, ".zip"):
                _unzip(archive, room)
        source = _the_bot(top)
        if source.name == "bot.py":
            return Unpacked(root, source.parent.relative_to(root))
        if not (source.parent / "bot.py").exists():  # On Windows, Bot.py is bot.py already.
            shutil.copyfile(source, source.parent / "bot.py")
        return Unpacked(root, source.parent.relative_to(root), _shown(source.name))
    except OSError as error:
        what = Path(error.filename or path).name
        raise BadInput(f"Could not copy {_shown(what)}: {error.strerror}.") from error


class _Room:
    """What is left of a hand-in's limits."""

    def __init__(self) -> None:
        self._bytes, self._files = MAX_MEGABYTES * 1_000_000, MAX_FILES

    def take(self, size: int, files: int = 1) -> None:
        self._bytes -= size
        self._files -= files
        if min(self._bytes, self._files) < 0:
            raise BadInput(
                f"Unpacked, it is over the limit of {MAX_MEGABYTES} MB and {MAX_FILES:,} files."
            )


def _files_of(path: Path) -> Iterator[tuple[Path, Path]]:
    """Each plain file and its place in the hand-in. A link inside could lead anywhere."""
    if path.is_file():
        yield path, Path(path.name)
    for folder, inner, names in os.walk(path):
        inner[:] = [each for each in inner if not _is_clutter(each)]
        for file in (Path(folder, name) for name in names if not _is_clutter(name)):
            if file.is_file() and not file.is_symlink():
                yield file, file.relative_to(path)


def _unzip(archive: Path, room: _Room) -> None:
    """Replace a zip by its files."""
    name, packed = _shown(archive.name), archive.rename(archive.with_name(".unpacking"))
    with zips.open_zip(packed, name) as opened:
        members = []
        for member in zips.files_in(opened):
            member.filename = member.filename.replace("\\", "/")  # As PowerShell writes them.
            path = PurePosixPath(member.filename)
            if path.is_absolute() or ".." in path.parts:
                raise BadInput(f"{name} names a file outside its own folder: {_shown(path)}.")
            if not any(map(_is_clutter, path.parts)):
                members.append(member)
        room.take(sum(member.file_size for member in members), len(members))
        # Beside other files it gets a folder of its own, so that it overwrites none.
        is_alone = len(list(archive.parent.iterdir())) == 1
        with zips.unpacking(name):
            opened.extractall(archive.parent if is_alone else archive, members)
    packed.unlink()


def _the_bot(top: Path) -> Path:
    found = _bot_files(top) or _ending_in(top, ".py")[:1]  # Loading it will say what it lacks.
    if len({each.read_bytes() for each in found}) > 1:
        names = joined([_shown(each.relative_to(top).as_posix()) for each in found])
        raise BadInput(f"It holds more than one bot: {names}. Hand in one.")
    if found:
        return found[0]
    if notebooks := _ending_in(top, ".ipynb"):
        raise BadInput(f"{_shown(notebooks[0].name)} is a notebook. Export it as bot.py.")
    if archives := _ending_in(top, *_OTHER_ARCHIVES):
        raise BadInput(f"{_shown(archives[0].name)} cannot be unpacked. Send a zip.")
    if _ending_in(top, ".zip"):
        raise BadInput(f"It has zips inside zips, more than {MAX_NESTED_ZIPS} deep.")
    files = [_shown(each.name) for each in _ending_in(top, "")]
    raise BadInput(
        f"It holds no Python file, only {joined(files[:3])}." if files else "It is empty."
    )


def _bot_files(top: Path) -> list[Path]:
    """The uppermost files called bot.py or, failing that, those that define `play`."""
    files = _ending_in(top, ".py", ".txt")
    files = [each for each in files if each.parent.name not in _STOCK_BOTS] or files
    found = [each for each in files if each.name == "bot.py"] or [
        each
        for each in files
        if each.name != "monkeystud.py" and _DEFINES_PLAY.search(each.read_bytes())
    ]
    depth = min((len(each.parts) for each in found), default=0)
    return [each for each in found if len(each.parts) == depth]


def _ending_in(top: Path, *endings: str) -> list[Path]:
    files = (each for each in top.rglob("*") if each.name.lower().endswith(endings))
    return sorted(each for each in files if each.is_file())


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _shown(name: object) -> str:
    """A name on one line, spelt the same whichever system wrote it."""
    return "/".join(map(name_of, unicodedata.normalize("NFC", str(name)).split("/")))

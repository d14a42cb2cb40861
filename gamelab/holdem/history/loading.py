"""From files, folders and pasted text to adjusted hands, with a reason for all that is not read."""

import os
import tempfile
from collections.abc import Generator, Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from gamelab import sheets, zips
from gamelab.errors import BadInput
from gamelab.holdem.games import HOLDEM, Game
from gamelab.holdem.history import sites
from gamelab.holdem.history.hands import AdjustedHand
from gamelab.holdem.history.luck import adjust
from gamelab.holdem.history.reader import read_hand
from gamelab.holdem.history.refusals import Reason, Refusal, Unread

MAX_MEGABYTES = 100
MAX_FILES = 50_000
BATCH = 50
MAX_NESTED_ZIPS = 3
_SUFFIXES = (".txt", ".log", ".hh", ".xml", ".zip")
_OURS = f"The sites that are read are {sites.NAMES}, in English."


class HandBatch(NamedTuple):
    """What has been read since the last batch."""

    done: float
    """From 0 to 1."""
    hands: tuple[AdjustedHand, ...] = ()
    refusals: tuple[Refusal, ...] = ()
    """One for each hand or file that could not be read."""
    passed_over: tuple[Path, ...] = ()
    """Files in a folder that are no hand histories, such as summaries of tournaments."""
    next_game: Game | None = None
    """The game changes to this, so a window can have its engine compiled before it is needed."""


def load_text(text: str, source: str = "The pasted text") -> Generator[HandBatch, None, None]:
    hands, refusals, lines, found = [], [], text.count("\n") + 1, False
    game = HOLDEM
    for each in sites.split_hands(text):
        found = True
        try:
            hand = read_hand(each)
        except Unread as error:
            name = f"hand #{each.id}" if each.id else "the hand"
            refusals.append(Refusal(error.reason, f"{source}, line {each.line}: {name} {error}"))
        else:
            if hand.game != game:
                game = hand.game
                yield HandBatch(min(0.999, each.line / lines), next_game=game)
            hands.append(adjust(hand))
        if len(hands) + len(refusals) == BATCH:
            yield HandBatch(min(0.999, each.line / lines), tuple(hands), tuple(refusals))
            hands, refusals = [], []
    if not found and sites.is_about_a_hand(text):
        words = f"{source} seems to be another site's history. {_OURS}"
        refusals.append(Refusal(Reason.OTHER_SITE, words))
    elif not found:
        refusals.append(Refusal(Reason.NO_HISTORY, f"{source} holds no hand history. {_OURS}"))
    yield HandBatch(1.0, tuple(hands), tuple(refusals))


def load_paths(paths: Iterable[Path]) -> Generator[HandBatch, None, None]:
    """Folders are searched to any depth. Closing the generator cancels it."""
    files: list[tuple[Path, bool]] = []
    for path in paths:
        if not path.is_dir():
            files.append((path, True))
            continue
        errors: list[OSError] = []
        inside = []
        for file in _files_in(path, errors):
            inside.append((file, False))
            if len(inside) > MAX_FILES:
                raise BadInput(f"{path} holds more than the limit of {MAX_FILES:,} files.")
        files += inside
        refusals = [
            Refusal(Reason.FILE, f"Could not read {each.filename}: {each.strerror}.")
            for each in errors
        ]
        if not errors and not any(file.suffix.lower() in _SUFFIXES for file, _ in inside):
            refusals.append(Refusal(Reason.NO_HISTORY, f"{path} holds no .txt files."))
        yield HandBatch(0.0, refusals=tuple(refusals))
    for number, (path, named) in enumerate(files):
        for batch in _load_file(path, named):
            yield batch._replace(done=(number + batch.done) / len(files))


def _load_file(path: Path, named: bool, shares: Sequence[int] = ()) -> Iterator[HandBatch]:
    """`shares` has an entry for each zip that the file is in: the bytes that it may unpack to."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".zip":
            yield from _load_zip(path, shares)
            return
        wanted = named or (suffix in _SUFFIXES and path.is_file())
        text = sheets.read_text(path, MAX_MEGABYTES) if wanted else ""
    except BadInput as error:
        yield HandBatch(1.0, refusals=(Refusal(Reason.FILE, str(error)),))
        return
    if named or any(sites.split_hands(text)) or sites.is_about_a_hand(text):
        yield from load_text(text, path.name)
    else:
        yield HandBatch(1.0, passed_over=(path,))


def _load_zip(path: Path, outer: Sequence[int]) -> Iterator[HandBatch]:
    """Read a zip as the folder that it unpacks to. GGPoker hands its histories out so."""
    if len(outer) >= MAX_NESTED_ZIPS:
        raise BadInput(f"{path.name} is inside {MAX_NESTED_ZIPS} other zips. Unpack those first.")
    with zips.open_zip(path, path.name) as archive, tempfile.TemporaryDirectory() as folder:
        # macOS adds a hidden twin to each file that it zips.
        members = [
            x for x in zips.files_in(archive) if not PurePath(x.filename).name.startswith(".")
        ]
        wanted = [each for each in members if PurePath(each.filename).suffix.lower() in _SUFFIXES]
        if not wanted:
            raise BadInput(f"{path.name} holds no .txt files.")
        spare = min(outer, default=MAX_MEGABYTES * 1_000_000) - sum(x.file_size for x in wanted)
        if spare < 0 or len(members) > MAX_FILES:
            raise BadInput(
                f"{path.name} unpacks to more than the limit of {MAX_MEGABYTES} MB "
                f"or {MAX_FILES:,} files."
            )
        # The zips inside share what is left of the limit.
        shares = [*outer, spare // max(1, sum(x.filename.lower().endswith(".zip") for x in wanted))]
        others = {each.filename for each in members} - {each.filename for each in wanted}
        yield HandBatch(0.0, passed_over=tuple(path / name for name in sorted(others)))
        for number, member in enumerate(sorted(wanted, key=lambda each: each.filename)):
            try:
                with zips.unpacking(f"{member.filename} in {path.name}"):
                    file = Path(archive.extract(member, folder))
            except BadInput as error:
                yield HandBatch(
                    (number + 1) / len(wanted), refusals=(Refusal(Reason.FILE, str(error)),)
                )
                continue
            for batch in _load_file(file, named=False, shares=shares):
                yield batch._replace(done=(number + batch.done) / len(wanted))


def _files_in(folder: Path, errors: list[OSError]) -> Iterator[Path]:
    """In the order of their names. Links are followed, but to no folder twice."""
    seen = set()
    for root, folders, names in os.walk(folder, onerror=errors.append, followlinks=True):
        real = Path(root).resolve()
        folders[:] = [] if real in seen else sorted(each for each in folders if each[0] != ".")
        if real not in seen:
            yield from (Path(root, name) for name in sorted(names) if name[0] != ".")
        seen.add(real)

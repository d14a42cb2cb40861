"""The gestures that a player has made up. Each is a folder of samples with a `gesture.json`."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gamelab import paths
from gamelab.errors import BadInput, StorageError
from gamelab.vision.pictures import GESTURES, LABELS, Input, own_labels, word
from gamelab.vision.samples.folders import GUEST, SHELVES, merge, player_folder
from gamelab.vision.samples.names import (
    MOST_OWN,
    as_label,
    check_name,
    folder_name,
    from_folder_name,
)

RECORD = "gesture.json"


class Gesture(NamedTuple):
    name: str
    move: str = ""
    """The move that it stands for in the game, if any."""
    place: int = 0
    """Gestures are listed in the order that they were added."""
    is_removed: bool = False
    """A removed gesture keeps its record, since its samples can still be restored."""


class OwnGestures:
    """One player's gestures for one input. Every method reads or writes the files."""

    def __init__(self, input: Input, player: int = GUEST) -> None:
        self._shelves = [player_folder(player) / shelf / input for shelf in SHELVES]

    def listed(self) -> list[Gesture]:
        return [gesture for gesture in self._recorded() if not gesture.is_removed]

    def names(self) -> list[str]:
        return [gesture.name for gesture in self.listed()]

    def moves(self) -> dict[str, str]:
        return {gesture.name: gesture.move for gesture in self.listed() if gesture.move}

    def add(self, name: str) -> str:
        """Add a gesture whose name is not taken, and return that name as it is stored."""
        label = self._unused(name)
        self.include([label])
        return label

    def include(self, labels: Iterable[str]) -> list[str]:
        """Add whichever of these labels are not gestures yet, and return those."""
        if not (own := own_labels(dict.fromkeys(labels))):
            return []
        recorded, names = self._recorded(), self.names()
        new = [check_name(label) for label in own if label not in names]
        if new and len(names) + len(new) > MOST_OWN:
            raise BadInput(f"That would pass the limit of {MOST_OWN} gestures of your own.")
        last = max((gesture.place for gesture in recorded), default=0)
        for place, label in enumerate(new, last + 1):
            earlier = self._respell(label) or Gesture(label, place=place)
            self._write(earlier._replace(name=label, is_removed=False))
        return new

    def rename(self, old: str, name: str) -> str:
        """Rename a gesture on every shelf, and return its name as it is stored."""
        gesture, label = self._find(old), self._unused(name, but=old)
        if label.casefold() != old.casefold():
            self._respell(label)
        self._move(old, label)
        self._write(gesture._replace(name=label))
        return label

    def stand_for(self, name: str, move: str) -> None:
        self._write(self._find(name)._replace(move=move))

    def remove(self, name: str) -> None:
        """Take a gesture off the list. Its samples must have been deleted first."""
        self._write(self._find(name)._replace(is_removed=True))

    def _find(self, name: str) -> Gesture:
        for gesture in self.listed():
            if gesture.name == name:
                return gesture
        raise BadInput(f"You have no gesture of your own called “{name}”.")

    def _unused(self, name: str, but: str = "") -> str:
        others = [each for each in self.names() if each != but]
        label = check_name(as_label(name, others))
        if label in LABELS or label in others:
            raise BadInput(f"There is already a gesture called {word(label)}. Choose another name.")
        return label

    def _respell(self, label: str) -> Gesture | None:
        """Find a removed gesture of this name, and spell it the same way. Windows and macOS take
        two folders for one if only their capitals differ."""
        for gesture in self._recorded():
            if gesture.name.casefold() == label.casefold():
                self._move(gesture.name, label)
                return gesture
        return None

    def _recorded(self) -> list[Gesture]:
        with self._explained():
            names = {label_of(each) for top in self._shelves for each in top.glob("*/")}
            found = [self._read(name) for name in own_labels(filter(None, names))]
        return sorted(found, key=lambda gesture: (gesture.place, gesture.name))

    def _read(self, name: str) -> Gesture:
        """A gesture with samples is never hidden, even if its record is damaged or gone."""
        folders = [top / folder_name(name) for top in self._shelves]
        has_samples = any(any(folder.glob("burst-*/*.png")) for folder in folders[:2])
        with suppress(OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
            record = json.loads((folders[0] / RECORD).read_bytes())
            move = record["move"] if record["move"] in GESTURES else ""
            is_removed = bool(record["removed"]) and not has_samples
            return Gesture(name, move, int(record["place"]), is_removed)
        return Gesture(name, is_removed=not has_samples)

    def _write(self, gesture: Gesture) -> None:
        record = {"move": gesture.move, "place": gesture.place, "removed": gesture.is_removed}
        with paths.atomic_write(self._shelves[0] / folder_name(gesture.name) / RECORD) as file:
            file.write(json.dumps(record).encode())

    def _move(self, old: str, new: str) -> None:
        with self._explained():
            for top in self._shelves:
                source, target = top / folder_name(old), top / folder_name(new)
                if old == new or not source.exists():
                    continue
                if target.exists() and source.samefile(target):
                    source.rename(target)
                else:
                    merge(source, target)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Could not use {error.filename}: {error.strerror}.") from error


def label_of(folder: Path) -> str | None:
    """The label of a folder on a shelf, or None if Game Lab would not have named one so."""
    name = unicodedata.normalize("NFC", folder.name)  # Older Macs store accents apart.
    label = from_folder_name(name)
    return label if folder_name(as_label(label)) == name else None

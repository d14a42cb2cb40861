"""A player's own samples, one PNG each: SHELF/INPUT/GESTURE/BURST/NUMBER.png.

There is no index to fall out of step: the files are the whole truth. To relabel, delete or
restore a sample is to rename its file.
"""

import hashlib
import os
import re
import shutil
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.errors import BadInput, GameLabError, StorageError
from gamelab.vision.inputs.needle import without_needles
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures
from gamelab.vision.samples.dataset import MOST, SampleCollector, Samples
from gamelab.vision.samples.files import Loaded, Loading, check_format, mark_folder, write_picture
from gamelab.vision.samples.folders import GUEST, lock_imports, player_folder
from gamelab.vision.samples.gestures import OwnGestures, label_of
from gamelab.vision.samples.names import folder_name
from gamelab.work import between

LONGEST_BURST = 1200
_BETWEEN_REPORTS = 200
_folder = cache(folder_name)
_FILE_IN_USE = threading.Lock()
"""Held while a sample is read or moved, since Windows cannot move a file that is open."""


class Shelf(StrEnum):
    """The state that a sample is in. The value is the name of its folder."""

    KEPT = "samples"
    QUESTIONED = "questioned"
    """The network is sure that it is another gesture, and the user has not yet answered."""
    DELETED = "deleted"


class Stored(NamedTuple):
    """One sample's place in a store."""

    shelf: Shelf
    label: str
    burst: str
    name: str

    @property
    def key(self) -> str:
        """The name that identifies the sample, whichever shelf or label it is moved to."""
        return f"{self.burst}/{self.name}"


Moves = dict[Stored, Stored]
"""Maps where each sample is to where it should go."""


class Opened(NamedTuple):
    samples: Samples
    stored: list[Stored]
    """Where each of `samples` is stored."""
    skipped: list[str]


class SampleStore:
    def __init__(self, input: Input, player: int = GUEST) -> None:
        self.input, self.player = input, player
        self.home = player_folder(player)
        self._shelves = {shelf: self.home / shelf / input for shelf in Shelf}
        self.folder = self._shelves[Shelf.KEPT]
        self.gestures = OwnGestures(input, player)

    def path(self, sample: Stored) -> str:
        """A sample's file. It is text, since making 25,000 Paths takes a noticeable time."""
        shelf, label, *rest = sample
        return os.sep.join((str(self._shelves[shelf]), _folder(label), *rest))  # noqa: PTH118

    def listing(self, shelf: Shelf = Shelf.KEPT) -> list[Stored]:
        """The samples on a shelf, oldest first."""
        found = []
        with self._explained("read"):
            for label, burst in self._bursts(shelf):
                place = shelf, label, burst.name
                with suppress(FileNotFoundError):  # Another job has just emptied it.
                    names = sorted(entry.name for entry in os.scandir(burst))
                    found += [Stored(*place, name) for name in names if name.endswith(".png")]
        return found

    def files(self) -> dict[str, list[str]]:
        """Each label's samples, oldest first."""
        files: dict[str, list[str]] = {label: [] for label in LABELS}
        for sample in self.listing():
            files.setdefault(sample.label, []).append(self.path(sample))
        return files

    def counts(self) -> dict[str, int]:
        return {label: len(files) for label, files in self.files().items()}

    def picture(self, sample: Stored) -> Pictures | None:
        """A sample's picture, or None if its file is gone or damaged."""
        with suppress(OSError, cv2.error):
            with _FILE_IN_USE:
                data = np.fromfile(self.path(sample), np.uint8, count=100_000)
            picture = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE)
            if picture is not None and picture.shape == (SIDE, SIDE):
                return np.asarray(picture, np.uint8)
        return None

    def open(self, wanted: Sequence[Stored]) -> Generator[float, None, Opened]:
        check_format(self.folder)
        found = SampleCollector(self.input, (*LABELS, *self.gestures.names()))
        stored, skipped = [], []
        for done, sample in enumerate(wanted):
            if (picture := self.picture(sample)) is None:
                skipped.append(f"{self.path(sample)} is damaged or gone.")
            else:
                found.add(picture, sample.label, sample.burst)
                stored.append(sample)
            if done % _BETWEEN_REPORTS == 0:
                yield done / len(wanted)
        return Opened(found.samples(), stored, skipped)

    def load(self) -> Loading:
        samples, _, skipped = yield from self.open(self.listing())
        return Loaded(samples, skipped)

    def start_burst(self, label: str, length: int = LONGEST_BURST) -> "Burst":
        room = self._make_room(1)
        return Burst(self, label, self._new_name(), min(length, LONGEST_BURST, room))

    def add(
        self, samples: Samples, questioned: NDArray[np.bool] | None = None
    ) -> Generator[float, None, dict[int, Stored]]:
        """Import all the samples that are new or, if stopped, none. Returns them by their rows."""
        added: dict[int, Stored] = {}
        check_format(self.folder)
        with closing((yield from lock_imports(self.player))):
            known = yield from between(0, 0.2, self._known_pictures())
            new = [
                n
                for n, picture in enumerate(samples.pictures)
                if self._digest(picture) not in known
            ]
            self._make_room(len(new))
            name, labels = self._new_name(), samples.each_label
            new_gestures = self.gestures.include(labels[n] for n in new)
            try:
                for done, n in enumerate(new):
                    shelf = Shelf.KEPT if questioned is None else _shelf(questioned[n])
                    burst = f"{name}-{samples.bursts[n]:03}"
                    added[n] = Stored(shelf, labels[n], burst, f"{n + 1:05}.png")
                    # These are copies, and 25,000 waits for the disk take minutes.
                    path = Path(self.path(added[n]))
                    write_picture(samples.pictures[n], path, wait_for_disk=False)
                    yield 0.2 + 0.8 * done / len(new)
            except BaseException:
                for folder in self._folders(added.values()):
                    shutil.rmtree(folder, ignore_errors=True)
                with suppress(GameLabError):
                    for gesture in new_gestures:
                        self.gestures.remove(gesture)
                raise
        return added

    def move(self, moves: Moves) -> Moves:
        """Move samples, and return the moves that were made. Another window may have made some
        already."""
        if not moves:
            return {}
        check_format(self.folder)
        if restored := sum(old.shelf is Shelf.DELETED for old in moves):
            self._make_room(restored)
        self.gestures.include(new.label for new in moves.values() if new.shelf is not Shelf.DELETED)
        made = {}
        with self._explained("move samples in"):
            for folder in self._folders(moves.values()):
                folder.mkdir(parents=True, exist_ok=True)
            for old, new in moves.items():
                source, target = Path(self.path(old)), Path(self.path(new))
                if source.exists() and not target.exists():
                    with _FILE_IN_USE:
                        source.rename(target)
                    made[old] = new
        for folder in self._folders([*moves, *moves.values()]):
            with suppress(OSError):
                folder.rmdir()  # If that left it empty.
        return made

    def erase(self, deleted: Sequence[Stored]) -> None:
        """Remove samples of the deleted shelf for good."""
        check_format(self.folder)
        with self._explained("delete from"):
            for sample in deleted:
                path = Path(self.path(sample._replace(shelf=Shelf.DELETED)))
                with _FILE_IN_USE:
                    path.unlink(missing_ok=True)
        for folder in self._folders(deleted):
            with suppress(OSError):
                folder.rmdir()

    def _known_pictures(self) -> Generator[float, None, set[bytes]]:
        """The digest of every undeleted picture, under whatever label the user has given it.

        Another window may move samples between shelves meanwhile, and a listing can miss one that
        is on its way. So this lists until two listings in a row agree.
        """
        digests: dict[str, bytes] = {}
        before = None
        while (listing := self._undeleted()) != before:
            opened = yield from self.open([each for each in listing if each.key not in digests])
            for sample, picture in zip(opened.stored, opened.samples.pictures, strict=True):
                digests[sample.key] = self._digest(picture)
            before = listing
        return set(digests.values())

    def _digest(self, picture: Pictures) -> bytes:
        """A photo that was imported before drawings had needles is still the same photo."""
        bare = without_needles(picture) if self.input is Input.LANDMARKS else picture
        return hashlib.sha256(bare.tobytes()).digest()

    def _undeleted(self) -> list[Stored]:
        return self.listing(Shelf.KEPT) + self.listing(Shelf.QUESTIONED)

    def _folders(self, samples: Iterable[Stored]) -> list[Path]:
        places = {sample[:3] for sample in samples}
        return [self._shelves[shelf] / _folder(label) / burst for shelf, label, burst in places]

    def _bursts(self, shelf: Shelf) -> list[tuple[str, Path]]:
        """Each burst's label and folder, oldest first."""
        labels = {folder: label_of(folder) for folder in sorted(self._shelves[shelf].glob("*/"))}
        found = [
            (label, burst)
            for folder, label in labels.items()
            if label
            for burst in folder.glob("burst-*/")
        ]
        return sorted(found, key=lambda each: each[1].name)

    def _new_name(self) -> str:
        """A name for a new burst. It has a number, since clocks can go back, and a random tag,
        since two windows may record at once."""
        names = (burst.name for shelf in Shelf for _, burst in self._bursts(shelf))
        numbers = (re.match(r"burst-(\d+)", name) for name in names)
        last = max((int(number[1]) for number in numbers if number), default=0)
        return f"burst-{last + 1:05}-{os.urandom(2).hex()}"

    def _make_room(self, needed: int) -> int:
        room = MOST - len(self._undeleted())
        if needed > max(room, 0):
            raise BadInput(f"That would pass the limit of {MOST:,} samples. Delete some first.")
        mark_folder(self.folder, self.input)
        return room

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Could not {verb} {self.folder}: {error.strerror}.") from error


class Burst:
    """One recording of one gesture. A sample is on disk by the time that `add` returns."""

    def __init__(self, store: SampleStore, label: str, name: str, room: int) -> None:
        self.store, self.label, self._name, self._room = store, label, name, room
        self.saved: list[Stored] = []

    @property
    def count(self) -> int:
        return len(self.saved)

    @property
    def full(self) -> bool:
        return self.count >= self._room

    def add(self, picture: Pictures, questioned: bool = False) -> None:
        sample = Stored(_shelf(questioned), self.label, self._name, f"{self.count + 1:05}.png")
        write_picture(picture, Path(self.store.path(sample)))
        self.saved.append(sample)

    def end(self) -> None:
        """Accept no more samples, even from a frame that is still being looked at."""
        self._room = 0


def _shelf(questioned: bool) -> Shelf:
    return Shelf.QUESTIONED if questioned else Shelf.KEPT

"""The user's own samples, one PNG each: samples/INPUT/GESTURE/BURST/NUMBER.png.

There is no index to fall out of step: the files are the whole truth.
"""

import os
import re
import shutil
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamelab import paths
from gamelab.errors import BadInput, StorageError
from gamelab.vision.pictures import LABELS, Input, Pictures
from gamelab.vision.samples.dataset import MOST, Samples
from gamelab.vision.samples.files import (
    Loaded,
    Loading,
    check_format,
    mark_folder,
    read_samples,
    write_picture,
)

LONGEST_BURST = 1200


class Burst:
    """One recording of one gesture. A sample is on disk by the time that `add` returns."""

    def __init__(self, folder: Path, room: int) -> None:
        self._folder = folder
        self._room = room
        self.count = 0

    @property
    def full(self) -> bool:
        return self.count >= self._room

    def add(self, picture: Pictures) -> None:
        write_picture(picture, self._folder / f"{self.count + 1:05}.png")
        self.count += 1


class SampleStore:
    def __init__(self, input: Input) -> None:
        self.input = input
        self.folder = paths.home() / "rpsls" / "samples" / input

    def files(self) -> dict[str, list[str]]:
        """Each label's samples, oldest first."""
        files: dict[str, list[str]] = {label: [] for label in LABELS}
        with self._explained("read"):
            for burst in self._bursts():
                names = sorted(entry.path for entry in os.scandir(burst))
                files[burst.parent.name] += [name for name in names if name.endswith(".png")]
        return files

    def counts(self) -> dict[str, int]:
        return {label: len(files) for label, files in self.files().items()}

    def load(self) -> Loading:
        if not any(self.counts().values()):
            return Loaded(Samples.of(self.input, []), [])
        return (yield from read_samples(self.folder, self.input))

    def start_burst(self, label: str, length: int = LONGEST_BURST) -> Burst:
        room = self._make_room(1)
        return Burst(self.folder / label / self._new_name(), min(length, LONGEST_BURST, room))

    def add(self, samples: Samples) -> Generator[float, None, int]:
        """Import samples, to be undone as one. Returns how many were not here already."""
        stored = (yield from self.load()).samples
        known = set(zip(stored.labels.tolist(), map(bytes, stored.pictures), strict=True))
        new = [
            n
            for n, (label, picture) in enumerate(zip(samples.labels, samples.pictures, strict=True))
            if (label, bytes(picture)) not in known
        ]
        self._make_room(len(new))
        name = self._new_name()
        for done, n in enumerate(new):
            burst = self.folder / LABELS[samples.labels[n]] / f"{name}-{samples.bursts[n]:03}"
            write_picture(samples.pictures[n], burst / f"{n + 1:05}.png")
            yield done / len(new)
        return len(new)

    def undo(self) -> int:
        """Delete the last burst or import. Returns how many samples went."""
        check_format(self.folder)
        before = sum(self.counts().values())
        with self._explained("delete from"):
            bursts = [burst for burst in self._bursts() if any(burst.glob("*.png"))]
            for burst in bursts:
                if burst.name.split("-")[:3] == bursts[-1].name.split("-")[:3]:
                    shutil.rmtree(burst)
        return before - sum(self.counts().values())

    def _bursts(self) -> list[Path]:
        found = (path for label in LABELS for path in (self.folder / label).glob("burst-*/"))
        return sorted(found, key=lambda path: path.name)

    def _new_name(self) -> str:
        """Numbered, since clocks can go back; and tagged, since two copies may record at once."""
        numbers = (re.match(r"burst-(\d+)", burst.name) for burst in self._bursts())
        last = max((int(number[1]) for number in numbers if number), default=0)
        return f"burst-{last + 1:05}-{os.urandom(2).hex()}"

    def _make_room(self, needed: int) -> int:
        room = MOST - sum(self.counts().values())
        if needed > room:
            raise BadInput(f"That would pass the limit of {MOST:,} samples. Undo a burst first.")
        mark_folder(self.folder, self.input)
        return room

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(f"Could not {verb} {self.folder}: {error.strerror}.") from error


def describe_import(samples: Samples, added: int) -> str:
    known = f" You already had {len(samples) - added:,}." if added < len(samples) else ""
    return f"Added {added:,} {samples.input.plural}.{known}"

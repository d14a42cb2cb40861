"""All of a player's samples at one moment, with what the model in use makes of each."""

from collections.abc import Collection, Generator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.teaching.doubts import Question, Readings, label_numbers, questions
from gamelab.vision.cnn.model_files import Model, Verdict
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.gestures import Gesture
from gamelab.vision.samples.store import SampleStore, Shelf, Stored

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Inventory:
    store: SampleStore
    samples: list[Stored]
    """All the samples, shelf by shelf, and oldest first on each."""
    shelves: dict[Shelf, range]
    gestures: list[Gesture]
    """The player's own gestures."""
    names: tuple[str, ...]
    """The shipped labels, the player's own, and any that only deleted samples have."""
    labels: NDArray[np.intp]
    """Each sample's label, as its index in `names`."""
    known: tuple[str, ...]
    """The labels that the model knows, which `odds` has a column for."""
    odds: Floats
    """The model's odds for each sample, or NaN for one that it has not read."""
    questions: list[Question]

    @classmethod
    def empty(cls, store: SampleStore) -> Self:
        shelves = dict.fromkeys(Shelf, range(0))
        labels, odds = np.empty(0, np.intp), np.empty((0, len(LABELS)), np.float32)
        return cls(store, [], shelves, [], LABELS, labels, LABELS, odds, [])

    @classmethod
    def take(
        cls, store: SampleStore, model: Model, read_all: bool = False
    ) -> Generator[float, None, Self]:
        """List the samples. The model reads the questioned ones and, with `read_all`, the rest,
        which takes seconds."""
        listings = {shelf: store.listing(shelf) for shelf in Shelf}
        samples: list[Stored] = []
        shelves = {}
        for shelf, listing in listings.items():
            shelves[shelf] = range(len(samples), len(samples) + len(listing))
            samples += listing
        readings, questioned = Readings(store, model), listings[Shelf.QUESTIONED]
        yield from readings.read(samples if read_all else questioned)
        odds = readings.known(samples)
        asked = questions(questioned, odds[shelves[Shelf.QUESTIONED]], model)
        gestures = store.gestures.listed()
        own = [gesture.name for gesture in gestures]
        names = tuple(dict.fromkeys([*LABELS, *own, *(sample.label for sample in samples)]))
        labels = label_numbers(samples, names)
        return cls(store, samples, shelves, gestures, names, labels, model.labels, odds, asked)

    @property
    def choices(self) -> tuple[str, ...]:
        """The labels that a sample can be given, in the order of their number keys."""
        return self.names[: len(LABELS) + len(self.gestures)]

    @property
    def unread(self) -> int:
        return int(np.isnan(self.odds[:, 0]).sum())

    def counts(self, shelf: Shelf = Shelf.KEPT) -> dict[str, int]:
        counts = np.bincount(self.labels[self.shelves[shelf]], minlength=len(self.names))
        return dict(zip(self.names, counts.tolist(), strict=True))

    def rows(self, shelf: Shelf, label: str | None = None) -> Rows:
        rows = np.arange(self.shelves[shelf].start, self.shelves[shelf].stop)
        return rows[self.labels[rows] == self.names.index(label)] if label else rows

    def find(self, wanted: Collection[Stored]) -> Rows:
        """Where these are now, whatever their labels have become. Deleted ones are left out."""
        keys, deleted = {sample.key for sample in wanted}, self.shelves[Shelf.DELETED]
        found = (n for n, each in enumerate(self.samples) if each.key in keys and n not in deleted)
        return np.fromiter(found, np.intp)

    def burst_of(self, row: int) -> list[Stored]:
        """The samples recorded with this one, in order: the deleted ones if it is deleted, else the
        others."""
        burst, deleted = self.samples[row].burst, self.shelves[Shelf.DELETED]
        found = (
            each
            for n, each in enumerate(self.samples)
            if each.burst == burst and (n in deleted) == (row in deleted)
        )
        return sorted(found, key=lambda sample: sample.name)

    def most_doubtful_first(self, rows: Rows) -> Rows:
        """Sort rows by the chance that the network gives each one's own label. Those that it has
        not read, or whose label it does not know, come last."""
        columns = label_numbers([self.samples[row] for row in rows.tolist()], self.known)
        chances = np.where(columns < 0, np.nan, self.odds[rows, columns])
        return rows[np.argsort(chances, kind="stable")]

    def verdict(self, row: int) -> Verdict | None:
        return None if np.isnan(self.odds[row, 0]) else Verdict.of(self.odds[row], self.known)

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
from gamelab.vision.samples.store import SampleStore, Shelf, Stored

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Inventory:
    store: SampleStore
    samples: list[Stored]
    """All the samples, shelf by shelf, and oldest first on each."""
    shelves: dict[Shelf, range]
    labels: NDArray[np.intp]
    odds: Floats
    """The model's odds for each sample, or NaN for one that it has not read."""
    questions: list[Question]

    @classmethod
    def empty(cls, store: SampleStore) -> Self:
        shelves = dict.fromkeys(Shelf, range(0))
        return cls(store, [], shelves, label_numbers([]), np.empty((0, len(LABELS)), "f"), [])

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
        asked = questions(questioned, odds[shelves[Shelf.QUESTIONED]])
        return cls(store, samples, shelves, label_numbers(samples), odds, asked)

    @property
    def unread(self) -> int:
        return int(np.isnan(self.odds[:, 0]).sum())

    def counts(self, shelf: Shelf = Shelf.KEPT) -> dict[str, int]:
        counts = np.bincount(self.labels[self.shelves[shelf]], minlength=len(LABELS))
        return dict(zip(LABELS, counts.tolist(), strict=True))

    def rows(self, shelf: Shelf, label: str | None = None) -> Rows:
        rows = np.arange(self.shelves[shelf].start, self.shelves[shelf].stop)
        return rows[self.labels[rows] == LABELS.index(label)] if label else rows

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
        """Sort rows by the chance that the network gives each one's own label. Unread ones come
        last."""
        return rows[np.argsort(self.odds[rows, self.labels[rows]], kind="stable")]

    def verdict(self, row: int) -> Verdict | None:
        return None if np.isnan(self.odds[row, 0]) else Verdict.of(self.odds[row])

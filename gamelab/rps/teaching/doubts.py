"""What the model in use makes of each stored sample, and which of them it would question."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab import paths
from gamelab.arrays import Floats
from gamelab.errors import StorageError
from gamelab.rps.match.cnn_reader import SURE
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.pictures import seen_as, word
from gamelab.vision.samples.dataset import Samples
from gamelab.vision.samples.store import Burst, SampleStore, Shelf, Stored
from gamelab.words import counted
from gamelab.work import between

_BETWEEN_SAVES = 2500


class Readings:
    """A model's odds for a store's samples. They take seconds to find, so a file keeps them."""

    def __init__(self, store: SampleStore, model: Model) -> None:
        self._store, self._model, self._fingerprint = store, model, model.fingerprint
        self._file = store.home / "readings" / f"{store.input}.npz"
        self._keys: list[str] = []
        self._odds: Floats = np.empty((0, len(model.labels)), np.float32)
        damage = (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile)
        with suppress(*damage), self._file.open("rb") as file, np.load(file) as saved:
            if saved["model"] == self._fingerprint:
                self._keys, self._odds = saved["keys"].tolist(), saved["odds"]

    def known(self, samples: Sequence[Stored]) -> Floats:
        """A row for each sample, of NaN where it has not been read."""
        rows = {key: row for row, key in enumerate(self._keys)}
        with_unread = np.concatenate(
            [self._odds, np.full((1, self._odds.shape[1]), np.nan, np.float32)]
        )
        return with_unread[np.array([rows.get(sample.key, -1) for sample in samples], np.intp)]

    def read(self, samples: Sequence[Stored]) -> Generator[float, None, None]:
        """Have the model read those of these samples that it has not read yet, skipping damaged
        files."""
        is_unread = np.isnan(self.known(samples)[:, 0])
        unread = [samples[row] for row in np.flatnonzero(is_unread).tolist()]
        for start in range(0, len(unread), _BETWEEN_SAVES):
            some = unread[start : start + _BETWEEN_SAVES]
            first, last = start / len(unread), (start + len(some)) / len(unread)
            opened = yield from between(first, first, self._store.open(some))
            odds = yield from between(first, last, self._model.read_all(opened.samples.pictures))
            self.remember(opened.stored, odds)

    def remember(self, samples: Sequence[Stored], odds: Floats) -> None:
        if not samples:
            return
        self._keys += [sample.key for sample in samples]
        self._odds = np.concatenate([self._odds, odds])
        if self._store.home.exists():  # Its player may have been forgotten meanwhile.
            with suppress(StorageError), paths.atomic_write(self._file) as file:
                np.savez(file, model=self._fingerprint, keys=self._keys, odds=self._odds)


class Question(NamedTuple):
    """Samples that have one label, and that the network takes for another."""

    label: str
    read_as: str
    """What the network takes them for. It equals `label` if a newer model doubts none of them."""
    samples: list[Stored]
    sure: int
    """How many of the samples the network is sure about. The others are from the same burst."""

    def __str__(self) -> str:
        total, label = len(self.samples), word(self.label)
        if not self.sure:
            samples = counted(total, "sample")
            return f"An earlier model questioned {samples} of {label}. This one does not."
        some = f"{self.sure:,} of " if self.sure < total else ""
        which = f"{some}{counted(total, 'sample')} labelled {label}"
        return f"The network is sure that it sees {seen_as(self.read_as)} in {which}."


def disputed(labels: NDArray[np.intp], odds: Floats) -> NDArray[np.bool]:
    """Which samples the network is sure are not what their labels say. It is no judge of a label
    that it was never taught, whose number is -1."""
    return np.asarray((odds.max(axis=1) >= SURE) & (odds.argmax(axis=1) != labels) & (labels >= 0))


def to_question(samples: Samples, odds: Floats, model: Model) -> NDArray[np.bool]:
    """Which samples to ask about: the disputed ones and, where that is most of a burst, the burst's
    unsure ones too."""
    asked = disputed(samples.numbered_by(model.labels).labels, odds)
    share = np.bincount(samples.bursts, asked) / np.maximum(np.bincount(samples.bursts), 1)
    return np.asarray(asked | ((share[samples.bursts] > 0.5) & (odds.max(axis=1) < SURE)))


def question_burst(burst: Burst, model: Model) -> Generator[float, None, list[Stored]]:
    """Judge a burst as a whole, now that it has ended. Returns where its samples are."""
    samples, stored, _ = yield from between(0, 0.2, burst.store.open(burst.saved))
    odds = yield from between(0.2, 1, model.read_all(samples.pictures))
    Readings(burst.store, model).remember(stored, odds)
    asked = (stored[row] for row in np.flatnonzero(to_question(samples, odds, model)))
    moved = burst.store.move({each: each._replace(shelf=Shelf.QUESTIONED) for each in asked})
    return [moved.get(sample, sample) for sample in burst.saved]


def questions(questioned: Sequence[Stored], odds: Floats, model: Model) -> list[Question]:
    """Group the questioned samples into questions, those about the latest burst first."""
    sure = disputed(label_numbers(questioned, model.labels), odds)
    seen = [model.labels[answer] for answer in odds.argmax(axis=1)]
    by_burst: dict[str, Counter[str]] = defaultdict(Counter)
    for row in np.flatnonzero(sure).tolist():
        by_burst[questioned[row].burst][seen[row]] += 1
    groups = defaultdict(list)
    for row, sample in enumerate(questioned):
        votes = by_burst[sample.burst]
        read_as = seen[row] if sure[row] else max(votes, key=votes.__getitem__, default=None)
        groups[sample.label, read_as or sample.label].append(row)
    asked = (
        Question(label, read_as, [questioned[row] for row in rows], int(sure[rows].sum()))
        for (label, read_as), rows in groups.items()
    )
    return sorted(asked, key=lambda x: (x.samples[-1].burst, len(x.samples)), reverse=True)


def label_numbers(samples: Sequence[Stored], labels: Sequence[str]) -> NDArray[np.intp]:
    """Each sample's label as its index in `labels`, or -1 if it is not there."""
    numbers = {label: number for number, label in enumerate(labels)}
    return np.array([numbers.get(sample.label, -1) for sample in samples], np.intp)

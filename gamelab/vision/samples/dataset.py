"""Labelled pictures to learn from, and how some are kept back to measure the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures

MOST = 25_000
"""The most samples in one set."""


@dataclass(frozen=True)
class Samples:
    """Pictures in the order that they were recorded."""

    input: Input
    pictures: Pictures
    labels: NDArray[np.intp]
    """Each picture's label, as its index in `names`."""
    bursts: NDArray[np.intp]
    names: tuple[str, ...] = LABELS

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, which: NDArray[np.intp] | NDArray[np.bool]) -> Self:
        pictures, labels, bursts = self.pictures[which], self.labels[which], self.bursts[which]
        return replace(self, pictures=pictures, labels=labels, bursts=bursts)

    @property
    def each_label(self) -> list[str]:
        return [self.names[number] for number in self.labels.tolist()]

    def counts(self) -> dict[str, int]:
        return {label: int((self.labels == n).sum()) for n, label in enumerate(self.names)}

    def numbered_by(self, names: Sequence[str]) -> Self:
        """The same samples, with labels that index `names`. One that is not there becomes -1."""
        numbers = np.array([names.index(each) if each in names else -1 for each in self.names])
        return replace(self, labels=numbers[self.labels], names=tuple(names))

    def split(self) -> tuple[Self, Self]:
        training, validation = self.split_rows()
        return self.take(training), self.take(validation)

    def split_rows(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows to train on, and about a fifth of each label's to validate on.

        Neighbouring frames are near copies, so a random split would measure only memory.
        """
        training, validation = np.zeros((2, len(self)), bool)
        for label in np.unique(self.labels):
            rows = np.flatnonzero(self.labels == label)
            held = _whole_bursts(self.bursts[rows])
            held, near = (held, held) if held.any() else _blocks(len(rows))
            training[rows], validation[rows] = ~near, held
        return np.flatnonzero(training), np.flatnonzero(validation)


class SampleCollector:
    """Gathers samples in one block, since the memory of 25,000 small arrays is never returned."""

    def __init__(self, input: Input, names: Sequence[str] = LABELS) -> None:
        """Labels are numbered in the order of `names`, and then as they come."""
        self._input, self._pixels = input, bytearray()
        self._numbers = {name: number for number, name in enumerate(names)}
        self._labels: list[int] = []
        self._bursts: list[int] = []
        self._burst_numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._labels)

    def add(self, picture: Pictures, label: str, burst: str) -> None:
        self._pixels += picture.tobytes()
        self._labels.append(self._numbers.setdefault(label, len(self._numbers)))
        self._bursts.append(self._burst_numbers.setdefault(burst, len(self._burst_numbers)))

    def samples(self) -> Samples:
        pictures = np.frombuffer(self._pixels, np.uint8).reshape(-1, SIDE, SIDE)
        labels, bursts = (np.array(numbers, np.intp) for numbers in (self._labels, self._bursts))
        return Samples(self._input, pictures, labels, bursts, tuple(self._numbers))


def join(first: Samples, second: Samples) -> Samples:
    """Both sets as one. The first's names must include the second's labels."""
    second = second.numbered_by(first.names)
    return Samples(
        first.input,
        np.concatenate([first.pictures, second.pictures]),
        np.concatenate([first.labels, second.labels]),
        np.concatenate([first.bursts, second.bursts + first.bursts.max(initial=0) + 1]),
        first.names,
    )


def _whole_bursts(bursts: NDArray[np.intp]) -> NDArray[np.bool]:
    """Hold out bursts, if some of them add up to between 10% and 35% of the frames."""
    names = np.unique(bursts)
    held = np.zeros(len(bursts), bool)
    # The second burst first: it stays the held one as more are recorded.
    for name in [*names[1::5], *names[3::5], *names[2::5]]:
        more = held | (bursts == name)
        if held.mean() < 0.17 and more.mean() <= 0.35:
            held = more
    return held if held.mean() >= 0.1 else np.zeros_like(held)


def _blocks(count: int) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Two runs of frames to hold out, and the same with the frames beside them."""
    held, near = np.zeros((2, count), bool)
    length, margin = max(count // 10, 1), min(count // 30, 10)
    for start in (count * 3 // 10, count * 7 // 10):
        held[start : start + length] = True
        near[start - margin : start + length + margin] = True
    return held, near

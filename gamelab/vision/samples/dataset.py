"""Labelled pictures to learn from, and how some are kept back to measure the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gamelab.vision.pictures import GESTURES, LABELS, SIDE, Input, Pictures, word

FEWEST = 10
"""Samples that a gesture needs before it can be learned."""
MOST = 25_000
"""Samples in one set."""


class Sample(NamedTuple):
    picture: Pictures
    label: str
    burst: str
    """Names the recording that it is a frame of."""


@dataclass(frozen=True)
class Samples:
    """Pictures in the order that they were recorded."""

    input: Input
    pictures: Pictures
    labels: NDArray[np.intp]
    """Places in `LABELS`."""
    bursts: NDArray[np.intp]

    @classmethod
    def of(cls, input: Input, samples: Sequence[Sample]) -> Self:
        numbers: dict[str, int] = {}
        return cls(
            input,
            np.array([sample.picture for sample in samples], np.uint8).reshape(-1, SIDE, SIDE),
            np.array([LABELS.index(sample.label) for sample in samples], np.intp),
            np.array([numbers.setdefault(s.burst, len(numbers)) for s in samples], np.intp),
        )

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, which: NDArray[np.intp] | NDArray[np.bool]) -> Self:
        return type(self)(self.input, self.pictures[which], self.labels[which], self.bursts[which])

    def counts(self) -> dict[str, int]:
        return {label: int((self.labels == n).sum()) for n, label in enumerate(LABELS)}

    def split(self) -> tuple[Self, Self]:
        training, validation = self.split_rows()
        return self.take(training), self.take(validation)

    def split_rows(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Those to train on, and about a fifth of each label to validate on.

        Neighbouring frames are near copies, so a random split would measure only memory.
        """
        training, validation = np.zeros((2, len(self)), bool)
        for label in np.unique(self.labels):
            rows = np.flatnonzero(self.labels == label)
            held = _whole_bursts(self.bursts[rows])
            held, near = (held, held) if held.any() else _blocks(len(rows))
            training[rows], validation[rows] = ~near, held
        return np.flatnonzero(training), np.flatnonzero(validation)


def join(first: Samples, second: Samples) -> Samples:
    return Samples(
        first.input,
        np.concatenate([first.pictures, second.pictures]),
        np.concatenate([first.labels, second.labels]),
        np.concatenate([first.bursts, second.bursts + first.bursts.max(initial=0) + 1]),
    )


def shortfall(counts: dict[str, int], fine_tuning: bool) -> str:
    """Why these samples cannot be trained on, or nothing if they can.

    A new network needs all five gestures. Fine-tuning may leave some as they are.
    """
    needed = () if fine_tuning else GESTURES
    short = [
        f"{word(label)} has {count}"
        for label, count in counts.items()
        if count < FEWEST and (count or label in needed)
    ]
    if short:
        return f"Too few samples: {', '.join(short)}. Each needs at least {FEWEST}."
    return "" if any(counts.values()) else "There are no samples yet. Capture a gesture first."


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

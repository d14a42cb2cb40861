"""The three ways to train: which labels each gives a network, and how many samples it needs."""

from collections.abc import Mapping
from enum import StrEnum

from gamelab.vision.pictures import GESTURES, LABELS, own_labels, word

FEWEST = 10
"""How many samples a gesture needs before it can be learned."""
FEWEST_FOR_OWN = 5
"""With nothing to rehearse and the shipped model's filters to start from, fewer are enough."""


class Way(StrEnum):
    TUNE = "tune"
    """The shipped model keeps its six labels, and gains the player's own."""
    OWN = "own"
    """The shipped model's last layer is replaced by one for just the labels that have samples."""
    NEW = "new"
    """Everything is learned from the samples."""

    def labels(self, counts: Mapping[str, int]) -> tuple[str, ...]:
        """The labels of a network that is trained this way, on so many samples of each label."""
        present = [label for label, count in counts.items() if count]
        own = own_labels(present)
        if self is Way.TUNE or (self is Way.NEW and not own):
            return (*LABELS, *own)
        return tuple(present)

    def shortfall(self, counts: Mapping[str, int]) -> str:
        """Why these samples cannot be trained on, or nothing if they can."""
        if not any(counts.values()):
            return "There are no samples yet. Capture a gesture first."
        labels = self.labels(counts)
        needed = GESTURES if self is Way.NEW and labels == LABELS else ()
        fewest = FEWEST_FOR_OWN if self is Way.OWN else FEWEST
        short = [
            f"{word(label)} has {count}"
            for label, count in counts.items()
            if count < fewest and (count or label in needed)
        ]
        if short:
            return f"Too few samples: {', '.join(short)}. Each needs at least {fewest}."
        if len(labels) == 1:
            return f"Only {word(labels[0])} has samples. It needs a second gesture to tell it from."
        return ""

"""Is a new model better than the current one? Both read the same pictures, gesture by gesture."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.teaching.doubts import disputed
from gamelab.stats import Interval, chance_of_at_least, rate_interval
from gamelab.vision.pictures import SIDE, Pictures, word
from gamelab.vision.samples.dataset import Samples
from gamelab.words import joined

ALL = ""
"""The key for all gestures together. No gesture can have this name."""
MIXED_UP = 0.3
"""Two gestures are mixed up if this share of their samples are read as each other."""
BY_LUCK = 0.025
"""A change is called only if luck alone would give one so large in its direction this rarely."""
ENOUGH = 30
"""With fewer distinct pictures, finding no change says little."""
NEAR_COPY = 0.1
"""Pictures are near copies if they differ by less than this share of their summed brightness."""
MATTERS_OVERALL, MATTERS_FOR_ONE = 0.03, 0.1
"""The change on generated hands that counts, overall and for one gesture. Fitting one person's hand
always costs a little on others'."""


class Change(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


class GestureTally(NamedTuple):
    """How both models read one gesture's pictures, or all of them."""

    samples: int
    distinct: int
    """The number of samples with near copies counted once. Intervals and tests rest on this."""
    current: int
    """How many the current model reads right."""
    new: int
    gained: int
    """How many the new model reads right and the current one does not."""

    @property
    def gain(self) -> float:
        return (self.new - self.current) / self.samples

    @property
    def change(self) -> Change:
        """McNemar's exact test, on the pictures that just one of the models reads right."""
        gained = self._as_distinct(self.gained)
        lost = self._as_distinct(self.gained - self.new + self.current)
        if chance_of_at_least(max(gained, lost), gained + lost, 0.5) > BY_LUCK:
            return Change.UNCLEAR
        return Change.BETTER if gained > lost else Change.WORSE

    @property
    def in_words(self) -> str:
        if self.change is not Change.UNCLEAR:
            return self.change
        return "too few to say" if self.distinct < ENOUGH else "no clear change"

    def interval(self, right: int) -> Interval:
        share = right / self.samples
        _, low, high = rate_interval(self._as_distinct(right), self.distinct)
        return Interval(share, min(low, share), max(high, share))

    def figures(self, right: int) -> str:
        _, low, high = self.interval(right)
        return f"{right:,} of {self.samples:,} ({100 * low:.0f}–{high:.0%})"

    def as_json(self) -> dict[str, Any]:
        models = {"current": self.current, "new": self.new}
        return {"samples": self.samples, "distinct": self.distinct, "verdict": self.change} | {
            name: {"right": right, "interval": self.interval(right)[1:]}
            for name, right in models.items()
        }

    def _as_distinct(self, count: int) -> int:
        return round(count * self.distinct / self.samples)


Tallies = dict[str, GestureTally]
"""A tally for each label that has pictures, and last one for ALL."""


class Exam(NamedTuple):
    """Pictures, and each model's odds for them, in the order of the samples' names."""

    samples: Samples
    current: Floats
    new: Floats

    def tallies(self) -> Tallies:
        labels = self.samples.labels
        was, now = (odds.argmax(axis=1) == labels for odds in (self.current, self.new))
        tallies = {}
        for number in np.unique(labels):
            rows = labels == number
            distinct = count_distinct(self.samples.pictures[rows])
            counts = (int(right[rows].sum()) for right in (was, now, now & ~was))
            tallies[self.samples.names[number]] = GestureTally(int(rows.sum()), distinct, *counts)
        return tallies | {ALL: GestureTally(*map(sum, zip(*tallies.values(), strict=True)))}


class Finding(NamedTuple):
    change: Change
    is_yours: bool
    label: str
    tally: GestureTally

    def __str__(self) -> str:
        gesture = "" if self.label == ALL else f" of {word(self.label)}"
        total = f"{self.tally.samples:,}"
        pictures = (
            f"your {total} kept-back samples" if self.is_yours else f"{total} generated hands"
        )
        return (
            f"Of {pictures}{gesture} it reads {self.tally.new:,}, "
            f"and the current model {self.tally.current:,}."
        )


@dataclass(frozen=True)
class ModelComparison:
    yours: Tallies
    generated: Tallies
    """Empty if the new model knows none of the five throws."""
    disputed: dict[str, str]
    """Labels of which the current model is sure that most kept-back samples are another gesture."""
    unknown: Sequence[str] = ()
    """The new model's labels that the current one was never taught."""
    lost: Sequence[str] = ()
    """The moves that only the current model can read."""
    mix_up: str = ""
    """A sentence about the two gestures that the new model confuses most, if it does."""

    @classmethod
    def of(
        cls,
        yours: Exam,
        generated: Exam | None,
        unknown: Sequence[str] = (),
        lost: Sequence[str] = (),
    ) -> Self:
        others = generated.tallies() if generated else {}
        mix_up = _mix_up(yours) if unknown else ""
        return cls(yours.tallies(), others, _mostly_disputed(yours), unknown, lost, mix_up)

    @property
    def tests(self) -> dict[str, Tallies]:
        tests = {"Your kept-back samples": self.yours, "Generated hands": self.generated}
        return {title: tallies for title, tallies in tests.items() if tallies}

    @property
    def verdict(self) -> Change:
        """A gain on one gesture does not make up for losing another."""
        if self._finding(Change.WORSE):
            return Change.WORSE
        if self._taught:
            return Change.UNCLEAR if self._not_learned else Change.BETTER
        is_better = self._finding(Change.BETTER) and not self.rests_on_labels
        return Change.BETTER if is_better else Change.UNCLEAR

    @property
    def _taught(self) -> list[str]:
        return [label for label in self.unknown if label in self.yours]

    @property
    def _not_learned(self) -> list[str]:
        """The new gestures of which it reads no more than half."""
        return [x for x in self._taught if 2 * self.yours[x].new <= self.yours[x].samples]

    @property
    def rests_on_labels(self) -> bool:
        """Whether its gain may be a wrong label, learned well. No count can tell that from a hand
        that the current model misreads, unless other hands show that model to be a poor judge."""
        finding, others = self._finding(Change.BETTER), self.generated.get(ALL)
        is_poor_judge = others and others.change is Change.BETTER and _matters(ALL, others)
        return bool(finding and self.disputed and not self._taught) and not is_poor_judge

    @property
    def rests_on_yours(self) -> bool:
        """False if the verdict comes from the generated hands."""
        finding = self._finding(Change.WORSE) or self._finding(Change.BETTER)
        return finding is None or finding.is_yours

    @property
    def headline(self) -> str:
        worse, better = self._finding(Change.WORSE), self._finding(Change.BETTER)
        if worse and better:
            where = "other hands" if worse.label == ALL else word(worse.label)
            is_overall = worse.label == ALL and worse.is_yours
            return "Worse overall" if is_overall else f"Worse on {where}"
        if self._taught and not worse:
            if self._not_learned:
                return f"It has not learned {_some(self._not_learned)} yet"
            return f"It has learned {_some(self._taught)}"
        if self.rests_on_labels:
            return "Better only if your labels are right"
        if worse or better:
            return f"{self.verdict.capitalize()} than the current model"
        return "Too few samples to say" if self.yours[ALL].distinct < ENOUGH else "No clear change"

    @property
    def reason(self) -> str:
        findings = [*filter(None, map(self._finding, (Change.WORSE, Change.BETTER)))]
        if self._taught and not findings:
            findings = [Finding(Change.UNCLEAR, True, ALL, self.yours[ALL])]
        if findings and self.generated and all(finding.is_yours for finding in findings):
            findings.append(Finding(Change.UNCLEAR, False, ALL, self.generated[ALL]))
        sentences = [str(finding) for finding in findings]
        if not sentences:
            overall = self.yours[ALL]
            sentences = [
                str(Finding(Change.UNCLEAR, True, ALL, overall)),
                "To improve on it, record hands that it misreads."
                if overall.current == overall.samples
                else "That could be luck. Record another burst, in another position.",
            ]
        if self.mix_up:
            sentences.append(self.mix_up)
        elif self.disputed and self.verdict is not Change.BETTER:
            label, seen = next(iter(self.disputed.items()))
            risk = (
                "the two may be too alike."
                if label in self.unknown
                else "if it is right, the new one has been taught a mistake."
            )
            sentences.append(
                f"The current model takes most of your {word(label)} for {word(seen)}: {risk}"
            )
        if self.lost:
            sentences.append(f"In the game it cannot read {joined([*map(word, self.lost)], 'or')}.")
        return " ".join(sentences)

    def in_words(self, label: str, tally: GestureTally) -> tuple[str, str, str]:
        """A line of a table: the current model's figures, the new one's, and the change."""
        if label in self.unknown and not tally.current:
            return "never taught", tally.figures(tally.new), "new gesture"
        return tally.figures(tally.current), tally.figures(tally.new), tally.in_words

    def as_json(self) -> dict[str, Any]:
        tests = {"yours": self.yours, "generated": self.generated}
        keys = {ALL: "all", "all": "all (gesture)"}
        return {
            "verdict": self.verdict,
            "reason": f"{self.headline}. {self.reason}",
            "comparison": {
                name: {keys.get(label, label): tally.as_json() for label, tally in tallies.items()}
                for name, tallies in tests.items()
            },
        }

    def _finding(self, change: Change) -> Finding | None:
        """The plainest evidence of a change: overall before one gesture's, then the largest."""
        found = [
            Finding(change, is_yours, label, tally)
            for is_yours, tallies in ((True, self.yours), (False, self.generated))
            for label, tally in tallies.items()
            if tally.change is change and (is_yours or _matters(label, tally))
        ]

        def weight(each: Finding) -> tuple[bool, bool, float]:
            is_broad = each.label == ALL and abs(each.tally.gain) >= 2 * MATTERS_FOR_ONE
            return each.is_yours, is_broad, abs(each.tally.gain)

        return max(found, key=weight, default=None)


def count_distinct(pictures: Pictures) -> int:
    """Count pictures with near copies as one. A hand held still gives many samples and little
    evidence."""
    recent = np.empty((0, SIDE * SIDE), np.int16)
    count = 0
    for picture in pictures.reshape(len(pictures), -1).astype(np.int16):
        apart, together = abs(recent - picture).sum(axis=1), recent.sum(axis=1) + picture.sum()
        if (apart > NEAR_COPY * together).all():
            recent = np.vstack([picture, recent[:ENOUGH]])
            count += 1
    return count


def _matters(label: str, generated: GestureTally) -> bool:
    """Whether a change on generated hands is large enough to count. For one gesture, only a loss
    is."""
    if label == ALL:
        return abs(generated.gain) >= MATTERS_OVERALL
    return generated.gain <= -MATTERS_FOR_ONE


def _mostly_disputed(test: Exam) -> dict[str, str]:
    labels: NDArray[np.intp] = test.samples.labels
    names = test.samples.names
    answers = test.current.argmax(axis=1)
    sure = disputed(labels, test.current) & (np.array(names)[answers] != "none")
    found = {}
    for number in np.unique(labels[sure]):
        votes = np.bincount(answers[sure & (labels == number)])
        if votes.max() > (labels == number).sum() / 2:
            found[names[number]] = names[votes.argmax()]
    return found


def _mix_up(test: Exam) -> str:
    samples = test.samples
    counts = np.zeros((len(samples.names),) * 2)
    np.add.at(counts, (samples.labels, test.new.argmax(axis=1)), 1)
    shown = counts.sum(axis=1)
    shares = np.triu(counts + counts.T, 1) / np.maximum(shown + shown[:, None], 1)
    if shares.max() < MIXED_UP:
        return ""
    pair = [word(samples.names[number]) for number in divmod(int(shares.argmax()), len(shares))]
    return f"It mixes up {joined(pair)}. Make their shapes differ more, or record more of both."


def _some(labels: Sequence[str]) -> str:
    return joined([*map(word, labels)]) if len(labels) <= 2 else f"{len(labels)} gestures"

"""What a comparison has found so far, and when it may stop."""

import math
from typing import NamedTuple, Self

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.arena.heads_up import Setup, faults_in_words, signed
from gamelab.stats import Z95, Interval

BETTER, WORSE, UNCLEAR = "better", "worse", "unclear"

FIRST_LOOK = 500
"""The fewest deals after which a run may stop. Sooner, the rare big pots may not have come up."""
STOPS_AT = 3.3
"""A run stops early if its gain is this many standard errors from zero: Haybittle and Peto's rule.
"""
STREAKY_STOPS_AT = 4.2
"""The limit for results that come in streaks, whose standard error is itself rough."""
REACH = 2.05
"""Half the interval's width, in standard errors. It is over 1.96 to pay for the early looks."""
EARLY_REACH = 2.3
"""The half-width for a run that stops early, as it more often does when luck has swollen the gain.
"""
STRETCHES = 12
"""A run is cut into this many stretches, to see whether its results come in streaks."""
T95 = 2.201
"""Student's t for a 95% interval from that many stretches."""
STREAKY = 1.8
"""Unrelated deals give stretches this many times their due variance in one run of twenty."""


class Series(NamedTuple):
    """Enough of a series of values for its mean and standard error."""

    size: int
    mean: float
    variance: float
    """The variance of the mean, times `size`. With streaks it exceeds the variance of one value."""
    largest: float
    streaky: bool

    @classmethod
    def of(cls, values: Floats) -> Self:
        """Summarise values. A bot that learns or has moods wins in streaks, which count less."""
        stretches = np.array_split(values, min(STRETCHES, len(values)))
        means = np.array([each.mean() for each in stretches])
        single, by_stretch = values.var(ddof=1), means.var(ddof=1) * len(values) / len(means)
        streaky = bool(by_stretch > STREAKY * single)
        # So few stretches give a rough figure, which Student's t allows for.
        variance = float(by_stretch * (T95 / Z95) ** 2 if streaky else single)
        return cls(len(values), float(values.mean()), variance, float(abs(values).max()), streaky)


class BotComparison(NamedTuple):
    setup: Setup
    gains: Series
    """The gain on each deal, in antes a hand, with the luck taken out."""
    plain_variance: float
    """The variance of one deal's gain, had its two hands been unrelated and their luck left in."""
    unlike: int
    """The deals on which the two bots did not play alike."""
    faults: dict[str, int]
    finished: bool

    @property
    def hands(self) -> int:
        return 2 * self.gains.size

    @property
    def error(self) -> float:
        """The standard error. A few pots carry so much that it allows for one more, unseen."""
        unseen = max(self.gains.largest**2, self.plain_variance)
        return math.sqrt((self.gains.variance + unseen / self.gains.size) / self.gains.size)

    @property
    def stopped_early(self) -> bool:
        return self.finished and self.gains.size < self.setup.hands // 2

    @property
    def gain(self) -> Interval:
        mean, reach = self.gains.mean, (EARLY_REACH if self.stopped_early else REACH) * self.error
        return Interval(mean, mean - reach, mean + reach)

    @property
    def plain_reach(self) -> float:
        """Half the width of the 95% interval that plain play gives on as many hands."""
        return Z95 * math.sqrt(self.plain_variance / self.gains.size)

    @property
    def is_clear(self) -> bool:
        """Whether a run may stop here, if this is one of its `looks`."""
        errors = STREAKY_STOPS_AT if self.gains.streaky else STOPS_AT
        return abs(self.gains.mean) > errors * self.error

    @property
    def verdict(self) -> str:
        """BETTER, WORSE or UNCLEAR. It is UNCLEAR until the stopping rule ends the run."""
        if not self.finished:
            return UNCLEAR
        return BETTER if self.gain.low > 0 else WORSE if self.gain.high < 0 else UNCLEAR

    @property
    def headline(self) -> str:
        new, old, *third = (entrant.name for entrant in self.setup.entrants)
        versus = f" against {third[0]}" if third else ""
        if not self.finished:
            return f"No verdict yet on {new} and {old}{versus}."
        if not self.unlike:
            return f"Too close to call: {new} and {old} played every hand alike{versus}."
        if self.verdict == UNCLEAR:
            return f"Too close to call between {new} and {old}{versus}."
        return f"{new} is {self.verdict} than {old}{versus}."

    @property
    def figures(self) -> str:
        places = 3 if self.gain.high - self.gain.low > 0.01 else 4
        mean, low, high = (signed(each, places) for each in self.gain)
        return f"Gain: {mean} antes a hand (95% interval {low} to {high})."

    @property
    def remarks(self) -> list[str]:
        setup, reach = self.setup, self.gain.high - self.gain.value
        played = f"{self.hands:,}"
        if self.stopped_early:
            played = f"Clear after {played} of {setup.hands:,}"
        remarks = [f"{played} hands. Seed {setup.seed}."]
        if self.unlike:
            remarks.append(f"They played {self.unlike:,} of {self.gains.size:,} deals differently.")
            if self.plain_reach > 1.1 * reach:
                wider = self.plain_reach / reach
                remarks.append(f"Plain play’s interval would be {wider:.1f} times as wide.")
            if self.finished and self.verdict == UNCLEAR:
                remarks.append("Four times as many hands would about halve the interval.")
        return remarks + faults_in_words(setup.entrants, self.faults)


def looks(deals: int) -> list[int]:
    """The counts of deals at which a run may stop: all of them, half, a quarter, and so on."""
    return [*looks(deals // 2), deals] if deals // 2 >= FIRST_LOOK else [deals]

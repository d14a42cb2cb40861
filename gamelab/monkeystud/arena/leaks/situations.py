"""What decisions are grouped by, and the words for it."""

from collections.abc import Sequence
from enum import IntEnum

from gamelab.monkeystud.rules.history import BET, CALL, FOLD
from gamelab.monkeystud.rules.ranking import CLASS_NAMES, HIGH_CARD, class_so_far

ROUNDS = range(1, 4)
BANDS = range(5)
"""Five equal bands of equity against the rival's up cards."""
SUITED = len(CLASS_NAMES)
STRENGTHS = {
    HIGH_CARD: CLASS_NAMES[HIGH_CARD],
    SUITED: "Two of a suit",
    **dict(enumerate(CLASS_NAMES)),
}
"""The class that a hand has made, weakest first. Only two cards count as SUITED."""

_HELD = (
    "high cards",
    "a pair",
    "a straight",
    "a flush",
    "trips",
    "a straight flush",
    "two of a suit",
)


class NamedMove(IntEnum):
    """A move as players name it. The first three face a bet."""

    FOLD = 0
    CALL = 1
    RAISE = 2
    CHECK = 3
    BET = 4

    @property
    def reply(self) -> str:
        return (FOLD, CALL, BET, CALL, BET)[self]

    @property
    def does(self) -> str:
        return f"{self.name.capitalize()}s"

    @property
    def doing(self) -> str:
        return ("folding", "calling", "raising", "checking", "betting")[self]

    @property
    def did(self) -> str:
        return ("Folded", "Called", "Raised", "Checked", "Bet")[self]


def strength_of(cards: Sequence[int]) -> int:
    suited = len(cards) == 2 and cards[0] & 7 == cards[1] & 7
    return SUITED if suited else class_so_far(cards)


def band_of(equity: float) -> int:
    return min(int(equity * len(BANDS)), BANDS[-1])


def equity_span(bands: range) -> tuple[float, float]:
    return bands.start / len(BANDS), bands.stop / len(BANDS)


def describe(strength: int, rounds: range, bands: range) -> str:
    """Such as "a flush in round 3, at 60% equity or more"."""
    words, (low, high) = _HELD[strength], equity_span(bands)
    if rounds != ROUNDS:
        words += f" in round{'s' if len(rounds) > 1 else ''} {' and '.join(map(str, rounds))}"
    if low and high < 1:
        return f"{words}, at {low:.0%} to {high:.0%} equity"
    if low:
        return f"{words}, at {low:.0%} equity or more"
    return f"{words}, under {high:.0%} equity" if high < 1 else words

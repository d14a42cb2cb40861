"""What the coach knows of one decision. Plain numbers, so that it can be kept and read back."""

from collections.abc import Mapping
from itertools import compress
from math import hypot
from typing import Any, NamedTuple, Self

from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.hand_state import FIRST_ROUND, Turn
from gamelab.monkeystud.rules.history import UP
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.stats import Z95

CLOSE = 0.03
"""Moves whose worths differ by less than this share of the chips at stake are about as good."""
FLAT = 1.25
"""A range says nothing if no hole card is this many times as likely as another."""


class Option(NamedTuple):
    move: int
    name: str
    """The move as it is named on its button, such as "Call 6"."""
    worth: float
    """Chips gained, on average, over giving up the pot, with the later betting included."""
    share: float | None
    """How often the solver makes this move. None where it has no strategy."""
    error: float = 0
    """The standard error of a worth that was found by play-outs."""


class Rival(NamedTuple):
    player: str
    chances: tuple[float, ...]
    """The chance that they hold each hole card, in the order of `DECK`."""
    ahead: tuple[bool, ...]
    """Whether each would beat the player's cards as they lie now."""

    @property
    def chance_ahead(self) -> float:
        return sum(compress(self.chances, self.ahead)) / sum(self.chances)


class Advice(NamedTuple):
    """Every figure here rests on the same likely hole cards: those of `rivals`."""

    view: View
    turn: Turn
    rivals: tuple[Rival, ...]
    """The rivals who are still in, the latest to bet first."""
    equity: float
    """The share of the pot won if everyone still in stays to the showdown."""
    price: float
    """The share that a call must win to pay for itself, if those same players call."""
    folds: float
    """The chance that a bet wins the pot at once."""
    called_equity: float
    """Equity against those who would stay after a bet."""
    options: tuple[Option, ...]
    by_style: bool
    """Whether a rival is a monkey whose style the coach knows, and has reckoned with."""
    confirmed: bool
    """Whether the best move is best against both a sound rival and an ordinary one."""
    exact: bool = False
    """Whether the worths count every deal against the fixed rule of the one rival."""
    bets: float = 0
    """The chance that such a rival bets in this round if the player checks."""
    bots: Mapping[str, str] = {}
    """Who sat at the table, by id, as far as that was known."""

    @property
    def ranked(self) -> list[Option]:
        return sorted(self.options, key=lambda option: -option.worth)

    @property
    def best(self) -> Option:
        return self.ranked[0]

    @property
    def margin(self) -> float:
        """How many chips more the best move is worth than the next best."""
        best, second, *_ = self.ranked
        return best.worth - second.worth

    @property
    def scale(self) -> float:
        """The chips at stake, to which the error of the worths is in proportion."""
        return max(self.turn.pot, self.best.worth)

    @property
    def spread(self) -> float:
        """How many chips more the best move is worth than the worst."""
        return self.best.worth - self.ranked[-1].worth

    @property
    def weight(self) -> float:
        """How much the decision counts towards an accuracy, from 0 to 1. It is relative to the
        chips at stake, so that one large pot cannot swamp a game."""
        return min(self.spread / self.scale, 1)

    @property
    def by_solver(self) -> bool:
        """Whether the rival is taken to play soundly."""
        return self.options[0].share is not None

    @property
    def solved(self) -> bool:
        """Whether the worths come from solving these very cards, and not from an estimate."""
        return self.by_solver and self.turn.round > FIRST_ROUND

    @property
    def played_out(self) -> bool:
        return any(option.error for option in self.options)

    @property
    def unseen(self) -> int:
        """How many cards the player has not seen."""
        return len(DECK) - 1 - self.view.history.count(f":{UP}:")

    def is_flat(self, rival: Rival) -> bool:
        """Whether the rival's moves have told next to nothing of their hole card."""
        likeliest_first = sorted(rival.chances, reverse=True)
        return likeliest_first[0] < FLAT * likeliest_first[self.unseen - 1]

    def is_as_good(self, option: Option) -> bool:
        """Whether a move is close to the best, or cannot be told from it by the play-outs."""
        noise = Z95 * hypot(self.best.error, option.error)
        return self.best.worth - option.worth < max(CLOSE * self.scale, noise)

    def option(self, move: int) -> Option:
        return next(option for option in self.options if option.move == move)

    def as_json(self) -> dict[str, Any]:
        """The advice with its fields by name, so that saved advice survives their reordering."""
        return self._asdict() | {
            "view": self.view._asdict(),
            "turn": self.turn._asdict(),
            "rivals": [rival._asdict() for rival in self.rivals],
            "options": [option._asdict() for option in self.options],
        }

    @classmethod
    def from_json(cls, kept: dict[str, Any]) -> Self:
        rivals = (
            Rival(each["player"], tuple(each["chances"]), tuple(each["ahead"]))
            for each in kept["rivals"]
        )
        parts: dict[str, Any] = {
            "view": View(**kept["view"]),
            "turn": Turn(**kept["turn"] | {"live": tuple(kept["turn"]["live"])}),
            "rivals": tuple(rivals),
            "options": tuple(Option(**each) for each in kept["options"]),
        }
        return cls(**kept | parts)


class Slip(NamedTuple):
    """A decision that cost chips."""

    number: int
    """The number of the hand in which it was made."""
    move: int
    advice: Advice

    @property
    def made(self) -> Option:
        return self.advice.option(self.move)

    @property
    def cost(self) -> float:
        """The chips that it lost on average. The hand itself may well have been won."""
        return self.advice.best.worth - self.made.worth

    @property
    def loss(self) -> float:
        """The part of the decision's weight that was thrown away."""
        return self.advice.weight * self.cost / self.advice.spread


class HandReview(NamedTuple):
    number: int
    decisions: int
    slips: tuple[Slip, ...]
    puzzles: tuple[Slip, ...] = ()
    """The slips that have a clear answer."""
    weight: float | None = None
    """The sum of the decisions' weights. None in a review that an earlier coach kept."""

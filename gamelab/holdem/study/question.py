"""A decision as it was asked: read, checked, and with all that is not known left open."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.betting import Betting
from gamelab.holdem.hits.strength import strongest
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.format import shortened, write_live
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study import omaha_ranges, slots
from gamelab.holdem.study.readings import SLACK, readings_of
from gamelab.holdem.study.slots import WrongAmount

Asked = Literal["call", "raise", "best"]
"""Whether a call pays, whether a bet or raise does, or which of all that can be weighed is best."""

DEEPEST_SHOVE = 15
"""A shove of more pots than this is weighed only when it is asked for."""


@dataclass(frozen=True, eq=False)
class Question:
    """Its methods take seats, except where they say players, who are counted as in the spot."""

    scenario: Scenario
    spot: AnySpot
    asked: Asked
    readings: list[Betting[float]]
    bet: float | None
    """What a bet or raise puts in: infinite for the whole stack, and None if none is weighed."""
    calls: dict[int, Range | None]
    """Each rival's calling range, if it was given."""
    bet_width: float | None
    call_width: float | None
    prizes: list[float]

    @property
    def hero(self) -> int:
        return self.scenario.advised

    @property
    def player(self) -> int:
        return self.spot.seats.index(self.hero)

    @property
    def weights(self) -> Floats:
        """Each player's whole range."""
        return (
            omaha_ranges.whole(self.spot) if isinstance(self.spot, OmahaSpot) else self.spot.weights
        )

    @property
    def cost(self) -> float:
        return round(self.readings[0].to_call(self.hero), 9)

    def blank_bettors(self, betting: Betting[float]) -> list[int]:
        """The rivals who have chosen to put in the bet, and were given no range."""
        level, forced = max(betting.bets), 0 if self.scenario.street else betting.blinds[1]
        return [
            seat
            for seat in self.calls
            if self.cost
            and not self.scenario.text(seat).strip()
            and betting.bets[seat] > forced + SLACK
            and (seat in betting.all_in or betting.bets[seat] > level - SLACK)
        ]

    @property
    def has_blank_bettor(self) -> bool:
        return any(map(self.blank_bettors, self.readings))

    @property
    def has_blank_calls(self) -> bool:
        """Whether a raise would meet a seat that can fold, and was given no calling range."""
        blank = [seat for seat, calls in self.calls.items() if calls is None]
        return any(
            each.can_act(seat) for each in self.readings if self.raise_in(each) for seat in blank
        )

    @property
    def is_bet_open(self) -> bool:
        """Whether nothing says which hands a bettor holds."""
        return self.bet_width is None and self.has_blank_bettor

    @property
    def is_call_open(self) -> bool:
        """Whether nothing says which hands would call a raise."""
        return self.call_width is None and self.has_blank_calls

    @property
    def can_raise(self) -> bool:
        return any(map(self.raise_in, self.readings))

    def raise_in(self, betting: Betting[float]) -> float | None:
        """The chips that the raise puts in, if it is more than a call and anyone can answer it."""
        chips, level = min(self.bet or 0, betting.behind[self.hero]), max(betting.bets)
        is_met = any(
            betting.bets[seat] + betting.behind[seat] > level + SLACK for seat in self.calls
        )
        return chips if is_met and chips > betting.to_call(self.hero) + SLACK else None

    def ranges(self, betting: Betting[float], bet_width: float | None) -> Floats:
        """Each player's range, where the blank bettors hold their best `bet_width` per cent."""
        weights = self.weights.copy()
        for seat in self.blank_bettors(betting):
            row = weights[self.spot.seats.index(seat)]
            np.minimum(row, self._best(seat, betting, bet_width, 100), out=row)
        return weights

    def calling(
        self, betting: Betting[float], bet_width: float | None, call_width: float | None
    ) -> Floats:
        """The part of each player's range that calls a raise. Whoever is all in cannot fold."""
        weights = self.ranges(betting, bet_width)
        for seat, calls in self.calls.items():
            if betting.can_act(seat):
                if calls is None:
                    calls = self._best(seat, betting, bet_width, call_width or 100)
                row = weights[self.spot.seats.index(seat)]
                np.minimum(row, calls, out=row)
        return weights

    def calling_words(self, width: int) -> list[str]:
        """How each rival's calling range was read, in about `width` characters of hands."""
        first, gone = self.readings[0], set(cards.DECK).difference(self.spot.deck)
        ranges = self.ranges(first, self.bet_width)
        calling, lines = self.calling(first, self.bet_width, self.call_width), []
        for seat, given in self.calls.items():
            calls, held = (each[self.spot.seats.index(seat)] for each in (calling, ranges))
            if given is None and self.call_width is None and first.can_act(seat):
                continue
            if not calls.any() or (calls == held).all():
                words = "always calls" if calls.any() else "never calls"
            elif isinstance(self.spot, OmahaSpot):
                words = f"calls with the best {calls.sum() / held.sum():.0%} of its hands"
            else:
                words = f"calls with {round(calls.sum(), 2):,g} of {round(held.sum(), 2):,g} combos"
                if given is not None:
                    blocked = gone.difference(combos.certain_cards(held))
                    words += f": {shortened(write_live(calls, blocked), width)}"
            lines.append(f"{self.scenario.name(seat)} {words}{'.' if words[-1] != '…' else ''}")
        return lines

    def _best(
        self, seat: int, betting: Betting[float], bet_width: float | None, percent: float
    ) -> Range:
        """The best of a seat's range as that seat sees it, not knowing what the others hold."""
        if isinstance(self.spot, OmahaSpot):
            width = bet_width if seat in self.blank_bettors(betting) else None
            return omaha_ranges.strongest(
                omaha_ranges.strongest(self.weights[0], width or 100), percent
            )
        board = self.spot.board
        held = self.scenario.seats[seat].weights(board)
        if seat in self.blank_bettors(betting):
            held = strongest(held, board, bet_width or 100)
        return held if percent == 100 else strongest(held, board, percent)


def read_question(scenario: Scenario, spot: AnySpot, asked: Asked) -> Question:
    hero = scenario.advised
    if hero not in spot.seats:
        raise BadInput(f"Seat {hero + 1} is not in the hand.")
    readings = readings_of(scenario)
    rivals = [seat for seat in spot.seats if seat != hero]
    prizes = slots.read_prizes(scenario)
    if prizes and math.inf in readings[0].stacks:
        complaint = "Prizes need the stack of every seat, also of those that have folded."
        raise WrongAmount(("stack", readings[0].stacks.index(math.inf)), complaint)
    question = Question(
        scenario, spot, asked, readings,
        None if asked == "call" else _read_bet(scenario, readings[0], asked),
        {seat: slots.read_calls(scenario, seat, spot.board) for seat in rivals},
        slots.read_width(scenario, "bet_width"), slots.read_width(scenario, "call_width"), prizes,
    )  # fmt: skip
    if asked == "raise" and not question.can_raise:
        raise WrongAmount(("bet", None), "No chips are left to raise with, or to call a raise.")
    if not question.cost and not question.can_raise:
        more = "" if asked == "call" else ", or a bet of your own"
        raise WrongAmount(("to_call", None), f"Give the amount to call{more}.")
    return question


def _read_bet(scenario: Scenario, betting: Betting[float], asked: Asked) -> float | None:
    hero, given = scenario.advised, slots.read_slot(scenario, "bet")
    behind = betting.behind[hero]
    if given is not None:
        if given <= betting.to_call(hero):
            complaint = f"{write_amount(given)} is no more than a call, so it is no bet or raise."
            raise WrongAmount(("bet", None), complaint)
        return given
    if behind == math.inf:
        if asked == "raise":
            raise WrongAmount(("bet", None), "Give the bet, or a stack to go all in with.")
        return None
    at_risk = min(behind, max(betting.stacks[seat] for seat in betting.left if seat != hero))
    return math.inf if asked == "raise" or at_risk <= DEEPEST_SHOVE * betting.pot else None

"""The value of a bet or an all-in against the hands that would call it, folds included."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gamelab import cards
from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.hits.filters import Filter, named_hits, passing, read_hits
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.format import shortened, write_live
from gamelab.holdem.ranges.parse import reading
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import Spot
from gamelab.holdem.study.showdown import Value, expected, showdowns
from gamelab.holdem.study.stakes import Stakes, WrongAmount, check_covered, read_slot


class Bet(NamedTuple):
    """A shove that has been read and checked."""

    stakes: Stakes
    chips: float
    calling: Floats
    """For each player, the part of their range that calls. Whoever is all in cannot fold."""


class Shove(NamedTuple):
    """Values are counted against giving up the pot."""

    bet: Bet
    value: Value
    folds: Value
    """The chance that everyone folds."""
    called: Value | None
    """The value when someone calls, if anyone ever does."""
    checked: Value | None = None
    """The value of checking to the showdown, where there is nothing to call."""

    @property
    def folds_needed(self) -> Value | None:
        """The chance of folds at which it breaks even, against callers as strong as these."""
        if self.called is None:
            return None
        loss, pot = max(0.0, -self.called.mean), self.bet.stakes.pot
        return Value(
            loss / (loss + pot), self.called.error * pot / (loss + pot) ** 2 if loss > 0 else 0
        )

    @property
    def equity(self) -> Value | None:
        """The share of the pot when the one opponent calls."""
        if self.called is None or len(self.bet.calling) > 2:
            return None
        risked, final = self._risked_and_final()
        return Value((self.called.mean + risked) / final, self.called.error / final)

    @property
    def equity_needed(self) -> float | None:
        """The share at which it breaks even, with as many folds as these."""
        if self.equity is None:
            return None
        (risked, final), folds = self._risked_and_final(), self.folds.mean
        return max(0.0, risked - self.bet.stakes.pot * folds / (1 - folds)) / final

    @property
    def verdict(self) -> str:
        verb = self._verb.capitalize()
        if self.checked is None:
            return self.value.verdict(verb, f"Do not {self._verb}")
        error = math.hypot(self.value.error, self.checked.error)
        return Value(self.value.mean - self.checked.mean, error).verdict(verb, "Check")

    @property
    def worth(self) -> str:
        action = "shoving" if self._verb == "shove" else "putting in"
        words = f"On average, {action} {write_amount(self.bet.chips)} {self.value.words}"
        if self.checked is None:
            return f"{words} against folding."
        return f"{words}. Checking to the showdown gains {self.checked.size}."

    @property
    def break_even(self) -> str:
        if self.called is None or self.folds_needed is None:
            return "No hand ever calls, so it always takes the pot."
        if not self.folds_needed.mean:
            return f"When called it still gains {self.called.size}, so it needs no folds."
        needed = self.folds_needed.percent
        return f"When called it loses {self.called.size}, so it breaks even at {needed} folds."

    @property
    def _verb(self) -> str:
        stakes = self.bet.stakes
        return "shove" if self.bet.chips == stakes.behind else "raise" if stakes.to_call else "bet"

    def _risked_and_final(self) -> tuple[float, float]:
        stakes = self.bet.stakes
        level = min(stakes.matched(self.bet.chips))
        return level - stakes.paid[stakes.player], stakes.pots(self.bet.chips)[0].amount


def read_bet(scenario: Scenario, spot: Spot, stakes: Stakes) -> Bet:
    check_covered(stakes)
    given = read_slot(scenario, ("bet", None))
    chips = stakes.behind if given is None else min(given, stakes.behind)
    if chips == math.inf:
        raise WrongAmount(("bet", None), "Give the bet, or a stack to go all in with.")
    if chips <= stakes.to_call:
        complaint = f"{write_amount(chips)} is no more than a call, so it is no bet or raise."
        raise WrongAmount(("bet", None), complaint)
    calling = spot.weights.copy()
    for player, seat in enumerate(spot.seats):
        if player != stakes.player and stakes.paid[player] < stakes.stacks[player]:
            try:
                calls = read_calls(scenario.seats[seat].calls, spot.board)
            except BadInput as error:
                title = f"{scenario.whose(seat)} calling range"
                raise WrongAmount(("calls", seat), f"{title}: {error}") from None
            calling[player] = np.minimum(calling[player], calls)
    return Bet(stakes, chips, calling)


def read_calls(text: str, board: tuple[int, ...]) -> Range:
    """A calling range, given as hands or as hits such as "top pair+, flush draw"."""
    if not named_hits(text.partition(",")[0]):
        return reading(text).weights
    if len(board) < 3:
        raise BadInput("made hands and draws need a flop.")
    return passing((Filter(len(board), hit, True) for hit in read_hits(text)), board).astype(float)


def calling_words(scenario: Scenario, spot: Spot, bet: Bet, width: int) -> list[str]:
    """How each opponent's calling range was read, in about `width` characters of hands."""
    lines, gone = [], set(cards.DECK).difference(spot.deck)
    for player, seat in enumerate(spot.seats):
        calls, held = bet.calling[player], spot.weights[player]
        if player == bet.stakes.player:
            continue
        if not calls.any() or (calls == held).all():
            words = "always calls" if calls.any() else "never calls"
        else:
            words = f"calls with {round(calls.sum(), 2):,g} of {round(held.sum(), 2):,g} combos: "
            words += shortened(
                write_live(calls, gone.difference(combos.certain_cards(held))), width
            )
        lines.append(f"{scenario.name(seat)} {words}{'.' if words[-1] != '…' else ''}")
    return lines


def weigh_shove(spot: Spot, bet: Bet, spare_cores: int = 0) -> Iterator[Shove]:
    """Better and better answers. The hand is shown down once the bet is called."""
    from gamelab.holdem.study.shove_sampling import sample_shoves

    stakes, checked = bet.stakes, None
    if not stakes.to_call:
        *_, showdown = showdowns(spot, stakes.pots(0), spare_cores, seconds=0.3)
        checked = expected(showdown, stakes.player)
    if len(spot.seats) > 2:
        for value, folds, called in sample_shoves(spot, stakes, bet.chips, bet.calling):
            yield Shove(bet, value, folds, called, checked)
        return
    if not (deals := _deals(*spot.weights)):
        raise BadInput("The two ranges can never be dealt together.")
    calls = min(1.0, _deals(*bet.calling) / deals)
    if not calls:
        yield Shove(bet, Value(stakes.pot), Value(1.0), None, checked)
        return
    when_called = replace(spot, weights=bet.calling).unblocked()
    for showdown in showdowns(when_called, stakes.pots(bet.chips), spare_cores):
        chips, error = expected(showdown, stakes.player)
        called = Value(chips - bet.chips, error)
        value = Value((1 - calls) * stakes.pot + calls * called.mean, calls * error)
        yield Shove(bet, value, Value(1 - calls), called, checked)


def _deals(first: Floats, second: Floats) -> float:
    """The weight of all the ways to deal two ranges with no card twice."""
    return float(first @ (combos.MASKS[:, None] & combos.MASKS == 0) @ second)

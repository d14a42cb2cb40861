"""How a player plays, in the figures that trackers use, each with its interval and its hands."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.history.betting import Ledger
from gamelab.holdem.history.hands import DECISIONS, Verb
from gamelab.holdem.history.listing import OwnHand
from gamelab.stats import Interval, mean_interval, rate_interval

ALL = "All"
FEWEST_FOR_A_MARGIN = 30
"""With fewer hands, a win rate's interval would itself be a guess."""

RATES = {
    "vpip": ("VPIP", "Called or raised before the flop, of the hands with a choice"),
    "pfr": ("PFR", "Raised before the flop, of the hands with a choice"),
    "three_bet": ("3-bet", "Raised again, of the hands that faced one raise before the flop"),
    "wtsd": ("Showdown", "Went to showdown, of the hands that saw a flop"),
}
WIN_RATES = {
    "bb_per_100": ("bb/100", "Big blinds won in 100 hands"),
    "adjusted_bb_per_100": ("Adjusted", "Big blinds won in 100 hands, with all-in luck taken out"),
}
"""Each figure's title and meaning, by its name in the JSON."""


class Conduct(NamedTuple):
    """What a player did in one hand, for each of the `RATES`. None is no chance to."""

    vpip: bool | None
    pfr: bool | None
    three_bet: bool | None
    wtsd: bool | None


class Rate(NamedTuple):
    hands: list[OwnHand]
    """The hands in which the player did it."""
    chances: int

    @property
    def interval(self) -> Interval | None:
        return rate_interval(len(self.hands), self.chances) if self.chances else None


class Statistics(NamedTuple):
    hands: list[OwnHand]
    rates: dict[str, Rate]
    win_rates: dict[str, Interval | None]
    """An interval is infinite while there are too few hands."""

    @property
    def figures(self) -> dict[str, Interval | None]:
        return {name: rate.interval for name, rate in self.rates.items()} | self.win_rates

    def words(self, name: str) -> tuple[str, str]:
        """A figure and its interval, such as "24.0%" and "21–27"."""
        figure = self.figures[name]
        if figure is None:
            return "–", ""
        if name in RATES:
            value, low, high = (100 * each for each in figure)
            return f"{value:.1f}%", f"{low:.0f}–{high:.0f}"
        margin = figure.high - figure.value
        signed = f"{figure.value:+z,.1f}".replace("-", "−")
        return signed, f"± {margin:,.0f}" if math.isfinite(margin) else "few hands"


def statistics_of(hands: Sequence[OwnHand]) -> dict[str, Statistics]:
    """The figures for `ALL` the hands, and then by position. The hands are of one `Kind`."""
    groups: dict[str, list[tuple[OwnHand, Conduct]]] = {each: [] for each in (ALL, *POSITIONS)}
    for own in hands:
        played = own, conduct_in(own)
        groups[ALL].append(played)
        groups[own.position].append(played)
    return {title: _statistics(each) for title, each in groups.items() if each or title == ALL}


def conduct_in(own: OwnHand) -> Conduct:
    hand, player = own.hand, own.player
    ledger, raises = Ledger(hand.stacks), 0
    verbs: list[Verb] = []
    three_bet = None
    for action in hand.actions:
        if action.shown or player in ledger.folded:
            break
        if action.player == player and action.verb in DECISIONS:
            verbs.append(action.verb)
            if raises == 1 and (action.verb == Verb.RAISE or _can_raise(ledger, player)):
                three_bet = action.verb == Verb.RAISE
        raises += action.verb in (Verb.BET, Verb.RAISE)
        ledger.add(action)
    raised = Verb.RAISE in verbs or Verb.BET in verbs
    showdown = None
    if hand.board and player not in ledger.folded and len(ledger.left) > 1:
        folded = {action.player for action in hand.actions if action.verb == Verb.FOLD}
        showdown = player not in folded and len(hand.players) - len(folded) > 1
    if not verbs:  # A walk, or all in with the blind.
        return Conduct(None, None, None, showdown)
    return Conduct(raised or Verb.CALL in verbs, raised, three_bet, showdown)


def _can_raise(ledger: Ledger, player: int) -> bool:
    """It takes more chips than a call, and someone who could call them."""
    highest = max(ledger.bets)
    deeper = [each for each in ledger.left if ledger.bets[each] + ledger.behind[each] > highest]
    return player in deeper and any(each != player and ledger.can_act(each) for each in deeper)


def _statistics(played: list[tuple[OwnHand, Conduct]]) -> Statistics:
    hands = [own for own, _ in played]
    rates = {
        name: Rate(
            [own for own, conduct in played if conduct[at]],
            sum(conduct[at] is not None for _, conduct in played),
        )
        for at, name in enumerate(Conduct._fields)
    }
    sized = [own for own in hands if own.hand.big_blind]
    won = [100 * own.net / own.hand.big_blind for own in sized]
    adjusted = [100 * (own.net - own.luck) / own.hand.big_blind for own in sized]
    return Statistics(hands, rates, dict(zip(WIN_RATES, map(_mean, (won, adjusted)), strict=True)))


def _mean(values: list[float]) -> Interval | None:
    if not values:
        return None
    mean = mean_interval(values)
    return mean if len(values) >= FEWEST_FOR_A_MARGIN else Interval(mean.value, -math.inf, math.inf)

"""Add up what each other move would have won, and find the habits where that is clearly more."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.monkeystud.arena.heads_up import Setup
from gamelab.monkeystud.arena.leaks.report import ChipLeak, CostlyDecision, LeakReport, Share
from gamelab.monkeystud.arena.leaks.situations import (
    BANDS,
    ROUNDS,
    STRENGTHS,
    NamedMove,
    strength_of,
)
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.stats import Z95, Interval, mean_interval

CLEAR_AT = 3.3
"""A leak is clear if its cost is this many standard errors above zero. That is high because some
hundreds of habits are tried."""
NEARLY = 0.85
"""A habit that is simpler to state is preferred if it holds this share of the cost."""
MOSTLY = 0.8
"""A leak is against the odds if this share of its decisions are."""
MOST_LEAKS, EXAMPLES = 5, 3
"""The most leaks of each kind to list, and the most example decisions to keep for each leak."""
NO_BET = "Faced no bet"


class WhatIf(NamedTuple):
    """One decision, made another way."""

    round: int
    strength: int
    band: int
    action: NamedMove
    other: NamedMove
    gain: float
    by_odds: bool
    """Whether the cards in view already favoured the other move."""
    equity: float
    view: View


class _Change(NamedTuple):
    strength: int
    action: NamedMove
    other: NamedMove


class LeakLedger:
    def __init__(self) -> None:
        self._won: list[float] = []
        self._shares: dict[str, list[float]] = defaultdict(list)
        self._what_ifs: dict[_Change, list[tuple[int, int, int, float, bool]]] = defaultdict(list)
        """Rows of the hand's number, the round, the band, the gain and `by_odds`."""
        self._costliest: dict[tuple[_Change, int, int], list[CostlyDecision]] = defaultdict(list)

    def add(
        self, hand: RecordedHand, cards: list[int], won: float, what_ifs: Sequence[WhatIf]
    ) -> None:
        """Count one hand, in which the bot ended with these cards."""
        answers = [each.action.did for each in what_ifs if each.action <= NamedMove.RAISE]
        answer = answers[-1] if answers else NO_BET
        for name in (_round_name(len(cards) - 1), STRENGTHS[strength_of(cards)], answer):
            self._shares[name].append(won)
        for what_if in what_ifs:
            change = _Change(what_if.strength, what_if.action, what_if.other)
            row = len(self._won), what_if.round, what_if.band, what_if.gain, what_if.by_odds
            self._what_ifs[change].append(row)
            kept = self._costliest[change, what_if.round, what_if.band]
            if what_if.gain > (kept[-1].cost if len(kept) == EXAMPLES else 0):
                kept[:] = _costliest([*kept, _as_decision(what_if, hand)])
        self._won.append(won)

    def report(self, setup: Setup, faults: dict[str, int]) -> LeakReport:
        leaks = _ranked([leak for change in self._what_ifs for leak in self._leaks(change)])
        costliest = [each for leak in leaks for each in leak.costliest]
        return LeakReport(
            setup,
            len(self._won),
            mean_interval(self._won),
            leaks,
            self._table([_round_name(each) for each in ROUNDS]),
            self._table(list(STRENGTHS.values())),
            self._table([NamedMove.FOLD.did, NamedMove.CALL.did, NamedMove.RAISE.did, NO_BET]),
            costliest or _costliest([each for kept in self._costliest.values() for each in kept]),
            faults,
        )

    def _table(self, names: Sequence[str]) -> list[Share]:
        return [Share(name, len(self._shares[name]), sum(self._shares[name])) for name in names]

    def _leaks(self, change: _Change) -> Iterator[ChipLeak]:
        """The rounds and equities at which this change clearly gains most, for each kind."""
        numbers, rounds, bands, gains, by_odds = np.array(self._what_ifs[change]).T
        kinds: dict[bool, list[ChipLeak]] = defaultdict(list)
        for some_rounds, some_bands in product(_spans(ROUNDS), _spans(BANDS)):
            rows = np.flatnonzero(_within(rounds, some_rounds) & _within(bands, some_bands))
            # After one change the hand goes another way, so later ones cannot be added to it.
            rows = rows[np.diff(numbers[rows], prepend=-1) > 0]
            mean, error = self._mean_a_hand(gains[rows])
            if mean > CLEAR_AT * error:
                cost = Interval(mean, mean - Z95 * error, mean + Z95 * error)
                kind = bool(by_odds[rows].mean() >= MOSTLY)
                kinds[kind].append(
                    ChipLeak(*change, some_rounds, some_bands, kind, len(rows), cost)
                )
        for clear in kinds.values():
            enough = NEARLY * max(leak.cost.value for leak in clear)
            leak = min((each for each in clear if each.cost.value >= enough), key=_wordiness)
            cells = (self._costliest[change, *cell] for cell in product(leak.rounds, leak.bands))
            yield leak._replace(costliest=_costliest([each for kept in cells for each in kept]))

    def _mean_a_hand(self, gains: Floats) -> tuple[float, float]:
        """The mean gain a hand and its standard error, which allows for one unseen loss as large as
        any gain."""
        total, hands = float(gains.sum()), len(self._won)
        squares = float(gains @ gains + np.abs(gains).max(initial=0) ** 2)
        return total / hands, math.sqrt(max(squares - total**2 / hands, 0)) / hands


def _ranked(found: Sequence[ChipLeak]) -> list[ChipLeak]:
    """Those against the odds first, then the rest, each by cost.

    A move with one strength is listed again only if that costs twice as much.
    """
    listed: dict[tuple[int, NamedMove], float] = {}
    kinds: dict[bool, list[ChipLeak]] = {True: [], False: []}
    for leak in sorted(found, key=lambda leak: (not leak.against_the_odds, -leak.cost.value)):
        if leak.cost.value > 2 * listed.get((leak.strength, leak.action), 0):
            listed[leak.strength, leak.action] = leak.cost.value
            kinds[leak.against_the_odds].append(leak)
    return [leak for kind in kinds.values() for leak in kind[:MOST_LEAKS]]


def _as_decision(what_if: WhatIf, hand: RecordedHand) -> CostlyDecision:
    hand = hand._replace(player=what_if.view.player_id, tokens=len(what_if.view.history.split()))
    return CostlyDecision(
        what_if.gain, what_if.action, what_if.other, what_if.equity, hand, what_if.view
    )


def _round_name(round: int) -> str:
    return f"Round {round}"


def _spans(whole: range) -> Iterator[range]:
    return (range(*ends) for ends in combinations(range(whole.start, whole.stop + 1), 2))


def _within(values: Floats, span: range) -> NDArray[np.bool]:
    return (span.start <= values) & (values < span.stop)


def _wordiness(leak: ChipLeak) -> tuple[int, float]:
    limits = (leak.rounds != ROUNDS) + (leak.bands.start > 0) + (leak.bands.stop < len(BANDS))
    return limits, -leak.cost.value


def _costliest(decisions: Sequence[CostlyDecision]) -> list[CostlyDecision]:
    return sorted(decisions, key=lambda each: -each.cost)[:EXAMPLES]

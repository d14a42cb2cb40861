"""Where the answer turns, as a range that nobody gave runs from tight to loose."""

from collections.abc import Callable
from itertools import groupby, pairwise
from typing import NamedTuple

from gamelab.holdem.hits.strength import strengths
from gamelab.holdem.omaha_spot import OmahaSpot
from gamelab.holdem.study import omaha_ranges
from gamelab.holdem.study.decision import Decision, Move, decide
from gamelab.holdem.study.options import Options
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.values import NOTHING, Span, Steps, Value
from gamelab.words import joined

WIDTHS = (1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100)
FEW_WIDTHS = (1, 4, 10, 25, 50, 75, 100)
"""For several rivals, where each width takes long."""
PRESETS = {"Tight": 10, "Normal": 25, "Loose": 50, "Any": 100}


class Turning(NamedTuple):
    move: Move
    """A call as the bettor's range widens, or a raise as the callers' ranges do."""
    against: Move
    decisions: dict[int, Decision]
    """By the best per cent of hands, from the tightest."""

    @property
    def gains(self) -> dict[int, Span]:
        """What the move gains over the one that it is set against, at each width."""
        return {width: self._gain(each) for width, each in sorted(self.decisions.items())}

    def stretches(self, holds: Callable[[Span], bool]) -> list[tuple[int, int]]:
        """The first and last width of each run of widths at which a gain passes this test."""
        runs = groupby(self.gains.items(), lambda point: holds(point[1]))
        widths = ([width for width, _ in run] for passes, run in runs if passes)
        return [(run[0], run[-1]) for run in widths]

    def where(self, holds: Callable[[Span], bool], share: str) -> str:
        """Such as "more than their best 38%", where `share` is "their best {}%". Blank if the
        test passes nowhere."""
        widths, parts = sorted(self.decisions), []
        for first, last in self.stretches(holds):
            if first == widths[0]:
                parts.append(f"no more than {share.format(last)}")
            elif last == widths[-1]:
                parts.append(f"more than {share.format(widths[widths.index(first) - 1])}")
            else:
                parts.append(share.format(first) + (f" to {last}%" if last > first else ""))
        return joined(parts, "or")

    def _gain(self, decision: Decision) -> Span:
        if self.move == Move.CALL:
            return decision.call
        return Span.of(
            raise_.value.less(end)
            for call, raise_ in decision.cases
            if raise_
            for end in (call.span if self.against == Move.CALL else NOTHING)
        )


def pays(gain: Span) -> bool:
    return gain.low.mean > 1e-9


def loses(gain: Span) -> bool:
    return gain.high.mean < -1e-9


def trace(question: Question, options: Options, move: Move) -> Steps[Turning]:
    """Weigh the decision at a row of widths, and then find each turn to the nearest per cent."""

    def add(width: int) -> Steps[None]:
        if move == Move.CALL:
            decision = yield from decide(question, options, width, None, with_raise=False)
        else:
            decision = yield from decide(question, options, question.bet_width, width)
        if decision.cases and (move == Move.CALL or decision.raises):
            decisions[width] = decision
        tried.add(width)

    decisions: dict[int, Decision] = {}
    tried: set[int] = set()
    for width in WIDTHS if len(question.calls) == 1 else FEW_WIDTHS:
        yield from add(width)
    against = Move.FOLD
    if move == Move.RAISE and decisions:
        last = decisions[max(decisions)]
        if not question.cost or (last.call.high.mean > 0 and not last.is_call_a_start):
            against = Move.CALL
    turning = Turning(move, against, decisions)
    while middles := _undecided(turning) - tried:
        for width in middles:
            yield from add(width)
    return turning


def _undecided(turning: Turning) -> set[int]:
    """The widths halfway between neighbours that disagree."""
    return {
        (tight + loose) // 2
        for (tight, one), (loose, other) in pairwise(turning.gains.items())
        if (pays(one), loses(one)) != (pays(other), loses(other))
    }


def bluffs_needed(question: Question, options: Options) -> Steps[Value | None]:
    """The share of bluffs at which a call breaks even against one blank bettor, after the flop.

    A bluff is a hand that is now behind, and the rest are those now ahead. Above 1, no share is
    enough. It is None where that says nothing, as when the call pays against the better hands.
    """
    spot, others = question.spot, len(question.calls) - 1
    alone = (each for each in question.readings if len(each.waiting(question.hero)) == others)
    before = next(filter(question.blank_bettors, alone), None)
    if before is None or not question.scenario.street or question.player not in spot.hands:
        return None
    bettor, gains = spot.seats.index(question.blank_bettors(before)[0]), list[Value]()
    if isinstance(spot, OmahaSpot):
        parts = omaha_ranges.ahead_and_behind(spot, question.player, bettor)
    else:
        numbers = strengths(spot.board)
        own = numbers[spot.known[question.player]]
        parts = [numbers > own, numbers < own]
    for part in parts:
        weights = question.weights.copy()
        weights[bettor] *= part
        if not weights[bettor].any():
            # With cards to come, a hand that beats no bluff may still draw out on one.
            is_lost = not spot.to_come and gains and gains[0].mean < 0
            return Value(float("inf")) if is_lost else None
        gains.append((yield from options.gain(before, options.called(before, ()), weights)))
    better, bluffs = gains
    if better.mean >= 0:
        return None
    if bluffs.mean <= 0:
        return Value(float("inf"))
    return Value(better.mean / (better.mean - bluffs.mean))

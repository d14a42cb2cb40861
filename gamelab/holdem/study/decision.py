"""Fold, check or call, and raise, weighed over every reading. An option is best only if it is
best in all of them."""

from enum import Enum, auto
from typing import NamedTuple

from gamelab.errors import GameLabError
from gamelab.holdem.study.options import Call, Options, Raise, chips_behind
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.values import NOTHING, Span, Steps


class Move(Enum):
    FOLD = auto()
    CALL = auto()
    """It is a check where there is nothing to call."""
    RAISE = auto()


class Case(NamedTuple):
    """The options in one reading of the amounts."""

    call: Call
    raise_: Raise | None


class Decision(NamedTuple):
    question: Question
    cases: list[Case]

    @property
    def call(self) -> Span:
        return Span.of(end for case in self.cases for end in case.call.span)

    @property
    def raises(self) -> list[Raise]:
        return [case.raise_ for case in self.cases if case.raise_]

    @property
    def is_call_a_start(self) -> bool:
        """Whether a call leaves all three streets to be bet, so that it says little of them."""
        question, after = self.question, self.cases[0].call.after
        return not question.scenario.street and question.cost > 0 < chips_behind(
            after, question.hero
        )

    @property
    def best(self) -> set[Move]:
        """The moves that nothing surely beats, in one reading or another."""
        found: set[Move] = set()
        for case in sorted(self.cases, key=lambda case: case.raise_ is None):
            spans = {Move.CALL: case.call.span}
            if self.question.cost:
                spans[Move.FOLD] = NOTHING
            if case.raise_:
                spans[Move.RAISE] = Span.of([case.raise_.value])
                if self.is_call_a_start and case.raise_.value.sign > 0:
                    found.add(Move.RAISE)
            elif Move.RAISE in found:  # Where no one can call a raise, it comes to a call.
                spans[Move.RAISE] = spans.pop(Move.CALL)
            for move, own in spans.items():
                if all(own.high.less(other.low).sign >= 0 for other in spans.values()):
                    found.add(move)
        return found


def decide(
    question: Question,
    options: Options,
    bet_width: float | None,
    call_width: float | None,
    with_raise: bool = True,
) -> Steps[Decision]:
    """Readings in which the blank bettors cannot all hold so few hands are left out."""
    cases = []
    for betting in question.readings:
        weights, chips, raise_ = (
            question.ranges(betting, bet_width),
            question.raise_in(betting),
            None,
        )
        try:
            call = yield from options.call(betting, weights)
            if chips and with_raise:
                calling = question.calling(betting, bet_width, call_width)
                raise_ = yield from options.raise_(betting, chips, weights, calling)
        except GameLabError:
            if not question.blank_bettors(betting) or bet_width == 100:
                raise
        else:
            cases.append(Case(call, raise_))
    return Decision(question, cases)

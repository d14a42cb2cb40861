"""The answer to a question: its verdict, its options in order, and the reasons."""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.betting import Betting
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.study import reasons
from gamelab.holdem.study.decision import Decision, Move, decide
from gamelab.holdem.study.options import Options, chips_behind
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.showdown import Effort, Showdowns, pots_shown_down
from gamelab.holdem.study.turning import Turning, bluffs_needed, trace
from gamelab.holdem.study.values import NOTHING, Span, Steps, Value

DEPENDS = "It depends"
_ROUGH_SECONDS, _ROUGH_ERROR = 0.03, 0.001
_FINE_SECONDS, _FINE_ERROR = 1.5, 0.0002


class Option(NamedTuple):
    name: str
    chips: str
    """What it puts in."""
    gain: Span | None
    """What it gains over giving up the pot. None if it was not weighed."""
    could_be_best: bool


class Advice(NamedTuple):
    verdict: str
    reasons: list[str]
    details: Sequence[str] = ()
    options: tuple[Option, ...] = ()
    """The best first."""
    decision: Decision | None = None
    """None while the bettor's range is blank. It has no raise while a calling range is."""
    turning: Turning | None = None
    bluffs: Value | None = None
    side_pots: ResultWithPots | None = None


def advise(question: Question, spare_cores: int = 0) -> Generator[Advice | None, None, Advice]:
    """Work out the advice. A rough answer is yielded on the way."""
    spot, rivals = question.spot, len(question.calls)
    if question.prizes and rivals > 1:
        return Advice("No verdict", [reasons.PRIZES_AMONG_MANY])
    rough = Effort(_ROUGH_SECONDS / rivals**2, _ROUGH_ERROR, spare_cores)
    showdowns = Showdowns(spot, question.player, rough)
    options, turning, bluffs = Options(question, showdowns), None, None
    widths, with_raise = (question.bet_width, question.call_width), not question.is_call_open
    decision = None
    if not question.is_bet_open:
        decision = yield from decide(question, options, *widths, with_raise)
        if not decision.cases:
            raise BadInput(
                "The blank seats cannot all hold so few hands. Let them bet more widely."
            )
        yield _advice(question, decision, None, None)
    if question.has_blank_bettor and (question.is_bet_open or not question.has_blank_calls):
        turning = yield from trace(question, options, Move.CALL)
        bluffs = yield from bluffs_needed(question, options)
    elif question.has_blank_calls:
        turning = yield from trace(question, options, Move.RAISE)
    if decision is None:
        return _advice(question, None, turning, bluffs)
    if turning:
        yield _advice(question, decision, turning, bluffs)

    # The seconds are shared among the different showdowns, which grow with the rivals.
    ranges = spot.patterns if isinstance(spot, OmahaSpot) else map(bytes, spot.weights)
    kinds = len(set(ranges)) - 1 or 1
    shares = kinds * rivals * (rivals if decision.raises else 1)
    showdowns.effort = Effort(_FINE_SECONDS / shares, _FINE_ERROR, spare_cores)
    call, side_pots = decision.cases[0].call, None
    pots, is_settled = call.after.pots(), not question.has_blank_bettor and not call.if_they_fold
    if is_settled and sum(len(pot.players) > 1 for pot in pots) > 1:
        side_pots = yield from pots_shown_down(spot, pots, spare_cores)
        showdowns.adopt(question.weights, side_pots)
    decision = yield from decide(question, options, *widths, with_raise)
    return _advice(question, decision, turning, bluffs)._replace(side_pots=side_pots)


def all_in_advice(betting: Betting[float], spot: AnySpot, hero: int) -> Steps[Advice]:
    """What a stack is worth when everyone is all in, and there is nothing to decide."""
    shown = yield from pots_shown_down(spot, betting.pots(), spare_cores=1)
    own, stack = shown.players[spot.seats.index(hero)], betting.stacks[hero]
    gain = Value(own.expected - stack, own.expected_error)
    words = (
        f"If everyone goes all in, the stack of {write_amount(stack)} {gain.words} on average. "
        "Give the pot or the blinds to weigh a decision."
    )
    return Advice(f"{Value(own.expected, gain.error).size} expected", [words], side_pots=shown)


def _advice(
    question: Question, decision: Decision | None, turning: Turning | None, bluffs: Value | None
) -> Advice:
    is_open = question.is_bet_open or question.is_call_open
    weighed = list(turning.decisions.values()) if turning and is_open else []
    weighed = weighed or ([decision] if decision else [])
    best = {move for each in weighed for move in each.best}
    if question.is_bet_open and bluffs and bluffs.mean < 1:
        best.add(Move.CALL)
    raises = [raise_.value for each in weighed for raise_ in each.raises]
    if question.can_raise and not raises:
        best.add(Move.RAISE)

    call = decision.call if decision else Span.of(end for each in weighed for end in each.call)
    names = {move: reasons.name_of(question, move) for move in Move}
    cost = write_amount(question.cost) if question.cost else ""
    options = [Option(names[Move.CALL], cost, call, Move.CALL in best)]
    if question.cost:
        options.append(Option(names[Move.FOLD], "", NOTHING, Move.FOLD in best))
    if question.can_raise:
        chips = sorted({chips for each in question.readings if (chips := question.raise_in(each))})
        size = " to ".join(dict.fromkeys(map(write_amount, (chips[0], chips[-1]))))
        gain = Span.of(raises) if raises else None
        options.append(Option(names[Move.RAISE], size, gain, Move.RAISE in best))
    options.sort(key=_standing, reverse=True)

    verdict = _verdict(
        question, best, [each.gain for each in options if each.could_be_best], weighed[-1]
    )
    words = reasons.explain(question, decision, turning, bluffs)
    return Advice(verdict, *words, tuple(options), decision, turning, bluffs)


def _standing(option: Option) -> tuple[bool, float]:
    gain = option.gain
    return option.could_be_best, gain.low.mean + gain.high.mean if gain else -math.inf


def _verdict(
    question: Question, best: set[Move], gains: list[Span | None], decision: Decision
) -> str:
    names = [reasons.name_of(question, move) for move in Move if move in best]
    if best == {Move.FOLD}:
        if question.asked == "raise":
            return f"Do not {reasons.name_of(question, Move.RAISE).lower()}"
        call = decision.cases[0].call
        is_within_reach = call.must_win_later <= chips_behind(call.after, question.hero) < math.inf
        if is_within_reach and question.spot.to_come and not question.prizes:
            return "Fold, unless paid later"
    if len(best) == 1:
        return names[0]
    figures = [gain.low for gain in gains if gain and gain.is_one_figure]
    if len(figures) == len(gains) and not max(figures).less(min(figures)).sign:
        return "Too close to say" if any(each.error for each in figures) else "It breaks even"
    if {Move.FOLD, Move.CALL} <= best:
        return DEPENDS
    # The move that is known to beat folding is named first.
    is_open = question.is_bet_open or question.is_call_open
    return " or ".join(names if is_open else reversed(names)).capitalize()

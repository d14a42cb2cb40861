"""The sentences that explain a verdict."""

import math
from collections.abc import Iterator

from gamelab.holdem import report
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.study.decision import Decision, Move
from gamelab.holdem.study.options import Call, chips_behind
from gamelab.holdem.study.question import Question
from gamelab.holdem.study.readings import is_whole_pot, readings_words
from gamelab.holdem.study.turning import Turning, loses, pays
from gamelab.holdem.study.values import Span, Value
from gamelab.words import joined

PRIZES_AMONG_MANY = (
    "With prizes, chips do not say what pays, and prize money is weighed here only for two "
    "players. Fold the seats that are out, or solve a short-stacked spot as push or fold."
)
_DOING = {
    "Fold": "folding", "Check": "checking", "Call": "calling", "Bet": "betting",
    "Raise": "raising", "Shove": "shoving",
}  # fmt: skip


def name_of(question: Question, move: Move) -> str:
    if move == Move.RAISE:
        if (question.bet or 0) >= question.readings[0].behind[question.hero]:
            return "Shove"
        return "Raise" if question.cost else "Bet"
    return "Fold" if move == Move.FOLD else "Call" if question.cost else "Check"


class Detail(str):
    """A sentence that backs a reason up, and can wait until after the reasons."""

    __slots__ = ()


def explain(
    question: Question, decision: Decision | None, turning: Turning | None, bluffs: Value | None
) -> tuple[list[str], list[str]]:
    """The reasons for the verdict, and then the details."""
    sentences = [*_of_call(decision), *_of_raise(decision)] if decision else []
    if turning and turning.decisions:
        sentences += _of_turning(question, turning)
        if not decision:
            sentences.append(
                _price(question, turning.decisions[max(turning.decisions)].cases[0].call)
            )
    if bluffs:
        sentences.append(_of_bluffs(question, bluffs))
    if question.is_bet_open and question.can_raise:
        doing = _doing(question, Move.RAISE)
        sentences.append(Detail(f"To weigh {doing}, say how widely they bet."))
    reasons = [each for each in sentences if not isinstance(each, Detail)]
    return reasons, [each for each in sentences if isinstance(each, Detail)]


def small_print(question: Question, width: int) -> list[str]:
    """How the question was read, with about `width` characters of hands for each calling range."""
    lines = [readings_words(question.readings, question.hero)]
    if len(question.readings) > 1 and (len(question.calls) > 1 or question.can_raise):
        lines.append("Not every bet so far is given, so the extremes are weighed.")
    if question.can_raise and not question.is_bet_open:
        lines += question.calling_words(width)
    bettors = {seat for betting in question.readings for seat in question.blank_bettors(betting)}
    if any(not question.scenario.text(seat).strip() for seat in question.calls.keys() - bettors):
        lines.append("A blank seat that has not bet holds any hand.")
    unit = "prize money, by the independent chip model" if question.prizes else "chips"
    return [*lines, f"Values are in {unit}, and count no later bets."]


def curve_title(question: Question, turning: Turning) -> str:
    doing, other = (_doing(question, move) for move in (turning.move, turning.against))
    act = "bet" if turning.move == Move.CALL else "call"
    return f"What {doing} gains over {other}, by how widely they {act}"


def _doing(question: Question, move: Move) -> str:
    return _DOING[name_of(question, move)]


def _of_call(decision: Decision) -> Iterator[str]:
    question, calls = decision.question, [case.call for case in decision.cases]
    first, together = calls[0], Span.of(call.if_all_call for call in calls)
    if not question.cost:
        yield f"Checking to the showdown {together.words}."
        return
    opening = "On average,"
    if question.has_blank_bettor:
        opening = f"If they bet their best {question.bet_width:g}%,"
    if alone := [call.if_they_fold for call in calls if call.if_they_fold]:
        yield (
            f"{opening} calling {Span.of(alone).words} if those yet to act fold, "
            f"and {together.words} if they all call."
        )
    else:
        horizon = " with both cards to come" if first.for_one_card else ""
        yield f"{opening} calling {together.words}{horizon}."
    if not together.is_one_figure and is_whole_pot(first.before, question.scenario):
        bets = " + ".join(write_amount(paid) for paid in first.before.paid if paid)
        yield f"If the pot is bets of {bets}, it {first.if_all_call.words}."
    yield _price(question, first, with_equity=first.if_they_fold is None)
    yield from _of_later_streets(question, first, decision.call)


def _price(question: Question, call: Call, with_equity: bool = False) -> Detail:
    needed = report.percent(round(call.price, 12))
    has = f"; {question.scenario.whose(question.hero)} equity is {call.equity.percent}"
    has = has.replace("; Your ", "; your ") if with_equity else ""
    if question.prizes:
        return Detail(f"With these prizes a call needs {needed}{has}.")
    cost, won = call.cost, call.cost / call.price - call.cost
    verb = "Paying" if call.after.can_act(question.hero) else "All in for"
    return Detail(
        f"{verb} {write_amount(cost)} to win {write_amount(won)} is {round(won / cost, 2):,g} "
        f"to 1, which needs {needed}{has}."
    )


def _of_later_streets(question: Question, call: Call, span: Span) -> Iterator[str]:
    behind = chips_behind(call.after, question.hero)
    if not behind or not question.spot.to_come or question.prizes:
        return
    all_call = "" if call.if_they_fold is None else "if all call, "
    if call.for_one_card and call.span.low.sign >= 0 > call.for_one_card.sign:
        return  # Too little is behind for the river to cost much.
    if call.for_one_card:
        ahead = report.percent(round(call.ahead_next, 12))
        words = (
            f"The call buys only one card: {all_call}the hand is ahead after the turn {ahead} of "
            f"the time, at which it {call.for_one_card.words.removesuffix(' (exact)')}."
        )
        yield words if call.for_one_card.sign < 0 else Detail(words)
    if 0 < call.must_win_later < math.inf and span.low.sign < 0:
        link = "; " if call.must_win_later <= behind else ", but only "
        left = "" if behind == math.inf else f"{link}{write_amount(behind)} is left to bet"
        yield (
            f"{all_call}to break even, it must win {write_amount(call.must_win_later)} more on "
            f"later streets each time that it {'is ahead' if call.for_one_card else 'wins'}{left}."
        ).capitalize()


def _of_raise(decision: Decision) -> Iterator[str]:
    question, raises = decision.question, decision.raises
    if not raises:
        return
    first, gain = raises[0], Span.of(each.value for each in raises)
    opening = "On average,"
    if question.has_blank_calls:
        opening = f"If they call with their best {question.call_width:g}%,"
    yield f"{opening} {_doing(question, Move.RAISE)} {gain.words}."
    if first.if_called is None or first.folds_needed is None:
        yield Detail("No hand ever calls it.")
    elif not first.folds.mean:
        yield Detail("It is always called.")
    elif first.folds_needed.mean:
        over = "folding" if question.cost else "giving up the pot"
        yield Detail(
            f"Everyone folds {first.folds.percent} of the time. When called it loses "
            f"{first.if_called.size}, so it needs {first.folds_needed.percent} folds to beat "
            f"{over}."
        )
    else:
        yield Detail(
            f"Everyone folds {first.folds.percent} of the time. It gains even when called."
        )
    if decision.is_call_a_start and decision.best == {Move.CALL, Move.RAISE}:
        yield "The call is worth its figure only if nobody bets again."


def _of_turning(question: Question, turning: Turning) -> Iterator[str]:
    gains, tightest = turning.gains.values(), min(turning.decisions)
    subject, wins, fails, act = "A call", "pays", "loses", "bet"
    share, whole = "their best {}%", "of hands"
    if turning.move == Move.RAISE:
        other = _doing(question, turning.against)
        subject, act = _doing(question, Move.RAISE).capitalize(), "call with"
        wins, fails = f"beats {other}", f"is worse than {other}"
        if set(question.spot.hands) >= set(range(len(question.spot.seats))) - {question.player}:
            act, share, whole = "call", "{}%", "of the time"  # Their cards are known.
    for holds, result in ((pays, wins), (loses, fails)):
        if all(map(holds, gains)):
            tight = share.format(tightest)
            yield f"{subject} {result} if they {act} anything from {tight} to 100% {whole}."
            return
    if paying := turning.where(pays, share):
        yield f"{subject} {wins} if they {act} {paying} {whole}."
    # Right at a turn, the extremes of one reading and another may fall on either side.
    if sum(not pays(gain) and not loses(gain) for gain in gains) > 2 or not paying:
        kind = Detail if paying else str
        if losing := turning.where(loses, share):
            yield kind(f"{subject} {fails} if they {act} {losing} {whole}.")
        elsewhere = "Otherwise" if paying or losing else "However widely they play,"
        yield kind(f"{elsewhere} it turns on {_what_is_open(turning)}.")


def _what_is_open(turning: Turning) -> str:
    calls = [case.call for case in turning.decisions[max(turning.decisions)].cases]
    open_things = []
    if any(call.if_they_fold for call in calls):
        open_things.append("who else calls")
    if len(calls) > 1 and turning.move == Move.RAISE:
        open_things.append("the bets so far")
    if calls[0].for_one_card:
        open_things.append("whether the river comes free")
    return joined(open_things) or "very little"


def _of_bluffs(question: Question, bluffs: Value) -> str:
    alone = "If the rest fold, a" if len(question.calls) > 1 else "A"
    if bluffs.mean > 1:
        return f"{alone} call loses even if they are always bluffing."
    return (
        f"{alone} call needs {report.percent(bluffs.mean, most=0)} of their bets to be bluffs that "
        "it now beats, if the rest are better hands."
    )

"""Why the best move is best, in one sentence.

Each is chosen by comparing figures as they are shown, rounded, so that it cannot contradict them.
"""

from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.rules.narration import percent

CLOSE = 0.03
"""Moves whose worths differ by less than this share of the chips at stake are about as good."""
FEW_FOLDS, MANY_FOLDS = 0.1, 0.5


def signed(worth: float, pot: int) -> str:
    """A worth in chips, with a decimal only where the pot is small."""
    digits = int(pot < 30)
    rounded = round(worth, digits)
    return f"{rounded:+,.{digits}f}".replace("-", "−") if rounded else "0"


def reason(advice: Advice) -> str:
    facing = advice.turn.to_call > 0
    why = {FOLD_INDEX: _fold, CALL_INDEX: _call if facing else _check, BET_INDEX: _bet}
    sentence = why[advice.best.move](advice)
    if advice.margin >= CLOSE * advice.scale:
        return f"{sentence}."
    moves = ("folding", "calling", "raising") if facing else ("", "checking", "betting")
    return f"{sentence}; {moves[advice.ranked[1].move]} is about as good."


def basis(advice: Advice) -> str:
    """Who the rivals are taken to be."""
    if advice.by_style:
        return (
            f"Estimated from {'the rivals’ styles' if advice.rivals[1:] else 'this rival’s style'}"
        )
    if advice.by_solver:
        return f"{'Solved' if advice.solved else 'Estimated'} against a sound rival"
    return "Estimated against ordinary players"


def _fold(advice: Advice) -> str:
    turn, equity, price = advice.turn, percent(advice.equity), percent(advice.price)
    if _below(advice.equity, advice.price):
        return f"Fold: you win {equity}, and a call needs {price}"
    if turn.to_raise and (turn.round < LAST_ROUND or len(advice.rivals) > 1):
        return f"Fold: {equity} would meet the {price} price, but more bets may follow"
    if len(advice.rivals) > 1:
        return f"Fold: {equity} meets the {price} price only if weak hands call too"
    return f"Fold: {equity} gains nothing at a price of {price}"


def _call(advice: Advice) -> str:
    equity, price = percent(advice.equity), percent(advice.price)
    if _below(advice.price, advice.equity):
        return f"Call: you win {equity}, and need only {price}"
    if not _below(advice.equity, advice.price):
        return f"Call: your {equity} just meets the price"
    short = f"{equity} is short of the {price} price"
    if advice.turn.round < LAST_ROUND and advice.turn.to_raise:
        return f"Call for the cards to come: {short}, but later bets make up for it"
    return f"Call: {short} only if everyone stays"


def _check(advice: Advice) -> str:
    equity, called, folds = map(percent, (advice.equity, advice.called_equity, advice.folds))
    if _is_ahead(advice, advice.called_equity):
        if advice.folds >= MANY_FOLDS:
            return f"Check to keep them in: you win {equity}, and {_they_fold(advice)} to a bet"
        return f"Check: you win {equity}, and a bet now gains no more than waiting"
    if _is_ahead(advice, advice.equity):
        return f"Check: you win {equity}, but only {called} once a bet is called"
    check = "Check for the cards to come" if advice.turn.round < LAST_ROUND else "Check"
    if advice.folds < MANY_FOLDS:
        only = "only " if folds[0].isdigit() else ""  # Not before "<1%".
        return f"{check}: you win {equity}, and a bluff works {only}{folds} of the time"
    return f"{check}: a bluff works {folds} of the time, but wins only {called} when called"


def _bet(advice: Advice) -> str:
    several = len(advice.rivals) > 1
    verb, they_fold = "Raise" if advice.turn.to_call else "Bet", _they_fold(advice)
    called = f"{percent(advice.called_equity)} {'if all call' if several else 'when called'}"
    even = 1 / len(advice.turn.live)
    if _below(even, advice.called_equity):
        share = f", and an even share is {percent(even)}" if several else ""
        return f"{verb} for value: you win {called}{share}"
    if advice.folds < FEW_FOLDS:
        aim = "to thin the field" if several else "to name the price yourself"
        return f"{verb} {aim}: you win {percent(advice.equity)} now, and {called}"
    if _is_ahead(advice, advice.equity):
        return f"{verb} to take the pot now: {they_fold}, and you win {called}"
    if advice.turn.round < LAST_ROUND and _is_ahead(advice, 2 * advice.called_equity):
        return f"{verb} as a bluff with cards to come: {they_fold}, and you still win {called}"
    return f"{verb} as a bluff: you win only {called}, but {they_fold}"


def _they_fold(advice: Advice) -> str:
    rival = "a sound rival" if advice.by_solver else "an ordinary rival"
    who = "everyone" if advice.rivals[1:] else "this rival" if advice.by_style else rival
    return f"{who} folds {percent(advice.folds)} of the time"


def _is_ahead(advice: Advice, equity: float) -> bool:
    """Whether this equity is at least a fair share of the pot."""
    return not _below(equity, 1 / len(advice.turn.live))


def _below(share: float, other: float) -> bool:
    return round(100 * share) < round(100 * other)

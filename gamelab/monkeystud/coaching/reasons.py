"""Why the best move is best: its theme, and one sentence.

Each is chosen by comparing figures as they are shown, rounded, so that it cannot contradict them.
What a sentence says of a rival comes from the same figures, so it is true of that rival.
"""

from collections.abc import Mapping
from enum import StrEnum

from gamelab.monkeystud.coaching.advice import Advice, Option
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.table.monkeys import FIXED_RULES
from gamelab.stats import Z95
from gamelab.words import joined

RARELY, OFTEN = 0.1, 0.5
STRONG = 2 / 3
"""The equity from which a player would think of raising."""


class Theme(StrEnum):
    VALUE = "Value bet"
    BLUFF = "Bluff"
    PROTECTION = "Taking the pot"
    POT_ODDS = "Pot odds"
    DRAW = "Cards to come"
    TRAP = "Slow play"
    SMALL_POT = "Keeping the pot small"
    FOLD = "Letting go"


Explanation = tuple[Theme, str]


def signed(worth: float, pot: int) -> str:
    """A worth in chips, with a decimal only where it and the pot are small."""
    digits = int(pot < 30 and abs(worth) < 30)
    rounded = round(worth, digits)
    return f"{rounded:+,.{digits}f}".replace("-", "−") if rounded else "0"


def worth_words(option: Option, pot: int) -> str:
    """A worth, with its 95% margin if it was found by play-outs."""
    if margin := round(Z95 * option.error):
        return f"{signed(round(option.worth), pot).removesuffix('.0')} ±{margin:,}"
    return signed(option.worth, pot)


def theme(advice: Advice) -> Theme:
    return _explain(advice, {})[0]


def reason(advice: Advice, names: Mapping[str, str] = {}) -> str:
    """The sentence. `names` are the players' names by id."""
    sentence, second = _explain(advice, names)[1], advice.ranked[1]
    if not advice.is_as_good(second):
        return f"{sentence}."
    moves = (
        ("folding", "calling", "raising") if advice.turn.to_call else ("", "checking", "betting")
    )
    if advice.exact:
        return f"{sentence}; {moves[second.move]} is about as good."
    if advice.played_out:  # Which of the two is ahead may be chance, so neither gets a reason.
        both = f"{moves[advice.best.move]} from {moves[second.move]}"
        return f"The coach cannot tell {both}: you win {percent(advice.equity)}."
    return f"{sentence}. The coach cannot tell this from {moves[second.move]}."


def basis(advice: Advice, names: Mapping[str, str] = {}) -> str:
    """How the worths were found, and who the rivals are taken to be."""
    if advice.exact:
        return f"Counted over every deal, by {_rival(advice, names)}’s own rule"
    if advice.by_solver:
        return f"{'Solved' if advice.solved else 'Estimated'} against a sound rival"
    if not advice.by_style:
        return f"{'Played out' if advice.played_out else 'Estimated'} against ordinary players"
    if not advice.bots:
        return "Estimated from the monkeys’ styles"
    rivals = (rival.player for rival in advice.rivals)
    guessed = [names.get(each, each) for each in rivals if advice.bots.get(each) not in FIXED_RULES]
    if guessed:
        ordinary = "ordinary players" if guessed[1:] else "an ordinary player"
        return f"Played out, with {joined(guessed)} as {ordinary}"
    return "Played out by the monkeys’ own rules"


def _explain(advice: Advice, names: Mapping[str, str]) -> Explanation:
    stay = _call if advice.turn.to_call else _check
    why = {FOLD_INDEX: _fold, CALL_INDEX: stay, BET_INDEX: _bet}
    return why[advice.best.move](advice, _rival(advice, names))


def _fold(advice: Advice, rival: str) -> Explanation:
    turn, equity, price = advice.turn, percent(advice.equity), percent(advice.price)
    if _below(advice.equity, advice.price):
        return Theme.FOLD, f"Fold: you win {equity}, and a call needs {price}"
    if turn.to_raise and (turn.round < LAST_ROUND or len(advice.rivals) > 1):
        return Theme.FOLD, f"Fold: {equity} would meet the {price} price, but more bets may follow"
    if len(advice.rivals) > 1:
        return Theme.FOLD, f"Fold: {equity} meets the {price} price only if weak hands call too"
    return Theme.FOLD, f"Fold: {equity} gains nothing at a price of {price}"


def _call(advice: Advice, rival: str) -> Explanation:
    equity, price = percent(advice.equity), percent(advice.price)
    more_betting = advice.turn.round < LAST_ROUND and advice.turn.to_raise
    if more_betting and advice.equity >= STRONG and advice.folds >= OFTEN:
        folds = _folds(advice, rival)
        return Theme.TRAP, f"Call to keep them in: you win {equity}, and against a raise {folds}"
    if _below(advice.price, advice.equity):
        return Theme.POT_ODDS, f"Call: you win {equity}, and need only {price}"
    if not _below(advice.equity, advice.price):
        return Theme.POT_ODDS, f"Call: your {equity} just meets the price"
    short = f"{equity} is short of the {price} price"
    if more_betting:
        return Theme.DRAW, f"Call for the cards to come: {short}, but later bets make up for it"
    return Theme.POT_ODDS, f"Call: {short} only if everyone stays"


def _check(advice: Advice, rival: str) -> Explanation:
    equity, called, folds = map(percent, (advice.equity, advice.called_equity, advice.folds))
    cards_to_come = advice.turn.round < LAST_ROUND
    if _is_ahead(advice, advice.called_equity):
        if advice.bets >= OFTEN:
            bets = "will bet" if advice.bets == 1 else f"bets {percent(advice.bets)} of the time"
            return Theme.TRAP, f"Check: you win {equity}, and {rival} {bets} for you"
        if advice.folds >= OFTEN:
            to_a_bet = f"against a bet {_folds(advice, rival)}"
            return Theme.TRAP, f"Check to keep them in: you win {equity}, and {to_a_bet}"
        return Theme.SMALL_POT, f"Check: you win {equity}, and a bet now gains no more than waiting"
    if _is_ahead(advice, advice.equity):
        return Theme.SMALL_POT, f"Check: you win {equity}, but only {called} once a bet is called"
    kind = Theme.DRAW if cards_to_come and advice.equity else Theme.SMALL_POT
    check = "Check for the cards to come" if kind is Theme.DRAW else "Check"
    if not advice.folds and len(advice.rivals) == 1:
        return kind, f"{check}: you win {equity}, and {_folds(advice, rival)}"
    if advice.folds < OFTEN:
        only = "only " if advice.folds >= 0.01 else ""
        return kind, f"{check}: you win {equity}, and a bluff works {only}{folds} of the time"
    return kind, f"{check}: a bluff works {folds} of the time, but wins only {called} when called"


def _bet(advice: Advice, rival: str) -> Explanation:
    turn, several = advice.turn, len(advice.rivals) > 1
    verb, folds = "Raise" if turn.to_call else "Bet", _folds(advice, rival)
    called = f"{percent(advice.called_equity)} {'if all call' if several else 'when called'}"
    even, is_ahead = 1 / len(turn.live), _is_ahead(advice, advice.equity)
    if advice.folds == 1:
        kind = Theme.PROTECTION if is_ahead else Theme.BLUFF
        return kind, f"{verb} to take the pot now: {folds}"
    if _below(even, advice.called_equity):
        share = f", and an even share is {percent(even)}" if several else ""
        return Theme.VALUE, f"{verb} for value: you win {called}{share}"
    if advice.folds < RARELY:
        if turn.round < LAST_ROUND and turn.after_bet().to_raise:
            later = "a larger pot lets you bet more once you improve"
            return Theme.DRAW, f"{verb} to build the pot: you win {called}, but {later}"
        staying = "a call" if turn.to_call else "a check"
        return Theme.PROTECTION, f"{verb}: you win {called}, and {staying} gains no more"
    if is_ahead:
        return Theme.PROTECTION, f"{verb} to take the pot now: {folds}, and you win {called}"
    if turn.round < LAST_ROUND and _is_ahead(advice, 2 * advice.called_equity):
        bluff = f"{verb} as a bluff with cards to come"
        return Theme.BLUFF, f"{bluff}: {folds}, and you still win {called}"
    return Theme.BLUFF, f"{verb} as a bluff: you win only {called}, but {folds}"


def _rival(advice: Advice, names: Mapping[str, str]) -> str:
    """Who the figures are about. A rival is named only where their own play is known."""
    if len(advice.rivals) > 1:
        return "everyone"
    if advice.by_style:
        return names.get(advice.rivals[0].player, "this rival")
    return "a sound rival" if advice.by_solver else "an ordinary rival"


def _folds(advice: Advice, rival: str) -> str:
    if advice.folds in (0, 1):
        return f"{rival} {'will' if advice.folds else 'will not'} fold"
    return f"{rival} folds {percent(advice.folds)} of the time"


def _is_ahead(advice: Advice, equity: float) -> bool:
    """Whether this equity is at least a fair share of the pot."""
    return not _below(equity, 1 / len(advice.turn.live))


def _below(share: float, other: float) -> bool:
    return round(100 * share) < round(100 * other)

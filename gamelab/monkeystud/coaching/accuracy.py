"""A game's accuracy and its main lesson. Both come from the decisions, and never from the cards
that fell or the chips that were won."""

from collections import defaultdict
from collections.abc import Collection

from gamelab.monkeystud.coaching.advice import HandReview, Slip
from gamelab.monkeystud.coaching.reasons import Theme, theme
from gamelab.monkeystud.rules.hand_state import BET_INDEX, FOLD_INDEX
from gamelab.words import counted

_BETS_TOO_LITTLE = {
    Theme.VALUE: "Bet your good hands",
    Theme.BLUFF: "Bluff when a fold is likely",
    Theme.PROTECTION: "Take the pot when you can",
    Theme.DRAW: "Build the pot while cards are to come",
}


def accuracy(reviews: Collection[HandReview]) -> float | None:
    """1 for always making the best move, and 0 for always making the worst. None if there was
    nothing to decide, or a review was kept without its weight."""
    weights = [review.weight for review in reviews]
    if None in weights or not any(weights):
        return None
    lost = sum(slip.loss for review in reviews for slip in review.slips)
    return max(0, 1 - lost / sum(filter(None, weights)))


def main_lesson(reviews: Collection[HandReview]) -> str:
    """The kind of slip that took most from the accuracy, with what it cost."""
    by_lesson = defaultdict(list)
    for review in reviews:
        for slip in review.slips:
            by_lesson[_lesson(slip)].append(slip)
    if not by_lesson:
        return "No slips: every move was the best, or close to it."
    lesson, slips = max(by_lesson.items(), key=lambda item: sum(slip.loss for slip in item[1]))
    cost, worst = sum(slip.cost for slip in slips), max(slips, key=lambda slip: slip.cost)
    chips = f"about {counted(round(cost), 'chip')}" if cost >= 1 else "under a chip"
    if len(slips) == 1:
        return f"{lesson}. One such slip, in hand {worst.number}, cost {chips}."
    return f"{lesson}. {len(slips)} such slips cost {chips}, the worst in hand {worst.number}."


def _lesson(slip: Slip) -> str:
    best, kind = slip.advice.best.move, theme(slip.advice)
    if slip.move == FOLD_INDEX:
        return "Fold less: your hands were worth playing on"
    if best == FOLD_INDEX:
        return "Let go when the price is too high"
    if best == BET_INDEX:
        return _BETS_TOO_LITTLE[kind]
    if kind is Theme.TRAP:
        return "Keep your rival in when you are strong"
    if slip.advice.equity < 1 / len(slip.advice.turn.live):
        return "Bet less when you are behind"
    return "Do not rush to bet a fair hand"

"""What a hand has made and is drawing to, and the same over a whole range."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.cards import rank_of, suit_of
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranking.classes import ACE, Category, best_five, best_strength, strength

HITS = (
    "Straight flush", "Four of a kind", "Full house", "Flush", "Straight", "Set", "Trips",
    "Two pair", "Overpair", "Top pair", "Second pair", "Weak pair", "Ace high", "Nothing",
)  # fmt: skip
DRAWS = (
    "Flush draw", "Open-ended straight draw", "Double gutshot", "Gutshot", "Two overcards",
    "Backdoor flush draw",
)  # fmt: skip

_STRAIGHTS = [{(top - step) % 13 for step in range(5)} for top in range(3, 13)]


class Made(NamedTuple):
    words: str
    """Such as "Pair of jacks, with a flush draw"."""
    five: tuple[int, ...]


class Hits(NamedTuple):
    """Weighted numbers of combos. Each has one of `HITS`, and any number of `DRAWS`."""

    total: float
    made: dict[str, float]
    draws: dict[str, float]


def describe(hand: Sequence[int], board: Sequence[int]) -> Made:
    five = best_five([*board, *hand])
    words = strength(five).words
    if set(five) == set(board):
        words += " on the board"
    if drawing := [_with_article(draw.lower()) for draw in draws(hand, board)]:
        words += ", with " + " and ".join(drawing)
    return Made(words, five)


def draws(hand: Sequence[int], board: Sequence[int]) -> list[str]:
    """The draws that a hand's own cards take part in, on the flop or the turn."""
    if len(board) not in (3, 4):
        return []
    category = best_strength([*hand, *board]).category
    if category >= Category.FLUSH:
        return []
    suits = Counter(map(suit_of, [*hand, *board]))
    suited = max(suits[suit_of(card)] for card in hand)
    found = ["Flush draw"] if suited == 4 else []
    if category < Category.STRAIGHT:
        found += _straight_draw({*map(rank_of, hand)}, {*map(rank_of, board)})
    if category == Category.HIGH_CARD and min(map(rank_of, hand)) > max(map(rank_of, board)):
        found.append("Two overcards")
    if suited == 3 and len(board) == 3:
        found.append("Backdoor flush draw")
    return found


def hit(hand: Sequence[int], board: Sequence[int]) -> str:
    """What a hand's own cards make of a board. A pair on the board is no one's pair."""
    mine, shared = best_strength([*hand, *board]), strength(board)
    low, high = sorted(map(rank_of, hand))
    shown = set(map(rank_of, board))
    if mine.category >= Category.STRAIGHT:
        if mine > shared and shared.category != Category.FOUR_OF_A_KIND:
            return mine.category.words
    elif mine.category == Category.THREE_OF_A_KIND != shared.category:
        return "Set" if low == high else "Trips"
    elif mine.category == Category.TWO_PAIR and {low, high} == set(mine.ranks[:4]):
        return "Two pair"
    elif paired := [rank for rank in (low, high) if low == high or rank in shown]:
        above = sum(rank > paired[-1] for rank in shown)
        best = "Overpair" if low == high else "Top pair"
        return (best, "Second pair", "Weak pair")[min(above, 2)]
    return "Ace high" if high == ACE and mine.category < Category.STRAIGHT else "Nothing"


def range_hits(weights: Range, board: Sequence[int]) -> Hits:
    """Sort a range's combos by what they have on a flop, turn or river."""
    suits = Counter(map(suit_of, board))
    alike: dict[object, list[int]] = {}
    for combo in weights.nonzero()[0].tolist():
        # A suit matters only if it can still become a flush.
        looks = tuple(
            card if suits[suit_of(card)] >= len(board) - 2 else -1 - rank_of(card)
            for card in combos.cards_of(combo)
        )
        alike.setdefault(looks, []).append(combo)
    made, drawing = dict.fromkeys(HITS, 0.0), dict.fromkeys(DRAWS, 0.0)
    for group in alike.values():
        hand, weight = combos.cards_of(group[0]), float(weights[group].sum())
        made[hit(hand, board)] += weight
        for draw in draws(hand, board):
            drawing[draw] += weight
    return Hits(float(weights.sum()), made, drawing)


def _straight_draw(held: set[int], shown: set[int]) -> list[str]:
    fillers = {
        rank for rank in range(13) if _straight(held | shown | {rank}) > _straight(shown | {rank})
    }
    if len(fillers) < 2:
        return ["Gutshot"] if fillers else []
    open_ended = any({(low - 1) % 13, low + 4} <= fillers and {*range(low, low + 4)} <= held | shown
                     for low in range(9))  # fmt: skip
    return ["Open-ended straight draw" if open_ended else "Double gutshot"]


def _straight(ranks: set[int]) -> int:
    """How high the best straight is, from 1 for the wheel; 0 for none."""
    return max((height for height, five in enumerate(_STRAIGHTS, 1) if five <= ranks), default=0)


def _with_article(draw: str) -> str:
    return draw if draw.startswith("two") else f"an {draw}" if draw[0] == "o" else f"a {draw}"

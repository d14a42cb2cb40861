"""What a hand has made of a board, and what it is drawing to."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gamelab.cards import rank_of, suit_of
from gamelab.holdem.ranking import omaha
from gamelab.holdem.ranking.classes import (
    ACE,
    Category,
    Strength,
    best_five,
    best_strength,
    strength,
)

PAIRS = ("Overpair", "Top pair", "Second pair", "Weak pair")
UNPAIRED = ("Ace high", "Nothing")
MADE = (
    "Straight flush", "Four of a kind", "Full house", "Flush", "Straight", "Set", "Trips",
    "Two pair", *PAIRS, *UNPAIRED,
)  # fmt: skip
"""The kinds of made hand, best first. A hand is exactly one of them."""
_DRAW_WORDS = {
    "Nut flush draw": "the nut flush draw",
    "Flush draw": "a flush draw",
    "Nut straight draw": "",
    "Open-ender": "an open-ended straight draw",
    "Double gutshot": "a double gutshot",
    "Gutshot": "a gutshot",
    "Two overcards": "two overcards",
    "Backdoor flush draw": "a backdoor flush draw",
}
_EIGHT_OUTS = ("Open-ender", "Double gutshot")
_COMBINED = {
    "Flush + straight draw": (("Flush draw",), _EIGHT_OUTS),
    "Flush draw + gutshot": (("Flush draw",), ("Gutshot",)),
    "Flush draw + pair": (("Flush draw",), PAIRS),
    "Flush draw + overs": (("Flush draw",), ("Two overcards",)),
    "Straight draw + pair": (_EIGHT_OUTS, PAIRS),
    "Gutshot + pair": (("Gutshot",), PAIRS),
    "Gutshot + overs": (("Gutshot",), ("Two overcards",)),
}
DRAWS = (*_DRAW_WORDS, *_COMBINED)
"""A hand may have any number of these: the nut flush draw is also a flush draw."""

_STRAIGHTS = [{(top - step) % 13 for step in range(5)} for top in range(3, 13)]


class Made(NamedTuple):
    words: str
    """Such as "Pair of jacks, with a flush draw"."""
    five: tuple[int, ...]


def five_played(hand: Sequence[int], board: Sequence[int]) -> tuple[int, ...]:
    """The best five cards. A hand of more than two is Omaha's, and plays exactly two of them."""
    return omaha.best_five(hand, board) if len(hand) > 2 else best_five([*board, *hand])


def describe(hand: Sequence[int], board: Sequence[int]) -> Made:
    five = five_played(hand, board)
    words = strength(five).words
    if len(hand) > 2:
        return Made(words, five)
    if set(five) == set(board):
        words += " on the board"
    found = draws(hand, board)
    if "Nut flush draw" in found:
        found.remove("Flush draw")
    if drawing := [_DRAW_WORDS[draw] for draw in found if _DRAW_WORDS.get(draw)]:
        words += ", with " + " and ".join(drawing)
    return Made(words, five)


def draws(hand: Sequence[int], board: Sequence[int]) -> list[str]:
    """The `DRAWS` that a hand's own cards take part in, on the flop or the turn."""
    if len(board) not in (3, 4) or (category := _best([*hand, *board]).category) >= Category.FLUSH:
        return []
    own = made(hand, board)
    held, shown = frozenset(map(rank_of, hand)), frozenset(map(rank_of, board))
    found = {own, *_flush_draws(hand, board)}
    if category < Category.STRAIGHT:
        found.update(_straight_draws(held, shown))
        if own in UNPAIRED and min(held) > max(shown):
            found.add("Two overcards")
    found |= {name for name, parts in _COMBINED.items() if all(map(found.intersection, parts))}
    return [name for name in DRAWS if name in found]


def made(hand: Sequence[int], board: Sequence[int]) -> str:
    """Which of `MADE` a hand's own cards make. A pair on the board is no one's pair."""
    mine, shared = _best([*hand, *board]), _best(board)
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


def _best(held: Sequence[int]) -> Strength:
    """As `best_strength`, but hands that differ only in idle suits share the work."""
    suit, count = Counter(map(suit_of, held)).most_common(1)[0]
    if count >= 5:
        return best_strength([card for card in held if suit_of(card) == suit])
    return _best_of_ranks(tuple(sorted(map(rank_of, held))))


@lru_cache(maxsize=4096)
def _best_of_ranks(ranks: tuple[int, ...]) -> Strength:
    # Suits in rotation make no flush and no card twice.
    return best_strength([13 * (place % 4) + rank for place, rank in enumerate(ranks)])


def _flush_draws(hand: Sequence[int], board: Sequence[int]) -> list[str]:
    suits = Counter(map(suit_of, [*hand, *board]))
    suit = max(map(suit_of, hand), key=suits.__getitem__)
    if suits[suit] == 4:
        nut = max({*range(13 * suit, 13 * suit + 13)}.difference(board))
        return ["Flush draw", "Nut flush draw"] if nut in hand else ["Flush draw"]
    return ["Backdoor flush draw"] if suits[suit] == len(board) == 3 else []


@lru_cache(maxsize=1024)
def _straight_draws(held: frozenset[int], shown: frozenset[int]) -> tuple[str, ...]:
    """A nut straight draw makes the highest straight that there is, whichever card fills it."""
    heights = {rank: _straight(held | shown | {rank}) for rank in range(13)}
    fillers = {rank for rank in heights if heights[rank] > _straight(shown | {rank})}
    if not fillers:
        return ()
    is_open = any(
        {(low - 1) % 13, low + 4} <= fillers and {*range(low, low + 4)} <= held | shown
        for low in range(9)
    )
    name = "Gutshot" if len(fillers) == 1 else "Open-ender" if is_open else "Double gutshot"
    is_nut = all(heights[rank] == _straight(shown | {rank}, missing=2) for rank in fillers)
    return (name, "Nut straight draw") if is_nut else (name,)


def _straight(ranks: frozenset[int], missing: int = 0) -> int:
    """How high the best straight is, from 1 for the wheel; 0 for none."""
    found = (height for height, five in enumerate(_STRAIGHTS, 1) if len(five - ranks) <= missing)
    return max(found, default=0)

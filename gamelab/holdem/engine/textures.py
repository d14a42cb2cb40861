"""The textures that players sort flops by, and a range's equity on each."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gamelab.cards import rank_of, suit_of
from gamelab.holdem.engine.flops import Flop

_SUITS = ("Rainbow", "Two-tone", "Monotone")
_PAIRING = ("Unpaired", "Paired", "Trips")
_STRAIGHTS = ("Straight possible", "Straight draws only", "No straight draw")
_HIGH_CARDS = tuple(
    f"{rank}-high"
    for rank in (
        "Ace", "King", "Queen", "Jack", "Ten", "Nine", "Eight",
        "Seven", "Six", "Five", "Four", "Three", "Two",
    )
)  # fmt: skip
_RUNS = [{rank % 13 for rank in range(low, low + 5)} for low in range(-1, 9)]


class Group(NamedTuple):
    name: str
    flops: list[Flop]
    chance: float
    """The chance that the flop is in this group."""
    equity: float
    """The first player's equity when it is."""


def suits(flop: Sequence[int]) -> str:
    return _SUITS[3 - len(set(map(suit_of, flop)))]


def pairing(flop: Sequence[int]) -> str:
    return _PAIRING[3 - len(set(map(rank_of, flop)))]


def straights(flop: Sequence[int]) -> str:
    """Whether two cards can make a straight with it, or four cards of one, or neither."""
    ranks = set(map(rank_of, flop))
    return _STRAIGHTS[3 - max(len(ranks & run) for run in _RUNS)]


def high_card(flop: Sequence[int]) -> str:
    return _HIGH_CARDS[12 - max(map(rank_of, flop))]


TEXTURES: dict[str, Callable[[Sequence[int]], str]] = {
    "Suits": suits,
    "Pairing": pairing,
    "Straights": straights,
    "High card": high_card,
}


def by_texture(flops: Iterable[Flop], title: str) -> list[Group]:
    """The flops in the groups of one of the `TEXTURES`, each weighted by how often it comes."""
    members: dict[str, list[Flop]] = {
        name: [] for name in (*_SUITS, *_PAIRING, *_STRAIGHTS, *_HIGH_CARDS)
    }
    for flop in flops:
        members[TEXTURES[title](flop.cards)].append(flop)
    return [group_of(name, own) for name, own in members.items() if own]


def group_of(name: str, flops: list[Flop]) -> Group:
    chance = sum(flop.chance for flop in flops)
    return Group(name, flops, chance, sum(flop.chance * flop.equity for flop in flops) / chance)

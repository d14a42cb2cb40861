"""A ranked hand, as scripts get it."""

from dataclasses import dataclass, field

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.ranking.classes import Strength, best_five, strength


@dataclass(frozen=True, order=True)
class RankedHand:
    """Of two, the greater wins, and equal ones split the pot."""

    _strength: Strength = field(repr=False)
    category: str = field(compare=False)
    """A key of `hand_ranks`, such as "full_house"."""
    name: str = field(compare=False)
    cards: str = field(compare=False)
    """The five that play."""


def ranked(text: str) -> RankedHand:
    held = cards.read_cards(text)
    if not 5 <= len(held) <= 7:
        raise BadInput(f"A hand is ranked from 5 to 7 known cards, not {len(held)}.")
    five = best_five(held)
    made = strength(five)
    return RankedHand(made, made.category.name.lower(), made.words, cards.names(five))

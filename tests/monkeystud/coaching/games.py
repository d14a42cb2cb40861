"""A saved game with one plain mistake in it."""

import random

from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.rules.ranking import CARD_NUMBER
from gamelab.monkeystud.table.monkeys import seat
from gamelab.monkeystud.table.session import Session

DECK = [CARD_NUMBER[card] for card in ("9s", "2d", "8s", "3h", "7s", "5c", "2c", "7d")]


def fold_a_straight_flush(records, rival="p_shark"):
    """It costs 40 chips. Returns the saved game."""
    entrants, chips = seat([("You", PERSON), ("Bo", rival)]), {"a": 30, "b": 30}
    deal = Deal(list(chips.items()), 10, DECK)
    records.save(None, Session(entrants, Game(chips, random.Random()), deal, "CCCCCBF"), now=0)
    return records.games(1)[0]

"""What the coach knows of the monkeys whose style never changes.

Advice against a sound rival would bluff Mango, who never folds. So the coach first watches each of
these monkeys play with its cards face up, away from the table.
"""

import random
from functools import cache

import numpy as np

from gamelab.monkeystud.analysis.odds import CARDS
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import BET, CALL
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.reading import choices_of

FIXED_STYLES = ("p_caller", "p_computer", "p_random", "p_raiser", "p_odds")
HANDS_WATCHED = 200


@cache
def habits_of(bot: str) -> Habits:
    """The habits of a monkey whose style is fixed. Anyone else gets those of an ordinary player."""
    habits, rng = Habits(), random.Random(0)
    if bot not in FIXED_STYLES:
        return habits
    play = BUILT_IN[bot].make(rng)
    for _ in range(HANDS_WATCHED):
        hand = Hand(rng.sample([("bot", 1000), ("rival", 1000)], 2), 1, rng.sample(DECK, 8), rng)
        while (player := hand.to_act) is not None:
            hand.act(play(*hand.view(player)) if player == "bot" else rng.choice([CALL, CALL, BET]))
        if spot := read_spot(*hand.view("bot")):
            habits.learn(choices_of(spot, spot.turn.seat), np.eye(CARDS)[spot.hole])
    return habits

"""The card room: how long a game lasts, the monkeys' ratings, and whether the coach helps.

python -m benchmarks.card_room [GAMES]

Games run through the Session that the window drives. As there, each game has new bots, which
hear how each hand ended. The solver thinks for so long that it plays a tenth as many.
"""

import random
import sys
from itertools import combinations
from statistics import median

import numpy as np

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.styles import FIXED_STYLES
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.history import CALL, MOVES
from gamelab.monkeystud.table.ladder import FIRST_RATING, FULL_TABLES, HEADS_UP
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.monkeystud.table.session import Session
from gamelab.work import finish

RNG = random.Random(1)


def new(bot):
    return BUILT_IN[bot].make(RNG)


def play(person, bots, quick=True):
    """One game in which `person` plays seat a. Returns whether they won, and the hands it took."""
    session = Session.new(seat([("You", PERSON), *((bot, bot) for bot in bots)]), RNG, quick)
    plays = {"a": person} | {each.id: new(each.bot) for each in session.bots}
    while True:
        while (player := session.hand.to_act) is not None:
            session.act(plays[player](*session.hand.view(player)))
        for player in session.hand.chips:
            plays[player](*session.hand.view(player))
        if session.game.winner or not session.people_left:
            return session.game.winner == "a", session.number
        session.next_hand()


def coached(bot):
    def follow(*view):
        advice = finish(Coach().advise(View(*view), {"b": bot}))
        return MOVES[advice.best.move] if advice else CALL

    return follow


def lengths(games):
    print("Median hands in a game, quick / standard, when the player is p_odds and p_computer")
    for rung in (*HEADS_UP[: len(FIXED_STYLES)], *FULL_TABLES[:2]):
        cells = ""
        for player in ("p_odds", "p_computer"):
            quick, standard = (
                median(play(new(player), rung.bots, quick)[1] for _ in range(games))
                for quick in (True, False)
            )
            cells += f"{quick:8.0f} /{standard:4.0f}"
        print(f"  {rung.name:<18}{cells}", flush=True)


def ratings(games):
    """Fit Elo's model to a round robin of quick games, with the first rung at the first rating."""
    wins = np.zeros((len(MONKEYS),) * 2)
    for (first, bot), (second, rival) in combinations(enumerate(MONKEYS), 2):
        count = games // 10 if "p_solver" in (bot, rival) else games
        wins[first, second] = sum(play(new(bot), [rival])[0] for _ in range(count))
        wins[second, first] = count - wins[first, second]
    strength = np.ones(len(wins))
    for _ in range(500):
        strength = wins.sum(axis=1) / ((wins + wins.T) / np.add.outer(strength, strength)).sum(1)
    fitted = FIRST_RATING + 400 * np.log10(strength / strength[0])
    print(f"Games won of {games} ({games // 10} with the solver), and the fitted rating")
    for bot, row, rating in zip(MONKEYS, wins, fitted, strict=True):
        print(f"  {MONKEYS[bot].name:<12}{''.join(f'{n:5.0f}' for n in row)}{rating:8.0f}")


def coaching(games):
    print(f"Quick games won of {games} by always making the coach's move")
    for bot in FIXED_STYLES:
        won = sum(play(coached(bot), [bot])[0] for _ in range(games))
        print(f"  {MONKEYS[bot].name:<12}{won:5}", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 400
    lengths(count // 8)
    ratings(count)
    coaching(count // 4)

"""The ladder: the monkeys' fitted ratings, and whether each rung is harder than the one below.

python -m benchmarks.card_room [heads-up] [tables]

Quick games run through the Session that the window drives. As there, each game has new bots, which
hear how each hand ended.
"""

import random
import sys
from itertools import combinations, pairwise, product

import numpy as np

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.table.ladder import FULL_TABLES, HEADS_UP
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.monkeystud.table.rating import FIRST_RATING
from gamelab.monkeystud.table.session import Session
from gamelab.stats import rate_interval

GAMES = {"p_shark": 200, "p_solver": 150, "p_master": 150}
"""The monkeys that think for longer play fewer games against each other monkey."""
USUAL_GAMES = 800


def hands(player, bots, rng):
    """Yield the session after each hand of a quick game in which a bot has the person's seat."""
    session = Session.new(seat([("You", PERSON), *((bot, bot) for bot in bots)]), rng, quick=True)
    plays = {each.id: BUILT_IN[each.bot or player].make(rng) for each in session.entrants.values()}
    while True:
        while (to_act := session.hand.to_act) is not None:
            session.act(plays[to_act](*session.hand.view(to_act)))
        for each in session.hand.chips:
            plays[each](*session.hand.view(each))
        yield session
        if session.game.winner or not session.people_left:
            return
        session.next_hand()


def games_won(player, bots, games):
    rng = random.Random(f"{player} {bots}")
    return sum(list(hands(player, bots, rng))[-1].game.winner == "a" for _ in range(games))


def round_robin():
    """The games that each monkey won against each other one."""
    wins = {}
    for bot, rival in combinations(MONKEYS, 2):
        games = min(GAMES.get(each, USUAL_GAMES) for each in (bot, rival))
        wins[bot, rival] = games_won(bot, [rival], games)
        wins[rival, bot] = games - wins[bot, rival]
    return wins


def fitted(wins):
    """Elo's ratings by maximum likelihood, with the first monkey at the first rating."""
    table = np.array([[wins.get((bot, rival), 0) for rival in MONKEYS] for bot in MONKEYS])
    strength = np.ones(len(table))
    for _ in range(500):
        strength = table.sum(1) / ((table + table.T) / np.add.outer(strength, strength)).sum(1)
    return FIRST_RATING + 400 * np.log10(strength / strength[0])


def rate(won, games):
    share, low, high = rate_interval(won, games)
    return f"{share:.1%} ({low:.1%} to {high:.1%}) of {games}"


def report(wins):
    print("Games won against each monkey, and the fitted rating")
    for bot, rating in zip(MONKEYS, fitted(wins), strict=True):
        row = "".join(f"{wins.get((bot, rival), ''):>5}" for rival in MONKEYS)
        print(f"  {MONKEYS[bot].name:<12}{row}{rating:8.0f}")
    print("Each rung against the one below")
    for below, above in pairwise(HEADS_UP):
        pairs = list(product(above.bots, below.bots))
        won, lost = sum(wins[pair] for pair in pairs), sum(wins[pair[::-1]] for pair in pairs)
        print(f"  {above.name:<34}{rate(won, won + lost)}")


def full_tables(games=500):
    print("Games that p_odds wins at each full table")
    for rung in FULL_TABLES:
        print(f"  {rung.name:<28}{rate(games_won('p_odds', rung.bots, games), games)}", flush=True)


if __name__ == "__main__":
    parts = {"heads-up": lambda: report(round_robin()), "tables": full_tables}
    for name in sys.argv[1:] or parts:
        parts[name]()

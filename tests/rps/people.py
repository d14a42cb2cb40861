"""Simulated players whose signs move together, as a face's do."""

from gamelab.rps import THREE, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import SIGNS

EXPRESSIONS = {
    "smile": {"smile": 1, "squint": 0.6, "press": 0.35, "mouth": -0.5, "eyes": 0.15},
    "brow": {"brow": 1, "squint": -0.15, "eyes": -0.1, "mouth": -0.15},
    "squint": {"squint": 1, "brow": 0.45, "eyes": 0.4, "smile": 0.2},
    "press": {"press": 1, "squint": 0.25, "smile": 0.3},
    "mouth": {"mouth": -1.3, "brow": 0.3, "smile": 0.15},
    "eyes": {"eyes": 1.2, "squint": 0.5, "brow": 0.3},
}
"""How far each expression moves each sign, with its strongest first."""
REST = dict.fromkeys(SIGNS, 0.06) | {"hand": 0.6, "mouth": 0.92}


def look(luck, expression=None, size=0.6, mood=0.0):
    """A face that fidgets through every expression a little, and may make one on purpose."""
    levels = {
        sign: luck.gauss(rest, 0.2 if sign == "hand" else 0.04) for sign, rest in REST.items()
    }
    for name, shifts in EXPRESSIONS.items():
        amount = luck.expovariate(25) + (mood if name == "smile" else 0)
        if name == expression:
            amount += size * luck.uniform(0.7, 1.3)
        for sign, shift in shifts.items():
            levels[sign] += amount * shift
    return Tells(*(min(max(levels[sign], 0.0), 1.0) for sign in SIGNS))


def signaller(luck, rounds, signals, size=0.6, forgets=0.0):
    """Throws at random, and makes the expression that `signals` gives for the move."""
    game = []
    for _ in range(rounds):
        move = luck.choice(THREE)
        expression = signals.get(move) if luck.random() >= forgets else None
        game.append(Played(move, luck.choice(THREE), look(luck, expression, size)))
    return game


def random_player(luck, rounds):
    """Throws at random, pulls faces at random, and drifts in and out of a good mood."""
    game, mood = [], 0.0
    for _ in range(rounds):
        mood = min(max(mood + luck.gauss(0, 0.04), 0), 0.5)
        expression = luck.choice(list(EXPRESSIONS)) if luck.random() < 0.4 else None
        game.append(Played(*luck.choices(THREE, k=2), look(luck, expression, mood=mood)))
    return game


def creature_of_habit(luck, rounds):
    """Has no tell, but often repeats a win, grins after one, and keeps their hand's last shape."""
    game = [Played(*luck.choices(THREE, k=2))]
    while len(game) < rounds:
        last, its_last = game[-1][:2]
        has_won = THREE.index(last) == (THREE.index(its_last) + 1) % 3
        move = last if luck.random() < (0.85 if has_won else 0.4) else luck.choice(THREE)
        hand = (0.8, 0.1, 0.45)[THREE.index(last)] + luck.random() / 10
        tells = look(luck, "smile" if has_won else None)._replace(hand=hand)
        game.append(Played(move, luck.choice(THREE), tells))
    return game

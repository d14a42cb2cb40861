"""Bots of other styles, to try the real ones on. Each maker is `(rng, stop) -> play`."""

import random
import threading
from collections import Counter

from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis.odds import equity
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.game import Game, play_out
from gamelab.monkeystud.rules.hand_state import BET_INDEX
from gamelab.monkeystud.rules.history import MOVES, is_over
from gamelab.monkeystud.rules.ranking import PAIR, STRAIGHT, class_so_far


def by_equity(choose):
    """A bot from `choose(spot, equity, rng)`. A fair share of the pot is an equity of 0.5."""

    def make(rng, stop):
        def play(player_id, hand, history):
            if is_over(history):
                return "C"
            spot = read_spot(player_id, hand, history)
            share, fair = equity(spot, 400, rng.getrandbits(31)), 1 / len(spot.turn.live)
            scaled = share / fair / 2 if share < fair else 0.5 + (share - fair) / (1 - fair) / 2
            return choose(spot, scaled, rng)

        return play

    return make


def steady(bets, calls, raises, bluffs=0.0):
    def choose(spot, share, rng):
        if not spot.turn.to_call:
            return "B" if share > bets or rng.random() < bluffs else "C"
        if share > raises or rng.random() < bluffs / 3:
            return "B"
        return "C" if share > calls else "F"

    return by_equity(choose)


@by_equity
def trapper(spot, share, rng):
    """Checks its best hands in order to raise, and bets its middling ones."""
    if spot.turn.to_call:
        return "B" if share > 0.78 else "C" if share > 0.42 else "F"
    if spot.turn.round == 2 and spot.turn.position:
        return "B" if share > 0.65 else "C"
    return "B" if 0.48 < share < 0.66 else "C"


@by_equity
def wary(spot, share, rng):
    """Wants a better hand for each bet that a rival has made. Bluffs with its worst."""
    turn = spot.turn
    bets = sum(move == BET_INDEX and past.seat != turn.seat for past, move in spot.moves)
    share **= 1 + 0.55 * bets
    if turn.to_call:
        return "B" if share > 0.7 else "C" if share > 0.85 * turn.price else "F"
    return "B" if share > 0.57 or (share < 0.25 and rng.random() < 0.3) else "C"


@by_equity
def thief(spot, share, rng):
    """Bets whenever it is checked to, and gives up when that fails."""
    if spot.turn.to_call:
        return "B" if share > 0.8 else "C" if share > 0.5 else "F"
    return "B" if spot.turn.position or share > 0.6 else "C"


@by_equity
def chip_leader(spot, share, rng):
    """Bullies while it has the most chips, and otherwise waits for a hand."""
    lean = 0.18 if spot.stacks[spot.turn.seat] >= max(spot.stacks) else -0.05
    if spot.turn.to_call:
        return "B" if share + lean > 0.8 else "C" if share > 0.42 else "F"
    return "B" if share + lean > 0.6 else "C"


@by_equity
def closer(spot, share, rng):
    """Calls cheaply until the last card, and then bets its best and its worst."""
    if spot.turn.round < 2:
        return "C" if share > 0.36 else "F"
    if spot.turn.to_call:
        return "B" if share > 0.92 else "C" if share > 0.6 else "F"
    return "B" if share > 0.72 or share < 0.12 else "C"


def moody(rng, stop):
    """Swings between a rock and a bully every eight hands."""
    moods, hands = [steady(0.75, 0.55, 0.9)(rng, stop), steady(0.4, 0.3, 0.6, 0.4)(rng, stop)], 0

    def play(player_id, hand, history):
        nonlocal hands
        hands += is_over(history)
        return moods[hands // 8 % 2](player_id, hand, history)

    return play


def counter(rng, stop):
    """Counts how often its rivals bet and fold, and adjusts its bluffs and calls."""
    seen = Counter(bets=1, turns=3, folds=1, faced=3)

    @by_equity
    def adjusted(spot, share, rng):
        wildness, meekness = seen["bets"] / seen["turns"], seen["folds"] / seen["faced"]
        if spot.turn.to_call:
            bar = 0.75 - 0.6 * wildness + 0.04 * spot.turn.raises
            return "B" if share > max(0.7, bar + 0.25) else "C" if share > max(0.33, bar) else "F"
        return "B" if share > 0.6 or rng.random() < 3 * (meekness - 0.4) else "C"

    decide = adjusted(rng, stop)

    def play(player_id, hand, history):
        spot = read_spot(player_id, hand, history) if is_over(history) else None
        for turn, move in spot.moves if spot else ():
            if turn.seat != spot.turn.seat and len(turn.moves) > 1:
                seen.update(turns=1, bets=move == BET_INDEX, faced=turn.to_call > 0, folds=not move)
        return decide(player_id, hand, history)

    return play


def pair_lover(rng, stop):
    """Never looks across the table: bets a straight, and stays with a pair or a high card."""

    def play(player_id, hand, history):
        if is_over(history):
            return "C"
        made = class_so_far(hand)
        if made >= (PAIR if len(hand) < 4 else STRAIGHT):
            return "B"
        return "C" if made >= PAIR or (len(hand) < 4 and max(hand) >= 48) else "F"

    return play


def tipsy(rng, stop):
    """`p_odds`, but one move in four is at random."""
    sober = BUILT_IN["p_odds"].make(rng, stop)
    return lambda *view: rng.choice(MOVES) if rng.random() < 0.25 else sober(*view)


PRACTICE = {
    "rock": steady(0.75, 0.55, 0.9),
    "bully": steady(0.45, 0.3, 0.65, 0.4),
    "trapper": trapper,
    "wary": wary,
    "counter": counter,
    "moody": moody,
}
"""The few settings of the shark and the master were chosen against these and the built-in bots."""

STRANGERS = {
    "station": steady(0.8, 0.15, 0.95),
    "thief": thief,
    "chip leader": chip_leader,
    "closer": closer,
    "pair lover": pair_lover,
    "tipsy": tipsy,
}
"""They met these only to be measured."""


def make(name, rng, stop=None):
    """A bot from its name, or from its maker."""
    maker = name if callable(name) else (PRACTICE | STRANGERS).get(name) or BUILT_IN[name].make
    return maker(rng, stop or threading.Event())


def play_hand(hand, bots):
    play_out(hand, lambda player, *seen: bots[player](player, *seen))
    for player in hand.chips:
        bots[player](*hand.view(player))


def play_game(names, seed, quick=False):
    """One game between new bots, as the winner's seat and the hands. The first bot is "a"."""
    seats = zip("abcdefgh", names, strict=False)
    bots = {seat: make(name, random.Random(f"{seed} {seat}")) for seat, name in seats}
    game, hands = Game.new(bots, random.Random(seed), quick), []
    while game.winner is None:
        hands.append(Hand(*game.deal(), game.rng))
        play_hand(hands[-1], bots)
        game.settle(hands[-1])
    return game.winner, hands


def wins(names, games, seed, quick=False):
    """How many games the first of these bots wins. Each game has new bots."""
    return sum(play_game(names, f"{seed} {number}", quick)[0] == "a" for number in range(games))

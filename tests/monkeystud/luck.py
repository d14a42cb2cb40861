"""What "a" won in a hand between "a" and "b", with much of the luck taken out."""

from dataclasses import replace

import numpy as np

from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import INDEX, read_spot

SWING = (4, 1.35, 1.1)
"""By round, how many pots a lead is worth with the betting still to come. Luck averages zero, so
these change only how much noise is left."""


def gain_less_luck(hand, played=None):
    """In chips. Each deal's luck is the change in a's equity, times the pot at that moment.

    `played` is the chance that b would have made the same moves with each hole card. If it is
    known, the gain is averaged over those cards, and b's own is one more piece of luck removed.
    """
    spot = read_spot(*hand.view("a"))
    both_in, luck, before = spot.turn._replace(live=(0, 1)), 0, 0.5
    for round in range(len(spot.ups[0])):
        stakes = [turn.stake for turn, _ in spot.moves if turn.round >= round]
        after = odds.shares(replace(spot, ups=spot.showing(round), turn=both_in))
        luck += SWING[round] * 2 * min(stakes, default=max(spot.paid)) * (after - before)
        before = after
    if len(spot.turn.live) == 2:
        gain = spot.turn.stake * (2 * before - 1)
    else:
        gain = hand.chips["a"] - spot.stacks[spot.turn.seat]
    if played is None:
        played = np.eye(odds.CARDS)[INDEX[hand.cards("b")[0]]]
    return np.average(gain - luck, weights=played * odds.unseen(spot.ups, spot.hole))

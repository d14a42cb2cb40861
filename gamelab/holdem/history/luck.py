"""Take the luck of an all-in out of what each player won."""

from collections import deque

from gamelab import cards
from gamelab.holdem.engine.equity import Options
from gamelab.holdem.engine.side_pots import stream_pots
from gamelab.holdem.history.hands import DECISIONS, AdjustedHand, HandHistory
from gamelab.holdem.omaha_spot import AnySpot, read_any_spot
from gamelab.holdem.spot import Spot

_EXACT = Options(exact=True, threads=1)


def adjust(hand: HandHistory) -> AdjustedHand:
    """Average over the cards that came after the last decision, if every hand left is known.

    An earlier all-in is not averaged from its own street: the others then went on to choose by
    the cards that came, so those cards were not luck alone.
    """
    expected = [float(player.won) for player in hand.players]
    shown = max((each.shown for each in hand.actions if each.verb in DECISIONS), default=0)
    if shown == 5 or len(hand.board) < 5:
        return AdjustedHand(hand, tuple(expected), None)
    left, pots = hand.pots(hand.actions)
    held = [hand.players[player].cards for player in left]
    if len(left) < 2 or any(len(own) < hand.game.hand_size for own in held):
        return AdjustedHand(hand, tuple(expected), None)

    if len(hand.prizes) == len(pots) and sum(hand.prizes) == hand.pot - hand.rake:
        prizes = list(map(float, hand.prizes))
    else:
        prizes = [pot.amount * (1 - hand.rake / max(1, hand.pot)) for pot in pots]
    pots = [pot._replace(amount=prize) for pot, prize in zip(pots, prizes, strict=True)]
    spot: AnySpot
    if hand.game.is_omaha:
        spot = read_any_spot(
            hand.game, list(map(cards.names, held)), cards.names(hand.board[:shown])
        )
    else:
        spot = Spot.of_hands(held, hand.board[:shown], (), tuple(left))
    chips = deque(stream_pots(spot, pots, _EXACT), maxlen=1)[0].expected
    for player, amount in zip(left, chips, strict=True):
        if not hand.players[player].cashed_out:  # A cash-out is paid whatever comes.
            expected[player] = amount
    return AdjustedHand(hand, tuple(expected), shown)

"""The three moves as a person should see them, with their price."""

from typing import NamedTuple

from gamelab.monkeystud.analysis.spot import Turn
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import BET, CALL, FOLD


class Offer(NamedTuple):
    words: str
    meaning: str
    is_open: bool = True
    """False when the move would only do what another does."""


def offers(hand: Hand | Turn) -> dict[str, Offer]:
    """What F, C and B would do for the player to act."""
    owed, extra = hand.to_call, hand.to_raise
    if owed:
        fold = Offer("Fold", "Give up this hand.")
        call = Offer(f"Call {owed:,}", f"Pay {owed:,} to stay in for a pot of {hand.pot + owed:,}.")
        bet = Offer(
            f"Raise {extra:,}", f"Call {owed:,} and add {extra:,}: {owed + extra:,} in all."
        )
    else:
        fold = Offer("Fold", "There is nothing to pay, so checking is free.", is_open=False)
        call = Offer("Check", "Stay in for nothing.")
        bet = Offer(f"Bet {extra:,}", f"Put in {extra:,}. The others must match it or fold.")
    if not extra:
        bet = Offer("Raise" if owed else "Bet", "Someone is all in, so nobody can bet.", False)
    return {FOLD: fold, CALL: call, BET: bet}

"""The three moves as a person should see them, each with all that it costs."""

from typing import NamedTuple

from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.hand_state import Turn
from gamelab.monkeystud.rules.history import BET, CALL, FOLD


class Offer(NamedTuple):
    words: str
    meaning: str
    is_open: bool = True
    """False when the move would only do what another does."""
    all_in: bool = False


def offers(hand: Hand) -> dict[str, Offer]:
    """What F, C and B would do for the player to act."""
    return offers_at(hand, hand.chips[hand.to_act or ""])


def offers_at(turn: Hand | Turn, chips: int) -> dict[str, Offer]:
    """What F, C and B would do at a turn, for a player who has this many `chips` left."""
    owed, extra = turn.to_call, turn.to_raise

    def priced(verb: str, cost: int, meaning: str) -> Offer:
        if cost == chips:
            return Offer(
                f"All in: {verb.lower()} {cost:,}",
                f"{meaning} It is all that you have.",
                all_in=True,
            )
        return Offer(f"{verb} {cost:,}", f"{meaning} You would have {chips - cost:,} left.")

    if owed:
        fold = Offer("Fold", "Give up this hand.")
        call = priced("Call", owed, f"Pay {owed:,} to stay in for a pot of {turn.pot + owed:,}.")
        bet = priced("Raise for", owed + extra, f"Call {owed:,} and add {extra:,}.")
    else:
        fold = Offer("Fold", "There is nothing to pay, so checking is free.", is_open=False)
        call = Offer("Check", "Stay in for nothing.")
        bet = priced("Bet", extra, f"Put in {extra:,}. The others must match it or fold.")
    if not extra:
        bet = Offer("Raise" if owed else "Bet", "The shortest stack could match no more.", False)
    return {FOLD: fold, CALL: call, BET: bet}

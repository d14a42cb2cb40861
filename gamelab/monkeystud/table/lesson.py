"""What a newcomer's first hand teaches, a little at each moment that it matters."""

from gamelab.monkeystud.rules.hand import CARDS_EACH, Hand
from gamelab.monkeystud.rules.narration import Scene
from gamelab.monkeystud.rules.ranking import name_hand


def lesson(scene: Scene, person: str, turn: Hand | None) -> str:
    """A line on what the table shows, and one on what to do. `turn` is the hand, on their turn."""
    return "\n".join(_lines(scene, person, turn))


def _lines(scene: Scene, person: str, turn: Hand | None) -> tuple[str, str]:
    seat = scene.seats.get(person)
    cards = seat.seen if seat else []
    if scene.is_paid:
        shown = any(other.shown for other in scene.seats.values())
        return (
            "The three gold cards made the best hand, and took the pot."
            if shown
            else "The last player in takes the pot, and shows nothing.",
            "The ante rises with each hand. Win every chip to win. Tick Coach to practise unrated.",
        )
    if seat and seat.folded:
        return ("You folded, so this hand costs you no more.", "The others play on.")
    if seat and seat.shown:
        return (
            "The betting is over, so the hidden cards are turned up.",
            "The best three cards win.",
        )
    if len(cards) <= 2:
        fact = "Everyone has paid the ante. The card with the blue corner is yours alone to see."
    elif len(cards) < CARDS_EACH:
        fact = (
            f"Three cards make a hand, and yours is: {name_hand(cards).lower()}. One more to come."
        )
    else:
        fact = f"Your best three of the four count: {name_hand(cards).lower()}. Last round of bets."
    return (fact, _choice(turn) if turn else "The deck has 32 cards: the 2s to the 9s.")


def _choice(hand: Hand) -> str:
    if hand.to_call:
        raising = f", or raise for {hand.to_call + hand.to_raise:,} in all" if hand.to_raise else ""
        return f"There is a bet. Fold and give up, or call {hand.to_call:,} to stay in{raising}."
    size = ", the size of the pot" if hand.to_raise == hand.pot else ""
    return f"Check to stay in for free, or bet {hand.to_raise:,}{size}: others must pay it or fold."

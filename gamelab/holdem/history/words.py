"""What the review says about a moment of a hand."""

from typing import TYPE_CHECKING

from gamelab.holdem import report
from gamelab.holdem.history.hands import AdjustedHand, HandHistory, Verb
from gamelab.holdem.history.moments import Moment, RangeTexts, hand_text
from gamelab.holdem.results import Odds
from gamelab.holdem.spot import STREETS
from gamelab.stats import Z95
from gamelab.words import counted

if TYPE_CHECKING:  # It needs numba, which the window loads in a job.
    from gamelab.holdem.history.equities import MomentOdds


def deed(hand: HandHistory, moment: Moment) -> str:
    """Such as "raises to $6", or where no one acts, the street."""
    action = moment.decision
    if action is None:
        if not moment.is_result:
            return STREETS[len(moment.board)]
        return f"Board {hand.boards.index(moment.board) + 1}" if hand.boards[1:] else "Paid out"
    if action.verb in (Verb.FOLD, Verb.CHECK):
        return f"{action.verb}s"
    if action.verb == Verb.RAISE:
        return f"raises to {hand.money(moment.bets[action.player] + action.amount)}"
    return f"{action.verb}s {hand.money(action.amount)}"


def headline(hand: HandHistory, moment: Moment) -> str:
    if action := moment.decision:
        all_in = action.all_in or action.amount == moment.stacks[action.player] > 0
        return (
            f"{hand.players[action.player].name} {deed(hand, moment)}{', all in' if all_in else ''}"
        )
    if not moment.is_result:
        return f"All in, with {counted(5 - len(moment.board), 'card')} to come"
    first, *others = [each for each in hand.players if each.won] or hand.players
    if others:
        return f"{1 + len(others)} players are paid" if first.won else "No one is paid"
    return f"{first.name} collects {hand.money(first.won)}"


def share(odds: Odds) -> str:
    return report.percent(odds.equity, odds.std_error, most=1)


def decisive_share(moment: Moment, found: "MomentOdds", player: int) -> str:
    """The equity to hold against a call's price: with side pots, the share of them all."""
    price = moment.price
    if not (price and price.side_pots and found.call_value):
        return share(found.odds[player])
    (value, error), whole = found.call_value, price.cost + price.prize
    return report.percent((value + price.cost) / whole, error / whole, most=1)


def account(
    adjusted: AdjustedHand, moment: Moment, found: "MomentOdds | None", ranges: RangeTexts
) -> str:
    """The price, the equity and the worth of a decision; or the luck in the result."""
    hand = adjusted.hand
    if moment.is_result:
        return _luck(adjusted, moment)
    if moment.decision is None:
        return f"The betting is over, and the pot is {hand.money(moment.pot)}."
    player, sentences = moment.decision.player, []
    if price := moment.price:
        sentences.append(
            f"A call costs {hand.money(price.cost)} to win {hand.money(price.prize)}, "
            f"so it needs {price.equity_needed:.1%}."
        )
    if not hand_text(hand, player, ranges):
        sentences.append("This hand was not shown: click the seat to give it a range.")
    elif found and found.problem:
        sentences.append(found.problem)
    elif found:
        odds = found.odds[player]
        margin = f" {report.margin(odds.std_error)}" if odds.std_error else ""
        has = f"{share(odds)}{margin}"
        if price and price.side_pots and found.call_value:
            has += f" of the main pot and {decisive_share(moment, found, player)} of all the pots"
        shown, ranged, blind = _opponents(hand, moment, player, ranges)
        against = _against(shown, ranged, blind)
        sentences.append(f"{hand.players[player].name} has {has} against {against}.")
        if price and not found.call_value:
            sentences.append(f"{counted(price.waiting, 'other')} must still match the bet.")
        elif price and blind:
            sentences.append(
                "Whether a call pays depends on their range: click a seat to give one."
            )
        elif price and found.call_value:
            sentences.append(_worth(hand, price.more_bets, bool(shown), *found.call_value))
    return " ".join(sentences)


def _opponents(
    hand: HandHistory, moment: Moment, player: int, ranges: RangeTexts
) -> tuple[int, int, int]:
    """How many of the others are counted by cards that they showed, by a range, and by nothing."""
    others = [each for each in moment.left if each != player]
    ranged = sum(bool(ranges.get(each, "").strip()) for each in others)
    blind = sum(not hand_text(hand, each, ranges) for each in others)
    return len(others) - ranged - blind, ranged, blind


def _against(shown: int, ranged: int, blind: int) -> str:
    parts = (
        "the cards shown later" if shown else "",
        "" if not ranged else "the range given" if ranged == 1 else "the ranges given",
        "" if not blind else "a random hand" if blind == 1 else f"{blind} random hands",
    )
    return " and ".join(filter(None, parts))


def _worth(hand: HandHistory, more_bets: bool, hindsight: bool, value: float, error: float) -> str:
    """Against cards that the player could not see, it is no verdict on their play."""
    if abs(value) <= max(Z95 * error, 0.5):
        worth = "is too close to say" if error else "breaks even"
    else:
        margin = f" ± {hand.money(max(error, 1))}" if error else ""
        worth = f"{'gains' if value > 0 else 'loses'} {hand.money(abs(value))}{margin}"
        worth += " in chips" if hand.tournament else " before any rake"
        worth += ", if no more is bet" if more_bets else ""
    return f"In hindsight only, a call {worth}." if hindsight else f"A call {worth}."


def _luck(adjusted: AdjustedHand, moment: Moment) -> str:
    hand = adjusted.hand
    pot = f"The pot was {hand.money(hand.pot)}"
    pot += f", of which {hand.money(hand.rake)} was raked." if hand.rake else "."
    if hand.boards[1:]:
        pot += f" It was split between {len(hand.boards)} boards."
    pot += "".join(f" {each.name} cashed out." for each in hand.players if each.cashed_out)
    if adjusted.all_in is None:
        return pot
    street = f"on the {STREETS[adjusted.all_in].lower()}" if adjusted.all_in else "before the flop"
    shares = [
        f"{hand.players[each].name} could expect {hand.money(adjusted.expected[each])}"
        for each in moment.left
        if not hand.players[each].cashed_out
    ]
    return f"{pot} From the all-in {street}, {', '.join(shares)}." if shares else pot

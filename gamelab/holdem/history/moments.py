"""A hand as a row of moments to step through: each decision, the run-out, and the result."""

from collections.abc import Mapping
from typing import NamedTuple

from gamelab import cards
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.history.betting import Ledger
from gamelab.holdem.history.hands import DECISIONS, Action, HandHistory, Verb
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.spot import STREETS

RangeTexts = Mapping[int, str]
"""What the user gave some of the players, in place of any cards that they showed."""


class Price(NamedTuple):
    """What a call costs."""

    cost: int
    prize: int
    """What is in the pots that the caller can win, without the call."""
    waiting: int
    """How many others have yet to match the bet."""
    more_bets: bool
    """Whether there could be betting on a later street."""
    side_pots: bool
    """Whether the caller would play for more than one pot, if no one is `waiting`."""

    @property
    def equity_needed(self) -> float:
        return self.cost / (self.cost + self.prize)


class Moment(NamedTuple):
    """The table as a player faced it, and what they then did."""

    title: str
    """The street, or what ends the hand."""
    before: tuple[Action, ...]
    decision: Action | None
    """What the player did, or None once the betting is over."""
    board: tuple[int, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    folded: frozenset[int]
    pot: int
    """The pot, with this street's bets in it."""
    price: Price | None = None
    is_result: bool = False

    @property
    def left(self) -> list[int]:
        return [player for player in range(len(self.stacks)) if player not in self.folded]


def moments_of(hand: HandHistory) -> list[Moment]:
    ledger, moments = Ledger(hand.stacks), []

    def now(title: str, board: tuple[int, ...], decision: Action | None = None) -> Moment:
        bets = ledger.bets if decision else [0] * len(ledger.bets)
        return Moment(
            title, tuple(ledger.actions), decision, board, tuple(ledger.behind), tuple(bets),
            frozenset(ledger.folded), hand.added + ledger.pot,
            _price(hand, ledger, decision) if decision else None,
        )  # fmt: skip

    shown = 0
    for action in hand.actions:
        ledger.deal(action.shown)
        if action.verb in DECISIONS:
            shown = action.shown
            moments.append(now(STREETS[shown], hand.board[:shown], action))
        ledger.add(action)
    if len(hand.players) - len(ledger.folded) > 1:
        run_out = (size for size in STREETS if shown <= size < len(hand.board))
        moments += [now("All in", hand.board[:size]) for size in run_out]
    return moments + [now("Result", board)._replace(is_result=True) for board in hand.boards]


def _price(hand: HandHistory, ledger: Ledger, decision: Action) -> Price | None:
    player = decision.player
    cost = decision.amount if decision.verb == Verb.CALL else ledger.to_call(player)
    if not cost:
        return None
    left, pots = hand.pots([*ledger.actions, Action(player, Verb.CALL, cost, ledger.shown)])
    winnable = [pot.amount for pot in pots if left.index(player) in pot.players]
    others = [each for each in left if each != player and each not in ledger.all_in]
    waiting = len(ledger.waiting(player))
    is_last = cost == ledger.behind[player] or (decision.verb == Verb.CALL and decision.all_in)
    more_bets = ledger.shown < 5 and len(others) + (not is_last) > 1
    return Price(cost, round(sum(winnable)) - cost, waiting, more_bets, len(winnable) > 1)


def hand_text(hand: HandHistory, player: int, ranges: RangeTexts) -> str:
    """A player's range, or else the cards that they showed. Blank is any hand."""
    held = hand.players[player].cards
    unseen = "??" * (hand.game.hand_size - len(held)) if held else ""
    return ranges.get(player, "").strip() or cards.names(held) + unseen


def as_scenario(hand: HandHistory, moment: Moment, ranges: RangeTexts, viewer: int) -> Scenario:
    """The moment for the odds table. Its first seat is the player to act, or else `viewer`."""
    first = moment.decision.player if moment.decision else viewer
    first = first if first in moment.left else moment.left[0]
    paid, _ = hand.contributions(moment.before)
    seats = []
    for step in range(len(paid)):
        player = (first + step) % len(paid)
        folded, is_listed = player in moment.folded, hand.players[player].stack is not None
        if paid[player] or not folded:
            seats.append(
                Seat(
                    text="" if folded else hand_text(hand, player, ranges),
                    folded=folded,
                    name=hand.players[player].name,
                    position=hand.players[player].position,
                    stack=_amount(moment.stacks[player] + paid[player]) if is_listed else "",
                    paid=_amount(paid[player]),
                )
            )
    to_call = _amount(moment.price.cost) if moment.price else ""
    made = moment.decision
    bet = _amount(made.amount) if made and made.verb in (Verb.BET, Verb.RAISE) else ""
    blinds = f"{_amount(hand.small_blind)} / {_amount(hand.big_blind)}" if hand.big_blind else ""
    antes = [action.amount for action in hand.actions if action.verb == Verb.ANTE]
    ante = _amount(min(antes)) if len(antes) == len(paid) else ""
    board, pot = cards.names(moment.board), _amount(moment.pot)
    return Scenario(tuple(seats), board, "", pot, to_call, bet, blinds, ante, game=hand.game.name)


def _amount(hundredths: int) -> str:
    return write_amount(hundredths / 100) if hundredths else "0"

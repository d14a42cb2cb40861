"""The decisions in a history that are questions of push or fold."""

from typing import NamedTuple

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.history.betting import Ledger
from gamelab.holdem.history.hands import DECISIONS, Action, HandHistory, Verb
from gamelab.holdem.pushfold.table import MOST_ALL_IN, MOST_SEATS, SHORT, Table, Turn


class ShortSpot(NamedTuple):
    """A player's first turn, when everyone before has folded or gone all in."""

    table: Table
    turn: Turn
    hand: str
    """The player's cards, or blank if they were never shown."""
    moment: int
    goes_all_in: bool | None
    """What the player did: None is something else than going all in or folding."""

    @property
    def depth(self) -> float:
        """In big blinds, the deepest of this turn and that of the first player all in."""
        first = Turn(min(self.turn.after, default=self.turn.seat))
        return max(self.table.depth(self.turn), self.table.depth(first))


def short_spot(hand: HandHistory, player: int) -> ShortSpot | None:
    """The player's spot in this hand, if the stacks are short and the solver's rules fit it."""
    stacks = hand.stacks
    if hand.game.is_omaha or not hand.is_no_limit or hand.added:
        return None
    if min(stacks) > SHORT * hand.big_blind or any(each.stack is None for each in hand.players):
        return None
    order = sorted(range(len(stacks)), key=lambda at: POSITIONS.index(hand.players[at].position))
    posts = [action for action in hand.actions if action.verb in (Verb.POST, Verb.DEAD)]
    if [action.player for action in posts] != order[-2:]:
        return None
    ledger, moment = Ledger(stacks), 0
    after: list[int] = []
    for action in hand.actions:
        if action.verb in DECISIONS:
            if action.shown or action.player != order[moment]:
                return None
            goes_all_in = _goes_all_in(ledger, action)
            if action.player == player:
                return _spot(hand, order, Turn(moment, tuple(after)), goes_all_in)
            if goes_all_in is None:
                return None
            if goes_all_in:
                after.append(moment)
            moment += 1
        ledger.add(action)
    return None


def _goes_all_in(ledger: Ledger, action: Action) -> bool | None:
    """A bet that covers every other stack is as good as all in."""
    if action.verb == Verb.FOLD:
        return False
    player = action.player
    most = max(ledger.bets[each] + ledger.behind[each] for each in ledger.left if each != player)
    is_all = action.amount >= min(ledger.behind[player], most - ledger.bets[player])
    return True if is_all and action.amount else None


def _spot(
    hand: HandHistory, order: list[int], turn: Turn, goes_all_in: bool | None
) -> ShortSpot | None:
    dropped = max(0, len(order) - MOST_SEATS)  # A tenth seat can be left out once it has folded.
    if len(turn.after) >= MOST_ALL_IN or min((turn.seat, *turn.after)) < dropped:
        return None
    antes = [action.amount / 100 for action in hand.actions if action.verb == Verb.ANTE]
    try:
        table = Table(
            [hand.stacks[player] / 100 for player in order[dropped:]],
            (hand.small_blind / 100, hand.big_blind / 100),
            ante=max(antes) if len(antes) > 1 else 0,
            big_blind_ante=antes[0] if len(antes) == 1 else 0,
        )
    except BadInput:
        return None
    held = hand.players[order[turn.seat]].cards
    at_table = Turn(turn.seat - dropped, tuple(seat - dropped for seat in turn.after))
    named = cards.names(held) if len(held) == 2 else ""
    spot = ShortSpot(table, at_table, named, turn.seat, goes_all_in)
    return spot if spot.depth <= SHORT else None

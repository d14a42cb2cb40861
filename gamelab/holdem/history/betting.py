"""The betting of a hand that was played, action by action."""

from collections.abc import Sequence

from gamelab.holdem.betting import Betting
from gamelab.holdem.history.hands import Action, Verb

_BETS = (Verb.BET, Verb.RAISE)


class Ledger(Betting[int]):
    """A betting state that follows a history's actions, and keeps them."""

    def __init__(self, stacks: Sequence[int]) -> None:
        super().__init__(stacks)
        self.shown = 0
        self.actions: list[Action] = []

    def deal(self, shown: int) -> None:
        """Move to the street with this many cards on the board."""
        if shown != self.shown:
            self.shown = shown
            self.next_street()

    def add(self, action: Action) -> None:
        player, amount = action.player, action.amount
        self.deal(action.shown)
        self.actions.append(action)
        if action.verb == Verb.FOLD:
            self.fold(player)
        elif action.verb == Verb.ANTE:
            self.pay_ante(player, amount)
        elif action.verb == Verb.DEAD:
            self.pay_dead(player, amount)
        elif amount:
            self.bet(player, amount)
        if action.all_in:  # At a capped table a player is all in with chips behind.
            self.all_in.add(player)

    def uncalled(self) -> Action | None:
        """The return of that part of the street's highest bet which no one has matched."""
        *_, second, highest = sorted(self.bets)
        if highest == second:
            return None
        player = self.bets.index(highest)
        last = next(action for action in reversed(self.actions) if action.player == player)
        # A call is too large only if it completes a big blind that a short stack could not.
        if last.verb == Verb.CALL and any(each.verb in _BETS for each in self.actions):
            return None
        return Action(player, Verb.RETURN, second - highest, self.shown)

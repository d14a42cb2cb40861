"""The betting of a hand that was played, action by action."""

from collections.abc import Sequence

from gamelab.holdem.betting import Betting
from gamelab.holdem.history.hands import Action, Verb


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

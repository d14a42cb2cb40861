"""The chips of a hand, action by action: what each player has paid, has bet, and has behind."""

from collections.abc import Sequence

from gamelab.holdem.history.hands import Action, Verb

_BETS = (Verb.BET, Verb.RAISE)


class Ledger:
    def __init__(self, stacks: Sequence[int]) -> None:
        self.stacks = list(stacks)
        """What each player has behind."""
        self.bets = [0] * len(stacks)
        """On this street."""
        self.paid = [0] * len(stacks)
        self.folded: set[int] = set()
        self.all_in: set[int] = set()
        self.shown = 0
        self.actions: list[Action] = []

    def deal(self, shown: int) -> None:
        """Move to the street with this many cards on the board."""
        if shown != self.shown:
            self.shown, self.bets = shown, [0] * len(self.bets)

    def add(self, action: Action) -> None:
        player, amount = action.player, action.amount
        self.deal(action.shown)
        self.actions.append(action)
        self.stacks[player] -= amount
        self.paid[player] += amount
        if action.verb not in (Verb.ANTE, Verb.DEAD):
            self.bets[player] += amount
        if action.verb == Verb.FOLD:
            self.folded.add(player)
        elif action.verb == Verb.RETURN:
            self.all_in.discard(player)
        elif action.all_in or not self.stacks[player]:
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

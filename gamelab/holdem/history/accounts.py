"""The accounting of a hand, which is the same for every site.

It turns what the lines say into actions, checks that each could have happened, and finds the
uncalled bet and the rake that make the hand add up.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from gamelab.holdem.history.betting import Ledger
from gamelab.holdem.history.hands import TOURNAMENT_CHIPS, Action, Verb, write_money
from gamelab.holdem.history.refusals import Reason, Unread
from gamelab.holdem.history.sites.site import TURNS, Says, Site

MOST_ROUNDING = 2
MOST_RAKE = 0.1
"""The share of a pot that may be missing where no rake is stated, before any jackpot fee."""

_action = lru_cache(maxsize=20_000)(Action)
"""Most actions are like many others, and 100,000 hands have millions of them."""


class Payout(NamedTuple):
    """What a history says became of the pot."""

    collected: list[tuple[int, int]]
    """Each player and amount."""
    total: int | None
    """All that went in, if that is stated."""
    fees: list[int] | None
    """The rake and then any other fees, if they are stated."""
    added: int
    """What the site dropped into the pot."""
    unawarded: int
    """What the site kept, since its winner had cashed out."""
    has_cash_out: bool


class Accounts(Ledger):
    def __init__(
        self, names: Sequence[str], stacks: Sequence[int], unit: str, big_blind: int, site: Site
    ) -> None:
        super().__init__(stacks)
        self.names, self._unit, self._big_blind = names, unit, big_blind
        self._site = site
        self.dealt: set[int] = set()
        self.blind_of: dict[int, str] = {}
        """The players who posted the blinds in turn, with their positions."""
        self._acted: set[int] = set()
        """The players who have had a turn on this street."""
        self._absent: set[int] = set()
        """The players who left a bet unmatched, with no line to say that they folded."""

    def take(self, says: Says, player: int, amount: int, all_in: bool) -> None:
        """Enter one of a player's actions."""
        self.dealt.add(player)
        if says == Says.FOLD:
            self._acted.add(player)
            if self.can_act(player):  # A player who is all in and away is still in the hand.
                self.add(_action(player, Verb.FOLD, 0, self.shown, False))
        elif says in TURNS:
            self._decide(says, player, amount, all_in)
        elif says == Says.RETURN:
            self.end_street()
            self._enter(player, Verb.RETURN, -amount)
        else:
            self._post(says, player, amount, all_in)

    @property
    def is_street_over(self) -> bool:
        highest = max(self.bets)
        waiting = (player for player in self.dealt if self.can_act(player))
        return all(player in self._acted and self.bets[player] == highest for player in waiting)

    def end_street(self) -> None:
        """Fold whoever has not matched the bet. At fast tables they leave without a line."""
        if self._acted and not self._site.always_totals:
            highest = max(self.bets)
            for player in sorted(self.dealt - self.folded - self.all_in):
                if self.bets[player] < highest:
                    self._absent.add(player)
                    self.add(_action(player, Verb.FOLD, 0, self.shown, False))
        self._acted = set()

    def round_to(self, player: int, stated: int) -> None:
        """Match a player's stated total, where the site's lines rounded a bet by a chip or two."""
        missing = stated - (self.stacks[player] - self.behind[player])
        chip = 100 if self._unit == TOURNAMENT_CHIPS else 1
        # Which bet it was is not said. Adding to the last that was called keeps the bets matched.
        street = max((each.shown for each in self.actions if each.verb == Verb.CALL), default=0)
        wagers = [
            at
            for at, each in enumerate(self.actions)
            if each.player == player and each.amount and each.shown <= street
        ]
        if wagers and 0 < missing <= min(MOST_ROUNDING * chip, self.behind[player]):
            last = self.actions[wagers[-1]]
            self.actions[wagers[-1]] = last._replace(amount=last.amount + missing)
            self.pay_ante(player, missing)

    def settle(self, payout: Payout) -> tuple[list[Action], list[int], int]:
        """The actions with any uncalled bet given back, what each player won, and the rake."""
        won = [0] * len(self.names)
        for player, amount in payout.collected:
            won[player] += amount
        bettor, uncalled = self._uncalled()
        pot = self.pot + payout.added - uncalled
        if payout.total is not None:
            if payout.total in (self.pot, self.pot + payout.added):
                pot, uncalled = pot + uncalled, 0  # The site leaves it in, as a pot for one.
            elif payout.total not in (pot, pot - payout.added):
                raise Unread(
                    Reason.UNBALANCED,
                    f"does not add up: {self._money(pot)} went in, "
                    f"but its “Total pot” is {self._money(payout.total)}.",
                )
        awarded = sum(won) + payout.unawarded
        # Whether the winnings hold the uncalled bet varies even within a site, so try both.
        is_likely = self._site.pays_uncalled or (
            (bettor, uncalled) in payout.collected and len(payout.collected) > 1
        )
        for among_winnings in (uncalled, 0) if is_likely else (0, uncalled):
            rake = self._rake(pot, awarded - among_winnings, payout)
            if rake is not None and won[bettor] >= among_winnings:
                won[bettor] -= among_winnings
                break
        else:
            raked = f" and {self._money(sum(payout.fees))} was raked" if payout.fees else ""
            whole = pot + uncalled if is_likely else pot
            raise Unread(
                Reason.UNBALANCED,
                f"does not add up: of a pot of {self._money(whole)}, "
                f"{self._money(awarded)} was collected{raked}.",
            )
        for player in self._absent:
            if won[player]:
                raise Unread(Reason.IMPOSSIBLE, f"pays {self.names[player]}, who did not call.")
        returned = [Action(bettor, Verb.RETURN, -uncalled, self.shown)] if uncalled else []
        return self.actions + returned, won, rake

    def _decide(self, says: Says, player: int, amount: int, all_in: bool) -> None:
        name, highest, own = self.names[player], max(self.bets), self.bets[player]
        if player in self.folded:
            why = "without having called" if player in self._absent else "after folding"
            raise Unread(Reason.IMPOSSIBLE, f"has {name} play on {why}.")
        self._acted.add(player)
        if says == Says.RAISE_TO or (all_in and amount == own + self.behind[player]):
            amount -= own
        if amount < 0:
            raise Unread(Reason.IMPOSSIBLE, f"has {name} raise to less than they had bet.")
        if not amount:
            verb = Verb.CHECK
        elif says == Says.CALL or own + amount <= highest:
            verb = Verb.CALL
        else:
            verb = Verb.RAISE if highest else Verb.BET
        self._enter(player, verb, amount, all_in)

    def _post(self, says: Says, player: int, amount: int, all_in: bool) -> None:
        position = {Says.SMALL_BLIND: "SB", Says.BIG_BLIND: "BB"}.get(says)
        own = self.bets[player]
        if says == Says.ANTE:
            self._enter(player, Verb.ANTE, amount, all_in)
        elif says == Says.STRADDLE:
            self._enter(player, Verb.POST, amount - own if amount > own else amount, all_in)
        elif position and not own and self._is_due(position, player):
            self.blind_of[player] = position
            self._enter(player, Verb.POST, amount, all_in)
        else:
            live = self._live_part(says, player, amount)
            if amount > live:
                self._enter(player, Verb.DEAD, amount - live, all_in and not live)
            if live:
                self._enter(player, Verb.POST, live, all_in)

    def _is_due(self, position: str, player: int) -> bool:
        """A small blind listed after the big one is a missed one, unless it sits before it."""
        posted = self.blind_of.values()
        if position == "BB" or "BB" not in posted:
            return position not in posted
        return "SB" not in posted and self.blind_of.get((player + 1) % len(self.names)) == "BB"

    def _live_part(self, says: Says, player: int, amount: int) -> int:
        """How much of a blind that is posted out of turn counts as the player's bet."""
        if says in (Says.DEAD, Says.SMALL_BLIND) or (
            says == Says.POST and amount < self._big_blind
        ):
            return 0
        if says == Says.BIG_BLIND or amount >= 2 * self._big_blind:
            return amount
        return max(0, self._big_blind - self.bets[player])

    def _enter(self, player: int, verb: Verb, amount: int, all_in: bool = False) -> None:
        if amount > self.behind[player]:
            stack = self.stacks[player]
            spent = stack - self.behind[player] + amount
            raise Unread(
                Reason.IMPOSSIBLE,
                f"has {self.names[player]} put in {self._money(spent)} "
                f"from a stack of {self._money(stack)}.",
            )
        self.add(_action(player, verb, amount, self.shown, all_in))

    def _uncalled(self) -> tuple[int, int]:
        """Who has put in the most, and how much of it no one has matched."""
        paid = list(self.paid)
        antes = [action for action in self.actions if action.verb == Verb.ANTE]
        if len(antes) == 1:  # One player antes for the table, and no one has to match that.
            paid[antes[0].player] -= antes[0].amount
        *_, second, most = sorted(paid)
        return paid.index(most), most - second

    def _rake(self, pot: int, awarded: int, payout: Payout) -> int | None:
        """What the site kept of the pot, or None if the history cannot account for that much."""
        rake, rounding = pot - awarded, len(payout.collected)  # A split may be a cent out.
        if payout.fees is None:
            most = MOST_RAKE * pot + min(self._big_blind, MOST_RAKE * pot)
            if self._unit == TOURNAMENT_CHIPS:
                most = 0
            fits = awarded > 0 and -rounding <= rake <= most + rounding
        else:  # The rake comes out of the pot; the fees listed after it may.
            fits = any(abs(rake - stated) <= rounding for stated in accumulate(payout.fees))
        if fits:
            return max(0, rake)
        # With a cash-out, only the summary says who won, and it may be cut off.
        stated = sum(payout.fees or ())
        return stated if payout.has_cash_out and rake > stated else None

    def _money(self, amount: int) -> str:
        return write_money(amount, self._unit)

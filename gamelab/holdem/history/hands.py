"""A hand that was played. Every amount is a whole number of hundredths, so that sums are exact."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from gamelab.holdem.games import Game
from gamelab.holdem.pots import Pot, pots_of

PLAY_MONEY, TOURNAMENT_CHIPS = "Play money", "Tournament chips"
UNKNOWN_STACK = 10**15
"""It covers every bet."""


class Kind(StrEnum):
    """What a hand is played for. Hands of different kinds are never added together."""

    CASH = "cash"
    TOURNAMENT = "tournament"
    PLAY = "play"

    @property
    def words(self) -> str:
        return {"cash": "Cash", "tournament": "Tournaments", "play": PLAY_MONEY}[self]


class Verb(StrEnum):
    ANTE = "ante"
    DEAD = "dead"
    """Chips that count toward no one's bet, such as a missed small blind."""
    POST = "post"
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    RETURN = "return"
    """An uncalled bet goes back; its amount is negative."""


DECISIONS = frozenset({Verb.FOLD, Verb.CHECK, Verb.CALL, Verb.BET, Verb.RAISE})


class Action(NamedTuple):
    player: int
    verb: Verb
    amount: int
    """What it adds to the pot."""
    shown: int
    """How many cards are on the board."""
    all_in: bool = False


class Participant(NamedTuple):
    name: str
    position: str
    stack: int | None
    """Their chips before the hand, or None for a latecomer whom the history does not list."""
    cards: tuple[int, ...]
    """Those of their cards that the history shows at any time: none, some or all."""
    paid: int
    """All that they put in, less any bet returned uncalled."""
    won: int
    """What they collected, from the pot or by cashing out."""
    cashed_out: bool


@dataclass(frozen=True, slots=True)
class HandHistory:
    site: str
    id: str
    time: str
    """As the site wrote it, in the form 2024-01-31 20:05:00; blank if it did not."""
    game: Game
    is_no_limit: bool
    is_anonymous: bool
    """Whether the names, other than the hero's, are only positions."""
    tournament: str
    """The tournament's number, or blank in a cash game."""
    has_bounties: bool
    unit: str
    """A currency's sign, `PLAY_MONEY` or `TOURNAMENT_CHIPS`."""
    small_blind: int
    big_blind: int
    players: tuple[Participant, ...]
    """Those who were dealt in, in the order of their seats."""
    hero: int | None
    """The player whose history this is."""
    actions: tuple[Action, ...]
    boards: tuple[tuple[int, ...], ...]
    """The board, or one for each run if the hand was run more than once."""
    added: int
    """What the site dropped into the pot."""
    rake: int
    """The rake, together with every other fee."""
    prizes: tuple[int, ...]
    """The main pot and the side pots after the rake, where the history lists them."""

    @property
    def board(self) -> tuple[int, ...]:
        return self.boards[0]

    @property
    def stacks(self) -> list[int]:
        return [UNKNOWN_STACK if each.stack is None else each.stack for each in self.players]

    @property
    def pot(self) -> int:
        return self.added + sum(player.paid for player in self.players)

    @property
    def key(self) -> Hashable:
        """What identifies the hand, so that two copies of it count once."""
        return self.site, self.id, self.time, self.players[0].name

    @property
    def kind(self) -> Kind:
        if self.tournament:
            return Kind.TOURNAMENT
        return Kind.PLAY if self.unit == PLAY_MONEY else Kind.CASH

    @property
    def stakes(self) -> str:
        return f"{self.money(self.small_blind)}/{self.money(self.big_blind)}"

    def money(self, amount: float, signed: bool = False) -> str:
        return write_money(amount, self.unit, signed)

    def contributions(self, actions: Sequence[Action]) -> tuple[list[int], int]:
        """What each player has put in toward a share of the pot, and the chips that buy none."""
        ante_for_all = sum(action.verb == Verb.ANTE for action in actions) == 1
        paid, dead = [0] * len(self.players), self.added
        for action in actions:
            if action.verb == Verb.DEAD or (action.verb == Verb.ANTE and ante_for_all):
                dead += action.amount
            else:
                paid[action.player] += action.amount
        return paid, dead

    def pots(self, actions: Sequence[Action]) -> tuple[list[int], list[Pot]]:
        """Who is left after these actions, and the pots, whose players are places in that list."""
        paid, dead = self.contributions(actions)
        folded = {action.player for action in actions if action.verb == Verb.FOLD}
        left = [player for player in range(len(paid)) if player not in folded]
        return left, pots_of([paid[each] for each in left], [paid[each] for each in folded], dead)


class AdjustedHand(NamedTuple):
    hand: HandHistory
    expected: tuple[float, ...]
    """What each player would have won on average. In hundredths, like the hand's amounts."""
    all_in: int | None
    """How many cards were on the board at the all-in; None if nothing was adjusted."""


def with_unseen(held: Sequence[int], hand: HandHistory) -> tuple[int | None, ...]:
    """A player's cards, and None for each that was never shown."""
    return (*held, *[None] * (hand.game.hand_size - len(held)))


def write_money(hundredths: float, unit: str = "", signed: bool = False) -> str:
    """Such as $1.50, −€3 or 12,000."""
    is_chips = unit in (PLAY_MONEY, TOURNAMENT_CHIPS)
    is_average = isinstance(hundredths, float)
    whole = round(hundredths, -2 if is_chips and is_average and abs(hundredths) >= 1000 else 0)
    sign = "−" if whole < 0 else "+" if signed and whole else ""
    return f"{sign}{'' if is_chips else unit}{abs(whole) / 100:,.2f}".removesuffix(".00")

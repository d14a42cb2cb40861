"""A push-or-fold question: the stacks, the forced bets and the prizes, read and checked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real
from typing import NamedTuple, Self

from gamelab.errors import BadInput
from gamelab.holdem import amounts
from gamelab.holdem.betting import Betting, positions_of
from gamelab.holdem.pots import MOST_CHIPS
from gamelab.words import joined

MOST_SEATS = 9
MOST_ALL_IN = 3
SHORT = 20
"""Up to this many big blinds, players do little but shove or fold."""
MOST_BIG_BLINDS = 10_000
_BLINDS = "Give the small blind and then the big one, like 0.5,1."


class Turn(NamedTuple):
    """One seat's turn to go all in or fold."""

    seat: int
    after: tuple[int, ...] = ()
    """The earlier seats that are all in. The other earlier seats have folded."""


@dataclass(frozen=True)
class Table:
    stacks: Sequence[float]
    """In the order of acting, before anything is posted. The last two are the blinds."""
    blinds: tuple[float, float] = (0.5, 1)
    ante: float = 0
    """What each seat pays."""
    payouts: Sequence[float] = ()
    """The prizes, from first place down. Without them, the seats play for chips."""
    big_blind_ante: float = 0
    """What the big blind pays for the whole table."""

    def __post_init__(self) -> None:
        for name in ("stacks", "blinds", "payouts"):
            object.__setattr__(self, name, _amounts(name, getattr(self, name)))
        _amounts("antes", (self.ante, self.big_blind_ante))
        if not 2 <= self.seats <= MOST_SEATS:
            raise BadInput(f"Push or fold takes 2 to {MOST_SEATS} stacks, not {self.seats}.")
        if len(self.blinds) != 2 or not 0 < self.big_blind >= self.blinds[0]:
            raise BadInput(_BLINDS)
        for position, stack in zip(self.positions, self.stacks, strict=True):
            if not 0 < stack <= MOST_BIG_BLINDS * self.big_blind:
                raise BadInput(
                    f"{position}'s stack must be above 0 and at most {MOST_BIG_BLINDS:,} big "
                    f"blinds, not {stack / self.big_blind:,.6g}."
                )
        if any(better < worse for better, worse in pairwise(self.payouts)):
            raise BadInput("Give the prizes from first place down, like 50,30,20.")
        if self.payouts and self.prizes[0] == self.prizes[-1]:
            raise BadInput("Every seat is sure of the same prize, so there is nothing to play for.")
        if len(self.posted().all_in) >= MOST_ALL_IN:
            raise BadInput(
                f"The blinds and antes put {MOST_ALL_IN} seats all in, which is the limit."
            )

    @classmethod
    def read(
        cls, stacks: Sequence[str], blinds: str, ante: str, payouts: str, big_blind_ante: str
    ) -> Self:
        """Read a table as people type it. A blank ante or list of prizes is none."""
        lists = [
            stacks,
            *map(amounts.split_list, (blinds.replace("/", " "), payouts.replace("%", ""))),
        ]
        amounts.check_units([*lists[0], *lists[1], ante, big_blind_ante])
        chips, forced, prizes = (tuple(map(amounts.read_amount, each)) for each in lists)
        if len(forced) != 2:
            raise BadInput(_BLINDS)
        each, for_all = (
            amounts.read_amount(text.strip() or "0") for text in (ante, big_blind_ante)
        )
        return cls(chips, (forced[0], forced[1]), each, prizes, for_all)

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def big_blind(self) -> float:
        return self.blinds[1]

    @property
    def positions(self) -> tuple[str, ...]:
        return positions_of(self.seats)

    @property
    def prizes(self) -> tuple[float, ...]:
        """A prize for each seat's place. Lower places have been paid already."""
        return (*self.payouts, *[0.0] * self.seats)[: self.seats]

    @property
    def big_blind_worth(self) -> float:
        """A big blind in the unit of the gains: chips, or its share of the prizes at stake."""
        if not self.payouts:
            return self.big_blind
        at_stake = sum(self.prizes) - self.seats * self.prizes[-1]
        return at_stake * self.big_blind / sum(self.stacks)

    def posted(self) -> Betting[float]:
        """The chips once the antes and blinds are in. A big blind's ante comes after the blind."""
        betting = Betting(self.stacks, self.positions, self.blinds, self.ante)
        betting.post_blinds()
        betting.pay_dead(self.seats - 1, min(self.big_blind_ante, betting.behind[-1]))
        return betting

    def depth(self, turn: Turn) -> float:
        """The most big blinds that the seat can lose by going all in: the effective stack."""
        rivals = (*turn.after, *range(turn.seat + 1, self.seats))
        most = max((self.stacks[seat] for seat in rivals), default=0)
        return min(self.stacks[turn.seat], most) / self.big_blind

    def describe(self, turn: Turn) -> str:
        """A turn in words, such as "BB, after BTN is all in"."""
        position, *before = (self.positions[seat] for seat in (turn.seat, *turn.after))
        if not before:
            return f"{position}, first in"
        return f"{position}, after {joined(before)} {'is' if len(before) == 1 else 'are'} all in"

    def read_turn(self, text: str) -> Turn:
        """Read a turn as "SB", or "BB vs BTN,SB"."""
        names = [word for word in text.upper().replace(",", " ").split() if word != "VS"]
        if not names or not set(names) <= set(self.positions):
            raise BadInput(
                f"“{text}” is not a turn, like SB or “BB vs SB”. "
                f"The seats are {joined(self.positions)}."
            )
        seat, *after = map(self.positions.index, names)
        return Turn(seat, tuple(sorted(after)))


def _amounts(name: str, given: Iterable[object]) -> tuple[float, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise BadInput(f"Give the {name} as a list of numbers.")
    listed: Sequence[object] = list(given)
    for amount in listed:
        if not (isinstance(amount, Real) and 0 <= float(amount) <= MOST_CHIPS):
            raise BadInput(f"The {name} are numbers from 0 to {MOST_CHIPS:.0e}, not {amount!r}.")
    return tuple(float(amount) for amount in listed if isinstance(amount, Real))

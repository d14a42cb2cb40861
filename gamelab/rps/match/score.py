"""The rounds of one match, and who is winning it."""

from collections import Counter
from dataclasses import dataclass, field, replace

from gamelab.rps.match.seal import Seal
from gamelab.rps.match.tells import Tells
from gamelab.rps.rules import Move, Outcome, outcome


@dataclass(frozen=True)
class Round:
    player: Move
    rival: Move
    """The computer's throw, or the second player's."""
    seal: Seal | None = None
    tells: Tells = field(default_factory=Tells)
    by_key: bool = False
    corrected: bool = False
    """Whether a throw is the player's word, and not what the camera read."""

    @property
    def outcome(self) -> Outcome:
        return outcome(self.player, self.rival)


class Score:
    """The score of a match, from the first player's side."""

    def __init__(self) -> None:
        self.first_to: int | None = None
        """The wins that end the match, or None to play on for ever."""
        self.is_practice = False
        """Whether these rounds are no match, and so have no end. Clearing the score resets it."""
        self.rounds: list[Round] = []
        self.taken_out = self.put_right = 0
        self.misread: Round | None = None
        """The round that was just taken out, until its true throw is given or another is played."""
        self.may_take_out = False
        """Whether the last round can be taken out. Only a round that the camera read can be."""
        self._counts = Counter[Outcome]()

    @property
    def wins(self) -> int:
        return self._counts[Outcome.WIN]

    @property
    def losses(self) -> int:
        return self._counts[Outcome.LOSS]

    @property
    def ties(self) -> int:
        return self._counts[Outcome.TIE]

    @property
    def last(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def corrected(self) -> bool:
        """Whether "Not my throw" was used. The score then rests on a player's word."""
        return self.taken_out + self.put_right > 0

    @property
    def is_final(self) -> bool:
        if self.first_to is None or self.is_practice:
            return False
        return max(self.wins, self.losses) >= self.first_to

    def add(self, played: Round) -> None:
        self.rounds.append(played)
        self._counts[played.outcome] += 1
        self.may_take_out = not (played.by_key or played.corrected)
        self.misread = None
        if played.corrected:
            self.taken_out -= 1
            self.put_right += 1

    def as_thrown(self, move: Move, seat: int = 0) -> Round | None:
        """The misread round with one player's true throw, or None if that changes nothing."""
        if self.misread is None:
            return None
        true = replace(self.misread, rival=move) if seat else replace(self.misread, player=move)
        return None if true == self.misread else replace(true, corrected=True)

    def take_out(self) -> None:
        self.misread = self.rounds.pop()
        self._counts[self.misread.outcome] -= 1
        self.taken_out += 1
        self.may_take_out = False

    def clear(self) -> None:
        self.rounds, self.misread, self.may_take_out = [], None, False
        self.taken_out = self.put_right = 0
        self.is_practice = False
        self._counts.clear()

"""One person against the computer: the match, their record, and what it learns from both."""

from collections.abc import Callable
from copy import deepcopy
from typing import NamedTuple

from gamelab.errors import StorageError
from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.played import Played
from gamelab.rps.match.score import Round
from gamelab.rps.match.seal import Seal
from gamelab.rps.match.tells import ClenchHabit
from gamelab.rps.match.words import YOU
from gamelab.rps.opponents.explanation import Read, Thinking
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.opponents.signs import PARTS
from gamelab.rps.players.challenge import Challenge
from gamelab.rps.players.profile import RECALL, Profile
from gamelab.rps.rules import Outcome


class Aside(NamedTuple):
    """What the stage says beside a result that the tells had a part in."""

    read: Read
    title: str
    text: str


class Versus:
    """The match, the player's record and the opponent, kept in step. Play waits for `begin`."""

    def __init__(self, profile: Profile, clock: Callable[[], float]) -> None:
        self.profile = profile
        self.opponent = self._before = Opponent("random", moves=profile.moves)
        self.thinking: Thinking | None = None
        """The reasoning behind the computer's move in the last round."""
        self._reads: dict[Seal | None, Read] = {}
        self._set_aside: tuple[Profile, Opponent] | None = None
        """The player's record and their opponent, while Catch my tell is played."""
        self.trouble = ""
        """Why the last rounds could not be saved, or "" if they were."""
        self.match = Match(profile.moves, lambda x: self.opponent.choose(x), clock, self._learn)

    @property
    def rounds_at_this_level(self) -> list[Played]:
        return [each for each in self.profile.rounds[-RECALL:] if each.level == self.opponent.level]

    @property
    def reason(self) -> str:
        """Why the computer played as it did, while that round is the last."""
        if self.thinking is None or (last := self.match.score.last) is None:
            return ""
        return f"{self.thinking.verdict(last.player)} {self.thinking.reason}".strip()

    @property
    def challenge(self) -> Challenge | None:
        return self.opponent if isinstance(self.opponent, Challenge) else None

    def read_in(self, played: Round) -> Read | None:
        """How the tells changed the computer's move in a round of this match, if they did."""
        return self._reads.get(played.seal)

    def begin(self, profile: Profile, opponent: Opponent) -> None:
        self.match.forget_face()
        self._set_aside = None
        self._sit(profile, opponent)

    def begin_challenge(self) -> None:
        """Play Catch my tell. A planted tell is not the player's own, so nothing of it is kept."""
        self._set_aside = self._set_aside or (self.profile, self.opponent)
        moves = self.profile.moves
        self._sit(Profile(None, self.profile.player, moves), Challenge(moves))
        self.match.score.is_practice = True

    def end_challenge(self) -> None:
        if self._set_aside:
            self._sit(*self._set_aside)
            self._set_aside = None

    @property
    def aside(self) -> Aside | None:
        """What the tells did in the round whose result is up, if they changed its move."""
        last, thinking = self.match.score.last, self.thinking
        if self.match.phase is not Phase.REVEALED or not (last and thinking and thinking.read):
            return None
        read = thinking.read
        verb = "read" if last.outcome is Outcome.LOSS and read.sign else "went by"
        habit = f" Habit alone would have played {read.instead_of.word}." if read.instead_of else ""
        part = PARTS[read.sign] if read.sign else "tells"
        return Aside(read, f"It {verb} your {part}", thinking.reason + habit)

    def show_name(self) -> None:
        player = self.profile.player
        self.match.names[0] = YOU if player.is_guest else player.name

    def take_out(self) -> None:
        """The last round was misread: take it out of the score, the record and the learning."""
        if self.match.score.may_take_out:
            self.profile.take_back()
            self.opponent, self.thinking = self._before, None
            self.match.take_out()

    def _sit(self, profile: Profile, opponent: Opponent) -> None:
        self.profile, self.opponent, self.thinking = profile, opponent, None
        self.match.habit = ClenchHabit(played.tells for played in profile.rounds)
        self.show_name()
        self.match.restart()

    def _learn(self, played: Round) -> None:
        # By the time that a round is corrected, the opponent is thinking of the next.
        self.thinking = None if played.corrected else self.opponent.thinking
        if len(self.match.score.rounds) == 1:
            self._reads.clear()
        if self.thinking and self.thinking.read:
            self._reads[played.seal] = self.thinking.read
        if not played.by_key:
            self._before = deepcopy(self.opponent)
        self.opponent.observe(played.player, played.rival, played.tells)
        try:
            self.profile.add(played.player, played.rival, played.tells, self.opponent.level)
            self.trouble = ""
        except StorageError as error:
            self.trouble = f"{error} Play on: it tries again after each round."

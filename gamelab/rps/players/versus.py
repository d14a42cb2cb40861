"""One person against the computer: the match, their record, and what it learns from both."""

from collections.abc import Callable
from copy import deepcopy

from gamelab.errors import StorageError
from gamelab.rps.match.match import Match
from gamelab.rps.match.played import Played
from gamelab.rps.match.score import Round
from gamelab.rps.match.tells import ClenchHabit
from gamelab.rps.opponents.explanation import Thinking
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.players.profile import RECALL, Profile


class Versus:
    """The match, the player's record and the opponent, kept in step. Play waits for `begin`."""

    def __init__(self, profile: Profile, clock: Callable[[], float]) -> None:
        self.profile = profile
        self.opponent = self._before = Opponent("random", moves=profile.moves)
        self.thinking: Thinking | None = None
        """The reasoning behind the computer's move in the last round."""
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

    def begin(self, profile: Profile, opponent: Opponent) -> None:
        self.profile, self.opponent, self.thinking = profile, opponent, None
        self.match.habit = ClenchHabit(played.tells for played in profile.rounds)
        self.match.forget_face()
        self.match.restart()

    def take_out(self) -> None:
        """The last round was misread: take it out of the score, the record and the learning."""
        if self.match.score.may_take_out:
            self.profile.take_back()
            self.opponent, self.thinking = self._before, None
            self.match.take_out()

    def _learn(self, played: Round) -> None:
        self.thinking = self.opponent.thinking
        if not played.by_key:
            self._before = deepcopy(self.opponent)
        self.opponent.observe(played.player, played.rival, played.tells)
        try:
            self.profile.add(played.player, played.rival, played.tells, self.opponent.level)
            self.trouble = ""
        except StorageError as error:
            self.trouble = f"{error} Play on: it tries again after each round."

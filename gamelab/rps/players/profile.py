"""One person at the table: their rounds, and an opponent that has learned from them."""

from collections.abc import Generator, Sequence
from datetime import UTC, datetime

from gamelab.players import GUEST, Player
from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.players.records import Records
from gamelab.rps.rules import THREE, Move

RECALL = 1000
"""How many of a player's latest rounds are loaded, plotted and searched for giveaways."""
LESSONS = 500
"""How many of them an opponent learns again when the player returns.

It weighs recent rounds most, so older ones would add little. Nothing learned is stored: loading
takes the same time for anyone, and no saved state can fall out of step with the rounds.
"""


def time_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Profile:
    """A named player, whose rounds are saved, or a guest."""

    def __init__(
        self, records: Records | None = None, player: Player = GUEST, moves: Sequence[Move] = THREE
    ) -> None:
        self.player, self.moves = player, moves
        self._records = records = None if player.is_guest else records
        self.rounds = records.rounds(player, last=RECALL) if records else []
        """The recalled rounds, and those played since."""
        self.earlier = records.count(player) - len(self.rounds) if records else 0
        """How many older rounds are in the records but were not loaded."""
        self.unsaved: list[Played] = []

    @property
    def total(self) -> int:
        return self.earlier + len(self.rounds)

    def meet(self, level: str) -> Generator[None, None, Opponent]:
        """Make an opponent who has learned from this player's rounds. Safe on any thread."""
        opponent = Opponent(level, moves=self.moves)
        lessons = self.rounds[-LESSONS:]
        if level == "classic":  # A strike is a call that this level made and got wrong.
            lessons = [played for played in lessons if played.level == level]
        for number, played in enumerate(lessons):
            opponent.observe(played.player, played.computer, played.tells)
            if number % 50 == 0:
                yield None
        return opponent

    def add(self, player: Move, computer: Move, tells: Tells, level: str) -> None:
        """Keep a round. If saving it fails, it is tried again along with the next."""
        self.rounds.append(played := Played(player, computer, tells, level, time_now()))
        self.unsaved.append(played)
        self.save()

    def adopt(self, rounds: Sequence[Played]) -> None:
        """Take over rounds that this player played as the guest."""
        self.rounds += rounds
        self.unsaved += rounds
        self.save()

    def take_back(self) -> None:
        """Drop the last round, which was misread."""
        if self.unsaved:
            self.unsaved.pop()
        elif self._records:
            self._records.take_back(self.player, self.rounds[-1])
        self.rounds.pop()

    def save(self) -> None:
        if self._records and self.unsaved:
            self._records.save(self.player, self.unsaved)
            self.unsaved = []

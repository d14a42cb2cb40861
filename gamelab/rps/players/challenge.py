"""Catch my tell: the player plants a signal, and the computer names it and then uses it."""

from collections.abc import Sequence
from dataclasses import replace

from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.explanation import Read
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.players.giveaways.study import study
from gamelab.rps.players.giveaways.tells import Tell
from gamelab.rps.rules import Move, parse_move, points
from gamelab.words import counted

TO_GUESS, TO_SHOW = 12, 6
"""It watches for this many rounds before it guesses, and then uses the guess for this many."""


class Challenge(Opponent):
    """Plays at random while it watches, so that it wins nothing by habit, and then by its guess."""

    def __init__(self, moves: Sequence[Move]) -> None:
        super().__init__("random", moves=moves)
        self.rounds: list[Played] = []
        """The rounds in which it saw the face. No other counts."""
        self.missed_the_face = False
        self.guess: Tell | None = None

    @property
    def has_guessed(self) -> bool:
        return len(self.rounds) >= TO_GUESS

    @property
    def has_shown(self) -> bool:
        return len(self.rounds) >= TO_GUESS + TO_SHOW

    @property
    def progress(self) -> str:
        if self.missed_the_face:
            return "That round does not count: it did not see your face first"
        if not self.has_guessed:
            return f"Catch my tell · {len(self.rounds)} of {TO_GUESS} rounds watched"
        if self.guess is None:
            return "Catch my tell · no signal seen yet"
        return f"{self.certainty} · {self.guess.giveaway.title}"

    @property
    def certainty(self) -> str:
        return "Proved" if self.guess and self.guess.giveaway.is_proved else "A guess"

    @property
    def showing(self) -> str:
        """How it has done since it first guessed."""
        scores = [points(each.computer, each.player) for each in self.rounds[TO_GUESS:]]
        if not scores:
            return f"Keep signalling for {TO_SHOW} more rounds, and watch it use that."
        return (
            f"In {counted(len(scores), 'round')} since its first guess, it won {scores.count(1)}, "
            f"tied {scores.count(0)} and lost {scores.count(-1)}."
        )

    def choose(self, tells: Tells | None = None) -> Move:
        move, guess = super().choose(tells), self.guess
        level = getattr(tells, guess.split.sign) if tells and guess else None
        if guess is None or level is None or self.thinking is None:
            return move
        is_shown = guess.is_shown(level)
        throws = [each for each in self.moves if (each is guess.move) == is_shown]
        move = max(self.moves, key=lambda mine: sum(points(mine, throw) for throw in throws))
        is_high = level > guess.split.cut
        seen = guess.split.words(is_high)
        expected = guess.move.word if is_shown else f"anything but {guess.move.word}"
        self.thinking = replace(
            self.thinking,
            move=move,
            reason=f"{seen.capitalize()}, so it expected {expected}.",
            odds={each: 1 / len(throws) if each in throws else 0 for each in self.moves},
            read=Read(None, guess.split.sign, is_high, seen),
        )
        return move

    def observe(self, player: str, computer: str, tells: Tells | None = None) -> None:
        tells = tells or self._tells
        self.missed_the_face = tells.smile is None
        if not self.missed_the_face:
            self.rounds.append(Played(parse_move(player), parse_move(computer), tells))
        if self.has_guessed:
            self.guess = study(self.rounds, self.moves).best_guess

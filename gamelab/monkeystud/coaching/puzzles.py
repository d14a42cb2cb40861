"""A puzzle is a decision with one clear answer."""

from typing import NamedTuple

from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.history import SEAT, amounts
from gamelab.monkeystud.rules.narration import YOU, sentences
from gamelab.monkeystud.table.monkeys import MONKEYS
from gamelab.words import counted

RIVAL = "p_solver"
CLEAR_MARGIN = 0.1
"""How far the answer must be ahead of the next best move, as a share of the pot."""
CLEAR_SHARE = 0.9
"""How often the solver must make the answer's move."""


class Puzzle(NamedTuple):
    advice: Advice
    id: int | None = None
    """Its row in the database, or None for a fresh puzzle, which is kept only if it is missed."""
    game: int | None = None
    number: int = 0
    """The game and the hand in which the player met it, if they did."""
    misses: int = 0

    @property
    def entrants(self) -> list[Entrant]:
        """The answer holds against a sound rival, so the solver takes that seat, whoever had it."""
        person, [rival] = self.advice.view.player_id, self.advice.rivals
        known = {person: (YOU, PERSON), rival.player: (MONKEYS[RIVAL].name, RIVAL)}
        return [
            Entrant(player, *known.get(player, (f"Player {place}", PERSON)))
            for place, player in enumerate(amounts(self.advice.view.history, SEAT), 1)
        ]

    @property
    def names(self) -> dict[str, str]:
        return {entrant.id: entrant.name for entrant in self.entrants}

    @property
    def source(self) -> str:
        met = f"You met this spot in hand {self.number} of one of your games."
        missed = (
            f"It has caught you out {counted(self.misses, 'time')} here." if self.misses else ""
        )
        fresh = "" if self.misses else "A fresh spot."
        return " ".join(
            filter(None, [met if self.game else fresh, missed, "Your rival plays soundly."])
        )

    def is_answer(self, move: int) -> bool:
        return move == self.advice.best.move

    def verdict(self, move: int) -> tuple[str, str]:
        """A heading, and a line under it."""
        advice, made = self.advice, self.advice.option(move)
        if self.is_answer(move):
            return "Right", f"“{made.name}” is the best move."
        return "Not the best", f"The answer is “{advice.best.name}”. This one will come back."


class Tally(NamedTuple):
    right: int
    answered: int
    streak: int
    waiting: int
    """Puzzles that will come back."""

    @property
    def words(self) -> str:
        parts = [
            f"{self.right:,} of {self.answered:,} right" if self.answered else "",
            f"{self.streak:,} in a row" if self.streak > 1 else "",
            f"{self.waiting:,} of your own to get right" if self.waiting else "",
        ]
        return sentences(filter(None, parts))


def has_clear_answer(advice: Advice) -> bool:
    """Whether the best move is solved exactly, is well ahead, and is also best against an ordinary
    player."""
    sure = advice.solved and advice.confirmed and (advice.best.share or 0) >= CLEAR_SHARE
    return sure and advice.margin >= CLEAR_MARGIN * advice.turn.pot

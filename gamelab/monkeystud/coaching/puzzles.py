"""A puzzle is a decision with one clear answer."""

from math import log
from typing import NamedTuple

from gamelab.monkeystud.coaching.advice import Advice
from gamelab.monkeystud.coaching.reasons import STRONG, Theme, theme
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant, name_of
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.rules.history import SEAT, amounts
from gamelab.monkeystud.rules.narration import YOU, sentences
from gamelab.monkeystud.table.monkeys import FIXED_RULES, MONKEYS, seat
from gamelab.monkeystud.table.rating import FIRST_RATING
from gamelab.stats import Z95
from gamelab.words import counted

SOUND_RIVAL = "p_solver"
CLEAR_MARGIN = 0.1
"""How far the answer must be ahead of the next best move, as a share of the chips at stake."""
CLEAR_SHARE = 0.9
"""How often the solver must make the answer's move."""


EASIEST, PER_CARD_TO_COME, SURPRISE, THINNEST = 700, 100, 350, 350
"""A puzzle's rating: the least, and what is added for each card to come, for an answer that the
plain odds do not give, and at most for a thin margin."""


class Puzzle(NamedTuple):
    advice: Advice
    id: int | None = None
    """Its row in the database, or None for a fresh puzzle, which is kept only if it is missed."""
    game: int | None = None
    number: int = 0
    """The game and the hand in which the player met it, if they did."""
    misses: int = 0

    @property
    def theme(self) -> Theme:
        return theme(self.advice)

    @property
    def rating(self) -> int:
        """An estimate of how hard it is, on the scale of a player's puzzle rating."""
        advice, turn = self.advice, self.advice.turn
        by_odds = FOLD_INDEX if advice.equity < advice.price else CALL_INDEX
        if advice.equity >= STRONG and turn.to_raise:
            by_odds = BET_INDEX
        margin = min(max(advice.margin / advice.scale, CLEAR_MARGIN), 1)
        rating = EASIEST + THINNEST * log(margin, CLEAR_MARGIN)
        rating += PER_CARD_TO_COME * (LAST_ROUND - turn.round)
        return int(round(rating if by_odds == advice.best.move else rating + SURPRISE, -1))

    @property
    def entrants(self) -> list[Entrant]:
        """The table that the answer holds against. Where the advice names nobody, it is for a
        sound rival, so the solver takes that seat."""
        advice = self.advice
        players = sorted(amounts(advice.view.history, SEAT))
        bots = advice.bots or {rival.player: SOUND_RIVAL for rival in advice.rivals}
        seated = []
        for place, player in enumerate(players, 1):
            bot = bots.get(player, PERSON)
            name = f"Player {place}" if bot == PERSON else name_of(bot)
            seated.append((YOU if player == advice.view.player_id else name, bot))
        return [
            each._replace(id=player) for each, player in zip(seat(seated), players, strict=True)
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
        rival = "Take your rival to play soundly."
        if not self.advice.by_solver:
            monkeys = (MONKEYS[self.advice.bots[each.player]] for each in self.advice.rivals)
            rules = (f"{each.name} {each.style.lower()}" for each in monkeys)
            rival = " ".join(dict.fromkeys(rules))
        return " ".join(filter(None, [met if self.game else fresh, missed, rival]))

    def is_answer(self, move: int) -> bool:
        return move == self.advice.best.move

    def verdict(self, move: int) -> tuple[str, str]:
        """A heading, and a line under it."""
        advice, made = self.advice, self.advice.option(move)
        if self.is_answer(move):
            return "Right", f"“{made.name}” is the best move."
        return "Not the best", f"The answer is “{advice.best.name}”. This one will come back."

    def label(self, answered: bool) -> str:
        """Its rating, and once it is answered its theme, which would give the answer away."""
        return f"{self.theme} · rated {self.rating:,}" if answered else f"Rated {self.rating:,}"


class Tally(NamedTuple):
    right: int
    answered: int
    streak: int
    waiting: int
    """Puzzles that will come back."""
    rating: float = FIRST_RATING
    """The player's puzzle rating, which only a first try moves."""

    @property
    def words(self) -> str:
        parts = [
            f"Puzzle rating {round(self.rating):,}",
            f"{self.right:,} of {self.answered:,} right" if self.answered else "",
            f"{self.streak:,} in a row" if self.streak > 1 else "",
            f"{self.waiting:,} of your own to get right" if self.waiting else "",
        ]
        return sentences(filter(None, parts))


def has_clear_answer(advice: Advice) -> bool:
    """Whether the best move is well ahead, and rests on no guess about the rivals: each has a fixed
    rule, or the move is best against a sound rival and an ordinary one alike."""
    if advice.by_solver:
        sure = advice.solved and advice.confirmed and (advice.best.share or 0) >= CLEAR_SHARE
    else:
        sure = all(advice.bots.get(rival.player) in FIXED_RULES for rival in advice.rivals)
    noise = Z95 * sum(option.error for option in advice.ranked[:2])
    return sure and advice.margin - noise >= CLEAR_MARGIN * advice.scale

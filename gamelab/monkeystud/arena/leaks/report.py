"""What `leaks` has found, in figures and in words."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelab.monkeystud.arena.heads_up import Setup, faults_in_words, signed
from gamelab.monkeystud.arena.leaks.situations import NamedMove, describe
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.ranking import CARD_TEXT, name_hand
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.stats import Interval


class CostlyDecision(NamedTuple):
    cost: float
    """What the better move would have won beyond the one made, in antes, as the cards fell."""
    action: NamedMove
    better: NamedMove
    equity: float
    hand: RecordedHand
    """The whole hand, which points at the decision."""
    view: View

    @property
    def words(self) -> str:
        cards = self.view.hand
        held = f"{' '.join(CARD_TEXT[card] for card in cards)} ({name_hand(cards).lower()}"
        return (
            f"{self.action.did} with {held}, {self.equity:.0%} equity). "
            f"{self.better.doing.capitalize()} was {self.cost:.1f} antes better on this deal."
        )


class ChipLeak(NamedTuple):
    """A habit, and a move that would win more in its place."""

    strength: int
    action: NamedMove
    better: NamedMove
    rounds: range
    bands: range
    against_the_odds: bool
    """Whether the cards in view favour the better move. If not, the rival's habits do."""
    hands: int
    """The number of hands in which it came up."""
    cost: Interval
    """In antes a hand, over all hands: the gain from changing the first such move in each."""
    costliest: Sequence[CostlyDecision] = ()

    @property
    def habit(self) -> str:
        return f"{self.action.does} with {describe(self.strength, self.rounds, self.bands)}"

    @property
    def cost_in_words(self) -> str:
        return f"{self.cost.value:.3f} ± {self.cost.high - self.cost.value:.3f}"


class Share(NamedTuple):
    """Some of the hands, and what the bot won in them."""

    name: str
    hands: int
    antes: float


class LeakReport(NamedTuple):
    setup: Setup
    hands: int
    result: Interval
    """What the bot won, in antes a hand."""
    leaks: list[ChipLeak]
    """The leaks against the odds first, and then the rest, each group by cost."""
    by_round: list[Share]
    by_strength: list[Share]
    facing_a_bet: list[Share]
    costliest: list[CostlyDecision]
    """The costliest decisions of each leak in turn, or of all decisions if no leak is clear."""
    faults: dict[str, int]

    @property
    def finished(self) -> bool:
        return self.hands == self.setup.hands

    @property
    def tables(self) -> dict[str, list[Share]]:
        """Three ways to split up the result. Each table counts every hand once."""
        return {
            "Last round played": self.by_round,
            "Strength at the end": self.by_strength,
            "Last answer to a bet": self.facing_a_bet,
        }

    @property
    def headline(self) -> str:
        bot, rival = (entrant.name for entrant in self.setup.entrants)
        if not self.leaks:
            return f"No leak of {bot}’s against {rival} is clear after {self.hands:,} hands."
        habit = self.leaks[0].habit
        return f"Mend this first: {bot} {habit[0].lower()}{habit[1:]}."

    @property
    def kinds(self) -> dict[str, list[ChipLeak]]:
        """The leaks under their headings."""
        rival = self.setup.entrants[1].name
        headings = {True: "Leaks against the odds", False: f"Leaks given how {rival} plays"}
        kinds: dict[str, list[ChipLeak]] = {}
        for leak in self.leaks:
            kinds.setdefault(headings[leak.against_the_odds], []).append(leak)
        return kinds

    @property
    def remarks(self) -> list[str]:
        mean, low, high = (signed(each, 2) for each in self.result)
        played = f"{self.hands:,}" + ("" if self.finished else f" of {self.setup.hands:,}")
        rival = self.setup.entrants[1].name
        return [
            f"Against {rival}: {mean} antes a hand (95% interval {low} to {high}).",
            f"{played} hands. Seed {self.setup.seed}.",
            *faults_in_words(self.setup.entrants, self.faults),
        ]

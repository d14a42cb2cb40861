"""The built-in bots. Each is made fresh for its seat, so no two share a memory."""

import pkgutil
import random
import threading
from collections.abc import Callable
from typing import NamedTuple

Play = Callable[[str, list[int] | None, str], str]
"""`play(player_id, hand, history)`, as a user's bot defines it."""


class BuiltIn(NamedTuple):
    level: str
    style: str
    """One line on how it plays."""
    maker: str
    """The name of its `(rng, stop) -> Play` function. By name, a heavy bot loads only when seated.
    """
    learns: bool = False
    """Whether earlier hands change its play."""

    def make(self, rng: random.Random, stop: threading.Event | None = None) -> Play:
        """A new bot that draws on `rng` alone, and cuts a decision short once `stop` is set."""
        maker = pkgutil.resolve_name(f"{__name__}.{self.maker}")
        play: Play = maker(rng, stop or threading.Event())
        return play


BUILT_IN = {
    "p_caller": BuiltIn("Beginner", "Calls everything and never bets.", "stock:caller"),
    "p_computer": BuiltIn(
        "Beginner", "Sees only its own cards, and folds unless they are good.", "stock:computer"
    ),
    "p_random": BuiltIn("Beginner", "Folds, calls or bets at random.", "stock:at_random"),
    "p_raiser": BuiltIn("Beginner", "Bets and raises at every turn.", "stock:raiser"),
    "p_odds": BuiltIn(
        "Medium", "Bets its good hands and calls at the right price. Never bluffs.", "odds:make"
    ),
    "p_shark": BuiltIn(
        "Hard",
        "Learns your habits, reads your bets, and bluffs if you let it.",
        "shark:make",
        learns=True,
    ),
    "p_solver": BuiltIn(
        "Theory", "Plays by game theory against one rival, and learns nothing.", "solver:make"
    ),
    "p_master": BuiltIn(
        "Expert",
        "Plays soundly until it finds your weakness, then goes after it.",
        "master:make",
        learns=True,
    ),
}
"""The built-in bots by name, weakest first."""

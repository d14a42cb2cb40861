"""The built-in bots as the card room knows them. Commands and the Arena keep the `p_` names."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import Entrant, enter


class Monkey(NamedTuple):
    name: str
    style: str
    rating: int
    """Fitted by `benchmarks/card_room.py` to quick games between every two monkeys."""


MONKEYS = {
    "p_caller": Monkey("Mango", "Calls everything and never bets.", 1000),
    "p_computer": Monkey("Pip", "Folds unless the cards are very good.", 1009),
    "p_random": Monkey("Bonkers", "Folds, calls or bets on a whim.", 1018),
    "p_raiser": Monkey("Rumble", "Bets and raises at every turn.", 1067),
    "p_odds": Monkey("Abacus", "Counts the odds and never bluffs.", 1243),
    "p_shark": Monkey("Shades", "Learns your habits, then uses them.", 1321),
    "p_solver": Monkey("Professor", "Plays by game theory, whatever you do.", 1281),
    "p_master": Monkey("Silverback", "Plays soundly until you show a weakness.", 1317),
}
"""The monkeys by their bots' names, in the order of the ladder."""

FIXED_RULES = ("p_caller", "p_computer", "p_random", "p_raiser", "p_odds")
"""The monkeys that never change their play, so that the coach can know it."""

_NUMERALS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII")


def seat(players: Sequence[tuple[str, str]]) -> list[Entrant]:
    """Like `enter`, but a built-in bot goes by its monkey's name: Pip, then Pip II."""
    seated: Counter[str] = Counter()
    named = []
    for name, bot in players:
        if bot in MONKEYS:
            name = MONKEYS[bot].name + _NUMERALS[seated[bot] % len(_NUMERALS)]
            seated[bot] += 1
        named.append((name, bot))
    return enter(named)

"""Where `leaks` ranks a leak that was planted, at its default rival and number of hands."""

import tempfile

from benchmarks.arena_bots import bot
from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.arena.leaks.situations import NamedMove
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.rules.ranking import FLUSH, HIGH_CARD, TRIPS
from gamelab.terminal import print_table

GIVES_UP = (NamedMove.FOLD, NamedMove.CHECK)  # "F" with nothing to pay is a check.
PLANTED = {
    "p_odds that folds flushes": (FLUSH, GIVES_UP),
    "p_odds that folds flushes to a bet": (FLUSH, [NamedMove.FOLD]),
    "p_odds that folds trips": (TRIPS, GIVES_UP),
    "p_odds that raises high cards": (HIGH_CARD, [NamedMove.RAISE]),
    "p_computer that folds flushes": (FLUSH, GIVES_UP),
    "the starter that folds flushes": (FLUSH, GIVES_UP),
}


def measure(folder, name, strength, actions):
    entrants = find([bot(folder, name), measures.SPARRING_PARTNER])
    *_, last = measures.leaks(heads_up.Setup(entrants, measures.LEAKS_HANDS, 1))
    leaks = last.result.leaks
    planted = [each.strength == strength and each.action in actions for each in leaks]
    place = str(planted.index(True) + 1) if any(planted) else "not found"
    return [name, leaks[0].habit, leaks[0].cost_in_words, place]


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(folder, name, *planted) for name, planted in PLANTED.items()]
    print_table(["Bot", "First leak", "Its cost", "Place of the planted one"], rows, left=2)


if __name__ == "__main__":
    main()

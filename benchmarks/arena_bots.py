"""Bot folders for the arena's benchmarks: copies of the stock bots, each with one change."""

from pathlib import Path

from gamelab.monkeystud.hosting.template import write_starter

CHANGE = """
import random
import monkeystud

unchanged = play
own_dice = random.Random()  # Not seeded, so no two copies play alike.

moody = own_dice.random() < 0.5

def play(player_id, hand, history):
    global moody
    state = monkeystud.read_state(player_id, hand, history)
    made = monkeystud.hand_value_class(monkeystud.best_hand_value(hand) or 0)
    moody ^= state.is_over and own_dice.random() < 0.02
    if {}:
        return {}
    return unchanged(player_id, hand, history)
"""
CHANGES = {
    "folds flushes": ("made == monkeystud.FLUSH", "'F'"),
    "folds flushes to a bet": ("made == monkeystud.FLUSH and state.to_call", "'F'"),
    "folds trips": ("made == monkeystud.TRIP", "'F'"),
    "raises high cards": ("made == monkeystud.HIGH and state.round == 3 and state.to_call", "'B'"),
    "folds straights": ("made == monkeystud.STR", "'F'"),
    "folds pairs": ("made == monkeystud.PAIR", "'F'"),
    "never bets a flush": ("made == monkeystud.FLUSH", "'C'"),
    "calls with high cards": ("made == monkeystud.HIGH and state.to_call", "'C'"),
    "folds in round 1": ("state.round == 1 and state.to_call", "'F'"),
    "folds in round 3": ("state.round == 3 and state.to_call", "'F'"),
    "folds half its flushes": ("made == monkeystud.FLUSH and random.random() < 0.5", "'F'"),
    "has moods": ("moody", "'F'"),
    "bluffs": ("not state.to_call and random.random() < 0.15", "'B'"),
    "errs by its own dice": ("own_dice.random() < 0.2", "own_dice.choice('FCB')"),
}


def bot(folder, name):
    """A built-in name stands for itself. "p_odds that bluffs" is written into `folder`."""
    source, _, change = name.partition(" that ")
    if not change:
        return name
    path = Path(folder, name)
    if not path.exists():
        file = write_starter(path, None if source == "the starter" else source)
        with file.open("a", encoding="utf-8") as out:
            out.write(CHANGE.format(*CHANGES[change]))
    return str(path)

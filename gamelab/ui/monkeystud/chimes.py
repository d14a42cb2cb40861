"""What the card room sounds like."""

from collections.abc import Collection

from gamelab.monkeystud.rules.narration import DEAL, MOVE, PAYOUT, Step
from gamelab.monkeystud.table.all_in import ALL_IN, is_all_in
from gamelab.ui.sounds import Note, Sound


def _sound(name: str, seconds: float, volume: float, *pitches: float) -> Sound:
    """Notes of one length, but for the last, which rings on."""
    *run, last = (Note(hertz, seconds, volume) for hertz in pitches)
    return Sound(f"stud-{name}", (*run, last._replace(seconds=2 * seconds)))


CARDS = _sound("cards", 0.018, 0.25, 1250, 0, 0, 1100)
CHIPS = _sound("chips", 0.03, 0.3, 2350, 2900, 2600)
KNOCK = _sound("knock", 0.04, 0.8, 190, 0, 170)
FOLDED = _sound("fold", 0.05, 0.35, 330, 247)
YOUR_TURN = _sound("turn", 0.07, 0.3, 784)
SHOVE = _sound("all-in", 0.11, 0.9, 196, 233, 294, 392)
HEARTBEAT = _sound("heartbeat", 0.13, 1.0, 123, 110, 0, 0, 0, 123, 110)
WON = _sound("won", 0.08, 0.55, 523, 659, 784)
LOST = _sound("lost", 0.12, 0.45, 311, 262)
FANFARE = _sound("fanfare", 0.13, 0.7, 523, 659, 784, 1047, 784, 1047)
KNOCKED_OUT = _sound("out", 0.2, 0.6, 392, 370, 349, 330)

ALL = (CARDS, CHIPS, KNOCK, FOLDED, YOUR_TURN, SHOVE, HEARTBEAT, WON, LOST, FANFARE, KNOCKED_OUT)


def sound_of(step: Step, people: Collection[str]) -> Sound:
    scene, seat = step.scene, step.scene.seats[step.player]
    if step.kind == PAYOUT:
        theirs = [scene.seats[person] for person in people if person in scene.seats]
        if any(each.won for each in theirs):
            return WON
        return LOST if any(each.shown for each in theirs) else CHIPS
    if step.kind == MOVE:
        return FOLDED if seat.folded else SHOVE if not seat.chips else CHIPS if seat.bet else KNOCK
    if step.kind in (ALL_IN, DEAL) and is_all_in(scene):
        return HEARTBEAT
    return CARDS if any(each.cards for each in scene.seats.values()) else CHIPS

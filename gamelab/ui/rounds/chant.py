"""The sounds of a round: a rising note for each beat, and a chime for the result."""

from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import Contest, Phase
from gamelab.rps.rules import Outcome
from gamelab.ui.sounds import THROW, Note, Sound

BEATS = (
    *(Sound(f"beat-{n}", (Note(hertz, 0.09),), True) for n, hertz in enumerate((523, 587, 659))),
    THROW,
)
RESULTS = {
    Outcome.WIN: Sound("round-won", (Note(784, 0.08), Note(1047, 0.24))),
    Outcome.LOSS: Sound("round-lost", (Note(392, 0.08), Note(311, 0.24))),
    Outcome.TIE: Sound("round-tied", (Note(523, 0.08, 0.7), Note(523, 0.14, 0.7))),
}
VOID = Sound("round-void", (Note(220, 0.16, 0.6),))
ALL = (*BEATS, *RESULTS.values(), VOID)


def sound_of(match: Contest) -> Sound | None:
    """What to play as the match comes to this point."""
    if match.beats:
        return BEATS[min(match.beats, len(BEATS)) - 1]
    if match.phase is Phase.REVEALED and (last := match.score.last):
        somebody_won = last.outcome is Outcome.LOSS and not isinstance(match, Match)
        return RESULTS[Outcome.WIN if somebody_won else last.outcome]
    return VOID if match.phase is Phase.VOID else None

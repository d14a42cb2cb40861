"""What to tell people when their game is over."""

from typing import NamedTuple

from gamelab.monkeystud.rules.narration import does
from gamelab.monkeystud.table.ladder import Result, Rung, rung_above, rung_of
from gamelab.monkeystud.table.session import Session
from gamelab.words import counted


class Ending(NamedTuple):
    title: str
    tally: str
    next_rung: Rung | None
    """The rung to offer next, if this game climbed one."""


def ending(session: Session, result: Result | None) -> Ending:
    """The words for the end of a game. `result` is None for a game that is not rated."""
    winner = session.game.winner
    title = f"{does(session.names[winner], 'win')} the game" if winner else "Out of chips"
    tally = f"{counted(session.number, 'hand')}."
    if result is None:
        return Ending(title, tally, None)
    before, after = round(result.before), round(result.after)
    change = f"{after - before:+}".replace("-", "−") if after != before else "unchanged"
    tally += f" Rating {after:,} ({change})."
    rung = rung_of(result.bots) if result.won else None
    above = rung and rung_above(rung)
    if rung and not above:
        title = "You top the ladder"
    return Ending(title, tally, above)

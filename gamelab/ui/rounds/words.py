"""What the stage says at each point of a match."""

from typing import NamedTuple

from gamelab.rps.match.match import Match, Phase
from gamelab.rps.rules import Outcome, rule
from gamelab.ui.rounds.icons import KEYS


class Words(NamedTuple):
    headline: str
    detail: str = ""
    ink: str = "text"


_VERDICTS = {
    Outcome.WIN: ("You win", "good"),
    Outcome.LOSS: ("Computer wins", "bad"),
    Outcome.TIE: ("Tie", "text"),
}


def describe(match: Match, watching: bool) -> Words:
    *others, last = (KEYS[move] for move in match.moves)
    keys = f"{', '.join(others)} or {last}"
    if match.is_over:
        won = match.wins > match.losses
        headline = "You win the match!" if won else "Match lost"
        return Words(headline, _last_rule(match), "good" if won else "bad")
    if match.phase is Phase.REVEALED and match.last is not None:
        headline, ink = _VERDICTS[match.last.outcome]
        return Words(headline, _last_rule(match), ink)
    invitation = "Press Space to play." if watching else f"Press {keys} to throw."
    return {
        Phase.WAITING: Words("One moment…", ink="muted"),
        Phase.READY: Words("Ready?" if watching else "Your move", invitation),
        Phase.THINKING: Words("Think", "Think, and keep a straight face."),
        Phase.LOCKED: Words("Locked", "The computer has made its move.", "accent"),
        Phase.COUNTING: Words(str(match.count), "Get ready…", "accent"),
        Phase.THROWING: Words(
            "Throw!", "Hold it still." if watching else f"Press {keys}.", "accent"
        ),
        Phase.VOID: Words("Void round", match.why_void, "warning"),
    }[match.phase]


def describe_seal(match: Match) -> str:
    """The start of each digest: enough to see that the one opened is the one that was shown."""
    if match.seal is None:
        return ""
    sealed = match.seal.digest[:8]
    if match.phase is Phase.REVEALED and match.last is not None:
        opened = f"Seal {match.last.seal.digest[:8]} opened: {match.last.seal.text[:14]}…"
        return opened if match.is_over else f"{opened}   Next seal: {sealed}"
    if match.phase is Phase.THINKING:
        return f"Sealed in case you throw by key: {sealed}"
    return f"The computer’s move is sealed: {sealed}"


def _last_rule(match: Match) -> str:
    return rule(match.last.player, match.last.computer) if match.last else ""

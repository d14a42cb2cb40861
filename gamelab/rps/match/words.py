"""What the stage says at each point of a match."""

from typing import Literal, NamedTuple

from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import TAKEN_OUT, Contest, Phase
from gamelab.rps.match.score import Round, Score
from gamelab.rps.rules import KEYS, Outcome, rule

CHANT = ("Rock…", "Paper…", "Scissors…", "Shoot!")
YOU = "You"
"""What the stage calls a guest."""


class Words(NamedTuple):
    headline: str
    detail: str = ""
    tone: Literal["text", "muted", "accent", "good", "bad", "warning"] = "text"


def describe(match: Contest, has_camera: bool) -> Words:
    if match.phase is Phase.WAITING:
        return Words("One moment…", tone="muted")
    if match.beats:
        return Words(CHANT[min(match.beats, len(CHANT)) - 1], _how_to_throw(match), "accent")
    if match.phase is Phase.WATCHING:
        return Words("Think", "Keep a straight face, then throw on “Shoot!”")
    if match.score.last and (match.phase is Phase.REVEALED or match.score.is_final):
        return _result(match, match.score.last)
    if match.phase is Phase.VOID:
        headline = "Taken out" if match.why_void == TAKEN_OUT else "That one does not count"
        return Words(headline, match.why_void, "warning")
    headline, detail, tone = _invitation(match, has_camera)
    return Words(headline, match.remark or match.hint or detail, tone)


def tally(score: Score) -> str:
    """What the two numbers of the score leave out."""
    parts = [
        score.first_to and f"first to {score.first_to}",
        score.ties and f"{score.ties:,} {'tie' if score.ties == 1 else 'ties'}",
        score.taken_out and f"{score.taken_out:,} taken out",
        score.put_right and f"{score.put_right:,} corrected",
    ]
    return " · ".join(part for part in parts if part)


def verdict(match: Contest) -> str:
    """Who has won the match, or who leads it."""
    score = match.score
    if score.wins == score.losses:
        return "All square"
    leader = match.names[score.losses > score.wins]
    return f"{_does(leader, 'win')} the match" if score.is_final else _does(leader, "lead")


def rounds_in_words(count: int) -> str:
    return "1 round" if count == 1 else f"{count:,} rounds"


def _does(name: str, verb: str) -> str:
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def _result(match: Contest, last: Round) -> Words:
    why, score = rule(last.player, last.rival), match.score
    if last.outcome is Outcome.TIE and not score.is_final:
        return Words("Tie", why)
    has_won = score.wins > score.losses if score.is_final else last.outcome is Outcome.WIN
    ending = " the match!" if score.is_final else ""
    if not isinstance(match, Match):
        return Words(f"{match.names[not has_won]} wins{ending}", why, "good")
    if has_won:
        return Words(f"{_does(match.names[0], 'win')}{ending}", why, "good")
    return Words(f"Computer wins{ending.rstrip('!')}", why, "bad")


def _how_to_throw(match: Contest) -> str:
    if match.phase is Phase.COUNTING:
        return "Throw on “Shoot!”"
    return match.hint


def _invitation(match: Contest, has_camera: bool) -> Words:
    if not isinstance(match, Match):
        if not has_camera:
            return Words("Two players need a camera", "Switch one on, or play a video.", "muted")
        return Words("Throw together", "One hand on each side of the picture.")
    if not has_camera:
        *others, last = (KEYS[move] for move in match.moves)
        return Words("Your move", f"Press {', '.join(others)} or {last} to throw.")
    return Words("Show me a hand", "Pump and throw, or hold it still to be counted in.")

"""What there is to say of a match once it has been played."""

from typing import NamedTuple

from gamelab.rps.match.phases import Contest
from gamelab.rps.match.score import Round
from gamelab.rps.match.words import rounds_in_words, tally, verdict
from gamelab.rps.players.giveaways.finding import Giveaway
from gamelab.rps.players.giveaways.habits import ROLL_A_DIE
from gamelab.rps.players.giveaways.study import Study, study
from gamelab.rps.players.profile import RECALL
from gamelab.rps.players.versus import Versus
from gamelab.rps.rules import Outcome, beats
from gamelab.words import counted


class Report(NamedTuple):
    headline: str
    names: tuple[str, ...]
    points: tuple[int, int]
    tally: str
    rounds: tuple[Round, ...]
    standing: str
    """Where the match leaves the players on the leaderboard."""
    tells: str = ""
    habit: str = ""
    advice: str = ""
    """These three are empty for a match of two people."""


def report(match: Contest, standing: str = "") -> Report:
    score = match.score
    points, rounds = (score.wins, score.losses), tuple(score.rounds)
    return Report(verdict(match), tuple(match.names), points, tally(score), rounds, standing)


def report_against_computer(versus: Versus, standing: str = "") -> Report:
    """Habits are drawn from all the player's recalled rounds, since one match proves little."""
    rounds = versus.profile.rounds[-RECALL:]
    found = study(rounds, versus.match.moves)
    return report(versus.match, standing)._replace(
        tells=_tells(versus, found),
        habit=_habit(found.clearest_habit, len(rounds)),
        advice=_advice(found),
    )


def won_by_tells(versus: Versus) -> int:
    """The rounds that the computer won, and would not have won with the move that habit chose."""
    return sum(
        played.outcome is Outcome.LOSS and not beats(read.instead_of, played.player)
        for played in versus.match.score.rounds
        if (read := versus.read_in(played)) and read.instead_of
    )


def _tells(versus: Versus, found: Study) -> str:
    score = versus.match.score
    if not any(level is not None for played in score.rounds for level in played.tells):
        return "It saw none in this match: they need the camera."
    proved = [f"{each.title}." for each in found.giveaways if each.kind == "tell"]
    won = f"The computer owes them {won_by_tells(versus):,} of its {counted(score.losses, 'win')}."
    return " ".join([won if score.losses else "They won the computer nothing.", *proved[:2]])


def _habit(habit: Giveaway | None, rounds: int) -> str:
    if habit is None:
        return f"None stands out in your last {rounds_in_words(rounds)}."
    return habit.text if habit.is_proved else f"{habit.title} (not proved). {habit.detail}"


def _advice(found: Study) -> str:
    if found.giveaways:
        return found.giveaways[0].advice
    return found.clearest_habit.advice if found.clearest_habit else ROLL_A_DIE

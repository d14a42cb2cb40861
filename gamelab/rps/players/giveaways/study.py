"""All that a player's rounds give away."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import SIGNS
from gamelab.rps.players.giveaways.finding import Giveaway
from gamelab.rps.players.giveaways.habits import ROLL_A_DIE, HabitSearch, Question
from gamelab.rps.players.giveaways.tells import Tell, TellSearch
from gamelab.rps.players.hit_rate import hit_rates
from gamelab.rps.rules import THREE, Move, Outcome

LATELY = 50
"""People change, so this many of the latest rounds are searched by themselves too."""
LATELY_STRICTNESS = math.log(10_000)
"""The extra evidence that those need, since every new round gives them a fresh chance."""


class Habit(NamedTuple):
    """How often each of a few things was done, and whether that is a giveaway."""

    counts: tuple[int, ...]
    is_proved: bool


class Leak(NamedTuple):
    """How one sign looked before each move, on average."""

    rounds: int
    means: dict[Move, float]


class Study(NamedTuple):
    giveaways: list[Giveaway]
    """All that is proved, the strongest first."""
    best_guess: Tell | None
    """The likeliest tell, proved or not."""
    clearest_habit: Giveaway | None
    """The strongest habit or pattern, proved or not."""
    throws: Habit
    after: dict[Outcome, Habit]
    leaks: dict[str, Leak]


def study(rounds: Sequence[Played], moves: Sequence[Move] = THREE) -> Study:
    faces, throws = TellSearch(rounds, moves), HabitSearch(rounds, moves)
    tells, answered = faces.proved(), throws.proved()
    habits = [giveaway for _, giveaway in answered]
    if len(rounds) > 2 * LATELY:
        tells = tells or [
            tell._replace(giveaway=_lately(tell.giveaway))
            for tell in TellSearch(rounds[-LATELY:], moves).proved(LATELY_STRICTNESS)
        ]
        habits = habits or [
            _lately(giveaway)
            for _, giveaway in HabitSearch(rounds[-LATELY:], moves).proved(LATELY_STRICTNESS)
        ]
    proved = [*(tell.giveaway for tell in tells), *habits] or _unexplained(rounds, moves)

    def habit(question: Question) -> Habit:
        return Habit(tuple(question.counts.tolist()), any(x is question for x, _ in answered))

    return Study(
        giveaways=sorted(proved, key=lambda giveaway: -giveaway.evidence),
        best_guess=tells[0] if tells else faces.likeliest(),
        clearest_habit=habits[0] if habits else throws.clearest(),
        throws=habit(throws.throws),
        after={result: habit(question) for result, question in throws.after.items()},
        leaks={sign: _leak(sign, rounds, moves) for sign in SIGNS},
    )


def _lately(giveaway: Giveaway) -> Giveaway:
    detail = giveaway.detail[0].lower() + giveaway.detail[1:]
    return giveaway._replace(detail=f"In your last {LATELY} rounds, {detail}")


def _unexplained(rounds: Sequence[Played], moves: Sequence[Move]) -> list[Giveaway]:
    """An opponent that provably wins too often has found something, even if nothing here has."""
    rates = hit_rates([each for each in rounds if each.level == rounds[-1].level], moves)
    if not rates or not (now := rates[-1]).is_reading:
        return []
    detail = (
        f"It won {now.hits:,} of {now.rounds:,} rounds, where random play wins about "
        f"{now.luck * now.rounds:,.0f}, though no one habit or tell explains that yet."
    )
    return [Giveaway("pattern", "The computer is reading you", detail, ROLL_A_DIE)]


def _leak(sign: str, rounds: Sequence[Played], moves: Sequence[Move]) -> Leak:
    looks: dict[Move, list[float]] = {move: [] for move in moves}
    for played in rounds:
        if (look := getattr(played.tells, sign)) is not None:
            looks[played.player].append(look)
    means = {move: fmean(seen) for move, seen in looks.items() if seen}
    return Leak(sum(map(len, looks.values())), means)

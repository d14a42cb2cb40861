"""Habits and patterns: ways to foresee a throw from the rounds before it.

Each is a question about some of the rounds, such as "what did they do after a win?". Its answers
compete with random play, and then with the findings already made, so that one way of playing is
not reported under several names.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.rps.match.played import Played
from gamelab.rps.players.giveaways.finding import Counts, Giveaway, log_mixture
from gamelab.rps.rules import THREE, Move, Outcome, outcome, points
from gamelab.words import counted

BY_LUCK = 0.005
"""The most often that a random player is ever told of a habit or a pattern."""
LONGEST_CYCLE = 16
FEWEST = 3
"""Fewer rounds than this do not even suggest a habit."""
RELATIONS = ("repeat", "throw what beats", "throw what loses to")
"""What a throw can be to an earlier one, in the order of `points` modulo 3."""
ROLL_A_DIE = "Let something else choose for you, such as the last digit of a clock."


class Question(NamedTuple):
    kind: Literal["habit", "pattern"]
    subject: str
    """How a sentence about it begins, such as "After a win you"."""
    verbs: Sequence[str]
    """The possible answers."""
    widths: Sequence[int]
    """How many moves give each answer."""
    rounds: Counts
    answers: Counts
    lag: int = 0
    """How many rounds back it looks, if it compares a throw with one of the player's own."""

    @property
    def counts(self) -> Counts:
        return np.bincount(self.answers, minlength=len(self.verbs))


class HabitSearch:
    def __init__(self, rounds: Sequence[Played], moves: Sequence[Move]) -> None:
        self._rounds, self._moves = rounds, moves
        self._thrown = np.array([moves.index(played.player) for played in rounds], int)
        self._relation = np.array([[points(x, y) % 3 for y in moves] for x in moves])
        self.throws = self._which_move("habit", "You", np.arange(len(rounds)))
        results = np.array([outcome(each.player, each.computer) for each in rounds[:-1]], str)
        self.after = {
            result: self._shift(f"After a {result} you", 1 + np.flatnonzero(results == result))
            for result in Outcome
        }
        self._questions = [self.throws, *self.after.values(), *self._other_questions()]
        self._needed = math.log(len(self._questions) / BY_LUCK)

    def proved(self, strictness: float = 0.0) -> list[tuple[Question, Giveaway]]:
        explained = self._at_random()
        explained_by = np.full(len(self._rounds), -1)
        open_questions = self._questions
        found: list[tuple[Question, Giveaway]] = []
        while True:
            question, evidence = self._strongest(open_questions, explained)
            if evidence < strictness:
                break
            shares = (question.counts + 0.5) / (question.counts + 0.5).sum() / question.widths
            explained[question.rounds] = np.log(shares[question.answers])
            explained_by[question.rounds] = len(found)
            found.append((question, self._describe(question, evidence - strictness)))
            # A cycle shows at every multiple of its length, and in each of its pairs of throws.
            open_questions = [
                each
                for each in open_questions
                if each is not question and not each.kind == found[-1][1].kind == "pattern"
            ]
        # A broad finding is dropped once narrower ones have explained most of its rounds.
        return [
            (question, giveaway)
            for number, (question, giveaway) in enumerate(found)
            if (explained_by[question.rounds] == number).mean() > 0.4
        ]

    def clearest(self) -> Giveaway | None:
        """The strongest habit, proved or not, if any fits better than random play. Patterns are
        left out: there are so many that one of them always seems to fit."""
        asked = [x for x in self._questions if x.kind == "habit" and len(x.rounds) >= FEWEST]
        if not asked:
            return None
        question, evidence = self._strongest(asked, self._at_random())
        return self._describe(question, evidence) if evidence > -self._needed else None

    def _at_random(self) -> Floats:
        """The log-likelihood of each throw for a random player."""
        return np.full(len(self._rounds), -math.log(len(self._moves)))

    def _strongest(
        self, questions: Sequence[Question], explained: Floats
    ) -> tuple[Question, float]:
        def evidence(question: Question) -> float:
            counts = question.counts
            fit = log_mixture(counts, (0.5,) * len(counts)) - counts @ np.log(question.widths)
            return float(fit - explained[question.rounds].sum()) - self._needed

        return max(((each, evidence(each)) for each in questions), key=lambda pair: pair[1])

    def _other_questions(self) -> Iterator[Question]:
        thrown, later = self._thrown, np.arange(1, len(self._thrown))
        theirs = np.array([self._moves.index(played.computer) for played in self._rounds], int)
        yield self._shift("You", later)
        verbs = [f"{verb} the computer's last move" for verb in ("copy", *RELATIONS[1:])]
        yield self._compare("habit", "You", verbs, later, theirs[:-1])
        for place, last in enumerate(self._moves):
            yield self._which_move("habit", f"After {last.word} you", later[thrown[:-1] == place])
        for (one, first), (two, second) in product(enumerate(self._moves), repeat=2):
            rounds = later[1:][(thrown[:-2] == one) & (thrown[1:-1] == two)]
            yield self._which_move("pattern", f"After {first.word} then {second.word} you", rounds)
        for lag in range(2, LONGEST_CYCLE + 1):
            verbs = [f"{verb} your move from {lag} rounds before" for verb in RELATIONS]
            rounds = later[lag - 1 :]
            yield self._compare("pattern", "You", verbs, rounds, thrown[:-lag])._replace(lag=lag)

    def _which_move(
        self, kind: Literal["habit", "pattern"], subject: str, rounds: Counts
    ) -> Question:
        verbs = [f"throw {move.word}" for move in self._moves]
        return Question(kind, subject, verbs, [1] * len(verbs), rounds, self._thrown[rounds])

    def _shift(self, subject: str, rounds: Counts) -> Question:
        verbs = [f"{verb} your last move" for verb in RELATIONS]
        return self._compare("habit", subject, verbs, rounds, self._thrown[rounds - 1])._replace(
            lag=1
        )

    def _compare(
        self,
        kind: Literal["habit", "pattern"],
        subject: str,
        verbs: Sequence[str],
        rounds: Counts,
        earlier: Counts,
    ) -> Question:
        half = len(self._moves) // 2
        answers = self._relation[self._thrown[rounds], earlier]
        return Question(kind, subject, verbs, (1, half, half), rounds, answers)

    def _describe(self, question: Question, evidence: float) -> Giveaway:
        counts, tries = question.counts, len(question.rounds)
        by_chance = np.array(question.widths) / len(self._moves)
        excess = counts / tries - by_chance
        answer = int(np.abs(excess / np.sqrt(by_chance * (1 - by_chance))).argmax())
        verb, is_often = question.verbs[answer], excess[answer] > 0
        tally = (
            f"{counted(int(counts[answer]), 'time')} in {tries:,}, "
            f"against about {by_chance[answer] * tries:,.0f} for a random player."
        )
        is_every_round = tries == len(self._rounds) - question.lag
        if is_often and is_every_round and (cycle := self._cycle(question.lag, answer)):
            title = f"You go round a cycle: {', '.join(move.word for move in cycle)}"
            detail = f"You {verb} {tally}"
            return Giveaway("pattern", title, detail, f"Break the cycle. {ROLL_A_DIE}", evidence)
        title = f"{question.subject} {'tend to' if is_often else 'seldom'} {verb}"
        when = question.subject.removesuffix("You").removesuffix(" you")
        advice = f"{when}, {verb}" if when else verb[0].upper() + verb[1:]
        advice += " less often." if is_often else " more often."
        return Giveaway(question.kind, title, f"You did so {tally}", advice, evidence)

    def _cycle(self, lag: int, relation: int) -> Sequence[Move]:
        """The run of throws that the player goes round, if there is one."""
        if lag == 1 and relation and len(self._moves) == len(THREE):
            return [THREE[step * relation % 3] for step in range(3)]
        if lag < 2 or relation:
            return ()
        throws = [played.player for played in self._rounds]
        runs = Counter(tuple(throws[at : at + lag]) for at in range(len(throws) - lag + 1))

        def turns(run: tuple[Move, ...]) -> int:
            return sum(runs[each] for each in {run[at:] + run[:at] for at in range(lag)})

        run = max(runs, key=turns)
        shortest = next(run[:size] for size in range(1, lag + 1) if run == run[size:] + run[:size])
        # A player who keeps to a cycle four throws in five gets this share of runs right.
        is_kept = turns(run) >= max(lag, runs.total() * 0.8**lag)
        return shortest if is_kept and len(shortest) > 1 else ()

"""A choice told in order: what the habits said, how the tells moved it, and what was played."""

from gamelab.rps.opponents.classic import STRIKES, Strikes
from gamelab.rps.opponents.explanation import Thinking

NOTICEABLE = 0.02
"""A smaller change in the odds is not worth a word."""


def story(thinking: Thinking, strikes: Strikes | None = None) -> list[str]:
    steps = [_habits(thinking), _tells(thinking), _choice(thinking)]
    if strikes is not None:
        leader = "Your tells lead" if strikes.tells_lead else "Habit leads"
        steps.append(f"{leader}, with {strikes.against} of {STRIKES} strikes.")
    return steps


def _habits(thinking: Thinking) -> str:
    habits = thinking.habits
    if habits is None or max(habits.values()) - min(habits.values()) < NOTICEABLE:
        return "Your habits pointed nowhere."
    likeliest = max(habits, key=habits.__getitem__)
    return f"Your habits said {likeliest.word}, at {habits[likeliest]:.0%}."


def _tells(thinking: Thinking) -> str:
    before, after, read = thinking.before_tells, thinking.odds, thinking.read
    move = max(after, key=lambda each: abs(after[each] - before[each]))
    if abs(after[move] - before[move]) < NOTICEABLE:
        return "It went by no tells." if thinking.tells is None else "Your tells hardly moved that."
    seen = f"{read.seen.capitalize()}. " if read and read.seen else ""
    return f"{seen}Your tells took {move.word} from {before[move]:.0%} to {after[move]:.0%}."


def _choice(thinking: Thinking) -> str:
    move, read = thinking.move.word, thinking.read
    if read and read.instead_of:
        return f"So it played {move}, in place of {read.instead_of.word}."
    if read is None and thinking.prediction is None:
        return f"It played {move} at random."
    return f"So it played {move}."

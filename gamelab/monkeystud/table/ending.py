"""What to tell people when their game is over, and what to offer next."""

from typing import NamedTuple

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.narration import does
from gamelab.monkeystud.table.ladder import Career, ladder_of, rung_of
from gamelab.monkeystud.table.monkeys import seat
from gamelab.monkeystud.table.rating import can_be_rated
from gamelab.monkeystud.table.session import Session
from gamelab.words import counted


class Ending(NamedTuple):
    title: str
    tally: str
    next_games: dict[str, list[Entrant]]
    """The games to offer, by their buttons' words. The first is the main one."""


def ending(session: Session, career: Career, game: int | None) -> Ending:
    """The end of a game. The `career` includes its result, if it was rated."""
    winner = session.game.winner
    title = f"{does(session.names[winner], 'win')} the game" if winner else "Out of chips"
    tally = f"{counted(session.number, 'hand')}."
    again = {"Play again": seat([(each.name, each.bot) for each in session.entrants.values()])}
    result = career.result_of(game)
    if session.coached and can_be_rated(session.entrants.values()):
        why = "Given up when the coach came on." if result else "Not rated, as the coach was on."
        return Ending(title, f"{tally} {why}", again)
    if result is None:
        return Ending(title, tally, again)

    tally += f" Rating {rating_change(result.before, result.after)}."
    if (rung := rung_of(result.bots)) is None:
        return Ending(title, tally, again)
    ladder, match = ladder_of(rung), career.matches(rung)[-1]
    tally, table = f"{tally}\n{match.words}", career.next_table(rung)
    if not match.is_won:
        return Ending(title, tally, {"New match" if match.is_lost else "Next game": table})
    if career.has_topped(ladder):
        had_topped = Career(career.results[:-1]).has_topped(ladder)
        title = "You win the match" if had_topped else "You top the ladder"
        return Ending(title, tally, {"New match": table})
    above = career.next_rung(ladder)
    name = "the top rung" if above.tables[1:] else above.name
    next_games = {f"Next: {name}": career.next_table(above), "New match": table}
    return Ending("You win the match", tally, next_games)


def rating_change(before: float, after: float) -> str:
    """Such as "1,020 (+20)"."""
    change = round(after) - round(before)
    return f"{round(after):,} ({f'{change:+}'.replace('-', '−') if change else 'unchanged'})"

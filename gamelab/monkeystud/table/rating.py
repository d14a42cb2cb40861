"""Which games are rated, and how each moves the player's rating."""

from collections.abc import Collection, Iterable, Mapping
from statistics import fmean

from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand_state import HandState
from gamelab.monkeystud.table.monkeys import MONKEYS
from gamelab.monkeystud.table.session import Session

FIRST_RATING = 1000
MOST_CHANGE = 40
"""Elo's K: the most that one game can move a rating."""
LEVEL_CHIPS = STARTING_CHIPS * 9 // 10
"""With fewer chips than this, a player who turns to the coach gives the game up. Otherwise the
coach would be a way out of any loss."""


def can_be_rated(entrants: Iterable[Entrant]) -> bool:
    """Whether this is one person against monkeys. Nobody else has a rating to measure by."""
    return [each.bot for each in entrants if each.bot not in MONKEYS] == [PERSON]


def is_rated(session: Session) -> bool:
    return can_be_rated(session.entrants.values()) and not session.coached


def is_at_stake(session: Session) -> bool:
    """Whether giving this game up would be a loss: it is rated, and the person has made a move."""
    if not is_rated(session) or session.is_decided:
        return False
    state = HandState(session.hand.history)
    has_moved = any(state.players[turn.seat] in session.people for turn, _ in state.moves)
    return has_moved or session.game.hands > 0


def is_behind(session: Session) -> bool:
    return session.hand.chips[session.people[0]] < LEVEL_CHIPS


def final_scores(session: Session) -> dict[str, float]:
    """If this hand ended a rated game for the person, their score against each rival.

    That is 1 for outlasting them, a half for going out in the same hand, and otherwise 0.
    """
    chips, hand = session.game.chips, session.hand
    if session.is_watched or not (is_rated(session) and session.is_decided):
        return {}
    if session.people_left:
        return {bot.id: 1.0 for bot in session.bots}
    return {
        bot.id: 0.0 if chips[bot.id] else 0.5 if hand.cards(bot.id) else 1.0 for bot in session.bots
    }


def scores_on_giving_up(rivals: Iterable[Entrant], chips: Mapping[str, int]) -> dict[str, float]:
    """The person has outlasted only those who are already out."""
    return {rival.id: 0.0 if chips[rival.id] else 1.0 for rival in rivals}


def elo_change(rating: float, other: float, score: float) -> float:
    """How far a score from 0 to 1 against the `other` rating moves this one."""
    return MOST_CHANGE * (score - 1 / (1 + 10 ** ((other - rating) / 400)))


def rating_after(rating: float, rivals: Collection[Entrant], scores: Mapping[str, float]) -> float:
    """Elo's update, averaged over the rivals."""
    changes = (elo_change(rating, MONKEYS[each.bot].rating, scores[each.id]) for each in rivals)
    return rating + fmean(changes)

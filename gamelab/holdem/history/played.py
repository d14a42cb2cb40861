"""A hand as scripts get it, from Python or as JSON: amounts in whole units, and cards as text."""

from typing import NamedTuple

from gamelab import cards
from gamelab.holdem.history.hands import AdjustedHand


class PlayerResult(NamedTuple):
    name: str
    cards: str | None
    paid: float
    won: float
    expected: float
    position: str
    stack: float | None
    cashed_out: bool


class PlayedHand(NamedTuple):
    id: str
    board: str
    players: list[PlayerResult]
    site: str
    time: str | None
    game: str
    tournament: str | None
    unit: str
    big_blind: float
    hero: str | None
    pot: float
    rake: float
    boards: list[str]
    all_in: int | None


class Histories(NamedTuple):
    hands: list[PlayedHand]
    unread: list[str]
    """A sentence for each hand or file that could not be read."""


def as_played(adjusted: AdjustedHand) -> PlayedHand:
    hand, boards = adjusted.hand, list(map(cards.names, adjusted.hand.boards))
    players = [
        PlayerResult(
            each.name, cards.names(each.cards) if each.cards else None, each.paid / 100,
            each.won / 100, expected / 100, each.position,
            None if each.stack is None else each.stack / 100, each.cashed_out,
        )
        for each, expected in zip(hand.players, adjusted.expected, strict=True)
    ]  # fmt: skip
    return PlayedHand(
        id=hand.id,
        board=boards[0],
        players=players,
        site=hand.site,
        time=hand.time or None,
        game=hand.game.name,
        tournament=hand.tournament or None,
        unit=hand.unit,
        big_blind=hand.big_blind / 100,
        hero=None if hand.hero is None else hand.players[hand.hero].name,
        pot=hand.pot / 100,
        rake=hand.rake / 100,
        boards=boards,
        all_in=adjusted.all_in,
    )

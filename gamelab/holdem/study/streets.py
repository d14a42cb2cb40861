"""Equity on other boards: after each next card, and on the streets before."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from gamelab import cards
from gamelab.errors import GameLabError
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.omaha_spot import AnySpot
from gamelab.holdem.results import Odds, Result
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import STREETS

_EACH_CARD = Options(seed=1, error=0.002, preview=True, spare_cores=1, quick=0.1, patience=0.1)
_EACH_STREET = Options(seed=1, error=0.0005, preview=True, spare_cores=1, patience=1.0)


def next_cards(spot: AnySpot) -> Iterator[dict[int, Result]]:
    """The result after each card that can come next, filling in as they are worked out."""
    found: dict[int, Result] = {}
    for card in reversed(spot.deck if spot.to_come else []):
        with suppress(GameLabError):  # In every deal that fits, a player holds it.
            for update in stream(spot.with_card(card), _EACH_CARD):
                found[card] = update.result
                yield dict(found)


def earlier_streets(scenario: Scenario, seat: int) -> Iterator[dict[str, Odds]]:
    """A seat's odds on each street before this one, with the folds and ranges of that time."""
    board, found = cards.read_cards(scenario.board), dict[str, Odds]()
    for size, street in STREETS.items():
        then = replace(scenario, board=cards.names(board[:size]))
        if size < len(board) and seat not in then.folded:
            with suppress(GameLabError):  # Ranges that clashed then still do: the answer says so.
                spot = then.any_spot()
                for update in stream(spot, _EACH_STREET):
                    found[street] = update.result.players[spot.seats.index(seat)]
                    yield dict(found)

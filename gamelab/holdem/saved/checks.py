"""What a scenario from outside must satisfy before it may reach the table."""

from dataclasses import replace

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.hits.filters import HITS
from gamelab.holdem.ranges import parse
from gamelab.holdem.scenario import AMOUNTS, MAX_SEAT_NAME, Scenario
from gamelab.holdem.spot import STREETS, check_players


def checked(scenario: Scenario) -> Scenario:
    """Check a scenario's shape. Its texts need not be readable: the tab marks those for mending."""
    for field in ("board", "dead", "game", *AMOUNTS):
        _check_text(getattr(scenario, field), cards.MAX_LENGTH)
    check_players(len(scenario.seats), scenario.rules)
    if type(scenario.advised) is not int or not 0 <= scenario.advised < len(scenario.seats):
        raise BadInput("The seat that is advised is not at the table.")
    for seat in scenario.seats:
        _check_text(seat.name, MAX_SEAT_NAME)
        for text in (seat.text, seat.calls):
            _check_text(text, parse.MAX_LENGTH)
        for text in (seat.stack, seat.paid):
            _check_text(text, cards.MAX_LENGTH)
        if seat.position not in ("", *POSITIONS):
            raise BadInput(f"“{seat.position}” is not one of {', '.join(POSITIONS)}.")
        if not isinstance(seat.folded, bool) or not _is_street(seat.folded_on):
            raise BadInput("A fold is true or false, with 0, 3, 4 or 5 cards on the board.")
        for street, hit, keeps in seat.filters:
            if not (street and _is_street(street) and hit in HITS and isinstance(keeps, bool)):
                raise BadInput(f"“{hit}” with {street} cards on the board is no hit to filter by.")
    return replace(scenario, game=scenario.rules.name)


def _is_street(size: object) -> bool:
    return type(size) is int and size in STREETS


def _check_text(text: object, limit: int) -> None:
    if not isinstance(text, str) or len(text) > limit:
        raise BadInput(f"“{str(text)[:24]}” should be text of at most {limit:,} characters.")

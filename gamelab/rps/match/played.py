"""A finished round, as it is recorded and learned from."""

from typing import NamedTuple

from gamelab.rps.match.tells import Tells
from gamelab.rps.rules import Move


class Played(NamedTuple):
    player: Move
    computer: Move
    tells: Tells = Tells()
    level: str = ""
    time: str = ""
    """When it ended: ISO 8601, in UTC."""

"""The games that the table can deal."""

import re
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.words import joined


class Game(NamedTuple):
    name: str
    title: str
    short_title: str
    hand_size: int

    @property
    def is_omaha(self) -> bool:
        """Whether a hand is exactly two of its own cards and three of the board's."""
        return self.hand_size > 2

    @property
    def most_seats(self) -> int:
        return min(10, (52 - 5) // self.hand_size)


HOLDEM = Game("holdem", "Hold'em", "Hold’em", 2)
OMAHA = Game("omaha", "Omaha", "Omaha", 4)
OMAHA5 = Game("omaha5", "Five-card Omaha", "Omaha 5", 5)
GAMES = {game.name: game for game in (HOLDEM, OMAHA, OMAHA5)}
SIZE_WORDS = {2: "two", 4: "four", 5: "five"}

_OTHER_NAMES = {"plo": OMAHA, "plo4": OMAHA, "omaha4": OMAHA, "plo5": OMAHA5, "texasholdem": HOLDEM}
_HI_LO = re.compile(r"hilo|highlow|hl$|8|bigo")


def read_game(text: str) -> Game:
    name = re.sub(r"[\W_]", "", text.lower())
    if game := GAMES.get(name) or _OTHER_NAMES.get(name):
        return game
    if _HI_LO.search(name):
        raise BadInput("Omaha hi-lo is not supported: only the high hand wins here.")
    raise BadInput(f"“{text}” is not a game here. Choose {joined(list(GAMES), 'or')}.")

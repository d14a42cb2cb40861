"""The history string: one hand as `id:code:value` tokens with a space between them."""

from typing import NamedTuple

SEAT, ANTE, DOWN, UP, CALL, BET, FOLD, REVEAL, WIN, ODD_CHIPS = "SADUCBFRWZ"
MOVES = (FOLD, CALL, BET)
"""What a player may reply."""


class Event(NamedTuple):
    player: str
    code: str
    value: str

    def __str__(self) -> str:
        return ":".join(self)


def events(history: str) -> list[Event]:
    """The tokens of a history that the engine wrote. `history_parser` checks a pasted one."""
    return [Event(*token.split(":")) for token in history.split()]


def amounts(history: str, code: str) -> dict[str, int]:
    """Each player's chips under a code that comes once a hand, such as SEAT or WIN."""
    mark = f":{code}:"
    found = (token.split(mark) for token in history.split() if mark in token)
    return {player: int(chips) for player, chips in found}


def is_over(history: str) -> bool:
    """Whether the pot has been paid, which is how a bot knows the end-of-hand call."""
    return ":W:" in history

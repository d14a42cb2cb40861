"""Why a hand or a file was not read."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from gamelab.errors import BadInput


class Reason(StrEnum):
    OTHER_SITE = "Another site or language"
    OTHER_GAME = "Another game"
    UNFINISHED = "Cut short or cancelled"
    UNBALANCED = "Does not add up"
    IMPOSSIBLE = "Cannot have happened"
    UNCLEAR = "Text that is not clear"
    NO_HISTORY = "No hand history"
    FILE = "Could not be opened"


class Unread(BadInput):
    """The words follow the hand's name, such as "is cut short."."""

    def __init__(self, reason: Reason, words: str) -> None:
        super().__init__(words)
        self.reason = reason


class Refusal(NamedTuple):
    reason: Reason
    text: str
    """A sentence that names the hand or the file, and the cause."""


def by_reason(refusals: Iterable[Refusal]) -> dict[Reason, list[str]]:
    """The sentences for each reason, with the commonest reason first."""
    groups: dict[Reason, list[str]] = {}
    for reason, text in refusals:
        groups.setdefault(reason, []).append(text)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

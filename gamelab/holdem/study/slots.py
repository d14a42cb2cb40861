"""The fields in which a decision's amounts are typed, read one at a time."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np

from gamelab.errors import BadInput
from gamelab.holdem.amounts import read_amount, split_list
from gamelab.holdem.hits.filters import Filter, named_hits, passing, read_hits
from gamelab.holdem.hits.omaha_strength import SLICES
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.parse import reading
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study import omaha_ranges

Slot = tuple[str, int | None]
"""The name of a field of the scenario, or of one of its seats with that seat's number."""

_TITLES = {
    "pot": "The pot", "to_call": "To call", "bet": "The bet", "blinds": "The blinds",
    "ante": "The ante", "prizes": "The prizes", "bet_width": "How widely they bet",
    "call_width": "How widely they call", "stack": "stack", "paid": "bet", "calls": "calling range",
}  # fmt: skip


class WrongAmount(BadInput):
    """Something is wrong with the text of one slot."""

    def __init__(self, slot: Slot, message: str) -> None:
        super().__init__(message)
        self.slot = slot


def slot_text(scenario: Scenario, slot: Slot) -> str:
    field, seat = slot
    return str(getattr(scenario if seat is None else scenario.seats[seat], field))


def read_slot(scenario: Scenario, field: str, seat: int | None = None) -> float | None:
    """The amount in a slot; None if it is blank."""
    with _reading(scenario, (field, seat)) as text:
        return read_amount(text) if text else None


def read_stack(scenario: Scenario, seat: int) -> float:
    """A seat's stack. A blank one is infinite, since it covers every bet."""
    stack = read_slot(scenario, "stack", seat)
    if stack == 0:
        raise WrongAmount(("stack", seat), f"{scenario.whose(seat)} stack must be above 0.")
    return math.inf if stack is None else stack


def read_blinds(scenario: Scenario) -> tuple[float, float]:
    with _reading(scenario, ("blinds", None)) as text:
        if not text:
            return 0.0, 0.0
        blinds = [read_amount(each) for each in split_list(text.replace("/", " "))]
        if len(blinds) != 2 or not 0 < blinds[1] >= blinds[0]:
            raise BadInput("give the small blind and then the big one, like 0.5/1.")
        return blinds[0], blinds[1]


def read_prizes(scenario: Scenario) -> list[float]:
    with _reading(scenario, ("prizes", None)) as text:
        prizes = [read_amount(each) for each in split_list(text.replace("%", ""))]
        if any(better < worse for better, worse in pairwise(prizes)):
            raise BadInput("give them from first place down, like 50,30,20.")
        return prizes


def read_width(scenario: Scenario, field: str) -> float | None:
    """A share of hands, in per cent; None if it is blank."""
    with _reading(scenario, (field, None)) as text:
        width = read_amount(text.removesuffix("%")) if text else None
        if width is not None and not 0 < width <= 100:
            raise BadInput(f"a share of hands is above 0 and at most 100%, not {text}.")
        return width


def read_calls(scenario: Scenario, seat: int, board: tuple[int, ...]) -> Range | None:
    """A calling range, given as hands or as hits such as "top pair+"; None if it is blank."""
    with _reading(scenario, ("calls", seat)) as text:
        if text and scenario.rules.is_omaha:
            if not re.fullmatch(r"(?:100|\d?\d(?:\.\d+)?) ?%", text):
                raise BadInput("in Omaha it is a best share of hands, like 30%.")
            percent = float(text[:-1])
            return omaha_ranges.strongest(np.ones(SLICES), percent) if percent else np.zeros(SLICES)
        if not named_hits(text.partition(",")[0]):
            return reading(text).weights if text else None
        if len(board) < 3:
            raise BadInput("made hands and draws need a flop.")
        hits = (Filter(len(board), hit, True) for hit in read_hits(text))
        return passing(hits, board).astype(float)


@contextmanager
def _reading(scenario: Scenario, slot: Slot) -> Iterator[str]:
    """Give a slot's text, and name the slot in any complaint about it."""
    field, seat = slot
    try:
        yield slot_text(scenario, slot).strip()
    except BadInput as error:
        title = _TITLES[field] if seat is None else f"{scenario.whose(seat)} {_TITLES[field]}"
        raise WrongAmount(slot, f"{title}: {error}") from None

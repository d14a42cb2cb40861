"""A hand that was written down with more than its history: hole cards, names, a decision.

It comes from a saved game, or is read from a bare history, a fault report, a hand of the DEBUG log,
or a file of saved hands.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.hand_state import HandState
from gamelab.monkeystud.rules.history import MOVES, SEAT, amounts
from gamelab.monkeystud.rules.history_parser import check_length, read_history
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, CARD_TEXT

HOLE_CARD_LINE = "{} is dealt {} face down"
"""How the DEBUG log shows a hole card."""

_FLAGS = re.IGNORECASE | re.MULTILINE
# The text may have been indented, or quoted in a mail. A history may run over several lines.
_HISTORY = re.compile(r"^[ \t>]*history:?[ \t]+(\S+:S:.*(?:\n[ \t]*[^\s:]+:\w:.*)*)", _FLAGS)
_OWN_CARDS = re.compile(r"^[ \t>]*hand:[ \t]*(\w\w(?:,\w\w)+)\s*$", _FLAGS)
_HOLE_CARDS = re.compile(r"^[ \t>]*hole cards:(.*)$", _FLAGS)
_LOGGED_HOLE = re.compile(r"^ACTION\s+" + HOLE_CARD_LINE.format(r"(\S+)", r"(\w\w)"), _FLAGS)


class Decision(NamedTuple):
    tokens: int
    """How many tokens of the history came before it."""
    move: str


class RecordedHand(NamedTuple):
    history: str
    holes: Mapping[str, int] = {}
    """The hole cards that are known, by id."""
    names: Mapping[str, str] = {}
    """The players' names by id: for every seat, or else empty."""
    player: str | None = None
    """The seat that the record is about."""
    tokens: int | None = None
    """If it is about one call of that seat's `play`: how many tokens that call was given."""
    number: int = 0
    """Its place in its game, counted from 1, where that is known."""

    def view(self, player: str, tokens: int | None = None) -> View:
        """The arguments of `play` after this many tokens, or at the end. The player's hole card
        must be known."""
        history = " ".join(self.history.split()[:tokens])
        state = HandState(history)
        return View(player, [self.holes[player], *state.ups[state.players.index(player)]], history)

    def decisions(self, player: str) -> list[Decision]:
        state = HandState(self.history)
        return [
            Decision(turn.token, MOVES[choice])
            for turn, choice in state.moves
            if state.players[turn.seat] == player
        ]

    def as_json(self) -> dict[str, object]:
        """What one line of a file of saved hands holds."""
        holes = {player: CARD_TEXT[card] for player, card in self.holes.items()}
        about = {} if self.player is None else {"player": self.player, "tokens": self.tokens}
        return {"history": self.history, "holes": holes, "names": dict(self.names), **about}

    def named(self, names: Mapping[str, str]) -> "RecordedHand":
        """With names for its seats. An id with no name stands for itself."""
        seats = amounts(self.history, SEAT)
        return self._replace(names={player: names.get(player, player) for player in seats})


def read_hand(text: str) -> RecordedHand:
    """One hand as a person pasted it, checked against the rules. Raises BadInput."""
    check_length(text)
    text = "\n".join(text.replace("\ufeff", "").strip().splitlines())
    if text.startswith("{"):
        return _read_saved(text)
    histories = _HISTORY.findall(text)
    _check_only_one(len(histories))
    if not histories:
        return _with_holes(read_history(text), {})
    listed = (each.rpartition(":") for line in _HOLE_CARDS.findall(text) for each in line.split())
    holes = dict(_LOGGED_HOLE.findall(text)) | {player: card for player, _, card in listed}
    history = read_history(histories[0])
    player = None
    if own := _OWN_CARDS.search(text):
        hole, *ups = own[1].split(",")
        # A bot that is out of the game is called with an earlier hand's cards, which fit nobody.
        if player := _holder(history, [_card(each) for each in ups]):
            holes[player] = hole
    hand = _with_holes(history, holes)
    return hand._replace(player=player, tokens=len(history.split())) if player else hand


def _read_saved(text: str) -> RecordedHand:
    _check_only_one(text.count('"history":'))
    saved = None
    with suppress(ValueError, RecursionError):
        saved = json.loads(text.rstrip(","))
    if not isinstance(saved, dict) or not isinstance(saved.get("history"), str):
        raise BadInput("That is not a whole saved hand. Copy its line from “{” to the last “}”.")
    hand = _with_holes(read_history(saved["history"]), _texts(saved, "holes"))
    if names := _texts(saved, "names"):
        hand = hand.named(names)
    player, tokens = saved.get("player"), saved.get("tokens")
    if player is None:
        return hand
    if not isinstance(player, str) or player not in amounts(hand.history, SEAT):
        raise BadInput(f"The saved hand is about {player!r:.40}, who has no seat in it.")
    places = [each.tokens for each in hand.decisions(player)] + [len(hand.history.split())]
    if tokens is not None and (type(tokens) is not int or tokens not in places):
        raise BadInput(f"{player} made no decision after {tokens!r:.40} tokens of the saved hand.")
    return hand._replace(player=player, tokens=tokens)


def _texts(saved: dict[str, object], field: str) -> dict[str, str]:
    found = saved.get(field, {})
    if not isinstance(found, dict) or not all(isinstance(each, str) for each in found.values()):
        raise BadInput(f"A saved hand’s “{field}” must give a text for each id.")
    return found


def _check_only_one(hands: int) -> None:
    if hands > 1:
        raise BadInput(f"That holds {hands} hands. Give one at a time.")


def _with_holes(history: str, holes: Mapping[str, str]) -> RecordedHand:
    """Join the hole cards that were shown down with these, which must fit the history."""
    state = HandState(history)
    known = {state.players[seat]: card for seat, card in state.shown.items()}
    face_up = {card for cards in state.ups for card in cards}
    for player, text in holes.items():
        card = _card(text)
        if player not in state.players:
            raise BadInput(f"There is a hole card for “{player[:40]}”, who has no seat.")
        if known.get(player, card) != card:
            raise BadInput(f"{player} shows {CARD_TEXT[known[player]]} as hole card, not {text}.")
        if card in face_up or (player not in known and card in known.values()):
            raise BadInput(f"{player}’s hole card, {text}, is dealt twice.")
        known[player] = card
    return RecordedHand(history, known)


def _card(text: str) -> int:
    if text.lower() not in CARD_NUMBER:
        raise BadInput(f"“{text[:40]}” is not a card. They run from 2c to 9s.")
    return CARD_NUMBER[text.lower()]


def _holder(history: str, ups: list[int]) -> str | None:
    """The player who shows these up cards, if anyone does."""
    state = HandState(history)
    return state.players[state.ups.index(ups)] if ups in state.ups else None

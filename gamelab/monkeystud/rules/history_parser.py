"""Read a history that a person pasted, by playing it again and checking every token."""

import re
from typing import NoReturn

from gamelab.errors import BadInput
from gamelab.monkeystud.rules.hand import MAX_SEATS, Hand
from gamelab.monkeystud.rules.history import (
    ANTE,
    BET,
    CALL,
    DOWN,
    FOLD,
    MOVES,
    ODD_CHIPS,
    REVEAL,
    SEAT,
    UP,
    WIN,
    Event,
    events,
)
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, HIDDEN

MAX_CHARACTERS = 20_000

_CARD = "[2-9][cdhs]"
_VALUES = dict.fromkeys(
    (SEAT, ANTE, CALL, BET, FOLD, WIN, ODD_CHIPS), ("[0-9]{1,12}", "a whole number of chips")
) | {
    DOWN: (HIDDEN, HIDDEN),
    UP: (_CARD, "a card from 2c to 9s"),
    REVEAL: (f"{_CARD}(,{_CARD}){{3}}", "four cards joined by commas"),
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))
_WRAPPING = "\"'`“”‘’"


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise BadInput(
            f"That is too long for one hand: the limit is {MAX_CHARACTERS:,} characters."
        )


def read_history(text: str) -> str:
    """The history as the engine would write it. It may stop short, as a bot's view does."""
    check_length(text)
    words = text.translate(_INVISIBLE).strip().strip(_WRAPPING).split()
    if words and words[0].lower() in ("history", "history:"):  # A line copied from the log.
        del words[0]
    if not words:
        raise BadInput("There is no history here. One starts like “a:S:1000 b:S:1000 a:A:1”.")
    told = [_event(word, place) for place, word in enumerate(words)]
    _play_again(told, _deal(told))
    return " ".join(map(str, told))


def _refuse(place: int, token: object, reason: str) -> NoReturn:
    raise BadInput(f"Token {place + 1}, “{str(token)[:40]}”: {reason}.")


def _event(word: str, place: int) -> Event:
    parts = word.split(":")
    if len(parts) != 3 or not parts[0] or not word.isprintable():
        _refuse(place, word, "expected id:code:value, such as a:C:4")
    player, code, value = parts[0], parts[1].upper(), parts[2].lower()
    if code not in _VALUES:
        _refuse(place, word, f"the code must be one of {' '.join(_VALUES)}")
    pattern, wanted = _VALUES[code]
    if not re.fullmatch(pattern, value):
        _refuse(place, word, f"expected {wanted} after {code}")
    return Event(player, code, str(int(value)) if value.isdigit() else value)


def _deal(told: list[Event]) -> Hand:
    """A hand with the history's seats, ante and cards. Spare cards stand in for unseen ones."""
    seats: dict[str, int] = {}
    for place, event in enumerate(told):
        if event.code != SEAT:
            break
        if event.player in seats:
            _refuse(place, event, "that player already has a seat")
        if len(seats) == MAX_SEATS:
            _refuse(place, event, f"a table has only {MAX_SEATS} seats")
        if event.value == "0":
            _refuse(place, event, "a player with no chips gets no seat")
        seats[event.player] = int(event.value)
    else:
        _refuse(place, event, "the history stops before the antes")
    if len(seats) < 2:
        _refuse(place, event, "a hand opens with two or more seats, such as a:S:1000 b:S:1000")
    if event.code != ANTE or event.value == "0":
        _refuse(place, event, f"expected an ante here, such as {told[0].player}:A:1")

    spare, ups = dict(CARD_NUMBER), []
    holes: dict[str, int] = {}
    for place, (player, code, value) in enumerate(told):
        if code == UP or (code == REVEAL and player in seats and player not in holes):
            card = value[:2]
            if card not in spare:
                _refuse(place, told[place], f"{card} has already been dealt")
            if len(spare) <= len(seats) - len(holes) and code == UP:
                _refuse(place, told[place], "the deck has run out")
            if code == UP:
                ups.append(spare.pop(card))
            else:
                holes[player] = spare.pop(card)
    down = [holes[player] if player in holes else spare.popitem()[1] for player in seats]
    return Hand(seats.items(), int(event.value), [*down, *ups, *spare.values()])


def _play_again(told: list[Event], hand: Hand) -> None:
    played = events(hand.history)
    for place, event in enumerate(told):
        while place == len(played):
            hand.act(_move(told, place, hand))
            played = events(hand.history)
        due = played[place]
        if due.code == ODD_CHIPS and Event(event.player, WIN, played[place - 1].value) in played:
            due = due._replace(player=event.player)  # Any of the winners may get them.
        if event != due:
            _refuse(place, event, f"the rules call for {_describe(due, event)} here")


def _move(told: list[Event], place: int, hand: Hand) -> str:
    """The reply that leads to the token at `place`."""
    event = told[place]
    if hand.to_act is None:
        _refuse(place, event, "the hand is already over")
    if event.player == hand.to_act and event.code in MOVES:
        raises = [later[:2] for later in told[place + 1 : place + 2]] == [(event.player, BET)]
        if event.code == BET and not hand.to_raise:
            _refuse(place, event, "nobody can bet once a player is all in")
        return BET if event.code == CALL and hand.to_call and raises else event.code
    if hand.to_call or hand.to_raise:
        _refuse(place, event, f"it is {hand.to_act[:40]}’s turn to fold, call or bet")
    return BET  # The bet of nothing, which leaves no token.


def _describe(due: Event, found: Event) -> str:
    """A token in words. The engine's own card may be a spare, so it is not named."""
    if due.code == UP:
        return f"an up card for {due.player}"
    if due.code == REVEAL and due[:2] != found[:2]:
        return f"{due.player}’s cards to be shown"
    return str(due)

"""A scenario and its answer as text, CSV or a command, and each of those read back."""

import csv
import re
import shlex
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gamelab import cards, sheets
from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.amounts import split_amounts
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.hits.filters import Filter, read_hits
from gamelab.holdem.ranges.format import one_line, write_live
from gamelab.holdem.results import HAND_RANKS, Result
from gamelab.holdem.saved.checks import checked
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.spot import STREETS, Spot

MAX_LENGTH = 1_000_000

_TABLE = {"Board": "board", "Dead": "dead", "Pot": "pot", "To call": "to_call", "Bet": "bet"}
_SEAT = {
    "Name": "name", "Position": "position", "Stack": "stack", "Put in": "paid",
    "Calls with": "calls",
}  # fmt: skip
_FILTERS = {
    f"{street} {verb}": (size, verb == "keeps")
    for size, street in STREETS.items()
    for verb in ("keeps", "drops")
    if size
}
_COMMAND = re.compile(r"(?:[$>] )?(?:\S+ -m )?gamelab holdem equity\b")
_CSV_HEADER = ("seat", "hand", "board", "dead", "method", "trials")
_VALUED = ("--board", "--dead", "--players", "--stacks", "--pot")
_IDLE = {"--trials": 1, "--seed": 1, "--error": 1, "--threads": 1}
_IDLE |= {"--exact": 0, "--json": 0, "--at-least": 0}


def as_text(scenario: Scenario, spot: Spot, update: Update) -> str:
    """All that was typed, with each player's odds."""
    lines = _labelled(_TABLE, scenario)
    for number, seat in enumerate(scenario.seats):
        details = _labelled(_SEAT, seat)
        for label, kind in _FILTERS.items():
            if hits := [each.hit for each in seat.filters if (each.street, each.keeps) == kind]:
                details.append(f"{label}: {', '.join(hits)}")
        if seat.folded:
            details.append(f"Folded: {STREETS[seat.folded_on]}")
        if number in spot.seats:
            odds = update.result.players[spot.seats.index(number)]
            win, tie = (report.marked(chance, update) for chance in (odds.win, odds.tie))
            details.append(f"Equity: {report.equity(odds)} (win {win}, tie {tie})")
        lines += [f"Seat {number + 1}: {_hand(seat)}", *(f"  {line}" for line in details)]
    return "\n".join([*lines, report.method(update.result), ""])


def as_csv(scenario: Scenario, spot: Spot, result: Result) -> str:
    figures = ("win", "tie", "lose", "equity", "std_error")
    shared = (cards.names(spot.board), cards.names(spot.dead), result.method, result.trials)
    rows = [
        (seat + 1, _narrowed(scenario.seats[seat], spot), *shared,
         *(getattr(odds, figure) for figure in figures), *odds.hand_ranks.values())
        for seat, odds in zip(spot.seats, result.players, strict=True)
    ]  # fmt: skip
    return sheets.as_text([(*_CSV_HEADER, *figures, *HAND_RANKS), *rows])


def as_command(scenario: Scenario, spot: Spot, result: Result, seed: int, asked_for: bool) -> str:
    """The command that repeats a result. `asked_for` says that the user chose its method."""
    words = ["gamelab holdem equity", *(_argument(scenario.seats[at], spot) for at in spot.seats)]
    for option, held in (("--board", spot.board), ("--dead", spot.dead)):
        if held:
            words += [option, cards.names(held)]
    if result.method == "monte_carlo":
        words.append(f"--trials {result.trials} --seed {seed}")
    elif asked_for:
        words.append("--exact")
    return " ".join(words)


def read_copied(text: str) -> Scenario | None:
    """The scenario in something that was copied. None if the text is of no such kind."""
    if len(text) > MAX_LENGTH:
        return None
    text = text.replace("\xa0", " ").strip("\ufeff` \t\r\n")
    if command := _COMMAND.match(text):
        return checked(_read_command(text[command.end() :]))
    if text.startswith(",".join(_CSV_HEADER)):
        return checked(_read_csv(text))
    if re.search(r"^\s*Seat 1: ", text, re.MULTILINE):
        return checked(_read_text(text))
    return None


def _labelled(fields: dict[str, str], holder: Scenario | Seat) -> list[str]:
    texts = {label: one_line(getattr(holder, field)) for label, field in fields.items()}
    return [f"{label}: {text}" for label, text in texts.items() if text]


def _narrowed(seat: Seat, spot: Spot) -> str:
    if seat.filters:
        return write_live(seat.weights(spot.board), spot.board)
    return _hand(seat)


def _hand(seat: Seat) -> str:
    return one_line(seat.text) or "random"


def _argument(seat: Seat, spot: Spot) -> str:
    """Quoted so that every common shell passes it on unchanged."""
    text = _narrowed(seat, spot)
    if not re.fullmatch(r"\w[\w+,:.%? -]*", text, re.ASCII):
        text = write_live(seat.weights(spot.board), ())
    return text if text.isalnum() else f'"{text}"'


def _seat(text: str) -> Seat:
    return Seat("" if text == "random" else text)


def _read_command(arguments: str) -> Scenario:
    try:
        words = shlex.split(re.sub(r"\\\r?\n", " ", re.sub("[“”]", '"', arguments)))
    except ValueError:
        raise BadInput("That command has a quote that is never closed.") from None
    hands, options = [], {}
    while words:
        option, _, value = (word := words.pop(0)).partition("=")
        if not word.startswith("--"):
            hands.append(word)
        elif option not in (*_VALUED, *_IDLE):
            raise BadInput(f"That command has an option that is not known here: {option}.")
        elif _IDLE.get(option, 1):
            options[option] = value or (words or [""]).pop(0)
    typed = Scenario.of(hands, options.get("--board", ""), options.get("--dead", ""))
    scenario = replace(typed, seats=tuple(map(_seat, hands)))
    if players := options.get("--players"):
        if not re.fullmatch(r"[0-9]{1,3}", players) or int(players) < len(hands):
            raise BadInput(f"--players {players} does not fit the {len(hands)} hands given.")
        scenario = scenario.with_players(int(players))
    if stacks := options.get("--stacks"):
        for number, stack in enumerate(split_amounts(stacks, len(scenario.seats))):
            # That command's pot lies in the middle, with no part of anyone's stack in it.
            seat = replace(
                scenario.seats[number], stack=stack, paid="0" if "--pot" in options else ""
            )
            scenario = scenario.with_seat(number, seat)
    return replace(scenario, pot=options.get("--pot", ""))


def _read_csv(text: str) -> Scenario:
    with suppress(csv.Error):
        rows = [row for row in csv.reader(text.splitlines()) if row][1:]
        if rows and min(map(len, rows)) >= len(_CSV_HEADER):
            return Scenario(tuple(_seat(row[1]) for row in rows), rows[0][2], rows[0][3])
    raise BadInput("That CSV is cut short. Copy it again.")


def _read_text(text: str) -> Scenario:
    table: dict[str, Any] = {}
    seats: list[Seat] = []
    streets = {street: size for size, street in STREETS.items()}
    for line in filter(None, map(str.strip, text.splitlines())):
        label, _, value = line.partition(": ")
        changes: dict[str, Any] = {}
        if label in _TABLE:
            table[_TABLE[label]] = value
        elif label == f"Seat {len(seats) + 1}":
            seats.append(_seat(value))
        elif seats and label in _SEAT:
            changes[_SEAT[label]] = value
        elif seats and label in _FILTERS:
            street, keeps = _FILTERS[label]
            more = (Filter(street, hit, keeps) for hit in read_hits(value))
            changes["filters"] = tuple(sorted([*seats[-1].filters, *more]))
        elif seats and label == "Folded" and value in streets:
            changes.update(folded=True, folded_on=streets[value])
        elif not line.startswith(("Equity: ", "Exact, over ", "Sampled from ")):
            shown = report.hand_text(line, 40)
            raise BadInput(f"“{shown}” is no part of a copied hand. Paste just what Copy gave.")
        if changes:
            seats[-1] = replace(seats[-1], **changes)
    return Scenario(tuple(seats), **table)

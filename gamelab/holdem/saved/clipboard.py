"""A scenario and its answer as text, CSV or a command, and each of those read back."""

import csv
import re
import shlex
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gamelab import cards, sheets
from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.amounts import split_amounts
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.games import HOLDEM
from gamelab.holdem.hits.filters import Filter, read_hits
from gamelab.holdem.omaha_spot import AnySpot, OmahaSpot
from gamelab.holdem.ranges.format import one_line, write_live, write_range
from gamelab.holdem.ranges.patterns import plain_text
from gamelab.holdem.results import HAND_RANKS, Result
from gamelab.holdem.saved.arguments import OPTIONS, decision_options, decision_scenario
from gamelab.holdem.saved.checks import checked
from gamelab.holdem.scenario import AMOUNTS, UNKNOWN, Scenario, Seat
from gamelab.holdem.spot import STREETS
from gamelab.holdem.study.advice import Advice
from gamelab.holdem.study.question import Question

MAX_LENGTH = 1_000_000

_TABLE = {
    "Board": "board", "Dead": "dead", "Pot": "pot", "To call": "to_call", "Bet": "bet",
    "Blinds": "blinds", "Ante": "ante", "Prizes": "prizes", "They bet their best": "bet_width",
    "They call with their best": "call_width",
}  # fmt: skip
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
_COMMAND = re.compile(r"(?:[$>] )?(?:\S+ -m )?gamelab holdem (equity|call|shove)\b")
_ADVISED, _GAME = "Advice for seat", "Game"
_ANSWERS = ("Equity: ", "Exact, over ", "Sampled from ", "Verdict: ", "Why: ", "Option: ")
"""How the lines of a copied text begin that are no part of the question."""
_PLAIN = re.compile(r"\w[\w+,:.%? -]*", re.ASCII)
"""Text that no shell changes between double quotes."""
_NO_VERDICT = "No verdict"
_CSV_HEADER = ("seat", "hand", "board", "dead", "method", "trials")
_VALUED = ("--game", "--board", "--dead", "--players", "--stacks", "--pot")
_IDLE = {"--trials": 1, "--seed": 1, "--error": 1, "--threads": 1}
_IDLE |= {"--exact": 0, "--json": 0, "--at-least": 0}


def as_text(scenario: Scenario, spot: AnySpot, update: Update, advice: Advice | None = None) -> str:
    """All that was typed, with each player's odds and the verdict."""
    lines = _labelled(_TABLE, scenario)
    if scenario.rules.is_omaha:
        lines.insert(0, f"{_GAME}: {scenario.game}")
    if scenario.advised:
        lines.append(f"{_ADVISED}: {scenario.advised + 1}")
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
        lines += [f"Seat {number + 1}: {_hand(seat, _blank_in(scenario))}"]
        lines += [f"  {line}" for line in details]
    lines.append(report.method(update.result))
    if advice:
        lines += [f"Verdict: {advice.verdict}", *(f"Why: {words}" for words in advice.reasons)]
        weighed = (option for option in advice.options if option.gain)
        lines += [f"Option: {each.name} {each.gain and each.gain.figure}" for each in weighed]
    return "\n".join([*lines, ""])


def as_csv(scenario: Scenario, spot: AnySpot, result: Result, advice: Advice | None = None) -> str:
    """A row for each player. A decision adds its amounts, its verdict and the folded seats."""
    figures = ("win", "tie", "lose", "equity", "std_error")
    is_decision, header = _is_decision(scenario), [*_CSV_HEADER, *figures, *HAND_RANKS]
    dead = cards.read_cards(scenario.dead) if is_decision else spot.dead
    shared = (cards.names(spot.board), cards.names(dead), result.method, result.trials)
    if is_decision:
        header += [*_SEAT.values(), "folded", *AMOUNTS, "verdict", "reasons"]
    rows: list[list[Any]] = [header]
    for number in range(len(scenario.seats)) if is_decision else spot.seats:
        seat = scenario.seats[number]
        row: list[Any] = [number + 1, _narrowed(seat, spot, _blank_in(scenario)), *shared]
        if number in spot.seats:
            odds = result.players[spot.seats.index(number)]
            row += [*(getattr(odds, figure) for figure in figures), *odds.hand_ranks.values()]
        else:
            row += [""] * (len(figures) + len(HAND_RANKS))
        if is_decision:
            row += [one_line(getattr(seat, field)) for field in _SEAT.values()]
            row += [int(number not in spot.seats), *(getattr(scenario, field) for field in AMOUNTS)]
            said = [advice.verdict, " ".join(advice.reasons)] if advice else [_NO_VERDICT, ""]
            row += said if number == scenario.advised else ["", ""]
        rows.append(row)
    if scenario.rules.is_omaha:
        rows = [[*row, "game" if row is header else scenario.game] for row in rows]
    return sheets.as_text(rows)


def as_decision_command(question: Question, advice: Advice | None = None) -> str:
    """The command that weighs the same options, with the verdict in a comment below it."""
    scenario, spot = question.scenario, question.spot
    words = ["gamelab holdem", "shove" if question.can_raise else "call"]
    words += [_argument(seat, spot, UNKNOWN) for seat in scenario.seats]
    words += _game_option(scenario)
    for option, held in (("--board", spot.board), ("--dead", cards.read_cards(scenario.dead))):
        if held:
            words += [option, cards.names(held)]
    for number, seat in enumerate(scenario.seats):
        calls = question.calls.get(number)
        if calls is not None and not _PLAIN.fullmatch(seat.calls):
            scenario = scenario.with_seat(number, replace(seat, calls=write_range(calls) or "AA:0"))
    for option, value in decision_options(scenario, question.can_raise):
        words += [option, value if re.fullmatch(r"[\w.]+", value) else f'"{value}"']
    return " ".join(words) + (f"\n# {advice.verdict}" if advice else "")


def as_command(
    scenario: Scenario, spot: AnySpot, result: Result, seed: int, asked_for: bool
) -> str:
    """The command that repeats a result. `asked_for` says that the user chose its method."""
    words = ["gamelab holdem equity", *(_argument(scenario.seats[at], spot) for at in spot.seats)]
    words += _game_option(scenario)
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
        read = _read_equity_command if command[1] == "equity" else _read_decision_command
        return checked(read(text[command.end() :]))
    if text.startswith(",".join(_CSV_HEADER)):
        return checked(_with_blanks(_read_csv(text)))
    if re.search(r"^\s*Seat 1: ", text, re.MULTILINE):
        return checked(_with_blanks(_read_text(text)))
    return None


def _labelled(fields: dict[str, str], holder: Scenario | Seat) -> list[str]:
    texts = {label: one_line(getattr(holder, field)) for label, field in fields.items()}
    return [f"{label}: {text}" for label, text in texts.items() if text]


def _game_option(scenario: Scenario) -> list[str]:
    return ["--game", scenario.game] if scenario.rules.is_omaha else []


def _is_decision(scenario: Scenario) -> bool:
    own = (text for seat in scenario.seats for text in (seat.paid, seat.stack))
    return any(own) or any(getattr(scenario, field) for field in AMOUNTS)


def _blank_in(scenario: Scenario) -> str:
    """The word for a blank seat. Only a decision tells it apart from `random`."""
    return UNKNOWN if _is_decision(scenario) else "random"


def _with_blanks(scenario: Scenario) -> Scenario:
    words = (UNKNOWN, _blank_in(scenario))
    seats = (replace(seat, text="") if seat.text in words else seat for seat in scenario.seats)
    return replace(scenario, seats=tuple(seats))


def _narrowed(seat: Seat, spot: AnySpot, blank: str) -> str:
    if seat.filters:
        return write_live(seat.weights(spot.board), spot.board)
    return _hand(seat, blank)


def _hand(seat: Seat, blank: str) -> str:
    return one_line(seat.text) or blank


def _argument(seat: Seat, spot: AnySpot, blank: str = "random") -> str:
    """Quoted so that every common shell passes it on unchanged."""
    if isinstance(spot, OmahaSpot):
        return plain_text(seat.text, spot.game.hand_size) if seat.text.strip() else blank
    text = _narrowed(seat, spot, blank)
    if not _PLAIN.fullmatch(text):
        text = write_live(seat.weights(spot.board), ())
    return text if text.isalnum() else f'"{text}"'


def _split(arguments: str, valued: Collection[str]) -> tuple[list[str], list[tuple[str, str]]]:
    """A command's hands, and its options with their values."""
    try:
        text = re.sub(r"\\\r?\n", " ", re.sub("[“”]", '"', arguments))
        words = shlex.split(text, comments=True)
    except ValueError:
        raise BadInput("That command has a quote that is never closed.") from None
    hands, options = [], []
    while words:
        option, _, value = (word := words.pop(0)).partition("=")
        if not word.startswith("--"):
            hands.append(word)
        elif option not in (*valued, *_IDLE):
            raise BadInput(f"That command has an option that is not known here: {option}.")
        elif _IDLE.get(option, 1):
            options.append((option, value or (words or [""]).pop(0)))
    return hands, options


def _read_decision_command(arguments: str) -> Scenario:
    hands, options = _split(arguments, OPTIONS)
    named: dict[str, Any] = {
        name[2:].replace("-", "_"): text for name, text in options if name in OPTIONS
    }
    named["calls"] = [text for name, text in options if name == "--calls"]
    named["seat"] = _seat_number(named.get("seat", "1"))
    return decision_scenario(hands, **named)


def _seat_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", text):
        raise BadInput(f"“{text[:24]}” is not a seat's number.")
    return int(text)


def _read_equity_command(arguments: str) -> Scenario:
    hands, listed = _split(arguments, _VALUED)
    options = dict(listed)
    scenario = _with_blanks(
        Scenario.of(
            hands,
            options.get("--board", ""),
            options.get("--dead", ""),
            options.get("--game", HOLDEM.name),
        )
    )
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
        rows = list(csv.DictReader(text.splitlines()))
        if rows and not any(None in row.values() for row in rows):
            seats = (
                Seat(row["hand"], row.get("folded") == "1", **_present(row, _SEAT.values()))
                for row in rows
            )
            advised = next((at for at, row in enumerate(rows) if row.get("verdict")), 0)
            table = _present(rows[0], ("board", "dead", "game", *AMOUNTS))
            return Scenario(tuple(seats), advised=advised, **table)
    raise BadInput("That CSV is cut short. Copy it again.")


def _present(row: dict[str, str], fields: Collection[str]) -> dict[str, Any]:
    return {field: row[field] for field in fields if field in row}


def _read_text(text: str) -> Scenario:
    table: dict[str, Any] = {}
    seats: list[Seat] = []
    streets = {street: size for size, street in STREETS.items()}
    for line in filter(None, map(str.strip, text.splitlines())):
        label, _, value = line.partition(": ")
        changes: dict[str, Any] = {}
        if label in _TABLE:
            table[_TABLE[label]] = value
        elif label == _GAME:
            table["game"] = value
        elif label == _ADVISED:
            table["advised"] = _seat_number(value) - 1
        elif label == f"Seat {len(seats) + 1}":
            seats.append(Seat(value))
        elif seats and label in _SEAT:
            changes[_SEAT[label]] = value
        elif seats and label in _FILTERS:
            street, keeps = _FILTERS[label]
            more = (Filter(street, hit, keeps) for hit in read_hits(value))
            changes["filters"] = tuple(sorted([*seats[-1].filters, *more]))
        elif seats and label == "Folded" and value in streets:
            changes.update(folded=True, folded_on=streets[value])
        elif not line.startswith(_ANSWERS):
            shown = report.hand_text(line, 40)
            raise BadInput(f"“{shown}” is no part of a copied hand. Paste just what Copy gave.")
        if changes:
            seats[-1] = replace(seats[-1], **changes)
    return Scenario(tuple(seats), **table)

"""Recorded games: read from CSV, written to it, and replayed against an opponent."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from gamelab import sheets
from gamelab.errors import BadInput
from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import SIGNS, Tells
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.rules import THREE, Move, parse_move, points

MAX_MEGABYTES = 30
TELL_COLUMNS = (*SIGNS, "lean_rock", "lean_paper", "lean_scissors")

_SYNONYMS = {
    "game_id": "game",
    **dict.fromkeys(("human", "me", "user", "person"), "player"),
    **dict.fromkeys(("computer", "bot", "opp", "cpu", "ai", "comp", "machine"), "opponent"),
}
_UNSEEN = ("", "na", "n/a", "nan")
_SIDES = ("player", "opponent")
_USUAL = ["game", "round", *_SIDES]


def flatten(tells: Tells) -> list[float | None]:
    """Tells as the values of `TELL_COLUMNS`."""
    values = [*(getattr(tells, sign) for sign in SIGNS), *(tells.weights or [None] * len(THREE))]
    return [None if value is None else round(value, 4) for value in values]


def unflatten(values: Sequence[float | None]) -> Tells:
    hand, mouth, eyes, brow, squint, press, smile, rock, paper, scissors = values
    weights = None if rock is None or paper is None or scissors is None else (rock, paper, scissors)
    return Tells(hand, mouth, eyes, brow, squint, press, smile, weights)


def replay(game: Iterable[Played], opponent: Opponent) -> list[int]:
    """The points that the opponent would have scored in each round."""
    scores = []
    for played in game:
        scores.append(points(opponent.choose(played.tells), played.player))
        opponent.observe(played.player, played.computer)
    return scores


def write_game(path: Path, name: str, game: Iterable[Played]) -> None:
    rows = (
        [name, number, player, computer, level, time, *flatten(tells)]
        for number, (player, computer, tells, level, time) in enumerate(game, 1)
    )
    sheets.write_rows(path, chain([[*_USUAL, "level", "time", *TELL_COLUMNS]], rows))


def read_games(path: Path, moves: Sequence[Move] = THREE) -> list[list[Played]]:
    games: dict[str, list[tuple[int | None, Played]]] = {}
    game = ""
    for line, row in _named_rows(path, moves):
        game = row.get("game") or game  # A spreadsheet's merged cell is saved once.
        try:
            player, computer = (_move(row, side, moves) for side in _SIDES)
            tells = unflatten([_share(row, column) for column in TELL_COLUMNS])
        except BadInput as error:
            raise BadInput(f"{path.name}, line {line}: {error}") from None
        place = _round_number(row.get("round", ""))
        games.setdefault(game, []).append((place, Played(player, computer, tells)))
    if not games:
        raise BadInput(
            f"{path.name} holds no rounds. It needs the columns {', '.join(_USUAL)}, "
            "with a round on each line."
        )
    return [_in_order(rounds) for rounds in games.values()]


def _named_rows(path: Path, moves: Sequence[Move]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows that hold a round. Titles, headers, notes and totals are passed over."""
    columns: list[str] = []
    above: tuple[int, list[str]] = (0, [])
    for line, typed in sheets.read_rows(path, MAX_MEGABYTES):
        cells = [unicodedata.normalize("NFKC", cell) for cell in typed]
        names = [_column_name(cell) for cell in cells]
        row = dict(zip(columns, cells, strict=False))
        is_a_round = all(_is_move(row.get(side, ""), moves) for side in _SIDES)
        if not is_a_round and all(side in names for side in _SIDES):
            if twice := [side for side in _SIDES if names.count(side) > 1]:
                both = " and ".join(x for x, y in zip(cells, names, strict=True) if y == twice[0])
                raise BadInput(
                    f"{path.name}, line {line}: {both} could each be the {twice[0]}'s move. "
                    "Rename the one that is not."
                )
            columns = names
            continue
        if not columns and len(cells) in (2, 4) and any(_is_move(x, moves) for x in cells[-2:]):
            if len(above[1]) == len(cells):
                raise BadInput(
                    f"{path.name}, line {above[0]}: which of {above[1][-2][:40]!r} and "
                    f"{above[1][-1][:40]!r} is the person? Name the columns player and opponent."
                )
            columns = _USUAL[-len(cells) :]  # There is no header.
            row = dict(zip(columns, cells, strict=True))
        above = line, cells
        if row.get("player") or row.get("opponent"):
            yield line, row


def _column_name(cell: str) -> str:
    name = "_".join(cell.lower().split()).removesuffix("_move")
    return _SYNONYMS.get(name, name)


def _is_move(text: str, moves: Sequence[Move]) -> bool:
    try:
        return bool(parse_move(text, moves))
    except BadInput:
        return False


def _move(row: dict[str, str], side: str, moves: Sequence[Move]) -> Move:
    if not row.get(side):
        raise BadInput(f"the {side}'s move is missing.")
    return parse_move(row[side], moves)


def _share(row: dict[str, str], column: str) -> float | None:
    text = row.get(column, "")
    if text.lower() in _UNSEEN:
        return None
    try:
        value = float(text.replace(",", ".").rstrip("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise BadInput(f"{column} is {text[:40]!r}, and should be a number from 0 to 1.")
    return value


def _round_number(text: str) -> int | None:
    """A whole number, however a spreadsheet dressed it: 1200, 1,200, 1.200 or 1200.00."""
    found = re.fullmatch(r"(\d{1,3}(?:[.,'\s]\d{3}){1,2}|\d{1,9})(?:[.,]0{1,2})?", text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def _in_order(rounds: list[tuple[int | None, Played]]) -> list[Played]:
    """By round number, in case the sheet was sorted; as written if the numbers do not say."""
    numbered = {place: played for place, played in rounds if place is not None}
    if len(numbered) == len(rounds):
        return [numbered[place] for place in sorted(numbered)]
    return [played for _, played in rounds]

"""A scenario as the arguments of `call` or `shove`, and those arguments as a scenario."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gamelab.errors import BadInput
from gamelab.holdem.amounts import read_amount, split_amounts
from gamelab.holdem.betting import positions_of
from gamelab.holdem.saved.checks import checked
from gamelab.holdem.scenario import UNKNOWN, Scenario
from gamelab.holdem.spot import check_players
from gamelab.holdem.study.slots import read_blinds, read_prizes, read_width

OPTIONS = (
    "--game", "--board", "--dead", "--seat", "--pot", "--to-call", "--stacks", "--paid", "--blinds",
    "--ante", "--positions", "--folded", "--payouts", "--bet-width", "--bet", "--calls",
    "--call-width",
)  # fmt: skip
_BLANK = "?"
"""Stands for a seat's blank field in a list with an entry for each seat."""


def decision_scenario(
    hands: Sequence[str],
    seat: int = 1,
    calls: Sequence[str] = (),
    stacks: str = "",
    paid: str = "",
    positions: str = "",
    folded: str = "",
    payouts: str = "",
    **texts: str,
) -> Scenario:
    """The arguments are named after the options. `texts` are the scenario's own fields."""
    check_players(count := len(hands))
    out, hero = _seat_numbers(folded, count), seat - 1
    if not 0 <= hero < count:
        raise BadInput(f"Seat {seat} is not in the hand.")
    rivals = [at for at in range(count) if at not in (hero, *out)]
    if len(calls) not in (0, 1, len(rivals)):
        raise BadInput(f"Give --calls once, or once for each of the {len(rivals)} opponents.")
    calling = dict(zip(rivals, [*calls] * len(rivals), strict=False))
    if not positions and texts.get("blinds"):
        positions = ",".join(positions_of(count))
    if positions and len(positions.split(",")) != count:
        raise BadInput(f"Give a position for each of the {count} players, like BTN,SB,BB.")
    places = positions.upper().replace(" ", "").split(",") if positions else [""] * count
    has, bets = (split_amounts(text, count) if text else [""] * count for text in (stacks, paid))
    seats = (
        replace(
            own, text=_given(own.text), folded=at in out, position=_given(places[at]),
            stack=_given(has[at]), paid=_given(bets[at]), calls=_given(calling.get(at, "")),
        )
        for at, own in enumerate(Scenario.of(hands).seats)
    )  # fmt: skip
    return checked(Scenario(tuple(seats), prizes=payouts, advised=hero, **texts))


def decision_options(scenario: Scenario, with_raise: bool) -> list[tuple[str, str]]:
    """The options for all but the hands and the cards. Amounts are written as plain numbers."""
    seats, out = scenario.seats, scenario.folded
    blinds, widths = read_blinds(scenario), ("bet_width", "call_width")
    bet_width, call_width = (_number(read_width(scenario, field)) for field in widths)
    options = [
        ("--seat", str(scenario.advised + 1) if scenario.advised else ""),
        ("--pot", _plain(scenario.pot)),
        ("--to-call", _plain(scenario.to_call)),
        ("--stacks", _listed([_plain(seat.stack) for seat in seats])),
        ("--paid", _listed([_plain(seat.paid) for seat in seats])),
        ("--blinds", ",".join(map(_number, blinds)) if blinds[1] else ""),
        ("--ante", _plain(scenario.ante)),
        ("--positions", _listed([seat.position for seat in seats], always=bool(blinds[1]))),
        ("--folded", ",".join(str(seat + 1) for seat in out)),
        ("--payouts", ",".join(map(_number, read_prizes(scenario)))),
        ("--bet-width", bet_width),
    ]
    if with_raise:
        calls = [seat.calls for at, seat in enumerate(seats) if at not in (scenario.advised, *out)]
        options += [("--bet", _plain(scenario.bet)), ("--call-width", call_width)]
        if any(calls):
            options += [
                ("--calls", text or UNKNOWN)
                for text in (calls if len(set(calls)) > 1 else calls[:1])
            ]
    return [(option, value) for option, value in options if value]


def _given(text: str) -> str:
    return "" if text.strip().lower() in (_BLANK, UNKNOWN) else text


def _seat_numbers(text: str, count: int) -> list[int]:
    numbers = text.replace(",", " ").split()
    if not all(re.fullmatch("[0-9]{1,2}", each) and 1 <= int(each) <= count for each in numbers):
        raise BadInput(f"--folded takes seats from 1 to {count}, like 3,4, and not “{text}”.")
    return [int(each) - 1 for each in numbers]


def _listed(texts: list[str], always: bool = False) -> str:
    return ",".join(text or _BLANK for text in texts) if always or any(texts) else ""


def _plain(text: str) -> str:
    return _number(read_amount(text)) if text.strip() else ""


def _number(amount: float | None) -> str:
    """Three decimals get a fourth, since 1.125 could be read as over a thousand."""
    text = "" if amount is None else f"{amount:.9f}".rstrip("0").removesuffix(".")
    return f"{text}0" if re.search(r"\.\d{3}$", text) else text

"""`gamelab holdem call` and `shove`."""

from __future__ import annotations

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.holdem.commands.table_options import (
    print_table_read,
    read_table,
    readings,
    stacked,
    table_options,
)

if TYPE_CHECKING:
    from gamelab.holdem.scenario import Scenario

_stakes_options = stacked(
    click.option("--pot", required=True, metavar="AMOUNT", help="All of it, their bet included."),
    click.option("--to-call", default="", metavar="AMOUNT", help="The bet that you face."),
    click.option("--stacks", default="", metavar="A,B,...", help="Each stack, its bet included."),
    click.option("--paid", default="", metavar="A,B,...", help="What each has bet so far."),
)


@click.command()
@table_options
@_stakes_options
@terminal.json_option
def call(hands: tuple[str, ...], seat: int, as_json: bool, **texts: str) -> None:
    """Whether a call that ends the betting pays, side pots included.

    \b
    gamelab holdem call AhKh 7s7d QsJc --board 2h7hJd --pot 43.5 --to-call 28.5 --stacks 50,12,30
    """
    from gamelab.holdem.report import pot_rows
    from gamelab.holdem.study.pot_odds import WeighedCall, pots_after_call
    from gamelab.holdem.study.showdown import showdowns
    from gamelab.holdem.study.stakes import read_stakes

    scenario = _scenario(hands, **texts)
    spot = scenario.spot()
    stakes = read_stakes(scenario, spot, seat - 1)
    *_, showdown = showdowns(spot, pots_after_call(stakes))
    found = WeighedCall(stakes, showdown)
    if as_json:
        terminal.print_json(
            {
                "verdict": found.verdict,
                "value": found.value.mean,
                "std_error": found.value.error,
                "cost": stakes.cost,
                "equity": found.equity.mean,
                "equity_needed": found.equity_needed,
                "expected": [odds.expected for odds in showdown.players],
                "pots": [asdict(pot) for pot in showdown.pots],
                "paid": stakes.paid,
                "read_as": readings(hands),
            }
        )
        return
    print_table_read(scenario, [stakes.words])
    header = ["Equity in each pot", "Chips", *(f"Seat {at + 1}" for at in spot.seats)]
    terminal.print_table(header, pot_rows(showdown))
    click.echo(f"\n{found.verdict}. {found.worth}\n{found.price}")


@click.command()
@table_options
@_stakes_options
@click.option("--bet", default="", metavar="AMOUNT", help="What you put in.  [default: all in]")
@click.option(
    "--calls",
    multiple=True,
    required=True,
    metavar="RANGE",
    help="The hands that call, or hits like top pair+: once for all opponents, or once for each.",
)
@terminal.json_option
def shove(
    hands: tuple[str, ...], seat: int, calls: tuple[str, ...], as_json: bool, **texts: str
) -> None:
    """The value of a bet or an all-in, folds included, and where it breaks even.

    \b
    gamelab holdem shove Kh7d random --pot 1.5 --to-call 0.5 --stacks 10,10 --calls 35%
    """
    from gamelab.holdem.study.shove import calling_words, read_bet, weigh_shove
    from gamelab.holdem.study.stakes import read_stakes

    scenario = _scenario(hands, **texts)
    opponents = [at for at in range(len(hands)) if at != seat - 1]
    if len(calls) not in (1, len(opponents)):
        raise BadInput(f"Give --calls once, or once for each of the {len(opponents)} opponents.")
    for at, text in zip(opponents, calls * len(opponents), strict=False):
        scenario = scenario.with_seat(at, replace(scenario.seats[at], calls=text))
    spot = scenario.spot()
    stakes = read_stakes(scenario, spot, seat - 1)
    bet = read_bet(scenario, spot, stakes)
    calling = calling_words(scenario, spot, bet, 200)
    *_, found = weigh_shove(spot, bet)
    if as_json:
        terminal.print_json(
            {
                "verdict": found.verdict,
                "value": found.value.mean,
                "std_error": found.value.error,
                "bet": found.bet.chips,
                "folds": found.folds.mean,
                "folds_needed": found.folds_needed and found.folds_needed.mean,
                "value_when_called": found.called and found.called.mean,
                "equity_when_called": found.equity and found.equity.mean,
                "equity_needed": found.equity_needed,
                "value_of_checking": found.checked and found.checked.mean,
                "paid": stakes.paid,
                "read_as": readings(hands),
                "calls_read_as": calling,
            }
        )
        return
    print_table_read(scenario, [*calling, stakes.words])
    click.echo(f"{found.verdict}. {found.worth}")
    click.echo(f"Everyone folds {found.folds.percent} of the time. {found.break_even}")


def _scenario(
    hands: tuple[str, ...], board: str, dead: str, stacks: str, paid: str, **amounts: str
) -> Scenario:
    from gamelab.holdem.amounts import split_amounts
    from gamelab.holdem.scenario import Scenario, Seat

    read_table(hands, board, dead)
    own = (
        split_amounts(text, len(hands)) if text else [""] * len(hands) for text in (stacks, paid)
    )
    seats = (Seat(hand, stack=has, paid=bet) for hand, has, bet in zip(hands, *own, strict=True))
    return Scenario(
        tuple(seats), board, dead, amounts["pot"], amounts["to_call"], amounts.get("bet", "")
    )

"""`gamelab holdem call` and `shove`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from gamelab import terminal, work
from gamelab.holdem.commands.running import check_quoted
from gamelab.holdem.commands.table_options import (
    Command,
    print_table_read,
    readings,
    stacked,
    table_options,
)

if TYPE_CHECKING:
    from gamelab.holdem.study.advice import Advice
    from gamelab.holdem.study.question import Asked, Question


def _text_option(name: str, metavar: str, words: str) -> Callable[[Command], Command]:
    return click.option(name, default="", metavar=metavar, help=words)


_stakes_options = stacked(
    _text_option("--pot", "AMOUNT", "All of it, their bet included."),
    _text_option("--to-call", "AMOUNT", "The bet that you face."),
    _text_option("--stacks", "A,B,...", "Each stack, its bet included; ? covers every bet."),
    _text_option("--paid", "A,B,...", "What each has bet so far; ? if it is not known."),
    _text_option("--blinds", "SMALL,BIG", "The last two seats post them, unless --positions."),
    _text_option("--ante", "AMOUNT", "What each seat pays."),
    _text_option("--positions", "A,B,...", "Each seat's position, such as BTN,SB,BB."),
    _text_option("--folded", "N,...", "The seats that have folded."),
    _text_option("--payouts", "A,B,...", "A tournament's prizes: weigh prize money, not chips."),
    _text_option("--bet-width", "PERCENT", "An unknown seat bets this best share of its hands."),
)


@click.command()
@table_options
@_stakes_options
@terminal.json_option
def call(hands: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Whether a call pays, side pots included. A PLAYER may be `unknown`: it then says how widely
    they must bet.

    \b
    gamelab holdem call 7h2d unknown --board AsKd9c5h2s --pot 200 --to-call 100
    gamelab holdem call AhKh 7s7d QsJc --board 2h7hJd --pot 43.5 --to-call 28.5 --stacks 50,12,30
    """
    from gamelab.holdem.report import pot_rows

    question, advice = _ask("call", hands, given)
    if as_json:
        terminal.print_json(_call_fields(question, advice) | _shared_fields(question, advice))
        return
    _print(question, advice)
    if advice.side_pots:
        header = ["Equity in each pot", "Chips", *(f"Seat {at + 1}" for at in question.spot.seats)]
        click.echo()
        terminal.print_table(header, pot_rows(advice.side_pots))


@click.command()
@table_options
@_stakes_options
@_text_option("--bet", "AMOUNT", "What you put in.  [default: all in]")
@click.option(
    "--calls",
    multiple=True,
    metavar="RANGE",
    help="The hands that call, or hits like top pair+: once for all opponents, or once for each.",
)
@_text_option("--call-width", "PERCENT", "Without --calls: they call with this best share.")
@terminal.json_option
def shove(hands: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Rank a bet or an all-in beside calling and folding. With no calling range, say how widely
    it may be called.

    \b
    gamelab holdem shove Kh7d random --pot 1.5 --to-call 0.5 --stacks 10,10 --calls 35%
    """
    question, advice = _ask("raise", hands, given)
    if as_json:
        terminal.print_json(_shove_fields(question, advice) | _shared_fields(question, advice))
    else:
        _print(question, advice)


def _ask(asked: Asked, hands: tuple[str, ...], given: dict[str, Any]) -> tuple[Question, Advice]:
    from gamelab.holdem.saved.arguments import decision_scenario
    from gamelab.holdem.study.advice import advise
    from gamelab.holdem.study.question import read_question

    check_quoted(hands, given["board"], given["dead"])
    scenario = decision_scenario(hands, **given)
    question = read_question(scenario, scenario.any_spot(), asked)
    return question, work.finish(advise(question))


def _print(question: Question, advice: Advice) -> None:
    from gamelab.holdem.study.reasons import small_print

    print_table_read(question.scenario, small_print(question, 200))
    click.echo(
        "\n".join([f"{advice.verdict}. {advice.reasons[0]}", *advice.reasons[1:], *advice.details])
    )
    if len(advice.options) > 2 or question.can_raise:
        click.echo()
        rows = [
            (option.name, option.chips, option.gain.figure if option.gain else "not weighed")
            for option in advice.options
        ]
        terminal.print_table(("Option", "Puts in", "Gains"), rows)


def _shared_fields(question: Question, advice: Advice) -> dict[str, object]:
    from gamelab.holdem.study.turning import pays

    turning, curve, stretches = advice.turning, list[object](), None
    if turning:
        gains, stretches = turning.gains.items(), turning.stretches(pays)
        curve = [{"width": at, "least": low.mean, "most": high.mean} for at, (low, high) in gains]
    options = [
        {"name": name, "least": gain and gain.low.mean, "most": gain and gain.high.mean}
        for name, _, gain, _ in advice.options
    ]
    return {
        "verdict": advice.verdict,
        "reasons": [*advice.reasons, *advice.details],
        "options": options,
        "curve": curve,
        "pays_at_widths": stretches,
        "bluffs_needed": advice.bluffs.mean if advice.bluffs and advice.bluffs.mean <= 1 else None,
        "paid": [round(paid, 9) for paid in question.readings[0].paid],
        "read_as": readings(question.scenario),
    }


def _call_fields(question: Question, advice: Advice) -> dict[str, object]:
    """The figures are for the plainest reading, if everyone calls."""
    from gamelab.holdem.study.options import chips_behind
    from gamelab.holdem.study.showdown import narrowed, pots_shown_down

    fields = _nulls(
        "value std_error equity equity_needed expected pots value_if_they_fold "
        "ahead_after_next_card must_win_later"
    )
    if advice.decision is None:
        return fields | {"cost": question.cost}
    call = advice.decision.cases[0].call
    spot = narrowed(question.spot, question.ranges(call.before, question.bet_width))
    shown = advice.side_pots or work.finish(pots_shown_down(spot, call.after.pots()))
    has_later = spot.to_come and chips_behind(call.after, question.hero) and not question.prizes
    return {
        "value": call.if_all_call.mean,
        "std_error": call.if_all_call.error,
        "cost": call.cost,
        "equity": call.equity.mean,
        "equity_needed": call.equity_needed,
        "expected": [odds.expected for odds in shown.players],
        "pots": [asdict(pot) for pot in shown.pots],
        "value_if_they_fold": call.if_they_fold and call.if_they_fold.mean,
        "ahead_after_next_card": call.for_one_card and call.ahead_next,
        "must_win_later": call.must_win_later if has_later and call.ahead_next > 1e-9 else None,
    }


def _shove_fields(question: Question, advice: Advice) -> dict[str, object]:
    fields = _nulls(
        "value std_error bet folds folds_needed value_when_called equity_when_called "
        "equity_needed value_of_checking value_of_calling"
    )
    fields["calls_read_as"] = question.calling_words(200)
    if advice.decision:
        passive = "value_of_calling" if question.cost else "value_of_checking"
        fields[passive] = advice.decision.cases[0].call.if_all_call.mean
    if not (advice.decision and advice.decision.raises):
        return fields
    found = advice.decision.raises[0]
    return fields | {
        "value": found.value.mean,
        "std_error": found.value.error,
        "bet": found.chips,
        "folds": found.folds.mean,
        "folds_needed": found.folds_needed and found.folds_needed.mean,
        "value_when_called": found.if_called and found.if_called.mean,
        "equity_when_called": found.equity and found.equity.mean,
        "equity_needed": found.equity_needed,
    }


def _nulls(names: str) -> dict[str, object]:
    return dict.fromkeys(names.split())

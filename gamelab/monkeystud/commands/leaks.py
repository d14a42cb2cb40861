"""`leaks`: where do a bot's chips go?"""

from pathlib import Path

import click

from gamelab import terminal
from gamelab.errors import GameLabError
from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.arena.hand_files import saving
from gamelab.monkeystud.arena.heads_up import signed
from gamelab.monkeystud.arena.leaks.report import ChipLeak, CostlyDecision, LeakReport, Share
from gamelab.monkeystud.arena.leaks.situations import STRENGTHS, equity_span
from gamelab.monkeystud.commands.measuring import ante_option, follow
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.hosting.entrants import find
from gamelab.monkeystud.hosting.faults import view_lines


@click.command()
@click.argument("bot")
@click.option(
    "--against",
    default=measures.SPARRING_PARTNER,
    show_default=True,
    metavar="BOT",
    help="Its rival. A leak against one may be none against another.",
)
@click.option(
    "--hands",
    type=click.IntRange(heads_up.FEWEST_HANDS, measures.MOST_LEAKS_HANDS),
    default=measures.LEAKS_HANDS,
    show_default=True,
    metavar="N",
    help="How many to play. More show smaller leaks.",
)
@ante_option
@click.option(
    "--save-hands",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the costliest decisions of each leak, one a line, for `ask` and the replay.",
)
@terminal.json_option
@click.pass_obj
def leaks(
    options: RunOptions,
    bot: str,
    against: str,
    hands: int,
    ante: int | None,
    save_hands: Path | None,
    as_json: bool,
) -> None:
    """Show where a bot's chips go, and which habits cost it most."""
    setup = heads_up.Setup(find([bot, against]), hands, options.seed, options.deadline, ante)
    with saving(save_hands, setup.entrants) as save:
        report = follow(measures.leaks, setup, options, as_json)
        for decision in report.costliest:
            save(decision.hand, None)
    if as_json:
        terminal.print_json(_as_json(report))
    else:
        _print_report(report)
    if not report.finished:
        raise GameLabError(f"Stopped, with figures for {report.hands:,} of {hands:,} hands.")


def _print_report(report: LeakReport) -> None:
    click.echo(terminal.plain("\n".join([report.headline, *report.remarks, ""])))
    for heading, listed in report.kinds.items():
        terminal.print_table(
            [f"{heading:<52}", "Better", "Hands", "Cost, antes a hand"],
            (
                [leak.habit, leak.better.name.lower(), f"{leak.hands:,}", leak.cost_in_words]
                for leak in listed
            ),
            left=2,
        )
        click.echo()
    for title, shares in report.tables.items():
        terminal.print_table(
            [f"{title:<20}", "Hands", "Antes in each", "Antes a hand, overall"],
            (
                [name, f"{hands:,}", signed(antes / hands, 2), signed(antes / report.hands)]
                for name, hands, antes in shares
                if hands
            ),
        )
        click.echo()
    if report.costliest:
        which = "decisions of the first leak" if report.leaks else "decisions"
        click.echo(f"The costliest {which}. Paste one into the replay, or give it to `ask`.")
    first = report.leaks[0].costliest if report.leaks else report.costliest
    for decision in first:
        click.echo("\n".join(["", decision.words, *view_lines(decision.view, decision.hand.holes)]))


def _as_json(report: LeakReport) -> dict[str, object]:
    def shares(table: list[Share]) -> list[dict[str, object]]:
        return [
            {"name": each.name, "hands": each.hands, "gain": each.antes / report.hands}
            for each in table
        ]

    return {
        "hands": report.hands,
        "gain": report.result.value,
        "interval": [report.result.low, report.result.high],
        "leaks": [_leak_as_json(leak) for leak in report.leaks],
        "by_round": shares(report.by_round),
        "by_strength": shares(report.by_strength),
        "facing_a_bet": shares(report.facing_a_bet),
        "costliest": [_decision_as_json(each) for each in report.costliest],
        "faults": {each.id: report.faults.get(each.id, 0) for each in report.setup.entrants},
        "seed": report.setup.seed,
    }


def _leak_as_json(leak: ChipLeak) -> dict[str, object]:
    return {
        "habit": leak.habit,
        "move": leak.action.name.lower(),
        "better": leak.better.name.lower(),
        "strength": STRENGTHS[leak.strength],
        "rounds": list(leak.rounds),
        "equity": equity_span(leak.bands),
        "against_the_odds": leak.against_the_odds,
        "hands": leak.hands,
        "cost": leak.cost.value,
        "interval": [leak.cost.low, leak.cost.high],
    }


def _decision_as_json(decision: CostlyDecision) -> dict[str, object]:
    return {"words": decision.words, "cost": decision.cost, **decision.hand.as_json()}

"""`compare`: did a change help?"""

import click

from gamelab import terminal
from gamelab.errors import GameLabError
from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.commands.measuring import ante_option, follow
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.hosting.entrants import find


@click.command()
@click.argument("new")
@click.argument("old")
@click.option("--against", metavar="BOT", help="Have both play this bot, not each other.")
@click.option(
    "--hands",
    type=click.IntRange(heads_up.FEWEST_HANDS, measures.MOST_COMPARE_HANDS),
    default=measures.COMPARE_HANDS,
    show_default=True,
    metavar="N",
    help="The most to play, at both tables together. It stops sooner if the answer is clear.",
)
@ante_option
@terminal.json_option
@click.pass_obj
def compare(
    options: RunOptions,
    new: str,
    old: str,
    against: str | None,
    hands: int,
    ante: int | None,
    as_json: bool,
) -> None:
    """Say whether NEW wins more than OLD, with the luck of the cards taken out."""
    entrants = find([new, old] if against is None else [new, old, against])
    setup = heads_up.Setup(entrants, hands, options.seed, options.deadline, ante)
    found = follow(measures.compare, setup, options, as_json)
    if as_json:
        terminal.print_json(
            {
                "hands": found.hands,
                "gain": found.gain.value,
                "interval": [found.gain.low, found.gain.high],
                "verdict": found.verdict,
                "plain_half_width": found.plain_reach,
                "deals_played_differently": found.unlike,
                "faults": {each.id: found.faults.get(each.id, 0) for each in entrants},
                "seed": options.seed,
            }
        )
    else:
        click.echo(terminal.plain("\n".join([found.headline, found.figures, *found.remarks])))
    if not found.finished:
        raise GameLabError(f"Stopped after {found.hands:,} of {hands:,} hands.")

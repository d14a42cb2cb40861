"""`gamelab holdem flops`."""

import click

from gamelab import cards, terminal
from gamelab.holdem.commands.running import finish, print_readings, threads_option

ENDS = 5
"""How many of the best flops, and of the worst, the summary names."""


@click.command()
@click.argument("hands", metavar="RANGE RANGE", nargs=2)
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play.")
@click.option("--all", "list_all", is_flag=True, help="List every flop, the best first.")
@threads_option
@terminal.json_option
def flops(
    hands: tuple[str, str], dead: str, list_all: bool, threads: int | None, as_json: bool
) -> None:
    """The first range's exact equity against the second on every flop.

    Flops that differ only in suits that both ranges treat alike are listed once: 1,755 of them
    for ranges that name no suit. --json prints a line for each.

    \b
    gamelab holdem flops "22+,A2s+,KTs+,ATo+" 40%
    """
    from gamelab.holdem import spot as spots

    spots.check_filled(hands)
    spot = spots.read_spot(hands, dead=dead)

    from gamelab.holdem.engine import textures
    from gamelab.holdem.engine.flops import every_flop
    from gamelab.holdem.report import percent
    from gamelab.holdem.scenario import Scenario

    found = finish("Dealing", every_flop(spot, threads)).flops
    if as_json:
        for flop, count, equity, chance in found:
            line = {"flop": cards.names(flop), "flops": count, "equity": equity, "chance": chance}
            terminal.print_json(line)
        return
    print_readings(Scenario.of(hands))
    for title in textures.TEXTURES:
        rows = (
            (group.name, f"{len(group.flops):,}", percent(group.chance), percent(group.equity))
            for group in textures.by_texture(found, title)
        )
        click.echo()
        terminal.print_table((title, "Flops", "Comes", "Seat 1's equity"), rows)
    ranked = sorted(found, key=lambda flop: -flop.equity)
    ends = {"Best flops": ranked[:ENDS], "Worst flops": ranked[::-1][:ENDS]}
    for title, listed in ({"Flop": ranked} if list_all else ends).items():
        click.echo()
        terminal.print_table(
            (title, "Stands for", "Seat 1's equity"),
            ((cards.names(each.cards), str(each.flops), percent(each.equity)) for each in listed),
        )
    overall = textures.group_of("All", ranked).equity
    click.echo(f"\nExact. Over all {len(found):,} flops, seat 1 has {percent(overall)}.")

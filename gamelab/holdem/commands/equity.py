"""`gamelab holdem equity`."""

import sys
from contextlib import closing
from dataclasses import asdict
from functools import cache

import click

from gamelab import terminal
from gamelab.errors import BadInput


@click.command()
@click.argument("hands", metavar="PLAYER...", nargs=-1, required=True)
@click.option("--players", type=int, metavar="N", help="Fill the table to N with random hands.")
@click.option("--board", default="", metavar="CARDS", help="Up to five shared cards.")
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play.")
@click.option("--exact", is_flag=True, help="Count every deal, even if that takes minutes.")
@click.option("--trials", type=int, metavar="N", help="Sample this many deals.")
@click.option("--error", type=float, help="Sample to this standard error.  [default: 0.0002]")
@click.option("--seed", type=int, metavar="N", help="Repeat a sample.")
@click.option("--threads", type=int, metavar="N", help="How many to use.  [default: one a core]")
@click.option("--at-least", is_flag=True, help="Show the chance of each hand rank or better.")
@terminal.json_option
def equity(
    hands: tuple[str, ...],
    players: int | None,
    board: str,
    dead: str,
    exact: bool,
    trials: int | None,
    error: float | None,
    seed: int | None,
    threads: int | None,
    at_least: bool,
    as_json: bool,
) -> None:
    """Each player's chances at showdown: exact where that is quick, else sampled.

    A PLAYER is two cards (AhKd), one card (Ah??), a range ("QQ+,AK:0.5", 15%) or random.

    \b
    gamelab holdem equity AhKh QsQd
    gamelab holdem equity AhJs --players 5 --board 2cJdQh
    """
    from gamelab.holdem.scenario import Scenario

    scenario = Scenario.of(hands, board, dead)
    if players is not None:
        if players < len(hands):
            raise BadInput(f"--players {players} is fewer than the {len(hands)} hands given.")
        scenario = scenario.with_players(players)
    elif len(hands) == 1:
        raise BadInput("Hold'em takes 2 to 10 players. Add a hand, random, or --players N.")
    spot = scenario.spot()

    # Only now, so that a mistyped card is reported without waiting for numba.
    from gamelab.holdem import report
    from gamelab.holdem.engine.equity import Options, stream
    from gamelab.holdem.engine.precompile import before_compiling

    options = Options(exact or None, trials, seed, threads, error, preview=exact)
    with before_compiling(_mention_compiling), closing(stream(spot, options)) as updates:
        update = next(updates)
        if update.done < 1:
            with terminal.progress_bar("Dealing") as show:
                for update in updates:
                    show(update.done)

    if as_json:
        terminal.print_json(asdict(update.result))
        return
    for line in report.table_lines(spot):
        click.echo(line)
    terminal.print_table(report.HEADER, report.odds_rows(scenario, spot, update), left=2)
    click.echo()
    reading = "this rank or better" if at_least else "just this rank"
    header = [f"Ends with {reading} ({report.widest_margin(update)})"]
    header += [f"Seat {seat + 1}" for seat in spot.seats]
    terminal.print_table(header, report.rank_rows(spot, update, at_least))
    click.echo(f"\n{report.method(update.result)}")


@cache
def _mention_compiling() -> None:
    if sys.stderr.isatty():
        terminal.warn("Compiling the engine, this first time only…")

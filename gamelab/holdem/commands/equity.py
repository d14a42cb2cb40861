"""`gamelab holdem equity`."""

from dataclasses import asdict

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.holdem.commands.running import (
    check_quoted,
    finish,
    game_option,
    print_readings,
    threads_option,
)


@click.command()
@click.argument("hands", metavar="PLAYER...", nargs=-1, required=True)
@game_option
@click.option("--players", type=int, metavar="N", help="Fill the table to N with random hands.")
@click.option("--board", default="", metavar="CARDS", help="Up to five shared cards.")
@click.option("--dead", default="", metavar="CARDS", help="Cards that are out of play.")
@click.option("--stacks", metavar="A,B,...", help="Everyone is all in for these amounts.")
@click.option("--pot", metavar="AMOUNT", help="With --stacks: what else is in the middle.")
@click.option("--exact", is_flag=True, help="Count every deal, even if that takes minutes.")
@click.option("--trials", type=int, metavar="N", help="Sample this many deals.")
@click.option("--error", type=float, help="Sample to this standard error.  [default: 0.0002]")
@click.option("--seed", type=int, metavar="N", help="Repeat a sample.")
@threads_option
@click.option("--at-least", is_flag=True, help="Show the chance of each hand rank or better.")
@terminal.json_option
def equity(
    hands: tuple[str, ...],
    game: str,
    players: int | None,
    board: str,
    dead: str,
    stacks: str | None,
    pot: str | None,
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
    In Omaha it is all its cards, some of them (AhKh**), a pattern (AA**) or random.

    \b
    gamelab holdem equity AhKh QsQd
    gamelab holdem equity AhJs --players 5 --board 2cJdQh
    gamelab holdem equity AhKh 7s7d QsJc --board 2h7hJd --stacks 50,12,30
    gamelab holdem equity --game omaha AhAsKhKs "QQ**"
    """
    from gamelab.holdem import amounts
    from gamelab.holdem.pots import all_in_pots
    from gamelab.holdem.scenario import Scenario

    check_quoted(hands, board, dead)
    scenario = Scenario.of(hands, board, dead, game)
    if players is not None:
        if players < len(hands):
            raise BadInput(f"--players {players} is fewer than the {len(hands)} hands given.")
        scenario = scenario.with_players(players)
    elif len(hands) == 1:
        raise BadInput(
            f"{scenario.rules.title} takes 2 to {scenario.rules.most_seats} players. "
            "Add a hand, random, or --players N."
        )
    pots, seats = None, len(scenario.seats)
    if stacks is not None:
        amounts.check_units([*amounts.split_amounts(stacks, seats), pot or ""])
        middle = 0 if pot is None else amounts.read_amount(pot)
        pots = all_in_pots(amounts.read_amounts(stacks, seats), seats, middle)
    elif pot is not None:
        raise BadInput("--pot needs --stacks as well: say what each player is all in for.")
    spot = scenario.any_spot()

    # Only now, so that a mistyped card is reported without waiting for numba.
    from gamelab.holdem import report
    from gamelab.holdem.engine.equity import Options, stream
    from gamelab.holdem.engine.side_pots import stream_pots

    options = Options(exact or None, trials, seed, threads, error, preview=exact)
    if pots is None:
        update, with_pots = finish("Dealing", stream(spot, options)), None
    else:
        last = finish("Dealing", stream_pots(spot, pots, options))
        update, with_pots = last.main, last.result

    if as_json:
        terminal.print_json(asdict(with_pots or update.result))
        return
    print_readings(scenario)
    for line in report.table_lines(spot):
        click.echo(line)
    terminal.print_table(report.HEADER, report.odds_rows(scenario, spot, update), left=2)
    click.echo()
    columns = [f"Seat {seat + 1}" for seat in spot.seats]
    if with_pots:
        terminal.print_table(["Equity in each pot", "Chips", *columns], report.pot_rows(with_pots))
        click.echo()
    reading = "this rank or better" if at_least else "just this rank"
    header = [f"Ends with {reading} ({report.widest_margin(update)})", *columns]
    terminal.print_table(header, report.rank_rows(spot, update, at_least))
    click.echo(f"\n{report.method(update.result)}")
    if with_pots and with_pots.method != update.result.method:
        click.echo("A side pot was sampled; ± is one standard error.")

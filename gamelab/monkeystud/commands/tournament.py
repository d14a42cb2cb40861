"""`gamelab monkeystud`, which is also installed as `monkeystud`."""

import math
import random
from collections.abc import Sequence
from contextlib import closing, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import click

from gamelab import __version__, system, terminal
from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.arena.standings import Standings, duration
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting import entrants as entries
from gamelab.monkeystud.hosting.entrants import PERSON, Entrant
from gamelab.monkeystud.hosting.lineup import DEADLINE, GameResult, Lineup
from gamelab.monkeystud.rules.game import STARTING_CHIPS, check_table_size
from gamelab.monkeystud.rules.narration import YOU, counted

LOG_LEVELS = ("DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL", "CRITICAL")


class Options(NamedTuple):
    seed: int
    verify: bool
    max_time: float
    timeout: float
    log_level: str | None


def _a_number(context: click.Context, option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # It would pass any range.
        raise click.BadParameter("nan is not a number.")
    return value


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--seed", "-s", type=int, help="Repeat a run exactly.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 86_400),
    default=DEADLINE,
    show_default=True,
    callback=_a_number,
    metavar="SECONDS",
    help="How long a bot folder has for each decision.",
)
@click.option("--verify", type=bool, default=False, help="Verify entrants first; drop failures.")
@click.option(
    "--max-time",
    type=click.FloatRange(0, min_open=True),
    default=100,
    show_default=True,
    callback=_a_number,
    metavar="FACTOR",
    help="How many times slower than p_random a verified bot may be.",
)
@click.option(
    "--log-level",
    type=click.Choice(LOG_LEVELS, case_sensitive=False),
    metavar="LEVEL",
    help="INFO prints a line a game, DEBUG every hand.",
)
@click.option(
    "--subprocess",
    type=bool,
    expose_value=False,
    help="Accepted for old scripts. A bot folder always gets its own process.",
)
@click.option(
    "--catch-exceptions",
    type=bool,
    expose_value=False,
    help="Accepted for old scripts. A bot’s exception is always caught.",
)
@click.version_option(__version__, prog_name="MonkeyStud")
@click.pass_context
def monkeystud(
    context: click.Context,
    seed: int | None,
    timeout: float,
    verify: bool,
    max_time: float,
    log_level: str | None,
) -> None:
    """Play, write and rank poker bots.

    A BOT is a folder with a bot.py, or a built-in name; `bots` lists those.
    """
    seed = random.randrange(10**9) if seed is None else seed
    context.obj = Options(seed, verify, max_time, timeout, log_level)


@monkeystud.command()
@click.argument("bots", metavar="[BOT]...", nargs=-1)
@click.pass_obj
def human(options: Options, bots: Sequence[str]) -> None:
    """Play a game yourself, by default against p_computer."""
    from gamelab.monkeystud.table.console import play_in_terminal
    from gamelab.monkeystud.table.session import Session

    found = [(each.name, each.bot) for each in entries.find(bots or ["p_computer"])]
    *opponents, person = entries.enter([*found, (YOU, PERSON)])
    table = [person._replace(id="human"), *opponents]
    session = Session.new(table, random.Random(options.seed))
    with Lineup(opponents, options.seed, options.timeout) as lineup:
        play_in_terminal(session, lineup, RunLog(table, options.log_level, as_json=False))


@monkeystud.command()
@click.argument("bots", metavar="BOT...", nargs=-1)
@terminal.json_option
@click.pass_obj
def game(options: Options, bots: Sequence[str], as_json: bool) -> None:
    """Play one game between two to eight bots."""
    check_table_size(len(bots))
    entrants = _admit(options, bots)
    names = {entrant.id: entrant.name for entrant in entrants}
    log = RunLog(entrants, options.log_level, as_json)

    def show_hand(history: str) -> None:
        log.hand(history, names)
        log.output(lineup.take_output())

    with Lineup(entrants, options.seed, options.timeout) as lineup:
        outcome = lineup.play_game(0, show_hand)
    log.output(lineup.take_output())
    log.faults(faults := lineup.take_faults())
    log.chips(_last_stacks(outcome))
    standings = Standings.before_play(entrants).after(outcome, faults)
    name = names[outcome.winner]
    if as_json:
        terminal.print_json(
            {"winner": outcome.winner, "name": name, **_as_json(standings, options)}
        )
        return
    if not log.info:
        terminal.print_table(
            ["Id", "Bot", "Chips", "Per decision", "Faults"],
            (
                [
                    row.entrant.id,
                    row.entrant.name,
                    f"{_last_stacks(outcome)[row.entrant.id]:,}",
                    duration(row.seconds_per_decision),
                    row.faults_in_words,
                ]
                for row in standings.rows
            ),
            left=2,
        )
    hands = counted(outcome.hands, "hand")
    click.echo(f"{name} ({outcome.winner}) wins after {hands}. Seed {options.seed}.")


@monkeystud.command()
@click.argument("bots", metavar="BOT...", nargs=-1)
@click.option(
    "--num-games",
    type=click.IntRange(1, 10**9),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many games to play.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 64),
    metavar="N",
    help="Games at once; by default one for each core. Use 1 for a bot that learns.",
)
@terminal.json_option
@click.pass_obj
def tournament(
    options: Options, bots: Sequence[str], num_games: int, jobs: int | None, as_json: bool
) -> None:
    """Play many games between any number of bots. Most games won is the winner."""
    from gamelab.monkeystud.arena.tournament import MAX_JOBS, run, slow_warning

    entrants = _admit(options, bots)
    if warning := slow_warning(entrants, num_games):
        terminal.warn(f"{warning} Ctrl-C prints the standings so far.")
    log = RunLog(entrants, options.log_level, as_json)
    standings = Standings.before_play(entrants)
    games = run(
        entrants,
        num_games,
        options.seed,
        jobs or system.cores(MAX_JOBS),
        options.timeout,
        log.debug,
    )
    # Log lines are their own progress report, and a bar would be drawn over them.
    bar = nullcontext(lambda fraction: None) if log.info else terminal.progress_bar("Playing")
    with suppress(KeyboardInterrupt), closing(games), bar as advance:
        for standings, report in games:
            if report is not None:
                log.table(report.outcome.table)
                for history in report.histories:
                    log.hand(history, report.outcome.table)
                log.chips(_last_stacks(report.outcome))
                log.output(report.output)
                log.faults(report.faults)
                log.standings(standings, num_games)
                advance(standings.games / num_games)
    finished = standings.games == num_games
    if as_json:
        terminal.print_json(_as_json(standings, options))
    else:
        _print_standings(standings)
        click.echo(standings.verdict(finished))
        played = f"{counted(standings.games, 'game')}, {counted(standings.hands, 'hand')}"
        click.echo(f"{played}. Seed {options.seed}.")
    if not finished:
        raise GameLabError(f"Stopped after {standings.games:,} of {num_games:,} games.")


@monkeystud.command()
@click.argument("bot")
@click.pass_context
def verify(context: click.Context, bot: str) -> None:
    """Check that a bot is fast enough, and free of faults."""
    [entrant] = entries.find([bot])
    passed, report = _verify(context.obj, entrant)
    click.echo(terminal.plain(report))
    context.exit(0 if passed else 1)


@monkeystud.command("new-bot")
@click.argument("folder", type=click.Path(path_type=Path))
def new_bot(folder: Path) -> None:
    """Write a working bot to start from."""
    from gamelab.monkeystud.hosting.template import write_starter

    file = write_starter(folder)
    click.echo(
        terminal.plain(f'Wrote {file}. Try it:\n  monkeystud tournament "{folder}" p_random')
    )


@monkeystud.command("bots")
def list_bots() -> None:
    """List the built-in bots."""
    rows = ([name, bot.level, bot.style] for name, bot in BUILT_IN.items())
    terminal.print_table(["Bot", "Level", "How it plays"], rows, left=3)


def _admit(options: Options, bots: Sequence[str]) -> list[Entrant]:
    """The entrants, without those who fail `--verify`. Their letters stay unused."""
    if len(bots) < 2:
        raise BadInput(f"A tournament needs at least 2 bots, not {len(bots)}.")
    entrants = entries.find(bots)
    if not options.verify:
        return entrants
    admitted = []
    for entrant in entrants:
        passed, report = _verify(options, entrant)
        terminal.warn(report)
        if passed:
            admitted.append(entrant)
    if len(admitted) < 2:
        raise BadInput(f"Play needs at least 2 bots, and {len(admitted)} passed --verify.")
    return admitted


def _verify(options: Options, entrant: Entrant) -> tuple[bool, str]:
    from gamelab.monkeystud.arena.verify import verify

    with terminal.progress_bar(f"Verifying {entrant.name}") as advance:
        verdict = verify(entrant, options.seed, options.max_time, options.timeout, advance)
    return verdict.passed, verdict.report(entrant.name)


def _last_stacks(outcome: GameResult) -> dict[str, int]:
    everything = STARTING_CHIPS * len(outcome.table)
    return {player: everything if player == outcome.winner else 0 for player in outcome.table}


def _print_standings(standings: Standings) -> None:
    terminal.print_table(
        ["Id", "Bot", "Games", "Wins", "Win rate", "95% interval", "Per decision", "Faults"],
        (
            [
                row.entrant.id,
                row.entrant.name,
                f"{row.games:,}",
                f"{row.wins:,}",
                f"{row.win_rate.value:.1%}",
                f"{row.win_rate.low:.1%}–{row.win_rate.high:.1%}",
                duration(row.seconds_per_decision),
                row.faults_in_words,
            ]
            for row in standings.rows
        ),
        left=2,
    )


def _as_json(standings: Standings, options: Options) -> dict[str, object]:
    return {
        "games": standings.games,
        "hands": standings.hands,
        "seed": options.seed,
        "lead_is_clear": standings.lead_is_clear,
        "standings": [
            {
                "id": row.entrant.id,
                "name": row.entrant.name,
                "games": row.games,
                "wins": row.wins,
                "faults": row.faults,
                "win_rate": row.win_rate.value,
                "win_rate_interval": [row.win_rate.low, row.win_rate.high],
                "seconds_per_decision": row.seconds_per_decision,
                "sat_out": row.sitting_out,
            }
            for row in standings.rows
        ],
    }

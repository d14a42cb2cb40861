"""`tournament`: many games, and who wins the most."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import click

from gamelab import system, terminal
from gamelab.errors import GameLabError
from gamelab.monkeystud.arena.hand_files import saving
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.arena.standings import Standings, duration
from gamelab.monkeystud.arena.tournament import MAX_JOBS, run
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.commands.verify import admit
from gamelab.words import counted

save_option = click.option(
    "--save-hands",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write every hand with its hole cards, one a line, for `ask` and the replay.",
)


@click.command()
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
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Games at once; by default one for each core. Use 1 for a bot that learns.",
)
@click.option("--quick", is_flag=True, help="Faster antes, for games of about 20 hands.")
@click.option("--fresh", is_flag=True, help="Start every bot anew for each game.")
@save_option
@terminal.json_option
@click.pass_obj
def tournament(
    options: RunOptions,
    bots: Sequence[str],
    num_games: int,
    jobs: int | None,
    quick: bool,
    fresh: bool,
    save_hands: Path | None,
    as_json: bool,
) -> None:
    """Play many games between any number of bots. Most games won is the winner."""
    entrants = admit(options, bots)

    log = RunLog(entrants, options.log_level, as_json)
    standings = Standings.before_play(entrants)
    jobs, with_hands = jobs or system.cores(MAX_JOBS), log.debug or save_hands is not None
    games = run(entrants, num_games, options.seed, jobs, options.deadline, with_hands, quick, fresh)
    with (
        saving(save_hands, entrants) as save,
        suppress(KeyboardInterrupt),
        options.playing("Playing", as_json) as advance,
        closing(games),
    ):
        for standings, report in games:
            if report is not None:
                log.table(report.outcome.table)
                for hand in report.hands:
                    log.hand(hand.history, report.outcome.table, hand.holes)
                    save(hand, report.outcome.number)
                log.chips(report.outcome.chips)
                log.notes(report.notes)
                log.standings(standings, num_games)
                advance(standings.games / num_games)
    finished = standings.games == num_games
    if as_json:
        verdict = standings.verdict(finished)
        terminal.print_json({**standings_as_json(standings, options.seed), "verdict": verdict})
    else:
        _print_standings(standings)
        click.echo(terminal.plain(standings.verdict(finished)))
        played = f"{counted(standings.games, 'game')}, {counted(standings.hands, 'hand')}"
        click.echo(f"{played}. Seed {options.seed}.")
    if not finished:
        raise GameLabError(f"Stopped after {standings.games:,} of {num_games:,} games.")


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


def standings_as_json(standings: Standings, seed: int) -> dict[str, object]:
    return {
        "games": standings.games,
        "hands": standings.hands,
        "seed": seed,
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

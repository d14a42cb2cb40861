"""`contest`: rank a folder of hand-ins."""

from pathlib import Path

import click

from gamelab import system, terminal
from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.arena.contest import legs, papers, running
from gamelab.monkeystud.arena.contest.results import NOT_SANDBOXED, Results
from gamelab.monkeystud.arena.tournament import MAX_JOBS
from gamelab.monkeystud.commands.options import RunOptions, a_number
from gamelab.work import finish


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--games",
    type=click.IntRange(1, legs.MOST_GAMES),
    default=legs.GAMES,
    show_default=True,
    metavar="N",
    help="How many games each pair plays. An odd number is rounded up.",
)
@click.option(
    "--clock",
    type=click.FloatRange(0.001, 3600),
    default=legs.CLOCK,
    show_default=True,
    callback=a_number,
    metavar="SECONDS",
    help="How long a bot may take for a game, on average.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where the page, the marks and the reports go. By default, a new folder here.",
)
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Pairs at once.")
@terminal.json_option
@click.pass_obj
def contest(
    options: RunOptions,
    folder: Path,
    games: int,
    clock: float,
    out: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Rank a folder of hand-ins: folders, zips or lone files. Everyone meets everyone."""
    if options.debug:
        raise BadInput("A contest cannot be debugged. Give one bot to `--debug game`.")
    rules = legs.Rules.of(options.seed, games, clock, options.timeout)
    out = out or papers.new_folder(folder, Path())
    terminal.warn(NOT_SANDBOXED)
    try:
        with terminal.progress_bar("Contest") as advance:
            work = running.run(folder, out, rules, jobs or system.cores(MAX_JOBS))
            results = finish(work, lambda stage: advance(stage.done))
    except KeyboardInterrupt:
        raise GameLabError("Stopped. Half a contest ranks nobody, so nothing was saved.") from None
    if as_json:
        terminal.print_json(_as_json(results))
    else:
        _print(results)


def _print(results: Results) -> None:
    terminal.print_table(
        ["Rank", "Bot", "Won", "95% interval", "Could be", "Trouble"],
        (
            [
                place.rank_in_words,
                entry.name,
                f"{place.share.value:.1%}",
                f"{place.share.low:.1%}–{place.share.high:.1%}",
                place.span_in_words,
                entry.trouble_in_words,
            ]
            for entry, place in results.standings
        ),
        left=2,
    )
    lines = [f"Not entered: {name}. {reason}" for name, reason in results.rejected]
    lines += ["", results.verdict, results.summary]
    lines.append(f"The page, the marks and the reports are in {results.saved_in}.")
    click.echo(terminal.plain("\n".join(lines)))


def _as_json(results: Results) -> dict[str, object]:
    return {
        "standings": [
            {
                "rank": place.rank,
                "name": entry.name,
                "tied": place.is_tied,
                "rank_interval": [place.best, place.worst],
                "wins": entry.wins,
                "games": results.games_each,
                "win_rate": place.share.value,
                "win_rate_interval": [place.share.low, place.share.high],
                "faults": len(entry.faults),
                "forfeits": entry.forfeits.total(),
            }
            for entry, place in results.standings
        ],
        "rejected": [each._asdict() for each in results.rejected],
        "games_a_pair": results.rules.games,
        "seed": results.rules.seed,
        "verdict": results.verdict,
        "out": str(results.saved_in),
    }

"""`verify`, and the option of that name."""

from collections.abc import Sequence

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.hosting import entrants as entries
from gamelab.monkeystud.hosting.entrants import Entrant


@click.command()
@click.argument("bot")
@click.pass_context
def verify(context: click.Context, bot: str) -> None:
    """Check that a bot is fast enough, and free of faults."""
    if context.obj.debug:
        raise BadInput("verify times a bot in a process of its own, so it cannot take --debug.")
    [entrant] = entries.find([bot])
    passed, report = _verify(context.obj, entrant)
    click.echo(terminal.plain(report))
    context.exit(0 if passed else 1)


def admit(options: RunOptions, bots: Sequence[str]) -> list[Entrant]:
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


def _verify(options: RunOptions, entrant: Entrant) -> tuple[bool, str]:
    from gamelab.monkeystud.arena.verify import verify

    with terminal.progress_bar(f"Verifying {entrant.name}") as advance:
        verdict = verify(entrant, options.seed, options.max_time, options.timeout, advance)
    for warning in verdict.warnings:
        terminal.warn(warning)
    return verdict.passed, verdict.report(entrant.name)

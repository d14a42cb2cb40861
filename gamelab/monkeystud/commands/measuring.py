"""What `compare` and `leaks` share: their options, and following a run to its end."""

from collections.abc import Callable, Generator
from contextlib import closing, suppress
from functools import partial

import click

from gamelab.errors import GameLabError
from gamelab.monkeystud.arena import worker
from gamelab.monkeystud.arena.heads_up import Progress, Result, Setup
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.commands.options import RunOptions
from gamelab.monkeystud.rules.game import STARTING_CHIPS

ante_option = click.option(
    "--ante",
    type=click.IntRange(1, STARTING_CHIPS),
    metavar="CHIPS",
    help=f"Play every hand at this ante and {STARTING_CHIPS:,} chips each, not a mix of depths.",
)


def follow(
    work: Callable[[Setup], Generator[Progress[Result], None, None]],
    setup: Setup,
    options: RunOptions,
    as_json: bool,
) -> Result:
    """The last figures that the work gives, by its end or by Ctrl-C."""

    log, result = RunLog(setup.entrants, options.log_level, as_json), None
    with (
        suppress(KeyboardInterrupt),
        options.playing("Playing", as_json) as advance,
        closing(worker.stream(partial(work, setup), here=options.debug)) as run,
    ):
        for progress in filter(None, run):
            log.notes(progress.notes)
            advance(progress.hands / setup.hands)
            result = progress.result or result
    if result is None:
        raise GameLabError("Stopped before there were any figures.")
    return result

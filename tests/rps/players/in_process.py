"""`gamelab rps` without the second or so that starting Python takes."""

from click.testing import CliRunner

from gamelab.rps.commands import rps as commands


def rps(*arguments):
    done = CliRunner().invoke(commands.rps, [*map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout

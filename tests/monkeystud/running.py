from click.testing import CliRunner

from gamelab.monkeystud.commands import monkeystud


def run(*arguments, typed=None):
    """A MonkeyStud command, in this process."""
    return CliRunner().invoke(monkeystud, list(map(str, arguments)), typed, catch_exceptions=False)

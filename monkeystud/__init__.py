"""The helpers that a MonkeyStud bot imports, under the original game's module name."""

from gamelab.monkeystud.helpers import *  # noqa: F403
from gamelab.monkeystud.helpers import State as State
from gamelab.monkeystud.helpers import __all__ as __all__
from gamelab.monkeystud.helpers import equity as equity
from gamelab.monkeystud.helpers import read_state as read_state

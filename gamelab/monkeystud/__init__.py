"""MonkeyStud: stud poker with 32 cards."""

from gamelab.monkeystud.rules.hand import Hand

__all__ = ["Hand"]

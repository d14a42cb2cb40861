"""MonkeyStud: stud poker with 32 cards."""

from gamelab.monkeystud.hand import Hand

__all__ = ["Hand"]

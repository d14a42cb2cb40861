"""Small pieces of English that every game's sentences need."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Such as "1 hand" or "1,200 hands"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def joined(items: Sequence[str], last: str = "and") -> str:
    """Such as "Ann, Bo and Cy"."""
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)

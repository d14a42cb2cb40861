"""What a plot draws."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Ticks = Mapping[float, str]


class Curve(NamedTuple):
    x: Sequence[float]
    y: Sequence[float]
    series: int = 0
    """Which of the theme's series colours it takes."""
    band: tuple[Sequence[float], Sequence[float]] | None = None
    """The low and high ends of an interval around it."""
    dashed: bool = False
    dots: bool = False

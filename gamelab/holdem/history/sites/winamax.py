"""Winamax."""

from gamelab.holdem.history.sites.site import Says, Site
from gamelab.holdem.history.sites.stars import ALL_IN, BORROWED, STARS


def _tidy(lines: list[str]) -> list[str]:
    """A newcomer's blinds can be written as a raise, before any card is dealt."""
    deal = next((at for at, line in enumerate(lines) if line.startswith("*** PRE-FLOP")), 0)
    for at, line in enumerate(lines[:deal]):
        name, raises, amounts = line.rpartition(" raises ")
        if raises and " to " in amounts:
            lines[at] = f"{name} posts big blind {amounts.split(' to ')[1]} out of position"
    return lines


WINAMAX = Site(
    "Winamax",
    header=r"Winamax Poker - .*?HandId: #([\d-]*\d)",
    lines={
        **BORROWED,
        Says.SEAT: r"Seat <seat>: <name> \(<amount>(?:, [^()]*)?\)",
        Says.FEES: r"Total pot <amount><rest>",
        Says.DROP: r"[\w-]+ to Pot ?: total <amount>",
    },
    deeds={
        Says.POST: rf"posts (?:small|big) blind <amount>{ALL_IN} out of position{ALL_IN}",
        **{says: pattern for says, pattern in STARS.deeds.items() if says != Says.POST},
        Says.COLLECT: r"collected <amount> from (?:main |side )?pot(?: \d+)?",
    },
    tidy=_tidy,
    pays_uncalled=True,
)

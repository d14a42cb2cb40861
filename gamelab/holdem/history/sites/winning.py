"""The Winning Poker Network (Americas Cardroom, Black Chip and others), since 2019."""

from gamelab.holdem.history.sites.site import Says, Site
from gamelab.holdem.history.sites.stars import ALL_IN, BORROWED, STARS

WINNING = Site(
    "Winning",
    header=r"(?<![\w ])(?:Game )?Hand #(\d+) - (?=.*\([\w -]*Limit\))",
    lines={
        **BORROWED,
        Says.SEAT: r"Seat <seat>: <name> \(<amount>(?:, [^()]*)?\)(?: (?:is |wait|will ).*)?",
        Says.FEES: r"Total pot <amount><rest>",
    },
    deeds={
        **{says: pattern for says, pattern in STARS.deeds.items() if says != Says.DEAD},
        Says.ADD: f"(?:bets|caps) <amount>{ALL_IN}",
        Says.COLLECT: r"collected <amount> from (?:main |side )?pot(?:-\d+)?(?: \d+)?",
    },
    pays_uncalled=True,
)

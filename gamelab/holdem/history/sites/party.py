"""partypoker and its skins, in the older format and in the one that ends with balances."""

import re

from gamelab.holdem.history.notation import MONEY
from gamelab.holdem.history.sites.site import Says, Site

AMOUNT = r" ?[\[(] ?<amount> ?[\])]\.?"
LATE = r"(?: ?\(.*\))?\.?"
"""A note such as "(disconnected)"."""

_RUN_TOGETHER = re.compile(r"(?<=show cards\.)(?=\S)")
_ALL_IN = re.compile(r"(.+) is all-In( ?\[.*)")
_BALANCE = re.compile(rf"(.+) balance {MONEY}, (.*)")
_FACTS = {
    "paid in all": re.compile(rf"(?:bet|lost) ({MONEY})"),
    "wins": re.compile(rf"collected ({MONEY})"),
    "shows": re.compile(r"(\[[^\]]*\])"),
}


def _tidy(lines: list[str]) -> list[str]:
    """Give each fact a line of its own, with single spaces."""
    tidied: list[str] = []
    for line in lines:
        line = " ".join(line.split())
        if " balance " in line and (balance := _BALANCE.fullmatch(line)):
            for deed, pattern in _FACTS.items():
                if found := pattern.search(balance[2]):
                    tidied.append(f"{balance[1]} {deed} {found[1]}")
        else:
            tidied += _RUN_TOGETHER.split(line) if "cards." in line else [line]
    return _with_all_in_posts(tidied)


def _with_all_in_posts(lines: list[str]) -> list[str]:
    """Say what an all-in before the deal was posted as. Blinds that have no line are implied."""
    deal = next((at for at, line in enumerate(lines) if "Dealing down cards" in line), 0)
    posts = "\n".join(lines[:deal])
    for at, line in enumerate(lines[:deal]):
        if found := _ALL_IN.fullmatch(line):
            name, amount = found.groups()
            if "posts ante" in posts and f"{name} posts ante" not in posts:
                lines[at] = f"{name} posts ante{amount}"
            elif " blind" in posts and not re.search(f"{re.escape(name)} posts .* blind", posts):
                size = "big" if "posts small blind" in posts else "small"
                lines[at] = f"{name} posts {size} blind{amount}"
            else:
                lines[at] = ""
    return lines


PARTY = Site(
    "partypoker",
    header=r"(?i:\*{5} ?Hand History for Game )(\w+)",
    title_line=1,
    lines={
        Says.SEAT: r"Seat ?<seat>: <name> ?\( ?<amount> ?\)",
        Says.BOARD: r"\*\* ?Dealing (?:<ordinal> )?<street> ?\*\* ?:?<rest>",
        Says.DEALT: r"Dealt to <name> ?\[(?= ?\w\w\w?[ ,])<cards>\]",
        Says.FEES: r"Main Pot: ?<amount><rest>",
        Says.FINAL_BOARD: r"Board: ?\[<cards>\]",
    },
    deeds={
        Says.NOTHING: r"forward folds\.?",
        Says.FOLD: f"folds{LATE}",
        Says.CHECK: f"checks{LATE}",
        Says.CALL: f"calls{AMOUNT}",
        Says.RAISE_TO: r"raises (?:.+ )?to \[?<amount>\]?\.?",
        Says.ADD: f"(?:bets|raises|is all-in){AMOUNT}",
        Says.ANTE: f"posts ante(?: of)?{AMOUNT}",
        Says.SMALL_BLIND: f"posts small blind{AMOUNT}",
        Says.BIG_BLIND: f"posts big blind{AMOUNT}",
        Says.STRADDLE: f"(?:posts )?straddles?{AMOUNT}",
        Says.POST: rf"posts (?:big blind \+ dead|dead(?: big| small)? blind){AMOUNT}",
        Says.SHOW: r"(?:shows|mucks|doesn't show|does not show) ?\[<cards>\].*",
        Says.PAID: "paid in all <amount>",
        Says.COLLECT: r"wins <amount>(?: from .*| with .*|\.)?",
    },
    tidy=_tidy,
    pays_uncalled=True,
    seats_latecomers=True,
    may_omit_blinds=True,
)

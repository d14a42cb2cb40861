"""Ignition, Bovada and Bodog, which name players for their positions and show everyone's cards."""

import re

from gamelab.holdem.history.sites.site import Says, Site
from gamelab.holdem.history.sites.stars import STARS

HERO = "Hero"

_POSITION = r"Dealer|Small Blind|Big Blind|UTG(?:\+\d)?"
_ME = re.compile(rf"({_POSITION}) +\[ME\]")
_NOTE = re.compile(r" ?\((?:time ?out|auth|(?:blind )?disconnect\w*)\)", re.IGNORECASE)
_SUMMARY_CARDS = re.compile(rf"Seat.\d+: ({_POSITION}) .*with[^\[]*\[([\w ]+)-.*")


def _tidy(lines: list[str]) -> list[str]:
    """Name the user alike in every hand, and say what an all-in before the deal was posted as."""
    text = _NOTE.sub("", "\n".join(lines)).replace("(raise-timeout)", "(raise)")
    me = found[1] if (found := _ME.search(text)) else ""
    posts, deal, play = _ME.sub(r"\1", text).partition("*** HOLE CARDS ***")

    def as_posted(all_in: re.Match[str]) -> str:
        name = all_in[1]
        if "Ante chip" in posts and f"{name} : Ante chip" not in posts:
            return f"{name} : Ante chip"
        blinds = {"Big Blind": "Big blind", "Small Blind": "Small blind"}
        is_heads_up = name == "Dealer" and "Small Blind (" not in posts
        return f"{name} : {'Small blind' if is_heads_up else blinds.get(name, 'Posts chip')}"

    posts = re.sub(rf"({_POSITION}) : All-in(?:\(raise\))?", as_posted, posts)
    text = posts + deal + _SUMMARY_CARDS.sub(r"\1 : Shows [\2]", play)
    if me:
        text = re.sub(rf"(?m)(^|^Seat \d+: ){re.escape(me)}(?= [:(])", rf"\1{HERO}", text)
    return text.split("\n")


IGNITION = Site(
    "Ignition",
    header=r"(?:Ignition|Bovada|Bodog)[\w. ]{0,12}? Hand #C?(\d+)",
    lines={
        Says.SEAT: STARS.lines[Says.SEAT],
        Says.BOARD: STARS.lines[Says.BOARD],
        Says.DEALT: rf"(?={HERO})<name> : Card dealt to a spot \[<cards>\].*",
        Says.TOTAL: r"Total Pot ?\(<amount>\)<rest>",
        Says.FINAL_BOARD: STARS.lines[Says.FINAL_BOARD],
    },
    after_name=" +: ",
    deeds={
        Says.FOLD: r"folds?(?:[ (].*)?",
        Says.CHECK: r"checks?(?:[ (].*)?",
        Says.CALL: r"calls? <amount>",
        Says.RAISE_TO: r"(?:raises (?:\S+ to )?|all-in\(raise\) \S+ to )<amount>",
        Says.ADD: r"(?:bets|all-in(?:\(raise\))?) (?:chip info )?<amount>",
        Says.ANTE: r"ante chip <amount>",
        Says.SMALL_BLIND: r"(?:ante/)?small blind <amount>",
        Says.BIG_BLIND: r"big blind(?:/bring in)? <amount>",
        Says.POST: r"posts (?:dead )?(?:chip )?<amount>",
        Says.RETURN: r"return uncalled (?:portion of bet|blind) <amount>",
        Says.SHOW: r"(?:card dealt to a spot|shows) \[<cards>\].*",
        Says.COLLECT: r"hand result(?:-side pot)? <amount>",
    },
    tidy=_tidy,
    is_anonymous=True,
)

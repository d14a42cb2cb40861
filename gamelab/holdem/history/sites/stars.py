"""PokerStars, the converters that write its format, and GGPoker, whose format is nearly it."""

from dataclasses import replace

from gamelab.holdem.history.sites.site import Says, Site

ALL_IN = "(?: and .*| ?\\(.*)?"

STARS = Site(
    "PokerStars",
    header=r"(?i:Poker ?Stars(?: [a-z]+){0,3}?(?<!Tournament) #)(\w[\w-]*) ?(?::|$)",
    lines={
        Says.SEAT: r"Seat <seat>: <name> ?\(<amount> in chips.*",
        Says.OUTCOME: r"Seat <seat>: <rest>",
        Says.BOARD: r"\*\*\* (?:<ordinal> )?<street>(?: <run>)? \*\*\*:?<rest>",
        Says.DEALT: r"Dealt to <name> \[(?=\w\w\w? )<cards>\]",
        Says.RETURN: r"Uncalled bet \(<amount>\) returned to <name>",
        Says.TOTAL: r"Total pot:? <amount><rest>",
        Says.FINAL_BOARD: r"Board:? \[<cards>\]",
        Says.DROP: r"Cash Drop to Pot ?: total <amount>.*",
        Says.CANCELLED: r"Hand cancelled.*",
        Says.COLLECT: r"<name>:? collected <amount> from (?:the )?(?:main |side )?pot(?:[- ]\d+)?",
        Says.CASH_OUT: r"<name>(?: cashed out the hand for |: Receives Cashout \()"
        r"<amount>(?:[ )].*)?",
    },
    after_name=": ",
    deeds={
        Says.FOLD: r"folds(?: \[<cards>\])?(?: ?\(.*\))?",
        Says.CHECK: r"checks(?: ?\(.*\))?",
        Says.CALL: f"calls <amount>{ALL_IN}",
        Says.ADD: f"bets <amount>{ALL_IN}",
        Says.RAISE_TO: f"raises (?:.+ )?to <amount>{ALL_IN}",
        Says.ANTE: f"posts (?:the |an )?ante <amount>{ALL_IN}",
        Says.SMALL_BLIND: f"posts (?:the |a )?small blind <amount>{ALL_IN}",
        Says.BIG_BLIND: f"posts (?:the |a )?big blind <amount>{ALL_IN}",
        Says.STRADDLE: f"(?:posts (?:the |a )?)?straddles? <amount>{ALL_IN}",
        Says.DEAD: f"posts (?:a )?(?:missed|missing small|dead)(?: small)?(?: blind)? "
        f"<amount>{ALL_IN}",
        Says.POST: f"posts[a-z &]*? <amount>{ALL_IN}",
        Says.SHOW: r"(?:shows|mucks(?: hand)?) \[<cards>\].*",
        Says.CASH_OUT_FEE: r"Pays Cashout Risk \(<amount>\).*",
    },
    always_totals=True,
)

BORROWED = {
    says: STARS.lines[says]
    for says in (Says.OUTCOME, Says.BOARD, Says.DEALT, Says.RETURN, Says.FINAL_BOARD)
}
"""The lines that other sites write as PokerStars does."""

GG = replace(
    STARS, name="GGPoker", header=r"(?i:(?:GG|(?<!Coin))Poker Hand #)([A-Z]{0,4}\d+) ?(?::|$)"
)

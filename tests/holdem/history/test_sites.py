"""One made-up hand in each site's words, and the real files."""

import csv
import random
import re

import pytest

from gamelab import cards
from gamelab.holdem.history.loading import load_paths, load_text
from gamelab.holdem.history.refusals import Reason, by_reason
from tests.holdem.history.test_reader import column, load, read

# Ann raises on the button, Bo calls and folds to a bet on the flop. 0.05 is raked from 1.40.
STARS = """\
PokerStars Hand #5: No Limit Texas Hold'em ($0.1/$0.2 USD) - 2026/01/02 9:4:07 CET
Table 'Poker Now' 10-max Seat #2 is the button
Seat 2: Ann ($20.00 in Chips)
Seat 5: Bo (host) ($20.00 in Chips)
Seat 10: Cy ($20.00 in Chips)
Bo (host): posts small blind $0.10
Cy: posts big blind $0.20
*** HOLE CARDS ***
Dealt to Ann [Kh Qh]
Ann: raises $0.4 to $0.60
Bo (host): calls $0.5
Cy: folds (disconnect)
*** FLOP ***  [2c 7d Ks]
Bo (host): checks
Ann: bets $1.00
Bo (host): folds
Uncalled bet ($1.00) returned to Ann
Ann collected $1.35 from pot
*** SUMMARY ***
Total pot: $1.40 | Rake 0.05
Board [ 2c 7d Ks]
"""
PARTY = """\
Game #5 starts.

#Game No : 5
***** Hand History for Game 5 *****
$20 USD NL Texas Hold'em - Friday, January 02, 09:04:07 EST 2026
Table Elm (Real Money)
Seat 2 is the button
Total number of players : 3/6
Seat 5: Bo ( $20 USD )
Seat 2: Ann ( $20 USD )
Seat 6: Cy ( $20 USD )
Bo posts small blind [$0.10 USD].
Cy posts big blind [$0.20 USD].
** Dealing down cards **
Dealt to Ann [  Kh Qh ]
Cy Forward Folds
Ann raises [$0.60 USD]
Cy: this one never folds
Bo calls [$0.50 USD]
Cy folds
** Dealing Flop ** [ 2c, 7d, Ks ]
Bo checks
Ann bets [$1 USD]
Bo folds
Ann does not show cards.Ann wins $2.35 USD
"""
NEW_PARTY = """\
***** Hand History For Game 5 *****
0.10/0.20 Texas Holdem Game Table (NL) - Fri Jan 02 09:04:07 EST 2026
Table Elm (Real Money) -- Seat 2 is the button
Seat 2: Ann ($20)
Seat 5: Bo ($20)
Seat 6: Cy ($20)
Bo posts small blind (0.10)
Cy posts big blind (0.20)
** Dealing down cards **
Dealt to Ann [ Kh, Qh ]
Ann raises 0.60 to 0.60
Bo calls (0.50)
Cy folds
** Dealing Flop ** :  [ 2c, 7d, Ks ]
Bo checks
Ann bets (1)
Bo folds
** Summary **
Main Pot: $1.35 Rake: $0.05
Board: [ 2c, 7d, Ks ]
Ann balance $20.75, bet $1.60, collected $2.35, net +$0.75
Bo balance $19.40, lost $0.60 (folded)
Cy balance $19.80, lost $0.20 (folded)
"""
PACIFIC = """\
#Game No : 5
***** 888poker Hand History for Game 5 *****
0,10 $/0,20 $ Blinds No Limit Holdem - *** 02 01 2026 09:04:07
Table Elm 6 Max (Real Money)
Seat 2 is the button
Seat 2: Ann ( 20 $ )
Seat 5: Bo ( 1 020,50 $ )
Seat 6: Cy ( 1.020 $ )
Bo posts small blind [0,10 $]
Cy posts big blind [0,20 $]
** Dealing down cards **
Dealt to Ann [ Kc, Qc ]
Ann raises [0,60 $]
Bo calls [0,50 $]
Cy folds
** Dealing flop ** [ 2t, 7d, Kp ]
Bo checks
Ann bets [1 $]
Bo folds
** Summary **
Ann collected [ 1,35 $ ]
"""
WINAMAX = """\
Winamax Poker - CashGame - HandId: #5 - Holdem no limit (0.10$/0.20$) - 2026/01/02 09:04:07 UTC
Table: 'Elm' 5-max (real money) Seat #2 is the button
Seat 2: Ann (20$)
Seat 3: Bo (20$)
Seat 5: Cy (20$)
*** ANTE/BLINDS ***
Bo posts small blind 0.10$
Cy posts big blind 0.20$
Dealt to Ann [Kh Qh]
*** PRE-FLOP ***
Ann raises 0.40$ to 0.60$
Bo calls 0.50$
Cy folds
*** FLOP *** [2c 7d Ks]
Bo checks
Ann bets 1$
Bo folds
Ann collected 2.35$ from pot
*** SUMMARY ***
Total pot 2.35$ | Rake 0.05$
Board: [2c 7d Ks]
Seat 2: Ann (button) won 2.35$
"""
WINNING = """\
Hand #5 - Holdem(No Limit) - $0.10/$0.20 - 2026/01/02 09:04:07 UTC
Elm 6-max Seat #2 is the button
Seat 1: Di will be allowed to play after the button
Seat 2: Ann ($20.00)
Seat 3: Bo ($20.00)
Seat 4: Ed ($0.00) is sitting out
Seat 5: Cy ($20.00)
Bo posts the small blind $0.10
Cy posts the big blind $0.20
*** HOLE CARDS ***
Dealt to Ann [Kh Qh]
Ann raises $0.60 to $0.60
Bo calls $0.50
Cy folds
*** FLOP *** [2c 7d Ks]
Main pot $1.35 | Rake $0.05
Bo checks
Ann bets $1.00
Bo folds
Uncalled bet ($1.00) returned to Ann
*** SUMMARY ***
Total pot $1.35 | Rake $0.03 | JP Fee $0.02
Board [2c 7d Ks]
Seat 2: Ann did not show and won $1.35
"""
IGNITION = """\
Ignition Hand #5 TBL#1 HOLDEM No Limit - 2026-01-02 09:04:07
Seat 2: Dealer [ME] ($20 in chips)
Seat 3: Small Blind ($20 in chips)
Seat 5: Big Blind ($20 in chips)
Dealer  [ME] : Set dealer [2]
Small Blind : Small Blind $0.10
Big Blind : Big blind $0.20
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Kh Qh]
Small Blind : Card dealt to a spot [3s 3d]
Big Blind : Card dealt to a spot [9s 4d]
Dealer  [ME] : Raises $0.60 to $0.60
Small Blind : Calls $0.50
Big Blind : Folds(timeout)
*** FLOP *** [2c 7d Ks]
Small Blind : Checks
Dealer  [ME] : Bets $1
Small Blind : Folds
Dealer  [ME] : Return uncalled portion of bet $1
Dealer  [ME] : Hand result $1.35
*** SUMMARY ***
Total Pot($1.40)
Board [2c 7d Ks  ]
"""
HANDS = {
    "a converter": STARS,
    "Rush": STARS.replace("PokerStars Hand", "PokerStars Rush Hand"),
    "partypoker": PARTY,
    "partypoker, with a latecomer": PARTY.replace("Seat 6: Cy ( $20 USD )\n", ""),
    "partypoker, with balances": NEW_PARTY,
    "888poker, in Spanish": PACIFIC,
    "888poker, paying the uncalled bet": PACIFIC + "Ann collected [ 1 $ ]",
    "Winamax": WINAMAX,
    "Winning": WINNING,
    "Ignition": IGNITION,
    "Ignition, with no streets": IGNITION.replace("*** FLOP *** [2c 7d Ks]\n", ""),
    "Ignition, leaving without a fold": IGNITION.replace("Folds(timeout)", "Leave(Auto)"),
}


@pytest.mark.parametrize("text", HANDS.values(), ids=HANDS)
def test_every_site_tells_the_same_hand(text):
    adjusted = read(text)
    hand = adjusted.hand
    assert (column(adjusted, "paid"), column(adjusted, "won")) == ([60, 60, 20], [135, 0, 0])
    assert column(adjusted, "position") == ["BTN", "SB", "BB"]
    assert (hand.id, hand.time, hand.stakes) == ("5", "2026-01-02 09:04:07", "$0.10/$0.20")
    assert (hand.rake, hand.hero, hand.is_no_limit) == (5, 0, True)
    assert cards.names(hand.players[0].cards + hand.board) == "KhQh2c7dKs"
    assert [f"{each.verb} {each.shown}" for each in hand.actions[2:]] == [
        "raise 0", "call 0", "fold 0", "check 3", "bet 3", "fold 3", "return 3",
    ]  # fmt: skip


@pytest.mark.parametrize("text", [STARS, WINAMAX, IGNITION])
def test_a_hand_copied_from_a_forum_or_a_terminal_is_the_same_hand(text):
    on_a_forum = text.replace(" - ", " – ").replace("Seat ", "Seat\xa0")
    coloured = "".join(f"\x1b[32m{line}\x1b[0m\n" for line in text.splitlines())
    assert read(on_a_forum).hand == read(coloured).hand == read(text).hand


def test_all_the_sites_in_one_file():
    hands, refusals = load(load_text("\n".join(HANDS.values())))
    assert (hands, refusals) == ([read(text) for text in HANDS.values()], ())


def test_a_stack_is_read_as_its_country_writes_it_or_left_unknown():
    assert column(read(PACIFIC), "stack") == [2000, 102_050, 102_000]
    assert column(read(HANDS["partypoker, with a latecomer"]), "stack") == [2000, 2000, None]


def test_rupees_and_a_time_without_seconds():
    hand = read(STARS.replace("$", "Rs. ").replace("9:4:07", "21:30")).hand
    assert (hand.stakes, hand.time) == ("₹0.10/₹0.20", "2026-01-02 21:30:00")


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (PARTY, "** Dealing down", "Ann posts big blind + dead [$0.30].\n** Dealing down"),
        (PACIFIC, "** Dealing down", "Ann posts dead blind [0,10 $ + 0,20 $]\n** Dealing down"),
        (WINAMAX, "Dealt to", "Ann posts small blind 0.30$ out of position\nDealt to"),
        (WINNING, "*** HOLE", "Ann posts dead $0.10\nAnn posts $0.20\n*** HOLE"),
        (IGNITION, "*** HOLE", "Dealer  [ME] : Posts dead chip $0.30\n*** HOLE"),
    ],
    ids=["partypoker", "888poker", "Winamax", "Winning", "Ignition"],
)
def test_a_returning_player_s_small_blind_is_dead(text, old, new):
    for before, after in [
        (old, new), ("raises [$0.60", "raises [$0.40"), ("raises [0,60", "raises [0,40"),
        ("2.35", "2.45"), ("1.35", "1.45"), ("1,35", "1,45"), ("1.40", "1.50"),
    ]:  # fmt: skip
        text = text.replace(before, after)
    adjusted = read(text)
    assert (column(adjusted, "paid"), column(adjusted, "won")) == ([70, 60, 20], [145, 0, 0])


def test_a_tournament_that_lists_no_blinds():
    text = """***** Hand History for Game 5 *****
    NL Texas Hold'em Trny: 77 Level: 9 Blinds(1K/2K) - Friday, January 02, 09:04:07 EST 2026
    Seat 2 is the button
    Seat 2: Ann ( 9,000 )
    Seat 5: Bo ( 9,000 )
    Seat 1: Cy ( 9,000 )
    Ann is all-In  [9,000]
    Bo folds
    Cy folds
    Ann wins 12,000 chips"""
    adjusted = read(text)
    assert column(adjusted, "paid") == [200_000, 200_000, 100_000]
    assert (adjusted.hand.tournament, column(adjusted, "won")) == ("77", [0, 500_000, 0])


def test_bets_that_were_rounded_down_follow_the_stated_totals():
    adjusted = read(NEW_PARTY.replace("0.60 to 0.60", "0.59 to 0.59").replace("(0.50)", "(0.49)"))
    assert adjusted == read(NEW_PARTY)


def test_an_all_in_before_the_deal_is_a_blind():
    text = PARTY[: PARTY.index("Cy Forward")].replace("Cy ( $20", "Cy ( $0.15")
    text = text.replace("posts big blind [$0.20 USD].", "is all-In  [$0.15 USD]")
    adjusted = read(text + "Ann folds\nBo folds\nCy wins $0.25 USD")
    assert column(adjusted, "position") == ["BTN", "SB", "BB"]
    assert column(adjusted, "won") == [0, 0, 20]


def test_a_second_river_that_has_no_number():
    play = """Bo bets [1 $]
    Ann calls [1 $]
    ** Dealing turn ** [ 3d ]
    ** Dealing river ** [ 4d ]
    ** Dealing river ** [ 5d ]
    Ann collected [ 3,30 $ ]"""
    hand = read(PACIFIC[: PACIFIC.index("Bo checks")] + play).hand
    assert [cards.names(board[3:]) for board in hand.boards] == ["3d4d", "3d5d"]


@pytest.mark.parametrize(
    ("text", "reason", "words"),
    [
        (PARTY.replace("$2.35", "$0.35"), Reason.UNBALANCED, "$0.35 was collected"),
        (PACIFIC.replace("1,35", "1,55"), Reason.UNBALANCED, "of a pot of $1.40"),
        (WINAMAX.replace("Rake 0.05", "Rake 0.15"), Reason.UNBALANCED, "$0.15 was raked"),
        (PARTY.replace("Bo calls [$0.50 USD]", ""), Reason.IMPOSSIBLE, "Bo play on"),
        (PARTY[: PARTY.index("Ann does")], Reason.UNFINISHED, "who won"),
        (WINNING.replace("Holdem", "Omaha H/L"), Reason.OTHER_GAME, "Omaha Hi/Lo"),
        (IGNITION.replace("HOLDEM", "OMAHA HiLo"), Reason.OTHER_GAME, "Omaha Hi/Lo"),
        (NEW_PARTY.replace("Texas", "Short Deck"), Reason.OTHER_GAME, "Short Deck"),
        (
            re.sub("posts|raises|calls|bets|folds|checks", "fait", PARTY),
            Reason.OTHER_SITE,
            "English",
        ),
        ("Starting Hand #1234-5\nAnn folds", Reason.OTHER_SITE, "from another site"),
        ("Hold'em\nAnn pays the blind\nBo folds", Reason.OTHER_SITE, "another site's"),
    ],
    ids=lambda value: value if len(value) < 24 else "",
)
def test_what_is_not_read_has_its_true_reason(text, reason, words):
    hands, refusals = load(load_text(text))
    ((found, (sentence,)),) = by_reason(refusals).items()
    assert (hands, found, words in sentence) == ([], reason, True), sentence


def test_a_lost_or_damaged_line_is_refused_or_still_balances():
    rng = random.Random(2)
    for _ in range(600):
        text = rng.choice(list(HANDS.values()))
        start = rng.randrange(len(text))
        damaged = (
            text[:start] + rng.choice(["", "0", "\n"]) + text[start + rng.choice([1, 9, 40]) :]
        )
        hands, refusals = load(load_text(damaged))
        assert hands or refusals
        for hand, expected, _ in hands:
            assert sum(expected) + hand.rake == pytest.approx(hand.pot, abs=2)


def test_real_hands_of_every_site(shared):
    folder = shared / "holdem" / "other_sites"
    hands, refusals = load(load_paths(sorted(folder.glob("*.txt"))))
    found = {each.hand.id: each.hand for each in hands}
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["file"] for row in rows if row["id"] not in found] == ["partypoker_cash_2012_8.txt"]
    assert len(refusals) == 1  # It lacks the line of a newcomer's blind.
    for row in rows:
        if hand := found.get(row["id"]):
            # The file's boards lack the cards that are not in English, or only in a summary.
            assert set(cards.read_cards(row["board"])) <= set(hand.board)
            assert sum(player.won for player in hand.players) + hand.rake == hand.pot

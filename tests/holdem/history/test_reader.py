import csv
import random
import zipfile
from itertools import combinations

import pytest

from benchmarks.played_hands import RandomHand
from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.history.loading import load_paths, load_text
from gamelab.holdem.history.sites import is_history
from gamelab.holdem.ranking.classes import strength

STARS = """\
PokerStars Zoom Hand #7:  Hold'em No Limit (€1/€2 EUR) - 2024/05/06 7:08:09 CET
Table 'A' 6-max Seat #1 is the button
Seat 1: Ann (€100 in chips)
Seat 2: Bob (€100 in chips)
Seat 3: Cy (€100 in chips)
Seat 4: Di (€100 in chips)
Bob: posts small blind €1
Cy: posts big blind €2
{posts}*** HOLE CARDS ***
{action}
*** SUMMARY ***
Total pot {total}
"""
GG = """\
Poker Hand #RC12: Hold'em No Limit ($5/$10) - 2024/05/06 07:08:09
Table 'B' 6-max Seat #1 is the button
Seat 1: Hero ($1,000 in chips)
Seat 2: f00 ($2,500.5 in chips)
Hero: posts small blind $5
f00: posts big blind $10
{drop}*** HOLE CARDS ***
Dealt to Hero [As Ad]
Dealt to f00
Hero: calls $5
f00: checks
*** FLOP *** [Kc 7d 2h]
f00: checks
Hero: checks
*** {run}TURN *** [7d Kc 2h] [3s]
f00: bets $2,490.5 and is all-in
Hero: calls $990 and is all-in
Uncalled bet ($1,500.5) returned to f00
Hero: shows [As Ad]
f00: shows [Kh Qh]
*** {run}RIVER *** [7d Kc 2h 3s] [Qc]
{ending}
"""
PAID_OUT = (
    "f00 collected $1,980 from pot\n*** SUMMARY ***\nTotal pot $2,000 | Rake $15 | Jackpot $5"
)


def load(batches):
    batches = list(batches)
    return [hand for each in batches for hand in each.hands], sum((b.refusals for b in batches), ())


def read(text):
    (adjusted,), refusals = load(load_text(text))
    assert not refusals
    return adjusted


def column(adjusted, name):
    return [getattr(player, name) for player in adjusted.hand.players]


def gg(ending=PAID_OUT, drop="", run=""):
    return GG.format(ending=ending, drop=drop, run=run)


def test_random_play_is_read_back_and_adjusted_as_a_plain_count_would():
    rng, adjusted_hands = random.Random(3), 0
    for number in range(200):
        played = RandomHand(rng, number, shoving=0.05)
        adjusted = read(played.text)
        assert column(adjusted, "name") == played.names
        assert column(adjusted, "paid") == list(played.paid.values())
        assert column(adjusted, "won") == list(played.won.values())
        assert sum(adjusted.expected) == pytest.approx(adjusted.hand.pot)
        if adjusted.all_in == 4 and adjusted_hands < 12:
            seen = {*played.board[:4]}.union(*map(played.held.get, played.left))
            ends = [played.shares([*played.board[:4], card]) for card in {*cards.DECK} - seen]
            truth = [sum(end.get(name, 0) for end in ends) / len(ends) for name in played.names]
            assert adjusted.expected == pytest.approx(truth)
            adjusted_hands += 1
        elif adjusted.all_in is None:
            assert list(adjusted.expected) == column(adjusted, "won")
    assert adjusted_hands > 2


def test_each_pot_is_shared_by_its_own_players_after_its_own_rake():
    main = calculate(["QsJc", "AhKh", "7s7d"], "2h7hJd").players
    side = calculate(["QsJc", "AhKh"], "2h7hJd", dead="7s7d").players
    adjusted = read(EXAMPLE)
    assert adjusted.expected[3] == pytest.approx(3575 * main[1].equity + 3600 * side[1].equity)
    assert adjusted.expected[4] == pytest.approx(3575 * main[2].equity)
    assert column(adjusted, "position") == ["BTN", "SB", "BB", "HJ", "CO"]


@pytest.mark.parametrize(
    ("posts", "action", "total", "paid"),
    [
        ("", "Di: folds|Ann: folds|Bob: folds|Uncalled bet (€1) returned to Cy"
             "|Cy collected €2 from pot", 2, [0, 1, 1, 0]),
        ("", "Di: raises €4 to €6|Ann: folds|Bob: folds|Cy: folds|Di collected €5 from pot",
         5, [0, 1, 2, 2]),
        ("Di: posts small & big blinds €3\n", "Di: raises €4 to €6|Ann: folds|Bob: folds|Cy: folds"
         "|Uncalled bet (€4) returned to Di|Di collected €6 from pot", 6, [0, 1, 2, 3]),
        ("Di: posts small blind €1\n", "Di: raises €4 to €6|Ann: folds|Bob: folds|Cy: folds"
         "|Uncalled bet (€4) returned to Di|Di collected €6 from pot", 6, [0, 1, 2, 3]),
        ("Di: posts missed blind €1\nDi: posts big blind €2\nDi: straddle €4\n",
         "Ann: folds|Bob: folds|Cy: folds|Uncalled bet (€2) returned to Di"
         "|Di collected €6 from pot", 6, [0, 1, 2, 3]),
        ("Di: posts straddle €4\n", 'Ann: calls €4|Ann said, "Bob: calls €3"|Bob: folds [Ah]'
         "|Cy: folds|Di: folds|Ann collected €11 from pot", 11, [4, 1, 2, 4]),
    ],
    ids=["walk", "return not listed", "both blinds", "dead blind", "missed blind", "straddle"],
)  # fmt: skip
def test_blinds_of_every_kind(posts, action, total, paid):
    text = STARS.format(posts=posts, action=action.replace("|", "\n"), total=f"€{total} | Rake €0")
    assert column(read(text), "paid") == [100 * amount for amount in paid]


@pytest.mark.parametrize(
    ("sign", "unit"), [("£", "£"), ("₹", "₹"), ("C$", "C$"), ("", "Play money")]
)
def test_other_money(sign, unit):
    hand = read(EXAMPLE.replace("$", sign)).hand
    assert (hand.unit, hand.pot, hand.big_blind) == (unit, 7375, 50)


def test_gg_has_thousands_and_fees():
    adjusted = read(gg())
    assert (adjusted.hand.id, adjusted.hand.rake, adjusted.all_in) == ("RC12", 2000, 4)
    assert adjusted.expected[0] == pytest.approx(198_000 * 39 / 44)


def test_a_cash_drop_is_in_the_pot_and_paid_by_no_one():
    ending = PAID_OUT.replace("1,980", "2,080").replace("2,000", "2,100")
    adjusted = read(gg(ending, drop="Cash Drop to Pot : total $100\n"))
    assert column(adjusted, "paid") == [100_000, 100_000]
    assert adjusted.expected[0] == pytest.approx(208_000 * 39 / 44)


def test_a_hand_that_was_run_twice():
    ending = (
        "*** SECOND RIVER *** [7d Kc 2h 3s] [4c]\nf00 collected $990 from pot\n"
        "Hero collected $990 from pot\nTotal pot $2,000 | Rake $20\nSECOND Board [4c]"
    )
    adjusted = read(gg(ending, run="FIRST "))
    assert [cards.names(board[3:]) for board in adjusted.hand.boards] == ["3sQc", "3s4c"]
    assert adjusted.expected[0] == pytest.approx(198_000 * 39 / 44)


@pytest.mark.parametrize(
    ("ending", "won", "expected"),
    [
        (f"Hero: Receives Cashout ($1,700)\n{PAID_OUT}", [1700, 1980], [1700, 225]),
        (f"f00: Pays Cashout Risk ($1,760)\n{PAID_OUT}", [0, 220], [1755, 220]),
        ("f00 cashed out the hand for $220 | Cash Out Fee $5\nTotal pot $2,000 | Rake $20\n"
         "Seat 2: f00 showed [Kh Qh] and won ($1,980) (pot not awarded as player cashed out)",
         [0, 220], [1755, 220]),
    ],
)  # fmt: skip
def test_a_cash_out_has_no_luck_in_it(ending, won, expected):
    adjusted = read(gg(ending))
    assert column(adjusted, "won") == [100 * amount for amount in won]
    assert adjusted.expected == pytest.approx([100 * amount for amount in expected])


@pytest.mark.parametrize(
    ("title", "hero", "rival"),
    [("PLO", "As Ad 8c 8d", "Kh Qh 9s 9c"), ("PLO-5", "As Ad 8c 8d Jd", "Kh Qh 9s 9c 6s")],
)
def test_an_omaha_all_in_plays_two_cards_of_each_hand(title, hero, rival):
    text = gg().replace("Hold'em No Limit", title).replace("As Ad", hero).replace("Kh Qh", rival)
    held = [cards.read_cards(each) for each in (hero, rival)]
    turn = cards.read_cards("Kc7d2h3s")

    def best(own, board):
        return max(strength(a + b) for a in combinations(own, 2) for b in combinations(board, 3))

    rivers = {*cards.DECK} - {*turn, *held[0], *held[1]}
    wins = [best(held[0], (*turn, card)) > best(held[1], (*turn, card)) for card in rivers]
    assert read(text).expected[0] == pytest.approx(198_000 * sum(wins) / len(wins))


def test_an_all_in_with_a_hand_not_shown_is_not_adjusted():
    assert read(gg().replace("f00: shows [Kh Qh]", "f00: shows [Kh]")).expected == (0, 198_000)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Hold'em No Limit", "Omaha Hi/Lo Pot Limit", "is Omaha Hi/Lo, not"),
        ("Hold'em No Limit", "6+ Hold'em No Limit", "is 6+ Hold'em, not"),
        ("PokerStars Hand #1:", "CoinPoker Hand #1:", "from CoinPoker"),
        ("PokerStars Hand #1:", "Full Tilt Poker Game #1:", "from Full Tilt"),
        ("PokerStars Hand #1:", "PokerStars Hand Nr. 1:", "not in English"),
        ("Big: calls $1", "Big: calls $2", "$74.75 went in"),
        ("collected $36", "collected $35", "$70.75 was collected"),
        ("Seat 6: Short ($12", "Seat 6: Short ($11", "from a stack of $11"),
        ("[Qs Jc]", "[Qs Jd]", "deals Jd twice"),
        ("[Qs Jc]", "[Qs Jx]", "cannot be read"),
        ("Small: folds", "Nobody: folds", "no seat for Nobody"),
        ("Total pot", "Tot", "cut short"),
    ],
)
def test_a_hand_that_cannot_be_read_is_named_and_the_rest_are_read(old, new, reason):
    hands, (refusal,) = load(load_text(gg() + EXAMPLE.replace(old, new) + gg()))
    assert (len(hands), reason in refusal.text) == (2, True), refusal
    assert "line 25" in refusal.text


def test_a_last_hand_that_is_cut_anywhere_is_named():
    for end in range(len("PokerStars Hand #1"), EXAMPLE.index("Total pot") + 10, 3):
        hands, (refusal,) = load(load_text(gg() + EXAMPLE[:end]))
        assert (len(hands), "hand #1 is cut short" in refusal.text) == (1, True), refusal


def test_damage_anywhere_is_refused_or_still_balances():
    rng = random.Random(1)
    for _ in range(500):
        text = rng.choice([EXAMPLE, gg()])
        start = rng.randrange(len(text))
        damaged = (
            text[:start] + rng.choice(["", "0", "\n"]) + text[start + rng.choice([1, 9, 999]) :]
        )
        hands, refusals = load(load_text(damaged))
        assert hands or refusals
        for hand, expected, _ in hands:
            assert sum(expected) + hand.rake == pytest.approx(hand.pot, abs=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_they_are_saved_and_joined(tmp_path, encoding):
    text = EXAMPLE.replace("$", "€").replace("Short", "Zoë").strip()
    joint = "" if encoding == "cp1252" else "\ufeff"
    path = tmp_path / "hands.txt"
    path.write_text(f"Your hands:\n{text}{joint}{text}", encoding=encoding, newline="\r\n")
    hands, refusals = load(load_paths([path]))
    assert (hands, refusals) == ([read(text)] * 2, ())


def test_a_folder_says_what_it_left_out(tmp_path):
    (tmp_path / "May").mkdir()
    (tmp_path / "May" / "a.TXT").write_text(EXAMPLE, encoding="utf-8")
    (tmp_path / "summary.txt").write_text("PokerStars Tournament #5, No Limit", encoding="utf-8")
    (tmp_path / "more.zip").write_bytes(b"PK")
    batches = list(load_paths([tmp_path, tmp_path / "gone.txt"]))
    hands, (zipped, gone) = load(batches)
    assert (len(hands), "more.zip is damaged" in zipped.text, "gone.txt" in gone.text) == (
        1,
        True,
        True,
    )
    assert [path.name for each in batches for path in each.passed_over] == ["summary.txt"]


def test_a_zip_file_is_read_unless_it_unpacks_too_large(tmp_path):
    path = tmp_path / "hands.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("May/a.txt", gg())
        archive.writestr("__MACOSX/May/._a.txt", b"\0\5")
    assert load(load_paths([path])) == ([read(gg())], ())
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("b.txt", bytes(100_000_000))
    assert "more than the limit" in load(load_paths([path]))[1][0].text


def test_ranges_and_cards_are_no_histories():
    assert all(map(is_history, (EXAMPLE, gg(), "Hold'em\nAl posts a blind\nBo folds")))
    assert not any(map(is_history, ("QQ+,AK", "", "Omaha, on the flop\nBlinds: 1/2\nFold")))


def test_real_hands_match_their_pots_and_boards(shared):
    folder = shared / "holdem" / "histories"
    hands, refusals = load(load_paths([folder]))
    found = {each.hand.id: (each.hand.pot, cards.names(each.hand.board)) for each in hands}
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            assert found[row["id"]] == (round(100 * float(row["pot"])), row["board"])
    assert (len(hands), len(refusals)) == (161, 2)

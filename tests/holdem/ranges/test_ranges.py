import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelab.cards import Misread
from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.ranges.format import how_read, one_line, write_range
from gamelab.holdem.ranges.parse import MAX_LENGTH, read_range


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("QQ+,AK", 34), ("AJo+", 36), ("KK+,A2s+", 60), ("22+,A2s+,KTs+,ATo+", 186),
        ("random", 1326), ("", 1326), ("????", 1326), ("100%", 1326), ("Ah??", 51), ("Xx A♥", 51),
        ("*h*h", 78), ("*h", 585), ("AKs", 4), ("AsKs", 1), ("Ax", 198), ("Axs", 48), ("0.1%", 6),
        ("AA,99:0.75", 10.5),
    ],
)  # fmt: skip
def test_combo_counts(text, count):
    assert read_range(text).sum() == count


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("99-77", "99,88,77"), ("33-55", "55,44,33"), ("AQs-ATs", "AQs,AJs,ATs"),
        ("A2s–A3s", "A2s,A3s"), ("T9s-QJs", "T9s,JTs,QJs"), ("J9o - 97o", "J9o,T8o,97o"),
        ("QJs+", "QJs,KQs,AKs"), ("Q9s+", "Q9s,QTs,QJs"), ("AQ+", "AQs,AQo,AKs,AKo"),
        ("{KK+, 7h7s}", "AA,KK,7s7h"), ("aks kqO;\r\n1010", "AKs,KQo,TT"), ("KAs,a10s,", "AKs,ATs"),
        ("AhKd: 0.5, AsKs: 1", "AhKd:0.5,AsKs"), ("QQ:50", "QQ:0.5"), ("QQ:1%", "QQ:.01"),
        ("AA,[50]AQo,KQs[/50],22", "AA,AQo:0.5,KQs:0.5,22"), ("[0.5]AA[/0.5]", "AA:5e-3"),
        ("[25.0]AA[/25.0],[50]KK[/50]", "AA:0.25,KK:0.5"), ("QQ+,KK:0", "AA,QQ"),
        ("QQ:0.2,QQ:0.7", "QQ:0.7"), ("KK:0, 22", "22"), ("AH, JS", "AhJs"),
        ("['As', 'Kd']", "AsKd"),
        ("A♠️K♠️, Q♥ Q♦", "AsKs,QhQd"), ("Ah Kd, As Ks", "AhKd,AsKs"), ("AhKd AsKs", "AhKd,AsKs"),
        ("top 1%", "AA,KK"), ("1%-2%", "QQ,JJ"), ("Random", "22+,A2+,100%"), ("9d-9h", "9h9d"),
        ("\ufeffQQ+\u00a0,\tAK", "QQ+,AK"),
    ],
)  # fmt: skip
def test_notations(text, plain):
    assert write_range(read_range(text)) == write_range(read_range(plain))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("AA,KK(50%)", "AA,KK:0.5"), ("KK (0.25),QQ", "KK:0.25,QQ"), ("AA,KK (50 %)", "AA,KK:0.5"),
        ("14.6%, 22+ A9s+ ATo+ K9s+ KQo Q9s+ JTs T9s", "22+,A9s+,ATo+,K9s+,KQo,Q9s+,JTs,T9s"),
        ("15% 22+ A9s+ ATo+ K9s+ KQo Q9s+ JTs T9s", "22+,A9s+,ATo+,K9s+,KQo,Q9s+,JTs,T9s"),
        ("QQ+,AK (2.6%)", "QQ+,AK"), ("QQ+, AK, 2.6%", "QQ+,AK"), ("100.0%, Any two,", "random"),
        ("{100:QQ+,AKs,50:JJ,AQs,7:TT}", "QQ+,AKs,JJ:0.5,AQs:0.5,TT:0.07"),
        ("{100:AA,33,75:99,88,1:22}", "AA,33,99:0.75,88:0.75,22:0.01"), ("{50:99}", "99:0.5"),
        ("AA,25:76s", "AA,76s:0.25"), ("{99:75}", "99:0.75"), ("Ax+", "AA,A2+"),
        ("Kx+", "KK+,A2+,K2+"), ("Kxs+", "A2s+,K2s+"), ("QQ@50", "QQ:0.5"), ("QQ@1", "QQ:0.01"),
        ("QQ+@80,KK@20", "QQ+:0.8"), ("(AA,KK)@50,QQ", "KK+:0.5,QQ"), ("TT-", "TT-22"),
        ("A5s-,KK", "A5s-A2s,KK"), ("15%!AA", "15%,AA:0"), ("15% ! (AA, KK)!QQ", "15%,QQ+:0"),
        ("!AA", "random,AA:0"), ("22+,!55", "66+,44-22"), ("AK!Ah", "AK,Ah??:0"),
        ("AK:xx", "AKs"), ("AxKy", "AKo"), ("AK:*h*h", "AhKh"), ("AK:hh@50", "AhKh:0.5"),
        ("QQ+:Ah*", "AhAs,AhAd,AhAc"), ("AhXh:AQ+", "AhKh,AhQh"),
        ("2%,76s", "JJ+,76s"), ("44:0,33:1,22:0", "33"), ("44:1,33", "44,33"),
        ("AA 76 65", "AA,76,65"), ("QQ+, 22, 1%", "QQ+,22"), ("AA [50]KK[/50]", "AA,KK:0.5"),
    ],
)  # fmt: skip
def test_other_tools_notations(text, plain):
    assert write_range(read_range(text)) == write_range(read_range(plain))


@pytest.mark.parametrize(
    "text",
    [
        "AA,QQ:0,33", "QQ:0,22,KK", "QQ:33,33", "QQ:12,5", "QQ@12,55", "QQ:50,5%", "22,5%",
        "AA,33,3 %", "5%-22,5%", "KK(25)", "AKs (4)", "AA,KK 50%", "50% KK", "KK 25", "KK{50%}",
        "AA, KK 65", "KK, 50%, QQ, 25%", "6%,22+", "30.0%, 22+ A9s+ ATo+", "QQ+,AK (9.5%)",
        "{75:99}", "AxKx", "76s-", "KK- 50%", "AA, KK, 50%",
    ],
)  # fmt: skip
def test_text_with_two_likely_meanings_is_refused_with_both(text):
    with pytest.raises(Misread, match=r"could .* or "):
        read_range(text)


def test_how_text_was_read_is_told():
    assert how_read("Ah Kd") == how_read("") == ""
    assert how_read("{100:QQ+,50:JJ}") == "21 combos (1.6%): QQ+,JJ:0.5"
    assert how_read("2.6%, QQ+ AK").endswith("AKo. 2.6% is taken as its size, not as more hands.")
    assert how_read("AA,KK,10%", 12).endswith("…. 10% adds the top 10% of all hands.")


def test_percentages_nest_and_land_near_their_size():
    before = np.zeros(combos.COUNT)
    for percent in range(1, 101):
        weights = read_range(f"{percent}%")
        assert (weights >= before).all()
        assert abs(weights.sum() - 13.26 * percent) <= 6
        before = weights
    assert (read_range("5%-10%") == read_range("10%") - read_range("5%")).all()


@pytest.mark.parametrize(
    ("text", "marked", "why"),
    [
        ("QQ+,AKx,22", "AKx", "not a hand"), ("AA,KKs", "KKs", "never suited"),
        ("AKs-QTs", "AKs-QTs", "same gap"), ("AKs-A2o", "AKs-A2o", "both ends"),
        ("AA-A2", "AA-A2", "same gap"), ("22,QQ:150", "QQ:150", "above 100"),
        ("QQ:-1", "QQ:-1", "weight"), ("QQ:", "QQ:", "weight"), ("QQ:nan", "QQ:nan", "weight"),
        ("QQ:0,75", "QQ:0,75", "comma"), ("QQ:1e-99", "QQ:1e-99", "below the limit"),
        ("[50]AA", "[50]", "never closed"), ("AA[/50]", "[/50]", "never opened"),
        ("[50]AA[/25]", "[/25]", "does not match"), ("101%", "101%", "more than 100"),
        ("AcAc", "Ac", "Ac is used twice"), ("KK,AcAc", "AcAc", "Ac twice"),
        ("Ah", "Ah", "one card"), ("Ah Kd Qc", "Qc", "two cards, not 3"),
        ("Ah Kd Qc Js", "Qc Js", "two cards, not 4"), ("AhKdQcJs", "QcJs", "two cards, not 4"),
        ("AA:0", "AA:0", "no hand"), (",", ",", "no hand"), ("AsKs+", "AsKs+", "not a hand"),
        ("A♠️K♠️,oops", "oops", "not a hand"), ("AA/KK", "AA/KK", "not a hand"),
        ("AA.KK", "AA.KK", "not a hand"),
    ],
)  # fmt: skip
def test_nothing_is_dropped_in_silence(text, marked, why):
    with pytest.raises(Misread, match=why) as caught:
        read_range(text)
    assert text[slice(*caught.value.span)] == marked


def test_a_full_weighted_export_fits_well_within_the_limit():
    weights = np.random.default_rng(1).random(combos.COUNT)
    text = ", ".join(f"{combos.combo_name(at)}: {weight}" for at, weight in enumerate(weights))
    assert 2 * len(text) < MAX_LENGTH
    assert (read_range(text) == weights).all()
    with pytest.raises(Misread, match="limit is 100,000"):
        read_range("AA," * 40_000)


@pytest.mark.parametrize("seed", range(20))
def test_written_ranges_read_back(seed):
    rng = random.Random(seed)
    weights = np.array(rng.choices([0, 1, 0.25], [1, seed % 5 + 0.1, 0.5], k=169))[combos.CELL]
    weights[rng.sample(range(combos.COUNT), 3)] = 0.125
    assert (read_range(write_range(weights)) == weights).all()


def test_ranges_are_written_short():
    assert write_range(read_range("AK,QQ+,A5s-A2s:0.5,7h6h")) == "QQ+,AKs,A5s-A2s:0.5,AKo,7h6h"
    assert all(read_range(text).any() for text in BUILT_IN.values())


def test_the_built_in_ranges_cover_each_position_and_widen_towards_the_button():
    assert {name.split(" / ")[0] for name in BUILT_IN} >= set(POSITIONS)
    sizes = [read_range(BUILT_IN[f"{position} / Open"]).sum() for position in POSITIONS[:-1]]
    assert sizes == sorted(set(sizes))


@pytest.mark.parametrize(
    "text", ["AA\r\nKK\n\n40%", "Ah Kd\nAs Ks", "QQ:0\n33", "{100:QQ+,\n50:JJ}", "[50]\nAA\n[/50]"]
)
def test_pasted_lines_mean_the_same_on_one(text):
    assert "\n" not in one_line(text)
    assert (read_range(one_line(text)) == read_range(text)).all()


PIECES = [*"AKT92sohx?+-:,%[]/. ♠!@*(){"]
PIECES += ["10", "AA", "AKs", "Ah", "0.5", "[50]", "[/50]", "e9", "random"]


@settings(max_examples=200)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_range_or_a_clear_error(text):
    try:
        weights = read_range(text)
    except Misread as error:
        weights, (start, end) = np.ones(1), error.span
        assert 0 <= start < end <= len(text)
    assert 0 <= weights.min() <= weights.max() <= 1
    assert weights.any()

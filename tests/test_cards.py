import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab import cards
from gamelab.cards import Misread, names, read_cards


@pytest.mark.parametrize(
    "text",
    [
        "AhTd", "Ah Td", "AH, TD", "ahtd", "Ah10d", "A♥ 10♦", "♥A♦T", "♥A ♦10", "A♡T♢", "A♥️T♦️",
        "A❤️ 10♦️", "Ah-Td", "[Ah] [Td]", "['Ah', 'Td']", "Ah\u00a0Td", "\ufeffAh\u200bTd\r\n",
        "Ah ?? Td Xx", "ＡｈＴｄ", "🂱🃊", "A ♥ 10 ♦", "“Ah Td”.",
    ],
)  # fmt: skip
def test_every_notation_reads_the_same(text):
    assert names(read_cards(text)) == "AhTd"


@pytest.mark.parametrize(
    ("text", "marked"),
    [("Ah Kx Qd", "Kx"), ("Ah 1d", "1d"), ("A♥️ Zz", "Zz"), ("AcKdAc", "Ac"), ("Ah K", "K")],
)
def test_an_error_names_and_marks_the_token(text, marked):
    with pytest.raises(Misread, match=marked) as caught:
        read_cards(text)
    assert caught.value.span == (text.rindex(marked), text.rindex(marked) + len(marked))


def test_text_beyond_the_limit_is_refused():
    with pytest.raises(Misread, match="limit is 1,000"):
        read_cards(" " * 1001)


@given(st.lists(st.sampled_from(cards.DECK), unique=True), st.sampled_from(["", " ", ", ", "-"]))
def test_names_read_back(held, between):
    assert list(read_cards(names(held, between))) == held


@given(st.text() | st.text("AKT10hdsx?♠♥ ,[]\ufe0fKſ"))
def test_any_text_gives_cards_or_a_clear_error(text):
    try:
        held = read_cards(text)
    except Misread as error:
        held, (start, end) = (), error.span
        assert 0 <= start < end <= len(text)
    assert len(set(held) & set(cards.DECK)) == len(held)

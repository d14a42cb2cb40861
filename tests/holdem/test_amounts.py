import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.holdem.amounts import read_amount, read_amounts, write_amount


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("0,50", 0.5), ("0.50", 0.5), (".5", 0.5), ("12,5", 12.5), ("0,125", 0.125), ("50.", 50),
        ("1,000", 1000), ("1,000.50", 1000.5), ("1.000,50", 1000.5), ("1\u00a0000,5", 1000.5),
        ("1’000", 1000), ("1.000.000", 1e6), ("1,00,000", 1e5), ("$12", 12), ("0,25 €", 0.25),
        ("12 BB", 12), ("1.5k", 1500), ("1.250k", 1250), ("１２", 12), (" 0 ", 0),
    ],
)  # fmt: skip
def test_amounts_as_people_type_them(text, amount):
    assert read_amount(text) == amount


@pytest.mark.parametrize("text", ["", "-5", "1,2,3", "1 2", "nan", "1e9", "50%", "9" * 14, "."])
def test_what_is_no_amount_is_refused(text):
    with pytest.raises(BadInput):
        read_amount(text)


def test_a_point_before_three_digits_has_two_readings():
    with pytest.raises(BadInput, match=r"could be 1.5 or 1500"):
        read_amount("1.500")


def test_lists_of_amounts():
    assert read_amounts("50,12,30", 3) == read_amounts("50, 12, 30", 3) == [50, 12, 30]
    assert read_amounts("0,5; 1,000", 2) == [0.5, 1000]
    for text in ("1,000,500", "50,12", "0,5,1,5", "$5,3bb,1"):
        with pytest.raises(BadInput):
            read_amounts(text, 3)


@given(st.integers(1, 10**11))
def test_written_amounts_read_back(cents):
    assert read_amount(write_amount(cents / 100)) == cents / 100

"""Amounts and cards, as the sites write them."""

import re
from functools import lru_cache

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.amounts import read_amount
from gamelab.holdem.history.refusals import Reason, Unread

_NUMBER = r"\d+(?:[.,'’]\d+| \d{3}(?!\d))*"
_SIGN = r"Rs\.?|[A-Z]{0,3}[$¢-¥฿₠-₿]"
MONEY = rf"(?:(?:{_SIGN}) ?)?{_NUMBER}(?: ?(?:[$¢-¥₠-₿]|USD|EUR|GBP|CAD|INR|chips\b))?"
"""A pattern for an amount, with its currency before or after it."""

_DIGITS, _CURRENCY = re.compile(_NUMBER), re.compile(_SIGN)
_BRACKETS = str.maketrans("[],", "   ")
_CARD_NAMED = {cards.name(card): card for card in cards.DECK}
_PLAIN = re.compile(r"\d{1,12}(?:\.\d\d?)?")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


@lru_cache(maxsize=4096)
def hundredths(money: str) -> int:
    digits = _DIGITS.findall(money)[0]
    if _PLAIN.fullmatch(digits):
        return round(100 * float(digits))
    if _DOTTED_THOUSANDS.fullmatch(digits):  # No site counts in thousandths.
        digits = digits.replace(".", "")
    try:
        return round(100 * read_amount(digits))
    except BadInput:
        raise Unread(Reason.UNCLEAR, f"has an amount that is not clear: “{money[:40]}”.") from None


def currency(money: str) -> str:
    """The sign of an amount's currency, or nothing for chips."""
    found = _CURRENCY.search(money)
    return "" if not found else "₹" if found[0].startswith("Rs") else found[0]


def read_cards(text: str) -> tuple[int, ...]:
    words = text.translate(_BRACKETS).split()
    try:  # Nearly all are written plainly, and those need no parser.
        return tuple([_CARD_NAMED[word] for word in words])
    except KeyError:
        return _read_any_cards(text)


def _read_any_cards(text: str) -> tuple[int, ...]:
    try:
        return cards.read_cards(text)
    except BadInput as error:
        raise Unread(Reason.UNCLEAR, f"has cards that cannot be read: {error}") from None

"""Amounts of chips or money, as people type them."""

import re
from collections.abc import Iterable

from gamelab.cards import Misread, Typed
from gamelab.errors import BadInput

MAX_LENGTH = 40
MOST = 1e12

_AMOUNT = re.compile(
    r"(?P<before>[$€£₹¥]?) ?(?P<digits>[\d.,](?:[\d.,' ]*[\d.])?) ?(?P<times>[km]?) ?"
    r"(?P<after>[$€£₹¥]|bbs?|chips?|)",
    re.IGNORECASE | re.ASCII,
)
_FORMS = (
    r"(?P<whole>\d+)",
    r"(?P<whole>[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(?P<part>\d+))?",
    r"(?P<whole>[1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](?P<part>\d+))?",
    r"(?P<whole>\d*)[.,](?P<part>\d+)|(?P<ended>\d+)\.",
    r"(?P<whole>[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?P<part>\d+))?",
)
"""Ways to group thousands and mark decimals. The first that fits is taken."""
_POINT_OR_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_amount(text: str) -> float:
    """Read an amount such as `0,50`, `1,000`, `1.000,50`, `$12`, `12bb` or `1.5k`."""
    whole_text = (0, len(text))
    found = _AMOUNT.fullmatch(Typed(text, MAX_LENGTH).text.strip())
    forms = (re.fullmatch(form, found["digits"]) for form in _FORMS if found)
    if not found or not (form := next(filter(None, forms), None)):
        raise Misread(f"“{text.strip()}” is not an amount, like 50 or 12.5.", whole_text)
    digits = found["digits"]
    if _POINT_OR_THOUSAND.fullmatch(digits) and not found["times"]:
        thousands = digits.replace(".", "")
        raise Misread(
            f"“{digits}” could be {float(digits):g} or {thousands}. "
            f"Write {digits}0 or {thousands}.",
            whole_text,
        )
    whole = re.sub(r"\D", "", form["whole"] or form.groupdict().get("ended") or "0")
    power = {"": 0, "k": 3, "m": 6}[found["times"].lower()]
    amount = float(f"{whole}.{form.groupdict().get('part') or 0}e{power}")
    if amount > MOST:
        raise Misread(f"“{text.strip()}” is above the limit of {MOST:,.0f}.", whole_text)
    return amount


def split_amounts(text: str, count: int) -> list[str]:
    """One amount for each of `count` players: `50,12,30`, or with decimal commas `0,5 1,25`."""
    spaced = [each.removesuffix(",") for each in text.replace(";", " ").split()]
    parts = spaced if len(spaced) == count else re.split(r"[\s,;]+", text.strip(" ,;"))
    if any(re.fullmatch(r"0\d+", part) for part in parts) or len(parts) != count:
        raise BadInput(
            f"“{text}” is not {count} amounts, one for each player. Write them like 50,12,30, "
            "or in quotes with spaces between them if they hold commas."
        )
    check_units(parts)
    return parts


def split_list(text: str) -> list[str]:
    """Any number of amounts: `50,12,30`, or with spaces between them, `6,000 3,000`."""
    spaced = [each.removesuffix(",") for each in text.replace(";", " ").split()]
    if len(spaced) != 1:
        return list(filter(None, spaced))
    if any(re.fullmatch(r"0\d+", part) for part in spaced[0].split(",")):
        raise BadInput(f"“{text}” has commas within amounts. Put spaces between the amounts.")
    return spaced[0].split(",")


def read_amounts(text: str, count: int) -> list[float]:
    return [read_amount(part) for part in split_amounts(text, count)]


def check_units(texts: Iterable[str]) -> None:
    """Refuse amounts that cannot be added, such as dollars and big blinds."""
    found = (_AMOUNT.fullmatch(text.strip()) for text in texts)
    units = {(each["before"] or each["after"]).lower().rstrip("s") for each in found if each}
    if len(units := units - {""}) > 1:
        raise BadInput(f"The amounts mix {' and '.join(sorted(units))}. Give all in one unit.")


def write_amount(amount: float) -> str:
    """Write an amount to the hundredth, with no more digits than it needs."""
    return f"{amount:,.2f}".removesuffix(".00") if amount >= 0.01 else f"{amount:.2g}"

"""Several players' hands in one line of text, as in `AK vs QQ` or `ahkh qsqd`."""

import re

from gamelab import cards

_VERSUS = re.compile(r"\s(?:vs?\.?|versus|against)\s+", re.IGNORECASE)


def split_hands(text: str, size: int = 2) -> list[str]:
    """The text of each seat, for hands of `size` cards.

    Whole hands with only spaces between them are different players', unless they share a card.
    With commas they are one range.
    """
    if len(sides := _VERSUS.split(text)) > 1:
        return [side.strip() for side in sides]
    try:
        listed = cards.find_cards(text)
    except cards.Misread:
        return [text]
    known = {card for card, _ in listed if card is not None}
    if len(listed) <= size or len(listed) % size or len(known) < len(listed):
        return [text]
    spans = [(listed[at][1][0], listed[at + size - 1][1][1]) for at in range(0, len(listed), size)]
    hands = [text[start:end] for start, end in spans]
    return hands if "".join(text.split()) == "".join("".join(hands).split()) else [text]

"""Gestures' names: which text may be one, which names are the same, and how one names a folder."""

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

from gamelab.errors import BadInput
from gamelab.vision.pictures import LABELS

LONGEST = 60
MOST_OWN = 40
"""The most gestures of their own that a player or a model may have."""

_LONGEST_FOLDER_BYTES = 240
_WORDS = {label: label for label in LABELS} | {"scissor": "scissors"}
_UNSAFE = re.compile(
    r"""[<>:"/\\|?*%] | ^\. | [. ]$
    | ^(?=(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\ *(\.|$)).  # Windows' devices
    | \.(?=(json|tm|zip)$) | -(?=samples(\ ?\(\d+\))?$)  # Endings that an import gives a meaning
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def as_label(name: str, known: Iterable[str] = ()) -> str:
    """The label that a name means: a shipped one, one of `known`, or else the name made tidy."""
    tidy = unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub(" ", name).split()))
    same = (label for label in known if label.casefold() == tidy.casefold())
    return shipped_label(tidy) or next(same, tidy)


def shipped_label(name: str) -> str | None:
    return _WORDS.get(name.strip().strip("'\"").lower())


def check_name(label: str) -> str:
    """Return a label, or refuse it if it cannot be stored."""
    if not any(unicodedata.category(character)[0] not in "CZM" for character in label):
        raise BadInput("A gesture needs a name.")
    if len(label) > LONGEST or len(folder_name(label).encode()) > _LONGEST_FOLDER_BYTES:
        raise BadInput(f"“{label[:30]}…” is too long for a gesture's name. Shorten it.")
    return label


def folder_name(label: str) -> str:
    """A label as a name that every system takes for a folder. What one would not is written %XX."""
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", label)


def from_folder_name(name: str) -> str:
    """Undo `folder_name`. A name that it could not have written, such as "100%", stays as it is."""
    label = unquote(name)
    return label if folder_name(label) == name else name

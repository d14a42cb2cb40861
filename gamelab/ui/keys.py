"""Keys as the user's keyboard names them."""

import re

from PySide6.QtGui import QKeySequence

_CHORD = re.compile(r"Ctrl\+(?:Shift\+)?(?:\w+|,)")


def with_native_keys(text: str) -> str:
    """On a Mac, Qt's Ctrl is the ⌘ key, so "Undo (Ctrl+Z)" becomes "Undo (⌘Z)"."""
    native = QKeySequence.SequenceFormat.NativeText
    return _CHORD.sub(lambda chord: QKeySequence(chord[0]).toString(native) or chord[0], text)

"""The whole of each seal, and how to check one without trusting this program."""

import sys

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QWidget

from gamelab.rps.match.match import Match
from gamelab.ui.dialogs import Dialog
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import column

ABOUT = (
    "Before you throw, the computer shows the SHA-256 of its move and a random number. "
    "Afterwards it shows both. No other move gives the same SHA-256, so it cannot have switched."
)


class ProofDialog(Dialog):
    def __init__(self, parent: QWidget, match: Match) -> None:
        lines = {}
        if match.score.last and (seal := match.score.last.seal):
            lines["Last round’s seal"] = seal.digest
            lines["What was inside it"] = seal.text
            lines["Check it in a terminal"] = check_command(seal.text)
        if match.seal is not None:
            lines["The seal on the next move"] = match.seal.digest
        body = column(Label(ABOUT, wrap=True))
        for title, text in lines.items():
            field = QLineEdit(text, readOnly=True, cursorPosition=0)
            field.setAccessibleName(title)
            field.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
            body.addSpacing(4)
            body.addWidget(Label(title, "muted"))
            body.addWidget(field)
        super().__init__(parent, "Proof of fair play", body)
        self.setMinimumWidth(680)


def describe_seal(match: Match) -> str:
    """The start of the digest: enough to see that the one opened is the one that was shown."""
    return f"Sealed: {match.seal.digest[:8]}" if match.seal else ""


def check_command(text: str) -> str:
    if sys.platform == "win32":
        return f"py -c \"import hashlib; print(hashlib.sha256(b'{text}').hexdigest())\""
    return f"printf {text} | {'shasum -a 256' if sys.platform == 'darwin' else 'sha256sum'}"

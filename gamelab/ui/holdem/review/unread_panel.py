"""What was not read, grouped by reason."""

from collections.abc import Iterable

from PySide6.QtWidgets import QListWidget, QPlainTextEdit

from gamelab.holdem.history.refusals import Refusal, by_reason
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Panel

MOST_SHOWN = 1_000


class UnreadPanel(Panel):
    def __init__(self) -> None:
        super().__init__("Not read")
        self.refusals: list[Refusal] = []
        self._groups: list[list[str]] = []
        self.reasons, self.text = QListWidget(), QPlainTextEdit(readOnly=True)
        self.reasons.setAccessibleName("Reasons")
        self.reasons.setFixedWidth(240)
        self.text.setAccessibleName("What was not read, and why")
        self.body.addLayout(row(self.reasons, (self.text, 1)), 1)
        self.reasons.currentRowChanged.connect(self._show_group)

    def show_refusals(self, refusals: Iterable[Refusal]) -> None:
        self.refusals = list(dict.fromkeys(refusals))
        groups = by_reason(self.refusals)
        self.reasons.clear()
        self._groups = list(groups.values())
        self.reasons.addItems([f"{reason} ({len(texts):,})" for reason, texts in groups.items()])
        self.reasons.setCurrentRow(0)

    def _show_group(self, group: int) -> None:
        texts = self._groups[group] if group >= 0 else []
        more = [f"And {len(texts) - MOST_SHOWN:,} more."] if len(texts) > MOST_SHOWN else []
        self.text.setPlainText("\n\n".join(texts[:MOST_SHOWN] + more))

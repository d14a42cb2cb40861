"""What went wrong with a bot at the table, and the way to put it right."""

from gamelab.monkeystud.hosting.faults import Fault
from gamelab.ui.dialogs import Dialog
from gamelab.ui.monkeystud.faults import text_box
from gamelab.ui.monkeystud.table.pacer import Pacer
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.panels import Notice


class FaultNotice(Notice):
    def __init__(self, pacer: Pacer) -> None:
        self.details = Button("Details", action=self._show_details)
        self.reload = Button("Reload bot", action=self._reload)
        super().__init__(self.details, self.reload, closable=True)
        self._pacer = pacer
        self._report = self._name = self._player = ""
        pacer.faulted.connect(self._show_fault)
        pacer.warned.connect(self._show_warning)
        pacer.reload_failed.connect(self._show_failure)

    def _show_fault(self, fault: Fault) -> None:
        if (session := self._pacer.session) is not None:
            self._player = fault.view.player_id
            self._name = session.names[self._player]
            self._report = fault.report(self._name, with_cards=session.is_watched)
            result = "sits out until you reload it" if fault.benched else "loses its turn"
            self.details.show()
            self.reload.show()
            self.say(f"{self._name} had a fault ({fault.trouble.kind}) and {result}.", "warning")

    def _show_warning(self, message: str) -> None:
        self.details.hide()
        self.reload.hide()
        self.say(message, "warning")

    def _show_failure(self, message: str) -> None:
        self.details.hide()
        self.say(message, "bad")

    def _show_details(self) -> None:
        dialog = Dialog(self, f"What went wrong in {self._name}", text_box("Fault", self._report))
        dialog.resize(760, 420)
        dialog.open()

    def _reload(self) -> None:
        self.clear()
        self._pacer.reload(self._player)

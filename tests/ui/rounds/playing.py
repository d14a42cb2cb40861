"""Steps that the hand games' tests share."""

from gamelab.rps.match.phases import Phase
from gamelab.ui.dialogs import Dialog


def ready(page, qtbot):
    qtbot.waitUntil(lambda: page.versus.match.phase is not Phase.WAITING, timeout=30_000)
    return page


def press(page, qtbot, keys):
    page.screenful.activateWindow()
    qtbot.waitUntil(page.screenful.isActiveWindow)
    qtbot.keyClicks(page.screenful, keys)


def open_dialog(page):
    (dialog,) = [each for each in page.window().findChildren(Dialog) if each.isVisible()]
    return dialog

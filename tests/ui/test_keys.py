from PySide6.QtGui import QKeySequence

from gamelab.ui import keys


def test_every_chord_in_a_text_is_named_as_the_keyboard_does(qapp, monkeypatch):
    class OnAMac(QKeySequence):
        def toString(self, form):
            return super().toString().replace("Ctrl+", "⌘").replace("Shift+", "⇧")

    monkeypatch.setattr(keys, "QKeySequence", OnAMac)
    said = keys.with_native_keys("Redo (Ctrl+Shift+Z), Ctrl+, and Ctrl+1 to 4; R stays.")
    assert said == "Redo (⌘⇧Z), ⌘, and ⌘1 to 4; R stays."

"""The settings that most people never need."""

from PySide6.QtWidgets import QWidget

from gamelab.rps.teaching.trial import AUGMENTATION
from gamelab.ui.rounds.controls import NumberChoice
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.vision.pictures import Input

EPOCHS = {0: "Automatic"} | {count: str(count) for count in (1, 2, 5, 10, 20, 50, 100)}


class TrainingOptions(QWidget):
    """Hidden until `toggle` is pressed. It starts open if any choice is not the usual one."""

    def __init__(self, settings: Settings, reader: ReaderInUse) -> None:
        super().__init__()
        self.inputs = Segmented({input: input.caption for input in Input})
        set_tip(self.inputs.buttons[Input.LANDMARKS], "The tracked hand, palm on and edge on")
        set_tip(self.inputs.buttons[Input.MASK], "The outline of the skin inside a square")
        self.inputs.set_value(reader.input)
        self.inputs.chosen.connect(lambda value: reader.choose_input(Input(value)))
        reader.samples_changed.connect(lambda: self.inputs.set_value(reader.input))
        self.epochs = NumberChoice("Epochs", EPOCHS, settings.get("rpsls.epochs", 0), 0)
        set_tip(self.epochs, "How many times it goes through your samples")
        self.epochs.currentIndexChanged.connect(
            lambda: settings.set("rpsls.epochs", self.epochs.value)
        )
        self.augmentation = Segmented({name: name.capitalize() for name in AUGMENTATION})
        set_tip(self.augmentation, "How far a sample is turned, zoomed and moved each time")
        self.augmentation.set_value("usual")
        self.augmentation.set_value(settings.get("rpsls.augmentation", ""))
        self.augmentation.chosen.connect(lambda name: settings.set("rpsls.augmentation", name))
        epochs = row(Label("Epochs"), STRETCH, self.epochs)
        augmentation = row(Label("Augmentation"), STRETCH, self.augmentation)
        self.setLayout(
            column(row(Label("It sees"), STRETCH, self.inputs), epochs, augmentation, gap=4)
        )
        self.toggle = Button("Options", "fa6s.sliders", tip="Skin mask, epochs, augmentation (O)")
        self.toggle.setCheckable(True)
        choices = self.inputs.value, self.epochs.value, self.augmentation.value
        self.toggle.setChecked(choices != (Input.LANDMARKS, 0, "usual"))
        self.toggle.toggled.connect(self.setVisible)
        if not self.toggle.isChecked():
            self.hide()

"""The settings of a training run that most people never need."""

from PySide6.QtWidgets import QWidget

from gamelab.rps.teaching.trial import AUGMENTATION
from gamelab.ui.rounds.controls import NumberChoice
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row

EPOCHS = {0: "Automatic"} | {count: str(count) for count in (1, 2, 5, 10, 20, 50, 100)}


class TrainingOptions(QWidget):
    """Hidden until `toggle` is pressed. It starts open if any choice is not the usual one."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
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
        self.setLayout(
            column(epochs, row(Label("Augmentation"), STRETCH, self.augmentation), gap=4)
        )
        self.toggle = Button("Options", "fa6s.sliders", tip="Epochs and augmentation (O)")
        self.toggle.setCheckable(True)
        self.toggle.setChecked(bool(self.epochs.value) or self.augmentation.value != "usual")
        self.toggle.toggled.connect(self.setVisible)
        if not self.toggle.isChecked():
            self.hide()

"""What a newcomer sees before the first card: three steps, and examples to open."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamelab.holdem.games import OMAHA, OMAHA5
from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.painting import CENTRE

STEPS = (
    "Click your cards in the deck.",
    "Add the flop, turn and river as they come.",
    "Add players, or say what they might hold.",
)
EXAMPLES = {
    "Ace-king against queens": Scenario((Seat("Ah Kh"), Seat("Qs Qd"))),
    "Middle pair among five players": Scenario((Seat("Ah Js"),), "2c Jd Qh").with_players(5),
    "A flush draw against a range": Scenario((Seat("Ah 5h"), Seat("77+,AJ+,KQ")), "Kh 9h 4c"),
    "The button against the big blind": Scenario(
        (
            Seat(BUILT_IN["BTN / Open"], position="BTN"),
            Seat(BUILT_IN["BB / Call a late raise"], position="BB"),
        )
    ),
}


OMAHA_EXAMPLES = {
    "Aces and kings against a rundown": Scenario(
        (Seat("Ah As Kh Ks"), Seat("Jd Td 9c 8c")), game=OMAHA.name
    ),
    "A wrap against top set": Scenario(
        (Seat("Qs Js Th 7h"), Seat("Kd Kc 4d 3c")), "Kh 9s 8d", game=OMAHA.name
    ),
    "Any aces against five random cards": Scenario((Seat("AA***"), Seat()), game=OMAHA5.name),
}


class Welcome(QWidget):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self.examples = [
            Button(title, action=partial(calculator.open, scenario))
            for title, scenario in (EXAMPLES | OMAHA_EXAMPLES).items()
        ]
        body = column(Label("What are my odds?", "hero"), 6, gap=10)
        for number, step in enumerate(STEPS, 1):
            badge = Label(str(number), "key")
            badge.setAlignment(CENTRE)
            body.addLayout(row(badge, (Label(step, wrap=True), 1), gap=10))
        body.addLayout(column(22, Label("Or start from an example", "muted"), *self.examples))
        body.addWidget(
            Label("Or drop a hand history here, to review what you played.", "muted", True)
        )
        self.setLayout(body)
        self._calculator = calculator
        calculator.edited.connect(self._offer_examples)
        self._offer_examples()

    def _offer_examples(self) -> None:
        offered = OMAHA_EXAMPLES if self._calculator.scenario.rules.is_omaha else EXAMPLES
        for button in self.examples:
            button.setVisible(button.text() in offered)

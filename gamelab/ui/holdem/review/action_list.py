"""The action of a hand, street by street, with each decision's equity and price."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gamelab import cards
from gamelab.holdem.history import words
from gamelab.holdem.history.hands import Verb
from gamelab.holdem.history.moments import hand_text
from gamelab.ui import theme
from gamelab.ui.holdem.review.playback import Playback
from gamelab.ui.widgets.painting import RIGHT

PLAYER, DEED, EQUITY, NEEDS = range(4)


class ActionList(QTreeWidget):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.rows: list[QTreeWidgetItem] = []
        """The list's item for each moment of the hand."""
        self.setAccessibleName("The action")
        self.setHeaderLabels(["Player", "Does", "Equity", "Needs"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The page's arrow keys step through it.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(PLAYER, QHeaderView.ResizeMode.Stretch)
        for column in (EQUITY, NEEDS):
            self.headerItem().setTextAlignment(column, RIGHT)
        self.headerItem().setToolTip(EQUITY, "In hindsight: against the cards shown, or any cards")
        self.headerItem().setToolTip(NEEDS, "The equity at which a call breaks even")
        self.itemPressed.connect(self._go_to)
        playback.opened.connect(self._fill)
        playback.changed.connect(self._refresh)

    def _fill(self) -> None:
        playback, hand, title = self._playback, self._playback.hand, ""
        self.clear()
        self.rows = []
        for moment in playback.moments:
            if moment.title != title:
                title = moment.title
                board = cards.names(moment.board, " ") if moment.decision else ""
                heading = QTreeWidgetItem(self, [f"{title}   {board}"])
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFirstColumnSpanned(True)
                heading.setFont(PLAYER, theme.font(11, bold=True))
            player = moment.decision.player if moment.decision else None
            name = "" if player is None else hand.players[player].name
            row = QTreeWidgetItem(self, [name, words.deed(hand, moment)])
            for column in (PLAYER, DEED, EQUITY, NEEDS):
                own = playback.own is not None and player == playback.own.player
                row.setFont(column, theme.font(12, bold=own and column == PLAYER))
            for column in (EQUITY, NEEDS):
                row.setTextAlignment(column, RIGHT)
            self.rows.append(row)

    def _refresh(self) -> None:
        playback = self._playback
        assert playback.own
        for number, (row, moment) in enumerate(zip(self.rows, playback.moments, strict=True)):
            player = moment.decision.player if moment.decision else playback.own.player
            found, text = playback.odds.get(number), ""
            known = bool(hand_text(playback.hand, player, playback.ranges))
            if known and found and player in found.odds:
                text = words.decisive_share(moment, found, player)
                row.setText(PLAYER, playback.hand.players[player].name)
            row.setText(EQUITY, text)
            if number in playback.mistakes:
                row.setText(DEED, f"{words.deed(playback.hand, moment)} ✗")
                row.setForeground(DEED, theme.colour("bad"))
            verb = moment.decision.verb if moment.decision else None
            if moment.price and (verb == Verb.CALL or (verb == Verb.FOLD and known)):
                row.setText(NEEDS, f"{moment.price.equity_needed:.1%}")
        if self.currentItem() is not self.rows[playback.at]:
            with QSignalBlocker(self):
                self.setCurrentItem(self.rows[playback.at])

    def _go_to(self, row: QTreeWidgetItem) -> None:
        if row in self.rows:
            self._playback.go_to(self.rows.index(row))

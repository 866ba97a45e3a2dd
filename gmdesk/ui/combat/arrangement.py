"""Where the parts of the Combat pane go, with a map and without one."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QWidget

from gmdesk.core.records.kinds import Kind
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.combat.log import LogPanel
from gmdesk.ui.combat.order_table import OrderTable
from gmdesk.ui.look.theme import theme
from gmdesk.ui.odds.odds import OddsPanel
from gmdesk.ui.widgets.basics import GAP, button, column, empty_state, frame, panel, row

_MAP_OVER_A_SHORT_LOG = [0, 900, 1]  # the splitter's shares
_SHORTEST_LOG, _ODDS_HEIGHT = 63, 165
_ORDER_MARGIN, _AROUND_THE_PANE = 6, 82
_ORDER_SHARE = 0.41  # of the height, at most, beside a map
_CONSOLE_HEIGHT = 480  # with an attack's dice and its result


class Arrangement(QWidget):
    """The order over the log, beside a panel for whoever acts.

    A map takes the order's place, over a short log, and the order goes above that panel.
    """

    def __init__(
        self, desk: Desk, order: OrderTable, upcoming: QWidget, log: LogPanel, side: QWidget
    ) -> None:
        super().__init__()
        self._order, self._log, self._side = order, log, side
        self._map_panel: QWidget | None = None
        self._has_map = self._is_asking = False
        self._nobody = empty_state(
            "swords",
            "No one to fight with yet",
            "Make the party first. Then start an encounter, or type an unplanned fight.",
            button("Go to the party", partial(desk.show, Kind.CHARACTER, ""), "users", "primary"),
        )
        self._order_box = column((order, 1), upcoming, gap=0, margin=_ORDER_MARGIN)
        self._order_panel = frame("panel", self._order_box)
        self._order_panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._log_box = row((log, 2), gap=16, margin=8)
        self._left = QSplitter(Qt.Orientation.Vertical)
        self._left.setChildrenCollapsible(False)
        self._left.setHandleWidth(GAP)
        log_panel = frame("panel", self._log_box)
        for part, share in ((self._nobody, 2), (self._order_panel, 2), (log_panel, 1)):
            self._left.addWidget(part)
            self._left.setStretchFactor(self._left.count() - 1, share)
        self._left.setSizes([440, 440, 200])
        self._right = column((side, 1))
        self.setLayout(row((self._left, 1), self._right))
        theme().changed.connect(self.fit)
        self.fit()

    def fit(self) -> None:
        """Size the parts for the rows that the order now has."""
        rows = len(self._order.cells.rows)
        self._nobody.setVisible(not (rows or self._has_map))
        self._order_panel.setVisible(rows > 0)
        self._side.setFixedWidth(theme().scaled(300) + (76 if self._has_map else 130))
        if self._has_map:
            step, edges = self._order.verticalHeader().defaultSectionSize(), 2 * _ORDER_MARGIN + 2
            # By the window's height and not its own, so that a banner moves no button.
            height = self.window().height() - theme().scaled(_AROUND_THE_PANE)
            room = height * _ORDER_SHARE
            if self._is_asking:
                room = min(room, height - theme().scaled(_CONSOLE_HEIGHT))
            most = max(3, int((room - edges) / step))
            self._order_panel.setFixedHeight(min(rows + 1, most) * step + edges)  # +1: Coming up

    def make_room_for_console(self, is_asking: bool) -> None:
        """Beside a map, shorten a long order as the console opens, so that it need never move."""
        if is_asking != self._is_asking:
            self._is_asking = is_asking
            self.fit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.fit()

    def add_map(self, map_view: QWidget) -> None:
        self._map_panel = panel(map_view, margin=3)
        self._left.insertWidget(2, self._map_panel)

    def show_map(self, shown: bool) -> None:
        assert self._map_panel is not None
        self._has_map = shown
        self._map_panel.setVisible(shown)
        self._log.heading.setVisible(not shown)
        self._log.setMinimumHeight(theme().scaled(_SHORTEST_LOG))
        had_focus = self.window().focusWidget() is self._order  # even in an inactive window
        if shown:
            self._right.insertWidget(0, self._order_panel)
        else:
            self._order_panel.setMinimumHeight(0)
            self._order_panel.setMaximumHeight(self.maximumHeight())
            self._left.insertWidget(1, self._order_panel)
        self._left.setSizes(_MAP_OVER_A_SHORT_LOG if shown else [440, 440, 0, 200])
        self.fit()
        if had_focus:
            self._order.setFocus()

    def place_odds(self, odds: OddsPanel) -> None:
        """Put the odds under the order, or beside the log while a map leaves the order no room."""
        odds.rule.setVisible(not self._has_map)
        odds.setMinimumHeight(theme().scaled(_ODDS_HEIGHT) if self._has_map else 0)
        if self._has_map:
            self._log_box.addWidget(odds, 3)
            self._log_box.activate()
            self._left.setSizes(_MAP_OVER_A_SHORT_LOG)
        else:
            self._order_box.addWidget(odds)

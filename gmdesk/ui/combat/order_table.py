"""The table of the turn order, whose pips and hearts can be clicked."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QMouseEvent

from gmdesk.core.blocks import Gauge
from gmdesk.core.engine.combatant import Combatant
from gmdesk.ui.combat import order
from gmdesk.ui.widgets.cells import gauge_shape_at
from gmdesk.ui.widgets.tables import CellTable

_ROW_HEIGHT, _BESIDE_A_MAP = 30, 26
_FEW_ROWS = 9  # which fit beside a map in a small window


class OrderTable(CellTable):
    health_clicked = Signal(str, int)  # a combatant's id, and the damage; healing is below 0

    def __init__(self, model: order.OrderModel) -> None:
        super().__init__("Combatants", model, order.WIDTHS, _ROW_HEIGHT)
        self._model = model
        self.usual_column = order.HEALTH  # what F2 corrects
        self.takes_health_clicks = True
        self.setMouseTracking(True)

    def fit_beside_a_map(self, has_map: bool) -> None:
        """Keep to close rows and few columns, or go back to all of them."""
        self._model.is_beside_a_map = has_map
        self.horizontalHeader().setVisible(not has_map)
        for column in (order.DEFENSE, order.STATE):
            self.show_column(column, not has_map)
        self.set_width(order.NAME, 0 if has_map else order.WIDTHS[order.NAME])
        self.set_row_height(_BESIDE_A_MAP if has_map else _ROW_HEIGHT)

    def leave_out_the_beaten(self) -> None:
        """Beside a map, spare a long order the rows of enemies who are out of the fight."""
        rows: list[Combatant] = self.cells.rows
        is_crowded = self._model.is_beside_a_map and len(rows) > _FEW_ROWS
        for place, who in enumerate(rows):
            is_beaten = not (who.on_party_side or who.is_member) and (who.gone or not who.left())
            is_left_out = is_crowded and is_beaten and who is not self.current
            if is_left_out != self.isRowHidden(place):
                self.setRowHidden(place, is_left_out)

    def _damage_at(self, point: QPoint) -> int:
        """The damage that a click here means. A full shape is emptied, and an empty one filled."""
        index = self.indexAt(point)
        if index.column() != order.HEALTH or not self.takes_health_clicks:
            return 0
        gauge = self.cells.cell(self.cells.rows[index.row()], order.HEALTH)
        assert isinstance(gauge, Gauge)
        shape = gauge_shape_at(self.visualRect(index), gauge, point)
        if shape is None:
            return 0
        filled = shape if shape < gauge.filled else shape + 1
        return filled - gauge.filled if gauge.counts_up else gauge.filled - filled

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Show where a click would count. A drag does not move the selection."""
        if self._damage_at(event.position().toPoint()):
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.viewport().unsetCursor()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Only the left button selects, since the selected combatant is the one who acts."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position().toPoint()
        if damage := self._damage_at(point):
            self.health_clicked.emit(self.cells.rows[self.rowAt(point.y())].id, damage)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._damage_at(event.position().toPoint()):
            super().mouseDoubleClickEvent(event)

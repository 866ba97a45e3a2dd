"""The players' window. It can reach no campaign: it draws the value that it is given."""

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.players import Handout, PlayersView
from gmdesk.store.folders import APP
from gmdesk.ui.display.framing import Framing
from gmdesk.ui.display.handout import HandoutSheet
from gmdesk.ui.display.scene import Frame, frame_of, paint_view
from gmdesk.ui.grid.lens import Patch
from gmdesk.ui.look.theme import theme

Shown = PlayersView | Handout | None  # None is a blank screen
_WINDOWED_SIZE = (960, 540)


class DisplayWindow(QWidget):
    closed = Signal()
    resized = Signal()

    def __init__(self) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle(f"Players' display \u2013 {APP}")
        self.setMinimumSize(320, 180)
        self.shown: Shown = None
        self.page = 0
        self.framing = Framing()
        self.revealed: Patch | None = None  # the seen part of a map's picture
        self._sheet: tuple[object, HandoutSheet] | None = None
        theme().changed.connect(self.update)

    def present(self, shown: Shown, page: int = 0, revealed: Patch | None = None) -> None:
        if (shown, page) != (self.shown, self.page) or revealed is not self.revealed:
            self.update(self._part_that_changes(shown))
            self.shown, self.page, self.revealed = shown, page, revealed

    def _part_that_changes(self, shown: Shown) -> QRect:
        """The map alone after a step or a door, since the cards take as long again to draw."""
        before = self.shown
        if isinstance(shown, PlayersView) and isinstance(before, PlayersView):
            is_fixed = all(each.on_map and each.on_map.board.fog for each in (before, shown))
            if is_fixed and replace(before, on_map=shown.on_map) == shown:
                area = self.frame_for(shown).area
                assert area is not None
                return area.toAlignedRect()
        return self.rect()

    def frame_for(self, view: PlayersView) -> Frame:
        return frame_of(view, QRectF(self.rect()), self.framing)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.resized.emit()

    def fill(self, screen: QScreen) -> None:
        """Fill a screen, but not by showFullScreen(), which asks for the keyboard."""
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.show()

    def show_framed(self) -> None:
        self.resize(*_WINDOWED_SIZE)
        self.show()

    def sheet(self, handout: Handout) -> HandoutSheet:
        key = (handout, self.size(), theme().colors)
        if self._sheet is None or self._sheet[0] != key:
            self._sheet = key, HandoutSheet(handout, QRectF(self.rect()), self.devicePixelRatioF())
        return self._sheet[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setClipRect(event.rect())
            if isinstance(self.shown, PlayersView):
                paint_view(
                    painter,
                    self.shown,
                    QRectF(self.rect()),
                    self.frame_for(self.shown),
                    self.revealed,
                )
            elif isinstance(self.shown, Handout):
                sheet = self.sheet(self.shown)
                sheet.paint(painter, min(self.page, sheet.pages - 1))
            else:
                painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def closeEvent(self, _event: QCloseEvent) -> None:
        self.closed.emit()

"""The board under the GM's mouse and keys. It asks for changes, and its owner makes them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from gmdesk.campaign.maps.board import Board
from gmdesk.campaign.maps.overlays import RangeOverlay
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.squares import FACINGS
from gmdesk.ui.base.events import errors_shown
from gmdesk.ui.base.keyboard import latin_key
from gmdesk.ui.grid.hands import Hand, TokenHand, ToolHand
from gmdesk.ui.grid.picture import ReadPicture
from gmdesk.ui.grid.pointing import PointedView
from gmdesk.ui.grid.strokes import Tool
from gmdesk.ui.grid.view import ZOOM_STEP

Handler = Callable[[], object]
_KEY, _MODIFIER, _BUTTON = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton
_STEP_KEYS = (
    *(_KEY.Key_Up, _KEY.Key_PageUp, _KEY.Key_Right, _KEY.Key_PageDown),
    *(_KEY.Key_Down, _KEY.Key_End, _KEY.Key_Left, _KEY.Key_Home),
)  # in the order of the facings, as on a number pad
_SLIP = 4  # pixels that a click may move


class BoardCanvas(PointedView):
    right_clicked = Signal(object)  # a Point
    overlay_changed = Signal()

    def __init__(self, read_picture: ReadPicture, walks: bool = False) -> None:
        super().__init__(read_picture, walks)
        self.setAccessibleName("Map")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMouseTracking(True)
        self.overlay = RangeOverlay()
        self.tokens = TokenHand(self)
        self.hand: Hand = self.tokens
        self.keys: dict[int, Handler] = {
            _KEY.Key_Q: partial(self.tokens.turn, -1),
            _KEY.Key_E: partial(self.tokens.turn, 1),
            _KEY.Key_BracketLeft: partial(self.tokens.grow, -1),
            _KEY.Key_BracketRight: partial(self.tokens.grow, 1),
            _KEY.Key_Comma: partial(self._pick_next, -1),
            _KEY.Key_Period: partial(self._pick_next, 1),
            _KEY.Key_Plus: partial(self.zoom, ZOOM_STEP),
            _KEY.Key_Minus: partial(self.zoom, 1 / ZOOM_STEP),
            _KEY.Key_0: self.fit,
            _KEY.Key_Escape: lambda: self.hand.finish(),
            **dict.fromkeys((_KEY.Key_Return, _KEY.Key_Enter), lambda: self.hand.enter()),
        }
        self._is_pressed = False
        self._panned_from: QPointF | None = None
        self._click: QPointF | None = None  # where a press fell, until it has become a pan

    def show_board(
        self,
        board: Board,
        selected: str = "",
        reach: Reach | None = None,
        targets: tuple[str, ...] = (),
        is_aiming: bool = False,
    ) -> None:
        if targets != self.targets:  # a blast goes to them, until the pointer moves again
            self.pointer = None
        if is_aiming or reach is None:
            self.landing = None
        before, token = self.board.token(self.selected), board.token(selected)
        self.selected, self.reach, self.targets, self.is_aiming = (
            selected,
            reach,
            targets,
            is_aiming,
        )
        self.set_board(board)
        if token and not self._is_pressed and (before is None or before.square != token.square):
            self.bring_into_view(token.square)
        self._refresh()

    def use(self, tool: Tool | None) -> None:
        """Give the mouse and the keys to a tool, or with none, back to the tokens."""
        self.hand = self.tokens if tool is None else ToolHand(self, tool)
        self.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        self._refresh()

    def zoom(self, factor: float) -> None:
        """Zoom about the selected token, or else about the middle."""
        token = self.board.token(self.selected)
        self.zoom_about(factor, (self.lens.box_of(token.square) if token else self.room).center())

    def _pick_next(self, by: int) -> None:
        keys = [token.key for token in self.board.tokens]
        if keys:
            place = keys.index(self.selected) + by if self.selected in keys else 0
            self.picked.emit(keys[place % len(keys)])

    # The mouse.

    @errors_shown()
    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel, button = event.position(), event.button()
        point = self.pointer = self.lens.point_at(pixel)
        if button == _BUTTON.RightButton:
            self.hand.give_up()
            self.right_clicked.emit(point)
            return
        if not isinstance(QApplication.focusWidget(), QLineEdit) or not self.walks:
            self.setFocus()  # unless an answer is being typed
        is_left, is_shifted = (
            button == _BUTTON.LeftButton,
            event.modifiers() & _MODIFIER.ShiftModifier,
        )
        self._is_pressed = True
        if not (is_left and self.hand.press(point, bool(is_shifted))):
            self._panned_from = pixel
            self._click = pixel if is_left else None
        self._refresh()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, before = event.position(), self.pointed
        if self._panned_from is not None:
            if self._click is None or (pixel - self._click).manhattanLength() > _SLIP:
                self.pan(pixel - self._panned_from)
                self._panned_from, self._click = pixel, None
            return
        self.pointer = self.lens.point_at(pixel)
        if self._is_pressed:
            self.hand.drag(self.pointer)
        if self.pointed != before or self.hand is not self.tokens:
            self._refresh()

    @errors_shown()
    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        was_held, click = self._is_pressed and self._panned_from is None, self._click
        self._is_pressed, self._panned_from, self._click = False, None, None
        if click is not None:
            self.click(self.lens.point_at(click))
        elif was_held:
            self.hand.release()
        self._refresh()

    def leaveEvent(self, _event: QEvent) -> None:
        self.pointer = None
        self._refresh()

    # The keys.

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and self._handler_for(event):
            event.accept()
            return True
        return super().event(event)

    @errors_shown()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if handler := self._handler_for(event):
            handler()
            self._refresh()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._refresh()
        self.update()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self.hand.give_up()
        self._is_pressed, self._panned_from = False, None
        self._refresh()
        self.update()

    def _handler_for(self, event: QKeyEvent) -> Handler | None:
        key, held = latin_key(event), event.modifiers()
        if key in _STEP_KEYS and not held & _MODIFIER.AltModifier:
            facing = _STEP_KEYS.index(_KEY(key))
            if held & _MODIFIER.ControlModifier:
                return partial(self.pan, QPointF(*FACINGS[facing]) * -2 * self.lens.side)
            return partial(self.hand.step, facing, bool(held & _MODIFIER.ShiftModifier))
        if held & (_MODIFIER.ControlModifier | _MODIFIER.AltModifier | _MODIFIER.MetaModifier):
            return None
        return self.keys.get(key)

    # Showing.

    def _refresh(self) -> None:
        before, self.overlay = self.overlay, self.hand.overlay()
        self.overlay_changed.emit()
        if self.overlay != before or self.hand is not self.tokens:
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_board(painter, self.hand.shown_board(), self.overlay, self.selected)
            self.hand.paint(painter)

"""The board under the GM's mouse and keys. It asks for moves, and its owner makes them."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from gmdesk.campaign.maps.board import Board, RangeOverlay, Token, attack_overlay, move_overlay
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.base import new_id
from gmdesk.core.records.squares import FACINGS, GridSize, Square, distance, facing_toward
from gmdesk.ui.grid.drawing import Lens, extent, paint_board, paint_path, token_boxes
from gmdesk.ui.look.theme import theme

ZOOM_STEP = 1.25
_LARGEST_SIDE = 120
_MARGIN = 4
_KEY, _MODIFIER = Qt.Key, Qt.KeyboardModifier
_STEP_KEYS = (
    *(_KEY.Key_Up, _KEY.Key_PageUp, _KEY.Key_Right, _KEY.Key_PageDown),
    *(_KEY.Key_Down, _KEY.Key_End, _KEY.Key_Left, _KEY.Key_Home),
)  # in the order of the facings, as on a number pad


class _Move(Struct, frozen=True):
    """A drag, or a run of key presses. Either is one undo step."""

    key: str
    start: Square
    end: Square
    run: str = ""  # empty for a drag, which is made only when it ends


class BoardCanvas(QWidget):
    picked = Signal(str)
    moved = Signal(object, object, str)  # the Token, its new Square, and the run that it is part of
    surveyed = Signal()
    left = Signal()  # the GM is done with the keys

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Grid")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(160, 120)
        self.board = Board(GridSize())
        self.selected = ""
        self.overlay = RangeOverlay()
        self._reach: Reach | None = None
        self._targets: tuple[str, ...] = ()
        self._zoomed: Lens | None = None  # None fits the whole grid
        self._move: _Move | None = None
        self._pressed: tuple[QPointF, Token | None] | None = None
        self._hovered: Square | None = None

    def show_board(
        self, board: Board, selected: str, reach: Reach | None = None, targets: tuple[str, ...] = ()
    ) -> None:
        if board.grid != self.board.grid:
            self._zoomed = None
        if targets != self._targets:  # a blast goes to them, until the pointer moves again
            self._hovered = None
        before = self.board.token(self.selected)
        self.board, self.selected, self._reach, self._targets = board, selected, reach, targets
        token, move = board.token(selected), self._move
        if move and move.run and not (token and (token.key, token.square) == (move.key, move.end)):
            self._move = None
        if token and not self._pressed and (before is None or before.square != token.square):
            self._bring_into_view(token.square)
        self._overlay()

    # Pan and zoom.

    @property
    def lens(self) -> Lens:
        return self._zoomed or self._fitted()

    def _fitted(self) -> Lens:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return Lens.fitting(extent(self.board.grid), room)

    def fit(self) -> None:
        self._zoomed = None
        self.update()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """About a point, or else about the selected token."""
        lens, token = self.lens, self.board.token(self.selected)
        side = min(_LARGEST_SIDE, lens.side * factor)
        if side <= self._fitted().side * 1.001:
            self.fit()
            return
        if about is None:
            box = lens.box(token.square.x, token.square.y) if token else QRectF(self.rect())
            about = box.center()
        self._look(about - (about - lens.corner) * (side / lens.side), side)

    def _pan(self, by: QPointF) -> None:
        self._look(self.lens.corner + by, self.lens.side)

    def _look(self, corner: QPointF, side: float) -> None:
        """The grid always covers the middle of the view, so it cannot be lost."""
        middle, grid = QRectF(self.rect()).center(), self.board.grid
        x = min(middle.x(), max(middle.x() - grid.width * side, corner.x()))
        y = min(middle.y(), max(middle.y() - grid.height * side, corner.y()))
        self._zoomed = Lens(QPointF(x, y), side)
        self.update()

    def _bring_into_view(self, square: Square) -> None:
        if self._zoomed is not None:
            box = self._zoomed.box(square.x - 0.5, square.y - 0.5, 2, 2)
            across = max(0, -box.left()) - max(0, box.right() - self.width())
            self._pan(QPointF(across, max(0, -box.top()) - max(0, box.bottom() - self.height())))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    # The mouse.

    def _square_at(self, point: QPointF, facing: int = 0) -> Square:
        return self.board.grid.nearest(*self.lens.place_at(point), facing)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, token = event.position(), self.board.token(self.selected)
        self._move = self._pressed = None
        if event.button() == Qt.MouseButton.RightButton:
            if token is not None:
                self._face(token, facing_toward(token.square, self._square_at(point)))
            return
        boxes = token_boxes(self.board, self.lens)
        under = next((each for each, box in reversed(boxes) if box.contains(point)), None)
        self._pressed = point, under if event.button() == Qt.MouseButton.LeftButton else None
        if not isinstance(QApplication.focusWidget(), QLineEdit):  # an answer is being typed
            self.setFocus()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed is None:
            self._hover(self._square_at(point))
            return
        last, token = self._pressed
        if token is None:
            self._pressed = point, None
            self._pan(point - last)
        elif self._move or (point - last).manhattanLength() >= min(4, self.lens.side):
            move = _Move(token.key, token.square, self._square_at(point, token.square.facing))
            if move != self._move and (self._move or move.end != move.start):
                self._move = move
                if self.hasFocus() and token.key != self.selected:
                    self.picked.emit(token.key)
                self._overlay()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        pressed, move = self._pressed, self._move
        self._pressed = self._move = None
        token = self.board.token(pressed[1].key) if pressed and pressed[1] else None
        if token is not None and move is None:
            self.picked.emit(token.key)
        elif token is not None and move is not None:
            self.moved.emit(token, move.end, "")
            self._move = replace(move, run=new_id())  # its distance stays in view
        self._overlay()

    def leaveEvent(self, _event: QEvent) -> None:
        self._hover(None)

    def _hover(self, square: Square | None) -> None:
        if square != self._hovered:
            self._hovered = square
            if self._reach is not None and self._reach.blast:
                self._overlay()

    # The keys.

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and self._handler_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if handler := self._handler_for(event):
            handler()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, _event: QFocusEvent) -> None:
        self._overlay()

    def focusOutEvent(self, _event: QFocusEvent) -> None:
        self._move = self._pressed = None
        self._overlay()

    def _handler_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, held = event.key(), event.modifiers()
        if key in _STEP_KEYS and not held & _MODIFIER.AltModifier:
            facing = _STEP_KEYS.index(_KEY(key))
            if held & _MODIFIER.ControlModifier:
                return partial(self._pan, QPointF(*FACINGS[facing]) * -2 * self.lens.side)
            return partial(self._step, facing, bool(held & _MODIFIER.ShiftModifier))
        if held & (_MODIFIER.ControlModifier | _MODIFIER.AltModifier | _MODIFIER.MetaModifier):
            return None
        handlers: dict[int, Callable[[], object]] = {
            _KEY.Key_Q: partial(self.turn, -1),
            _KEY.Key_E: partial(self.turn, 1),
            _KEY.Key_Comma: partial(self._pick_next, -1),
            _KEY.Key_Period: partial(self._pick_next, 1),
            _KEY.Key_Plus: partial(self.zoom, ZOOM_STEP),
            _KEY.Key_Minus: partial(self.zoom, 1 / ZOOM_STEP),
            _KEY.Key_0: self.fit,
            **dict.fromkeys((_KEY.Key_Escape, _KEY.Key_Return, _KEY.Key_Enter), self._finish),
        }
        return handlers.get(key)

    def _step(self, facing: int, only_turns: bool) -> None:
        token = self.board.token(self.selected)
        if token is None or self._pressed:
            return
        at, (across, down) = token.square, FACINGS[facing]
        if only_turns:
            self._face(token, facing)
        else:
            self._go(token, self.board.grid.nearest(at.x + across, at.y + down, at.facing))

    def turn(self, by: int) -> None:
        if token := self.board.token(self.selected):
            self._face(token, (token.square.facing + by) % len(FACINGS))

    def _face(self, token: Token, facing: int) -> None:
        self._go(token, Square(token.square.x, token.square.y, facing))

    def _go(self, token: Token, to: Square) -> None:
        move = self._move or _Move(token.key, token.square, to, new_id())
        self._move = replace(move, end=to)
        self.moved.emit(token, to, move.run)

    def _pick_next(self, by: int) -> None:
        keys = [token.key for token in self.board.tokens]
        if keys:
            place = keys.index(self.selected) + by if self.selected in keys else 0
            self.picked.emit(keys[place % len(keys)])

    def _finish(self) -> None:
        """During a drag, this only gives it up."""
        was_dragging, self._move, self._pressed = self._pressed is not None, None, None
        self._overlay()
        if not was_dragging:
            self.left.emit()

    # Showing.

    def _overlay(self) -> None:
        move = self._move
        token = self.board.token(move.key if move else self.selected)
        if self._reach is not None and not (move and self._pressed):
            self.overlay = attack_overlay(self.board, self._reach, self._targets, self._hovered)
        elif token is not None:
            start, end = (move.start, move.end) if move else (token.square, token.square)
            overlay = move_overlay(self.board, token, start, end)
            self.overlay = replace(overlay, targets=frozenset(self._targets))
        else:
            self.overlay = RangeOverlay()
        self.surveyed.emit()
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        board, move, lens = self.board, self._move, self.lens
        if move is not None:
            tokens = (replace(t, square=move.end) if t.key == move.key else t for t in board.tokens)
            board = Board(board.grid, tuple(tokens))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().color("window"))
            paint_board(painter, board, lens, self.overlay, self.selected)
            if self.hasFocus():
                painter.setPen(theme().color("accent"))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            if move is not None and distance(move.start, move.end):
                paint_path(painter, lens, move.start, move.end, self.overlay.is_warning)

"""What the mouse and the keys do on a canvas: move its tokens, or work a tool."""

from abc import ABC, abstractmethod
from math import floor

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from gmdesk.campaign.maps.board import Board, Token
from gmdesk.campaign.maps.drafting import door_near
from gmdesk.campaign.maps.overlays import RangeOverlay, attack_overlay, move_overlay
from gmdesk.core import limits
from gmdesk.core.geometry import routes
from gmdesk.core.geometry.routes import Route
from gmdesk.core.geometry.segments import Point
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.records.base import new_id
from gmdesk.core.records.squares import FACINGS, Square, facing_toward
from gmdesk.ui.grid.drawing import paint_area, paint_lines
from gmdesk.ui.grid.pointing import PointedView
from gmdesk.ui.grid.strokes import Stroke, StrokePreview, Tool
from gmdesk.ui.grid.tokens import token_boxes
from gmdesk.ui.look.theme import theme

_ON_A_DOOR = 0.16  # squares; this near, a click means the door and not the token beside it
_ENDING_A_STROKE = "The arrows drag, and Enter again finishes"


class Hand(ABC):
    """Takes the mouse and the keys on a board.

    Points are in squares. A press that it does not take pans the canvas.
    """

    def __init__(self, canvas: PointedView) -> None:
        self.canvas = canvas

    @abstractmethod
    def press(self, point: Point, is_shifted: bool) -> bool: ...

    @abstractmethod
    def drag(self, point: Point) -> None: ...

    @abstractmethod
    def release(self) -> None: ...

    @abstractmethod
    def give_up(self) -> bool:
        """Drop whatever is half done, and say whether anything was."""

    @abstractmethod
    def step(self, facing: int, is_shifted: bool) -> None:
        """Take an arrow key."""

    @abstractmethod
    def enter(self) -> None: ...

    @abstractmethod
    def overlay(self) -> RangeOverlay: ...

    def finish(self) -> None:
        """Give up a drag, or with none, the keys."""
        if not self.give_up():
            self.canvas.left.emit()

    def shown_board(self) -> Board:
        return self.canvas.board

    def paint(self, painter: QPainter) -> None:  # noqa: B027 - most hands draw nothing
        """Draw over the board."""


class TokenHand(Hand):
    """Picks, drags and turns tokens, and aims blasts."""

    def __init__(self, canvas: PointedView) -> None:
        super().__init__(canvas)
        self._held: tuple[Token, Point] | None = None
        self._way: Route | None = None  # of the drag
        self._run: tuple[str, Square, str] | None = None  # its token's key and square, and its id
        self._bumped: Route | None = None  # a step into a wall, which waits for Enter

    def token_at(self, point: Point) -> Token | None:
        canvas = self.canvas
        if canvas.walks and door_near(canvas.board.map, point, _ON_A_DOOR):
            return None
        pixel = canvas.lens.box(*point).topLeft()
        boxes = reversed(token_boxes(canvas.board, canvas.lens))
        return next((token for token, box in boxes if box.contains(pixel)), None)

    def press(self, point: Point, is_shifted: bool) -> bool:
        self.give_up()
        token = self.token_at(point)
        self._held = (token, point) if token else None
        return token is not None

    def drag(self, point: Point) -> None:
        if self._held is None:
            return
        canvas, (token, grip) = self.canvas, self._held
        start = token.square
        across, down = (floor(now) - floor(then) for now, then in zip(point, grip, strict=True))
        end = canvas.board.grid.holding(replace(start, x=start.x + across, y=start.y + down))
        if end.place == (self._way.end if self._way else start).place:
            return
        terrain = terrain_of(canvas.board.map)
        self._way = routes.route(terrain, start, end) if canvas.walks else Route((start, end))
        if canvas.hasFocus() and token.key != canvas.selected:
            canvas.picked.emit(token.key)

    def release(self) -> None:
        held, way = self._held, self._way
        self.give_up()
        token = held and self.canvas.board.token(held[0].key)
        if held and token and way is None:
            self.canvas.click(held[1], token)
        elif token and way and way.end.place != token.square.place:
            self.canvas.moved.emit(token, way.end, "")

    def give_up(self) -> bool:
        was_dragging = self._held is not None
        self._held = self._way = self._run = self._bumped = None
        return was_dragging

    def step(self, facing: int, is_shifted: bool) -> None:
        canvas, (across, down) = self.canvas, FACINGS[facing]
        token = canvas.board.token(canvas.selected)
        if token is None or self._held:
            return
        at = token.square
        if canvas.is_aiming:
            at = canvas.pointed or at
            canvas.point_to(canvas.board.grid.nearest(at.x + across, at.y + down))
        elif is_shifted:
            self._go(token, replace(at, facing=facing))
        else:
            end = canvas.board.grid.holding(replace(at, x=at.x + across, y=at.y + down))
            way = routes.straight(terrain_of(canvas.board.map), at, end)
            if canvas.walks and not way.is_clear:
                self._bumped = way
            else:
                self._go(token, end)

    def enter(self) -> None:
        canvas, token = self.canvas, self.canvas.board.token(self.canvas.selected)
        if canvas.is_aiming and canvas.pointed is not None:
            canvas.aimed.emit(canvas.pointed)
        elif token and (way := self._step_held_up(token)):
            self._go(token, replace(way.end, facing=token.square.facing))
        else:
            self.finish()

    def _step_held_up(self, token: Token) -> Route | None:
        """The step of this token that waits for Enter, as it has no clear way.

        One key too many must not show the players what is behind a wall.
        """
        return self._bumped if self._bumped and self._bumped.squares[0] == token.square else None

    def turn(self, by: int) -> None:
        if token := self.canvas.board.token(self.canvas.selected):
            self._go(token, replace(token.square, facing=(token.square.facing + by) % len(FACINGS)))

    def face(self, square: Square) -> None:
        if token := self.canvas.board.token(self.canvas.selected):
            self._go(token, replace(token.square, facing=facing_toward(token.square, square)))

    def grow(self, by: int) -> None:
        grid = self.canvas.board.grid
        if token := self.canvas.board.token(self.canvas.selected):
            most = min(limits.TOKEN_SQUARES, grid.width, grid.height)
            size = max(1, min(most, token.square.size + by))
            self._go(token, grid.holding(replace(token.square, size=size)))

    def _go(self, token: Token, to: Square) -> None:
        """Move a token. A run of keys on one token is one undo step."""
        is_same_run = self._run is not None and self._run[:2] == (token.key, token.square)
        run = self._run[2] if self._run and is_same_run else new_id()
        self._run, self._bumped = (token.key, to, run), None
        self.canvas.moved.emit(token, to, run)

    def overlay(self) -> RangeOverlay:
        canvas, board = self.canvas, self.canvas.board
        token = board.token(self._held[0].key if self._held and self._way else canvas.selected)
        if canvas.aim is not None and self._way is None:
            return attack_overlay(board, canvas.aim)
        if token is None:
            return RangeOverlay()
        overlay = replace(move_overlay(board, token, self._way), targets=frozenset(canvas.targets))
        if self._step_held_up(token):
            text = "Something is in the way. Enter goes through it"
            return replace(overlay, text=text, is_warning=True)
        return overlay

    def shown_board(self) -> Board:
        board, way = self.canvas.board, self._way
        if self._held is None or way is None:
            return board
        key = self._held[0].key
        tokens = (replace(t, square=way.end) if t.key == key else t for t in board.tokens)
        return replace(board, tokens=tuple(tokens))


class ToolHand(Hand):
    """Works a tool. With the keys, Enter starts a stroke and Enter again ends it."""

    def __init__(self, canvas: PointedView, tool: Tool) -> None:
        super().__init__(canvas)
        self.tool = tool
        self._stroke: Stroke | None = None
        self._sketch = StrokePreview()
        self._is_by_keys = False  # Enter started the stroke

    def press(self, point: Point, is_shifted: bool) -> bool:
        self._is_by_keys = False
        self._stroke = Stroke((point,), self.canvas.board.grid, is_shifted)
        return True

    def drag(self, point: Point) -> None:
        if self._stroke is not None:
            self._stroke = replace(self._stroke, points=(*self._stroke.points, point))

    def release(self) -> None:
        stroke, self._stroke = self._stroke, None
        if stroke is not None:
            self.tool.apply(stroke)

    def give_up(self) -> bool:
        stroke, self._stroke = self._stroke, None
        return stroke is not None

    @property
    def _cursor(self) -> Point:
        canvas = self.canvas
        return self.tool.snapped(canvas.pointer or canvas.lens.point_at(canvas.room.center()))

    def step(self, facing: int, is_shifted: bool) -> None:
        grid, tool, (x, y) = self.canvas.board.grid, self.tool, self._cursor
        across, down = (each * tool.step for each in FACINGS[facing])
        x = max(tool.offset, min(grid.width - tool.offset, x + across))
        y = max(tool.offset, min(grid.height - tool.offset, y + down))
        self.canvas.pointer = x, y
        self.canvas.bring_into_view(Square(floor(x), floor(y)))
        self.drag((x, y))

    def enter(self) -> None:
        is_starting = self._stroke is None
        if is_starting:
            self.canvas.pointer = self._cursor
            self.press(self._cursor, is_shifted=False)
            self._is_by_keys = True
        if not (is_starting and self.tool.needs_a_drag):
            self.release()

    def overlay(self) -> RangeOverlay:
        pointer = self.canvas.pointer
        stroke = self._stroke or (pointer and Stroke((pointer,), self.canvas.board.grid))
        self._sketch = self.tool.sketch(stroke) if stroke else StrokePreview()
        if self._stroke and self._is_by_keys:
            return RangeOverlay(". ".join(filter(None, [self._sketch.text, _ENDING_A_STROKE])))
        return RangeOverlay((self._stroke and self._sketch.text) or self.tool.hint)

    def paint(self, painter: QPainter) -> None:
        lens, color = self.canvas.lens, theme().color("magic")
        paint_area(painter, self._sketch.area, lens, color, 0.2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        pen = QPen(color, max(3, lens.side / 7), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
        paint_lines(painter, self._sketch.lines, lens, pen)
        if self.canvas.pointer and not self._sketch.area:
            painter.drawPoint(QPointF(lens.box(*self._cursor).topLeft()))

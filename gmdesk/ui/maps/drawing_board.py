"""One map being drawn: its name and size, the tools, and the canvas."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QPushButton, QSizePolicy, QSpinBox, QWidget

from gmdesk.campaign.maps import fitting
from gmdesk.campaign.maps.board import Board
from gmdesk.campaign.maps.key import key_of
from gmdesk.campaign.play import positions
from gmdesk.campaign.prep import edits
from gmdesk.core import limits
from gmdesk.core.geometry.areas import area_of
from gmdesk.core.geometry.segments import Point
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import EAST, Square
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.grid.editor import BoardEditor
from gmdesk.ui.grid.strokes import Stroke, StrokePreview, Tool
from gmdesk.ui.look.theme import theme
from gmdesk.ui.maps.pins import pin_tool
from gmdesk.ui.maps.tools import DOOR_KINDS, DrawingTool, drawing_tools
from gmdesk.ui.widgets.basics import STRETCH, button, column, combo, holding, label, row
from gmdesk.ui.widgets.spoken import announce

_LOOK, _DOOR, _ROCK, _FIT = "Look", "Door", "Rock", "Fit"


class DrawingBoard(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.canvas = canvas = BoardCanvas(desk.campaign.pictures.get)
        canvas.ground.shows_all_squares = True
        self.editor = BoardEditor(canvas)
        self.name = self._field("The map's name", self._rename)
        self.name.setMaxLength(limits.NAME_LENGTH)
        self.name.setProperty("role", "title")
        self.squares = self._field("Squares across and down", self._resize)
        self.squares.setFixedWidth(theme().scaled(84))
        kinds = {kind: kind for kind in DOOR_KINDS}
        self.door_kind = combo("Kind of door", kinds, "Shut", lambda _: canvas.setFocus())
        self.fit_count = QSpinBox()
        self.fit_count.setRange(1, limits.MAP_SQUARES)
        self.fit_count.setValue(3)
        self.fit_count.setPrefix("The drag covers ")
        self.fit_count.setAccessibleName("Squares that the drag covers")
        self._tools: dict[str, tuple[QPushButton, Tool | None]] = {}
        self._group = QButtonGroup(self)
        self._add_tools()
        self._bar = buttons = holding(
            row(*(each for each, _ in self._tools.values()), STRETCH, gap=0)
        )
        buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        options = (self.door_kind, self.fit_count)
        top = row((self.name, 1), *options, label("Squares", "muted"), self.squares)
        self.setLayout(column(top, buttons, (self.editor, 1), gap=4))
        self.setFocusProxy(canvas)
        canvas.left.connect(partial(self.take, _LOOK))
        canvas.clicked.connect(self._read_pin)
        self._take(_LOOK)

    def _add_tools(self) -> None:
        self._add(_LOOK, "hand", "L", None)
        for each in drawing_tools(self.door_kind.currentText):
            self._add(each.name, each.icon, each.key, each.tool(partial(self._draw, each)))
        self._add("Pin", "map-pin", "P", pin_tool(self._desk, self))
        hint = "Drag from corner to corner over a few of the picture's own squares"
        self._add(_FIT, "ruler", "T", Tool(hint, _frame, self._fit, step=0.05, offset=0))

    def _add(self, name: str, icon: str, key: str, tool: Tool | None) -> None:
        made = button(name, partial(self.take, name), icon, "quiet", f"{name} ({key})")
        made.setAccessibleName(name)
        made.setCheckable(True)
        self._group.addButton(made)
        self._tools[name] = made, tool
        self.canvas.keys[ord(key)] = made.click

    def resizeEvent(self, _event: QResizeEvent) -> None:
        """The tools keep only their icons where their names would not fit."""
        for name, (each, _) in self._tools.items():
            each.setText(f" {name}")
        if self._bar.sizeHint().width() > self.width():
            for each, _ in self._tools.values():
                each.setText("")

    @property
    def map(self) -> Map:
        return self.canvas.board.map

    def show_map(self, map_: Map) -> None:
        is_another = map_.id != self.map.id
        self.canvas.show_board(Board(map_, pins=key_of(self._desk.campaign, map_)))
        self.name.setText(map_.name)
        self.squares.setText(str(map_.grid))
        for name, is_useful in ((_FIT, bool(map_.picture)), (_ROCK, not map_.picture)):
            self._tools[name][0].setVisible(is_useful)
            self._tools[name][0].setEnabled(is_useful)
        if is_another:
            self._take(_LOOK)

    def take(self, name: str) -> None:
        """Take up the tool of this name."""
        self._take(name)
        self.canvas.setFocus()

    def _take(self, name: str) -> None:
        its_button, tool = self._tools[name]
        its_button.setChecked(True)
        self.door_kind.setVisible(name == _DOOR)
        self.fit_count.setVisible(name == _FIT)
        self.canvas.use(tool)

    def ask_for_a_square(self, prompt: str, then: Callable[[Square], object]) -> None:
        def chosen(stroke: Stroke) -> None:
            self._take(_LOOK)
            then(Square(*stroke.end, EAST))

        self.take(_LOOK)
        announce(self, prompt)
        self.canvas.use(
            Tool(
                prompt,
                lambda stroke: StrokePreview(area_of([stroke.end])),
                chosen,
                needs_a_drag=False,
            )
        )

    def save(self, changed: Map, label: str) -> None:
        positions.redraw(self._desk.campaign, self.map, changed, label)

    def start_renaming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _draw(self, tool: DrawingTool, stroke: Stroke) -> None:
        self.save(tool.draw(self.map, stroke), f"{tool.name} on {self.map.name}")

    def _read_pin(self, point: Point) -> None:
        place = self.canvas.square_at(point).place
        links = [each.pin.link for each in self.canvas.board.pins if each.pin.place == place]
        if links and links[0]:
            self._desk.show(links[0].kind, links[0].id)

    def _rename(self) -> None:
        if name := self.name.text().strip():
            edits.update(
                self._desk.campaign, replace(self.map, name=name), f"Rename {self.map.name}"
            )
        self.name.setText(self.map.name)

    @property
    def _pixels(self) -> fitting.Pixels | None:
        return self.canvas.ground.picture.pixels

    def _resize(self) -> None:
        typed = self.squares.text()
        self.squares.setText(str(self.map.grid))
        self.save(fitting.with_typed_size(self.map, typed, self._pixels), f"Size {self.map.name}")

    def _fit(self, stroke: Stroke) -> None:
        start, end, count = stroke.points[0], stroke.points[-1], self.fit_count.value()
        if self._pixels is not None and start != end:
            fitted = fitting.fitted_to_drag(self.map, self._pixels, start, end, count)
            self.save(fitted, f"Fit {self.map.name}")

    def _field(self, name: str, on_edit: Callable[[], None]) -> QLineEdit:
        """A field that is saved when it is left. Enter goes on to the canvas."""
        field = QLineEdit()
        field.setAccessibleName(name)
        field.editingFinished.connect(lambda: on_edit() if field.isModified() else None)
        field.returnPressed.connect(self.canvas.setFocus)
        return field


def _frame(stroke: Stroke) -> StrokePreview:
    (x1, y1), (x2, y2) = stroke.points[0], stroke.points[-1]
    return StrokePreview(
        lines=((x1, y1, x2, y1), (x2, y1, x2, y2), (x2, y2, x1, y2), (x1, y2, x1, y1))
    )

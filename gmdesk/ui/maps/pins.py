"""Pinning things to a map, and the list of what is pinned."""

from functools import partial
from typing import Protocol

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gmdesk.campaign.maps.board import KeyedPin
from gmdesk.campaign.maps.key import pin_new_scene
from gmdesk.core.geometry.areas import area_of
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map, Pin
from gmdesk.core.records.prep import Link, Treasure
from gmdesk.core.records.squares import EAST, Place, Square, square_name
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.grid.canvas import BoardCanvas
from gmdesk.ui.grid.strokes import Stroke, StrokePreview, Tool
from gmdesk.ui.widgets.basics import MenuItems, column, label, pop_up
from gmdesk.ui.widgets.cells import Value, Words
from gmdesk.ui.widgets.keys import bind
from gmdesk.ui.widgets.pickers import LinkPicker, TreasureDialog
from gmdesk.ui.widgets.tables import CellModel, CellTable

_PINNED = {
    Kind.SCENE: "a scene",
    Kind.NOTE: "a note",
    Kind.TRAP: "a trap",
    Kind.ENCOUNTER: "an encounter",
}


class MapOnView(Protocol):
    canvas: BoardCanvas

    @property
    def map(self) -> Map: ...

    def save(self, changed: Map, label: str) -> None: ...


def pin_tool(desk: Desk, board: MapOnView) -> Tool:
    def apply(stroke: Stroke) -> None:
        if stroke.start == stroke.end:
            pop_up(board.canvas, _things_to_pin(desk, board, stroke.end))
        else:
            x, y = stroke.end
            pins = (replace(p, x=x, y=y) if p.place == stroke.start else p for p in board.map.pins)
            board.save(replace(board.map, pins=tuple(pins)), "Move a pin")

    hint = "Click a square to pin something there, or drag a pin"
    return Tool(hint, lambda stroke: StrokePreview(area_of([stroke.end])), apply)


def _things_to_pin(desk: Desk, board: MapOnView, place: Place) -> MenuItems:
    def add(link: Link | None = None, treasure: Treasure | None = None) -> None:
        pin = Pin(x=place[0], y=place[1], link=link, treasure=treasure)
        board.save(replace(board.map, pins=(*board.map.pins, pin)), f"Pin at {square_name(place)}")

    def add_record(record: Record) -> None:
        add(Link(record.kind, record.id))

    def choose(kind: Kind) -> None:
        LinkPicker(desk, f"Pin {_PINNED[kind]}", (kind,), add_record).open()

    def describe_treasure() -> None:
        TreasureDialog(desk, Treasure(), partial(add, None)).open()

    def write_scene() -> None:
        desk.show(Kind.SCENE, pin_new_scene(desk.campaign, board.map, place).id)

    def mark_entrance() -> None:
        board.save(replace(board.map, entrance=Square(*place, EAST)), "Mark the entrance")

    kinds = (kind for kind in _PINNED if kind in desk.game.record_types)
    return [
        ("Write a new scene here", write_scene),
        *((f"Pin {_PINNED[kind]}…", partial(choose, kind)) for kind in kinds),
        ("Pin treasure…", describe_treasure),
        None,
        ("The party comes in here", mark_entrance),
    ]


class _Key(CellModel):
    def cell(self, item: KeyedPin, column: int) -> Value:
        if column == 0:
            return str(item.number)
        where = square_name(item.pin.place)
        return Words(item.name, where, hint=f"{item.name}\n{item.what.capitalize()} at {where}")


class KeyList(QWidget):
    """The list of a map's pins. Enter reads what is pinned, and Delete takes the pin out."""

    def __init__(self, desk: Desk, board: MapOnView) -> None:
        super().__init__()
        self._desk, self._board = desk, board
        self.table = CellTable("The map's key", _Key(["", ""]), [3.2, 0], ruled=False)
        hint = "Nothing is pinned yet. Take the Pin tool, and click a square."
        self._empty = label(hint, "muted", wrap=True)
        self.setLayout(column(label("Key", "heading"), self._empty, (self.table, 1), gap=4))
        self.table.activated.connect(self._read)
        bind("Del", self.table, self._unpin)

    def refresh(self) -> None:
        pins = list(self._board.canvas.board.pins)
        if pins != self.table.cells.rows:
            self.table.cells.show_rows(pins)
        self._empty.setVisible(not pins)

    def _read(self) -> None:
        if link := self.table.current.pin.link:
            self._desk.show(link.kind, link.id)

    def _unpin(self) -> None:
        if keyed := self.table.current:
            pins = tuple(pin for pin in self._board.map.pins if pin != keyed.pin)
            self._board.save(replace(self._board.map, pins=pins), f"Unpin {keyed.name}")

"""Reads a dungeon of Watabou's One Page Dungeon: a map, and an adventure with its notes."""

from hashlib import sha256
from math import floor
from textwrap import shorten
from typing import Annotated

from msgspec import Meta, Struct

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.geometry.areas import area_in
from gmdesk.core.geometry.segments import edges_of
from gmdesk.core.records.base import Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Area, Door, Pin
from gmdesk.core.records.prep import Adventure, Link, Scene
from gmdesk.core.records.squares import FACINGS, Place, Square
from gmdesk.core.records.values import LongText, Name
from gmdesk.core.text.wording import listed
from gmdesk.exchange.maps.decoding import Point, Whole, check_size, checked_map, decoded_as
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile
from gmdesk.exchange.source import Reader, Source

# The types of door. The others are openings, stairs and ways out.
_ENTRANCE, _PORTCULLIS, _SECRET = 3, 4, 6
_SHUT = (1, 5, 7, _PORTCULLIS, _SECRET)
_NAME_LENGTH = 40
_Side = Annotated[int, Meta(ge=1)]


class _Rect(Struct):
    x: Whole
    y: Whole
    w: _Side
    h: _Side


class _Door(Struct):
    x: Whole
    y: Whole
    dir: Point  # away from the entrance
    type: int = 1


class _Note(Struct):
    text: LongText
    ref: Name | int
    pos: Point


class _File(Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1, max_length=limits.MAP_SQUARES**2)]
    title: str = ""
    story: LongText = ""
    doors: list[_Door] = []
    notes: list[_Note] = []
    columns: list[object] = []
    water: list[object] = []


class _Floor:
    """The dungeon's floor, moved so that its top left corner is the map's."""

    def __init__(self, rects: list[_Rect]) -> None:
        self._rects = rects
        self._left, self._top = min(each.x for each in rects), min(each.y for each in rects)
        self.width = max(each.x + each.w for each in rects) - self._left
        self.height = max(each.y + each.h for each in rects) - self._top
        check_size(self.width, self.height)

    def area(self) -> Area:
        mask = bytearray(self.width * self.height)
        for rect in self._rects:
            x, y = self.place(rect.x, rect.y)
            for row in range(y, y + rect.h):
                start = row * self.width + x
                mask[start : start + rect.w] = b"\x01" * rect.w
        return area_in(bytes(mask), self.width)

    def place(self, x: float, y: float) -> Place:
        """The map's square that is nearest to a point of the file."""
        across, down = floor(x) - self._left, floor(y) - self._top
        return min(max(across, 0), self.width - 1), min(max(down, 0), self.height - 1)


def _read(source: Source, parsed: ParsedFile) -> None:
    file = decoded_as(source.text, _File, "a dungeon of Watabou's")
    ground = _Floor(file.rects)
    title = (" ".join(file.title.split()) or source.title)[: limits.NAME_LENGTH]
    # Ids that follow from the file let a second import know what the first added.
    mark = sha256(source.content).hexdigest()[:12]
    notes = sorted(file.notes, key=lambda note: (len(str(note.ref)), str(note.ref)))
    scenes = [_scene(note, f"{mark}{number:04x}") for number, note in enumerate(notes)]
    pins = []
    for note, scene in zip(notes, scenes, strict=True):
        x, y = ground.place(note.pos.x, note.pos.y)
        pins.append(Pin(x=x, y=y, link=Link(Kind.SCENE, scene.id)))
    entrances = (_entrance(door, ground) for door in file.doors if door.type == _ENTRANCE)
    map_ = checked_map(
        title,
        width=ground.width,
        height=ground.height,
        floor=ground.area(),
        doors=[_door(door, ground) for door in file.doors if door.type in _SHUT],
        pins=pins,
        entrance=next(entrances, None),
    )
    adventure = Adventure(name=title, text=file.story, scenes=tuple(each.id for each in scenes))
    records: list[Record] = [map_, adventure]
    parsed.items += [ParsedEntry(record, f"the {record.kind}") for record in records]
    parsed.items += [ParsedEntry(s, f"note {n.ref}") for s, n in zip(scenes, notes, strict=True)]
    if left_out := [key for key in ("columns", "water") if getattr(file, key)]:
        parsed.remarks.append(f"The map does not show its {listed(left_out)}.")


def _scene(note: _Note, scene_id: str) -> Scene:
    opening = shorten(note.text.partition(". ")[0].rstrip("."), _NAME_LENGTH, placeholder="…")
    return Scene(id=scene_id, name=f"{note.ref}. {opening}"[: limits.NAME_LENGTH], text=note.text)


def _way(door: _Door) -> tuple[int, int]:
    if abs(door.dir.x) + abs(door.dir.y) != 1 or door.dir.x * door.dir.y:
        raise UserError(f"Its door at {door.x}, {door.y} faces neither along nor across the map.")
    return int(door.dir.x), int(door.dir.y)


def _door(door: _Door, ground: _Floor) -> Door:
    """A door on its square's near edge, so that a secret one is flush with the room's wall."""
    (x, y), (across, down) = ground.place(door.x, door.y), _way(door)
    at = edges_of((x, y))[x - across, y - down]
    return Door(at=at, secret=door.type == _SECRET, see_through=door.type == _PORTCULLIS)


def _entrance(door: _Door, ground: _Floor) -> Square:
    return Square(*ground.place(door.x, door.y), FACINGS.index(_way(door)))


WATABOU = Reader(Kind.MAP, _read, lambda source: source.has_json_key("rects"))

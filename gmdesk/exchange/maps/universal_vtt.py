"""Reads a Universal VTT file: a map's picture, with its walls and doors."""

import binascii
from base64 import b64decode
from itertools import pairwise
from math import ceil

from msgspec import Struct

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.pictures import Use
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Segment
from gmdesk.exchange.maps.decoding import Point, check_size, checked_map, decoded_as
from gmdesk.exchange.parsed import ParsedEntry, ParsedFile
from gmdesk.exchange.source import Reader, Source

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_MOST_BYTES = limits.PICTURE_BYTES * 8 // 5  # the largest picture in base64, and its walls
_DECIMALS = 4


class _Resolution(Struct):
    map_size: Point
    map_origin: Point | None = None


class _Portal(Struct):
    bounds: tuple[Point, Point]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[Point]] | None = None
    objects_line_of_sight: list[list[Point]] | None = None
    portals: list[_Portal] | None = None
    lights: list[object] | None = None
    image: str | None = None


def _recognises(source: Source) -> bool:
    return source.suffix in SUFFIXES or source.has_json_key("pixels_per_grid")


def _read(source: Source, parsed: ParsedFile) -> None:
    source.most_bytes = _MOST_BYTES
    file = decoded_as(source.text, _File, "a Universal VTT file")
    size = file.resolution.map_size
    width, height = ceil(size.x), ceil(size.y)
    check_size(width, height)
    lines = [*(file.line_of_sight or ()), *(file.objects_line_of_sight or ())]
    pieces = (_on_the_map(*ends, file.resolution) for line in lines for ends in pairwise(line))
    doors = [
        Door(at=at, open=not portal.closed)
        for portal in file.portals or ()
        if (at := _on_the_map(*portal.bounds, file.resolution))
    ]
    map_ = checked_map(
        source.title,
        width=width,
        height=height,
        walls=list(filter(None, pieces)),
        doors=doors,
        picture=source.campaign.pictures.add(_picture(file.image), Use.MAP) if file.image else "",
        picture_box=None if (width, height) == (size.x, size.y) else (0, 0, size.x, size.y),
    )
    parsed.items.append(ParsedEntry(map_, "the map"))
    if file.lights:
        parsed.remarks.append("Its lights were passed over: the party sees as far as the walls.")
    if not file.image:
        parsed.remarks.append("It has no picture, so gmdesk draws its walls.")


def _picture(image: str) -> bytes:
    try:
        return b64decode(image.rpartition(",")[2])  # some programs write it as a data: address
    except (binascii.Error, ValueError) as error:
        raise UserError(f"Its picture is damaged ({error}).") from error


def _on_the_map(start: Point, end: Point, resolution: _Resolution) -> Segment | None:
    """The part of a line that lies on the map, measured from the map's own corner."""
    origin, size = resolution.map_origin or Point(0, 0), resolution.map_size
    x, y, across, down = start.x - origin.x, start.y - origin.y, end.x - start.x, end.y - start.y
    first, last = 0.0, 1.0  # shares of the way along it
    for place, step, side in ((x, across, size.x), (y, down, size.y)):
        if step:
            enters, leaves = sorted((-place / step, (side - place) / step))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= place <= side:
            return None
    ends = (x + first * across, y + first * down, x + last * across, y + last * down)
    x1, y1, x2, y2 = (round(each, _DECIMALS) for each in ends)
    return (x1, y1, x2, y2) if first < last and (x1, y1) != (x2, y2) else None


UNIVERSAL_VTT = Reader(Kind.MAP, _read, _recognises)

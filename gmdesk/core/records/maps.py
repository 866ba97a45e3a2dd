"""A map as the GM prepares it, and what play has done on it.

Every length is in squares, from the map's top left corner. The square (2, 3) has its centre at
(2.5, 3.5), so walls and doors along the squares' edges have whole numbers.
"""

from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from gmdesk.core import limits
from gmdesk.core.records.base import CombatantId, PictureId, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Treasure
from gmdesk.core.records.squares import Coordinate, Extent, GridSize, Place, Square
from gmdesk.core.records.values import Data

Length = Annotated[float, Meta(ge=-10 * limits.MAP_SQUARES, le=10 * limits.MAP_SQUARES)]
Segment = tuple[Length, Length, Length, Length]  # x1, y1, x2, y2
Box = tuple[Length, Length, Length, Length]  # left, top, width, height
# Some squares, as runs along the rows: the first one's x and y, and how many there are.
Area = tuple[tuple[Coordinate, Coordinate, Annotated[int, Meta(ge=1, le=limits.MAP_SQUARES)]], ...]


class Door(Data, frozen=True, kw_only=True):
    """A door, a window or bars. It belongs on the squares' edges, never across their centres."""

    at: Segment
    open: bool = False
    locked: bool = False
    secret: bool = False  # the players take it for wall until it is opened
    see_through: bool = False  # a window or bars: shut, it stops feet and not sight


class Pin(Data, frozen=True, kw_only=True):
    """A record or a treasure at a square. Only the GM sees it."""

    x: Coordinate
    y: Coordinate
    link: Link | None = None
    treasure: Treasure | None = None

    @property
    def place(self) -> Place:
        return self.x, self.y


@lru_cache(maxsize=8)
def _length(segments: tuple[Segment, ...]) -> float:
    return sum([abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in segments])


class Map(Record, frozen=True, kw_only=True, cache_hash=True):
    """Squares, with whatever is drawn on them. A plain grid is a map with nothing on it."""

    kind = Kind.MAP
    width: Extent
    height: Extent
    picture: PictureId = ""
    picture_box: Box | None = None  # where the picture lies, unless it fills the map
    floor: Area = ()  # the rest is rock, behind a wall; with none, every square is floor
    walls: Annotated[tuple[Segment, ...], Meta(max_length=limits.WALLS)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=limits.DOORS)] = ()
    blocked: Area = ()
    difficult: Area = ()
    pins: Annotated[tuple[Pin, ...], Meta(max_length=limits.PINS)] = ()
    entrance: Square | None = None  # where the party comes in

    def __post_init__(self) -> None:
        if _length(self.walls) + _length(tuple(d.at for d in self.doors)) > limits.WALL_SQUARES:
            raise ValueError(f"Its walls are more than {limits.WALL_SQUARES:,} squares long in all")

    @property
    def grid(self) -> GridSize:
        return GridSize(self.width, self.height)

    @property
    def picture_place(self) -> Box:
        return self.picture_box or (0, 0, self.width, self.height)


class Exploration(Record, frozen=True, kw_only=True):
    """What play has done on the map with the same id, so that a step never rewrites walls."""

    kind = Kind.EXPLORATION
    party: dict[CombatantId, Square] = {}  # between fights
    doors: tuple[Door, ...] = ()  # those that play has changed, as they now stand
    doors_seen: tuple[Door, ...] = ()  # those of them that the players know of, as last seen
    seen: Area = ()
    revealed: Area = ()  # kept in the players' view by the GM, whoever can see it
    spent_traps: tuple[tuple[Coordinate, Coordinate], ...] = ()  # the squares of their pins
    focus: Square | None = None  # where the players last had reason to look
    centre: Square | None = None  # where the GM has put the middle of the players' display

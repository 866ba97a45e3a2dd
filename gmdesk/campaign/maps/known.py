"""A map as the players know it. It is made anew from the seen squares, so nothing else is in it."""

from collections import defaultdict
from functools import lru_cache

from gmdesk.core.geometry.areas import area_in, both, bounds_of, mask_of, places_in
from gmdesk.core.geometry.segments import cut, forward, joined, squares_along, squares_beside
from gmdesk.core.geometry.walls import walls_of
from gmdesk.core.records.maps import Area, Door, Map, Segment
from gmdesk.core.records.squares import Place

_DECIMALS = 4


@lru_cache(maxsize=2)
def known_part(map_: Map, seen: Area) -> Map:
    """What lies on or beside the seen squares. A secret door is wall, and no door shows a lock.

    Even its size follows from the seen squares alone. It is only to be drawn, with the walls that
    it lists: its floor ends where the players' knowledge does, and not at rock.
    """
    grid, places = map_.grid, places_in(seen)
    seen_mask = mask_of(seen, grid)

    def seen_of(area: Area) -> Area:
        return area_in(both(mask_of(area, grid), seen_mask), map_.width)

    hiding = tuple(door.at for door in map_.doors if door.secret and not door.open)
    pieces = _pieces_by_square(walls_of(map_), hiding)
    doors = (
        Door(at=door.at, open=door.open, see_through=door.see_through)
        for door in map_.doors
        if (door.open or not door.secret) and not places.isdisjoint(squares_along(door.at))
    )
    left, top, across, down = bounds_of(seen)
    return Map(
        width=max(2, left + across),
        height=max(2, top + down),
        picture=map_.picture,
        picture_box=map_.picture_place if map_.picture else None,
        floor=seen_of(map_.floor) if map_.floor else seen,
        walls=joined(piece for place in places & pieces.keys() for piece in pieces[place]),
        doors=tuple(sorted(doors, key=lambda door: door.at)),
        blocked=seen_of(map_.blocked),
        difficult=seen_of(map_.difficult),
    )


@lru_cache(maxsize=2)
def _pieces_by_square(
    walls: tuple[Segment, ...], more: tuple[Segment, ...]
) -> dict[Place, list[Segment]]:
    """The pieces of wall on or beside each square, rounded so as not to tell how they were cut."""
    pieces: defaultdict[Place, list[Segment]] = defaultdict(list)
    for wall in (*walls, *more):
        for piece in cut(forward(wall)):
            x1, y1, x2, y2 = (round(each, _DECIMALS) for each in piece)
            for place in squares_beside(piece):
                pieces[place].append((x1, y1, x2, y2))
    return dict(pieces)

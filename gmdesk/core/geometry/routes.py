"""The way that a token takes from one square to another."""

from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.core.geometry.terrain import Terrain
from gmdesk.core.records.squares import Square, facing_toward


class Route(Struct, frozen=True):
    squares: tuple[
        Square, ...
    ]  # from the start to the end, each facing the way that it was entered
    cost: int = 0
    is_clear: bool = True  # false for a straight line through whatever is in the way

    @property
    def end(self) -> Square:
        return self.squares[-1]


def route(terrain: Terrain, start: Square, end: Square) -> Route:
    """The shortest way, or if there is none, the straight one."""
    last = terrain.index(end.x, end.y)
    way = terrain.walk_of(start).way_to(last) if terrain.costs[last] else []
    if not way:
        return straight(terrain, start, end)
    squares = [start]
    for index in way[1:]:
        x, y = terrain.place(index)
        squares.append(_stepped(squares[-1], x, y))
    return along(terrain, squares)


def straight(terrain: Terrain, start: Square, end: Square) -> Route:
    """A move that goes round nothing. It may be a single step, or only a turn."""
    if start.place == end.place:
        return Route((start,))
    return along(terrain, [start, _stepped(start, end.x, end.y)])


def along(terrain: Terrain, squares: list[Square]) -> Route:
    """The route through these squares, with its cost."""
    cost, is_clear = 0, True
    for here, there in pairwise(squares):
        steps = dict(terrain.steps_of(terrain.index(here.x, here.y), here.size))
        price = steps.get(terrain.index(there.x, there.y))
        is_clear = is_clear and price is not None
        cost += price or max(abs(there.x - here.x), abs(there.y - here.y))
    return Route(tuple(squares), cost, is_clear)


def _stepped(start: Square, x: int, y: int) -> Square:
    end = replace(start, x=x, y=y)
    return replace(end, facing=facing_toward(start, end))

"""Finding everyone a square: in two ranks on a plain grid, or around two squares of a map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from typing import NamedTuple

from msgspec.structs import replace

from gmdesk.core.geometry.terrain import Terrain
from gmdesk.core.records.squares import EAST, WEST, GridSize, Place, Square, covered, facing_toward

_USUAL_GAP = 5  # squares of walking between two sides that have just met


class Claim(NamedTuple):
    """Someone who needs a square."""

    square: Square | None
    friendly: bool
    hidden: bool = False
    is_new: bool = False  # it gives way to anyone who is already there


def arranged(grid: GridSize, claims: Sequence[Claim]) -> list[Square]:
    """A square of a plain grid for each claim. Those without one form two facing ranks."""

    @cache
    def ranks(friendly: bool, hidden: bool) -> tuple[Square, list[Place]]:
        """A side's squares, from the middle of its front rank. The hidden lurk in a corner."""
        facing, back = (EAST, -1) if friendly else (WEST, 1)
        front = grid.nearest(grid.width // 2 - friendly + back * 2, grid.height // 2, facing)
        if hidden:
            front = grid.nearest(front.x + back * 6, front.y - 6, facing)

        def remoteness(place: Place) -> int:
            behind = (place[0] - front.x) * back
            return max(3 * behind, -8 * behind) + abs(place[1] - front.y)

        return front, sorted(product(range(grid.width), range(grid.height)), key=remoteness)

    def choices(claim: Claim) -> tuple[Square, Iterable[Place]]:
        if claim.square is None:
            return ranks(claim.friendly, claim.hidden)
        wanted = grid.holding(claim.square)
        return wanted, _around(grid, wanted)

    return _given(grid, claims, choices)


def formed_up(
    terrain: Terrain, claims: Sequence[Claim], party_at: Square, enemies_at: Square
) -> list[Square]:
    """A square of a map for each claim. Those without one gather by their side's, on foot."""
    grid = GridSize(terrain.width, terrain.height)

    def choices(claim: Claim) -> tuple[Square, Iterable[Place]]:
        own, other = (party_at, enemies_at) if claim.friendly else (enemies_at, party_at)
        wanted = grid.holding(claim.square or Square(own.x, own.y, facing_toward(own, other)))
        start = terrain.index(wanted.x, wanted.y)
        near = terrain.walk_of(Square(wanted.x, wanted.y)).nearest_first()
        beyond_doors = terrain.walk(start, opening_doors=True).nearest_first()
        on_foot = (index for index, _ in chain(near, beyond_doors))
        anywhere = (terrain.index(*place) for place in _around(grid, wanted))
        free = (index for index in chain(on_foot, anywhere) if terrain.costs[index])
        return wanted, map(terrain.place, free)

    return _given(grid, claims, choices)


def square_opposite(terrain: Terrain, square: Square) -> Square:
    """Where the other side of a fight would stand: a few steps away, in sight, and ahead."""
    start = terrain.index(square.x, square.y)
    walk = terrain.walk(start)

    def merit(index: int) -> tuple[int, bool, int]:
        there = Square(*terrain.place(index))
        is_ahead = facing_toward(square, there) == square.facing
        return walk.cost(index), is_ahead, -abs(there.x - square.x) - abs(there.y - square.y)

    in_sight = (index for index in walk.within(_USUAL_GAP) if terrain.sees(start, index))
    return Square(*terrain.place(max(in_sight, key=merit)))


def _given(
    grid: GridSize,
    claims: Sequence[Claim],
    choices: Callable[[Claim], tuple[Square, Iterable[Place]]],
) -> list[Square]:
    """Each claim's own square where it can stay, or else the first free one of its choices.

    Those in sight are placed as if the hidden were not there, since a gap would give them away.
    Only on a full grid is a square given twice.
    """

    def stays(claim: Claim) -> bool:
        at = claim.square
        return at is not None and grid.holding(at) == at and not claim.is_new

    taken: set[Place] = set()
    given: dict[int, Square] = {}
    for index, claim in sorted(enumerate(claims), key=lambda c: (c[1].hidden, not stays(c[1]))):
        at = claim.square
        if at is None or not stays(claim):
            wanted, places = choices(claim)
            free = (
                grid.holding(replace(wanted, x=x, y=y)) for x, y in places if (x, y) not in taken
            )
            at = next((each for each in free if taken.isdisjoint(covered(each))), wanted)
        given[index] = at
        taken.update(covered(at))
    return [given[index] for index in range(len(claims))]


def _around(grid: GridSize, wanted: Square) -> Iterator[Place]:
    """Every square, in rings around one."""
    for away in range(max(grid.width, grid.height)):
        steps = sorted(range(-away, away + 1), key=abs)
        for across in steps:
            for down in steps if abs(across) == away else (-away, away):
                x, y = wanted.x + across, wanted.y + down
                if 0 <= x < grid.width and 0 <= y < grid.height:
                    yield x, y

"""What a move or an attack reaches on a board, to be drawn and to be read."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from gmdesk.campaign.maps.board import Board, Token
from gmdesk.core.geometry.areas import area_in, area_of, both, either, mask_of
from gmdesk.core.geometry.routes import Route
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.geometry.walking import Walk
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.maps import Area
from gmdesk.core.records.squares import Square, covered, distance, landing, square_name
from gmdesk.core.text.wording import counted


class RangeOverlay(Struct, frozen=True):
    text: str = ""
    is_warning: bool = False
    move: Area = ()
    reach: Area = ()
    blast: Area = ()
    way: tuple[Square, ...] = ()
    reached: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()


class Aim(Struct, frozen=True):
    """An action that is being asked about: its reach, and whom or where it points at so far."""

    reach: Reach
    targets: tuple[str, ...] = ()
    at: Square | None = None


def move_overlay(board: Board, mover: Token, way: Route | None = None) -> RangeOverlay:
    """The overlay for how far a token can still go, and for the way that it is being dragged."""
    way = way or Route((mover.square,))
    used = mover.walked + way.cost
    is_far = 0 < mover.move < used
    others = (each for each in board.tokens if each.key != mover.key and each.standing)
    sharer = next((each for each in others if not distance(each.square, way.end)), None)
    text = f"{mover.name} ({', '.join(mover.conditions)})" if mover.conditions else mover.name
    if used:
        text += f" {'moves' if way.cost else 'has moved'} {counted(used, 'square')}"
    if is_far:
        text += f"; a move is only {mover.move}"
    elif mover.move:
        text += f" of {mover.move}" if used else f" can move {counted(mover.move, 'square')}"
    if sharer:
        text += f", sharing a square with {sharer.name}"
    if not way.is_clear:
        text += f". There is no clear way to {square_name(way.end.place)}"
    return RangeOverlay(
        text,
        is_warning=is_far or bool(sharer) or not way.is_clear,
        move=move_area(board, mover),
        way=way.squares if way.cost else (),
    )


def move_area(board: Board, mover: Token, among: bytes | None = None) -> Area:
    """The squares that the rest of a token's move reaches, by a way that keeps within a mask."""
    left, terrain, at = mover.move - mover.walked, terrain_of(board.map), mover.square
    if left <= 0:
        return ()
    walk = terrain.walk_of(at)
    if among is not None:
        walk = Walk(
            terrain.index(at.x, at.y),
            terrain.width,
            lambda index: [step for step in terrain.steps_of(index, at.size) if among[step[0]]],
        )
    ends = (Square(*terrain.place(index), size=at.size) for index in walk.within(left))
    return area_of(place for end in ends for place in covered(end))


def attack_overlay(board: Board, aim: Aim) -> RangeOverlay:
    """The overlay of who is in range and in sight, and of where a blast would land."""
    actor, reach = board.token(aim.reach.origin), aim.reach
    if actor is None:
        return RangeOverlay()
    chosen = [token for key in aim.targets if (token := board.token(key))]
    in_range = _range_mask(board, actor.square, reach.squares)
    reached = [each for each in _standing_in(board, in_range) if each is not actor]
    title = "In sight:" if reach.squares is None else f"Range {reach.squares} reaches"
    overlay = RangeOverlay(
        f"{title} {_labels(reached)}",
        is_warning=not all(_is_in(board, each.square, in_range) for each in chosen),
        reach=area_in(in_range, board.map.width) if 0 in in_range else (),
        reached=frozenset(each.key for each in reached),
        targets=frozenset(each.key for each in chosen),
    )
    if not (reach.blast and (aim.at or chosen)):
        return overlay
    squares = [each.square for each in chosen]
    centre = aim.at or landing(actor.square, reach.squares or 0, reach.blast, squares)
    blast = _range_mask(board, centre, reach.blast)
    caught = _standing_in(board, blast)
    misses_one = aim.at is None and not all(_is_in(board, each, blast) for each in squares)
    return replace(
        overlay,
        text=f"{overlay.text}. The blast catches {_labels(caught)}",
        is_warning=misses_one or not _is_in(board, centre, in_range),
        blast=area_in(blast, board.map.width),
        reached=frozenset(each.key for each in caught),
    )


def caught_by_blast(board: Board, centre: Square, radius: int) -> list[Token]:
    """Whoever stands in a blast, from its centre outward."""
    caught = _standing_in(board, _range_mask(board, centre, radius))
    return sorted(caught, key=lambda token: distance(centre, token.square))


def _range_mask(board: Board, origin: Square, squares: int | None) -> bytes:
    """The squares that are in sight of a token, and within a distance of it."""
    terrain, grid = terrain_of(board.map), board.grid
    in_sight = either(*map(terrain.sight, terrain.under(origin)))
    if squares is None:
        return in_sight
    left, right = max(0, origin.x - squares), origin.x + origin.size + squares
    rows = range(max(0, origin.y - squares), min(grid.height, origin.y + origin.size + squares))
    return both(in_sight, mask_of(tuple((left, y, right - left) for y in rows), grid))


def _is_in(board: Board, square: Square, mask: bytes) -> bool:
    return any(mask[index] for index in terrain_of(board.map).under(square))


def _standing_in(board: Board, mask: bytes) -> list[Token]:
    return [each for each in board.tokens if each.standing and _is_in(board, each.square, mask)]


def _labels(tokens: Iterable[Token]) -> str:
    return ", ".join(sorted(each.label for each in tokens)) or "no one"

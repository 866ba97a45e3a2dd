"""A grid with tokens on it, and what the GM is told of its geometry."""

from collections.abc import Iterable

from msgspec import Struct

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.play.questions import Reach
from gmdesk.core.records.squares import GridSize, Square, distance, landing
from gmdesk.core.text.wording import counted


class Token(Struct, frozen=True):
    key: str
    label: str
    name: str
    square: Square
    friendly: bool
    health: float = 1  # the share that is left
    standing: bool = True
    active: bool = False
    hidden: bool = False
    move: int = 0  # 0 where moves are not measured


class Zone(Struct, frozen=True):
    """The squares within a distance of one."""

    centre: Square
    radius: int

    def holds(self, square: Square) -> bool:
        return distance(self.centre, square) <= self.radius


class Board(Struct, frozen=True):
    grid: GridSize
    tokens: tuple[Token, ...] = ()

    def token(self, key: str) -> Token | None:
        return next((each for each in self.tokens if each.key == key), None)

    def within(self, zone: Zone) -> list[Token]:
        return [each for each in self.tokens if zone.holds(each.square)]


class RangeOverlay(Struct, frozen=True):
    """What a move or an attack reaches, to be drawn and to be read."""

    text: str = ""
    is_warning: bool = False
    move: Zone | None = None
    reach: Zone | None = None
    blast: Zone | None = None
    reached: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()


def health_share(who: Combatant) -> float:
    return int(who.left()) / max(1, int(who.limit))


def move_overlay(board: Board, mover: Token, start: Square, end: Square) -> RangeOverlay:
    """The overlay for a move being made, or with `end` at `start`, for how far one could go."""
    steps = distance(start, end)
    is_far = 0 < mover.move < steps
    others = [each for each in board.within(Zone(end, 0)) if each.key != mover.key]
    sharers = [each for each in others if each.standing]
    text = mover.name
    if steps:
        text += f" moves {counted(steps, 'square')}"
    if is_far:
        text += f"; a move is only {mover.move}"
    elif mover.move:
        text += f" of {mover.move}" if steps else f" can move {counted(mover.move, 'square')}"
    if sharers:
        text += f", sharing a square with {sharers[0].name}"
    return RangeOverlay(
        text, is_far or bool(sharers), Zone(start, mover.move) if mover.move else None
    )


def attack_overlay(
    board: Board, reach: Reach, targets: Iterable[str], aimed_at: Square | None = None
) -> RangeOverlay:
    """The overlay of who is in range. A blast shows where it is aimed, or around its targets."""
    actor = board.token(reach.origin)
    if actor is None:
        return RangeOverlay()
    chosen = [token for key in targets if (token := board.token(key))]
    keys = frozenset(each.key for each in chosen)
    if reach.squares is None:
        return RangeOverlay(f"{actor.name}: any range", targets=keys)
    zone = Zone(actor.square, reach.squares)
    reached = [each for each in board.within(zone) if each is not actor and each.standing]
    text, blast = f"Range {reach.squares}: {_labels(reached)}", None
    is_warning = any(not zone.holds(each.square) for each in chosen)
    if reach.blast and (aimed_at or chosen):
        squares = [each.square for each in chosen]
        centre = aimed_at or landing(actor.square, reach.squares, reach.blast, squares)
        blast = Zone(centre, reach.blast)
        reached = [each for each in board.within(blast) if each.standing]
        text += f". Within {reach.blast} of the blast: {_labels(reached)}"
        is_warning = not (zone.holds(centre) and all(map(blast.holds, squares)))
    in_reach = frozenset(each.key for each in reached)
    return RangeOverlay(text, is_warning, None, zone, blast, in_reach, keys)


def _labels(tokens: list[Token]) -> str:
    return ", ".join(sorted(each.label for each in tokens)) or "no one"

"""A map with tokens on it, as the GM's window, the players' display and paper all draw it."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.records.maps import Area, Box, Map, Pin
from gmdesk.core.records.squares import GridSize, Place, Square
from gmdesk.core.rulebook.portraits import Portrait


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
    walked: int = 0  # the squares that it has used this turn
    portrait: Portrait | None = None
    conditions: tuple[str, ...] = ()


class KeyedPin(Struct, frozen=True):
    """A pin, with its number and its words in the map's key."""

    pin: Pin
    number: int
    name: str
    what: str  # "scene", "trap", "treasure"
    is_spent: bool = False


class Fog(Struct, frozen=True):
    seen: Area
    in_view: Area  # the part of `seen` that is not dimmed


class Board(Struct, frozen=True):
    map: Map
    tokens: tuple[Token, ...] = ()
    pins: tuple[KeyedPin, ...] = ()
    fog: Fog | None = None  # with none, the players see it all

    @property
    def grid(self) -> GridSize:
        return self.map.grid

    def token(self, key: str) -> Token | None:
        return next((each for each in self.tokens if each.key == key), None)


def health_share(who: Combatant) -> float:
    return int(who.left()) / max(1, int(who.limit))


def spread_out(tokens: Iterable[Token]) -> list[tuple[Token, Box]]:
    """Where to draw each token, from the bottom up. Those who share a square go on its diagonal.

    The fallen take no room from those who stand: they shrink into a corner under them.
    """
    sharing: defaultdict[tuple[Place, int, bool], list[Token]] = defaultdict(list)
    for token in sorted(tokens, key=lambda each: (each.standing, -each.square.size)):
        sharing[token.square.place, token.square.size, token.standing].append(token)
    found: list[tuple[Token, Box]] = []
    for ((x, y), side, standing), sharers in sharing.items():
        is_underfoot = not standing and ((x, y), side, True) in sharing
        room = 0.45 * side if is_underfoot else side
        size = room if len(sharers) == 1 else 0.66 * room
        step = (room - size) / max(1, len(sharers) - 1)
        found += [
            (each, (x + n * step, y + n * step, size, size)) for n, each in enumerate(sharers)
        ]
    return found

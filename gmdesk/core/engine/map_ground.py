"""Moving and aiming on a map. Compiled with the fight engine.

A combatant's `spot` is the index of its top left square. It may pass through a friend but not a
foe, and may stop on neither, so one who stands in a doorway holds it.
"""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.ground import FAR, Ground
from gmdesk.core.engine.paths import Spread, Steps, Tile, paths_of
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Place, Square, facing_toward, is_behind, square_name

_TOO_CLOSE: Final = 2  # an archer steps back from a foe as near as this
_DETOUR: Final = 2  # the further squares that it is worth walking to get behind a target
_ROUND_THE_SIDE: Final = 4  # and to get past those who are in the way
_UNLIKELY: Final = 1 << 40  # a score that any square beats
_NEAR: Final = 16  # facings are kept for offsets of less than this
_SPAN: Final = 2 * _NEAR
# By offset, and -1 until first asked: the facing toward it, and a bit for each that it is behind.
_FACINGS: Final = [-1] * (_SPAN * _SPAN)
_BEHIND: Final = [-1] * (_SPAN * _SPAN)


@final
class MapGround(Ground):
    def __init__(self, map_: Map, traps: Sequence[Place], has_facing: bool) -> None:
        super().__init__(1)
        self.has_facing = has_facing
        self.is_open = False
        self.paths = paths_of(map_)
        self.width: i64 = map_.width
        self.opened: int = 0  # a bit for each of the paths' doors
        self.way: list[Tile] = []  # the squares of the last move, its start included
        self._sight = self._first_sight = self.paths.sight(0)
        self._squares = self.paths.steps[0]
        self._traps = [y * map_.width + x for x, y in traps]
        self._armed = self._traps
        self._searches: list[Spread | None] = [None] * len(self.paths.steps)

    # Who is where.

    def enter(self, who: Combatant) -> None:
        at = self.paths.map.grid.holding(who.seat.square or Square(0, 0))
        who.size, who.facing = at.size, at.facing
        _put(who, self._squares.tile(at.y * self.width + at.x))

    def _steps_of(self, who: Combatant) -> Steps:
        return self.paths.steps[who.size - 1]

    def square_of(self, who: Combatant) -> Square:
        return Square(who.x, who.y, who.facing, who.size)

    def make_room(self, who: Combatant, beside: Combatant, everyone: list[Combatant]) -> None:
        search = self._search(who)
        search.restart(beside.spot)
        _put(who, self._squares.tile(beside.spot))
        while not search.is_spent():
            for tile in search.grow():
                if _is_free(who, tile, everyone):
                    _put(who, tile)
                    return

    def reset(self) -> None:
        self._armed = self._traps
        if self.opened:
            self.opened, self._sight = 0, self._first_sight

    # Range and sight.

    def gap(self, who: Combatant, other: Combatant) -> i64:
        return _gap(who.x, who.y, who.size, other)

    def reaches(self, who: Combatant, target: Combatant, squares: i64) -> bool:
        return self.gap(who, target) <= squares and self._sees(who.spot, who.size, target)

    def _reaches_from(self, tile: Tile, size: i64, target: Combatant, squares: i64) -> bool:
        return _gap(tile.x, tile.y, size, target) <= squares and self._sees(tile.spot, size, target)

    def _sees(self, spot: i64, size: i64, target: Combatant) -> bool:
        if size == 1 and target.size == 1:
            return self._sight.mask(target.spot)[spot] == 1
        here = Square(spot % self.width, spot // self.width, 0, size)
        return self._sight.terrain.tokens_see(self.square_of(target), here)

    def walk_between(self, who: Combatant, target: Combatant) -> i64:
        return self._squares.walk_from(target.spot).cost_of(who.spot)

    def can_walk_to(self, who: Combatant, friend: Combatant) -> bool:
        reach = who.speed + 1
        return self.gap(who, friend) <= reach and self.walk_between(who, friend) <= reach

    def has_looked_for(self, who: Combatant, target: Combatant) -> bool:
        walk = self._squares.walk_from(target.spot)
        if walk.costs[who.spot] != FAR or walk.is_spent():
            return True
        walk.grow()
        return False

    def face(self, who: Combatant, target: Combatant) -> None:
        if not self.has_facing or who is target:
            return
        key = _key(who, target.x, target.y, target.size)
        if key >= 0 and _FACINGS[key] >= 0:
            who.facing = _FACINGS[key]
            return
        who.facing = facing_toward(self.square_of(who), self.square_of(target))
        if key >= 0:
            _FACINGS[key] = who.facing

    def is_behind(self, other: Combatant, viewer: Combatant) -> bool:
        return self._lies_behind(other.x, other.y, other.size, viewer)

    def _lies_behind(self, x: i64, y: i64, size: i64, viewer: Combatant) -> bool:
        key = _key(viewer, x, y, size)
        if key < 0:
            return is_behind(Square(x, y, 0, size), self.square_of(viewer))
        if _BEHIND[key] < 0:
            turns = [is_behind(Square(x, y), Square(viewer.x, viewer.y, n)) for n in range(8)]
            _BEHIND[key] = sum([1 << n for n in range(8) if turns[n]])
        bits: i64 = _BEHIND[key]
        return bits >> viewer.facing & 1 == 1

    def blast(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        radius: i64,
        everyone: list[Combatant],
    ) -> list[Combatant]:
        best: list[Combatant] = []
        for way in range(9):  # on the target, and then a radius from it in each direction
            x, y = (
                target.x + radius * ((way + 1) % 3 - 1),
                target.y + radius * ((way // 3 + 1) % 3 - 1),
            )
            if 0 <= x < self.width and 0 <= y < self.paths.height and _gap(x, y, 1, who) <= squares:
                centre = y * self.width + x
                if self._sees(centre, 1, who) and self._sees(centre, 1, target):
                    caught = self._caught(self._squares.tile(centre), radius, target, everyone)
                    if len(caught) > len(best):
                        best = caught
        return best

    def _caught(
        self, centre: Tile, radius: i64, target: Combatant, everyone: list[Combatant]
    ) -> list[Combatant]:
        caught = [target]
        for other in everyone:
            is_in_play = other.standing or (other.is_member and not other.gone)
            if other is not target and is_in_play and self._reaches_from(centre, 1, other, radius):
                if other.on_party_side != target.on_party_side:
                    return []
                if other.standing:
                    caught.append(other)
        return caught

    # Moving.

    def approach(
        self, who: Combatant, target: Combatant, squares: i64, everyone: list[Combatant]
    ) -> bool:
        guide = self._squares.walk_from(target.spot)
        way = self._straight_way(who, target, squares, guide, everyone)
        if way is None:
            way = self._best_way(who, target, squares, guide, everyone)
        if not self._has_shut_doors():
            return self._move(who, way)
        opened = self.opened
        if squares > 1:
            way = self._as_far_as_a_shot(who, way, target, squares, everyone)
        has_moved = self._move(who, way) or self.opened != opened
        if self.trap_underfoot < 0 and not self.reaches(who, target, squares):
            return self._open_the_way(who, guide) or has_moved
        return has_moved

    def _would_get_behind(self, who: Combatant, target: Combatant, squares: i64) -> bool:
        return self.has_facing and squares == 1 and who.on_party_side != target.on_party_side

    def _straight_way(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        guide: Spread,
        everyone: list[Combatant],
    ) -> list[Tile] | None:
        """The way that always steps nearer, or None if a search might find a better one."""
        may_get_behind = self._would_get_behind(who, target, squares)
        if may_get_behind and guide.cost_of(who.spot) <= who.speed + 1:
            return None
        steps, left = self._steps_of(who), who.speed
        tile = steps.tile(who.spot)
        way = [tile]
        while left > 0:
            best = tile
            here, least = guide.cost_of(tile.spot), _UNLIKELY
            for end in steps.ends(tile):
                away: i64 = guide.costs[end.spot]
                if away < here and end.price <= left:
                    score = _remoteness(end, away, target)
                    if score < least and _is_free(who, end, everyone):
                        best, least = end, score
            if best is tile:
                return None
            tile, left = best, left - best.price
            way.append(tile)
            if self._reaches_from(tile, who.size, target, squares):
                break
        return way

    def _best_way(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        guide: Spread,
        everyone: list[Combatant],
    ) -> list[Tile]:
        """The way to the best square that a move reaches. Those in range score below 0."""
        search = self._begin_move(who, everyone)
        start = best = search.steps.tile(who.spot)
        least = _UNLIKELY
        furthest, cost = who.speed, i64(0)
        would_get_behind = self._would_get_behind(who, target, squares)
        # No way is tried that would make the whole walk to the target longer than this.
        longest = guide.cost_of(who.spot) + _ROUND_THE_SIDE + 2 * (who.size + target.size - 2)
        if longest > FAR:
            longest = 2 * FAR  # there is no walk, but there may be a shot
        while cost <= furthest:
            for tile in search.ring(cost):
                away = guide.cost_of(tile.spot)
                score = _remoteness(tile, away, target)
                if self._reaches_from(tile, who.size, target, squares):
                    score = cost - FAR
                    if would_get_behind and self._lies_behind(tile.x, tile.y, who.size, target):
                        score -= _DETOUR + 1
                if score < least and (tile is start or _is_free(who, tile, everyone)):
                    best, least = tile, score
                if cost < furthest and cost + away < longest:
                    search.look_past(tile, cost)
            if least < 0:
                is_content = least < cost - FAR - _DETOUR or not would_get_behind
                furthest = min(furthest, cost if is_content else least + FAR + _DETOUR)
            cost += 1
        way = [best]
        while best is not start:
            best = search.step_back(best)
            way.append(best)
        way.reverse()
        return way

    def _as_far_as_a_shot(
        self,
        who: Combatant,
        way: list[Tile],
        target: Combatant,
        squares: i64,
        everyone: list[Combatant],
    ) -> list[Tile]:
        """A way, cut short where a door that it opens shows the target."""
        for place in range(len(way) - 1):
            tile = way[place]
            if self._is_trap_for(who, tile):
                break
            self._open(self.paths.doors_across(tile, way[place + 1]))
            is_in_range = self._reaches_from(tile, who.size, target, squares)
            if is_in_range and _is_free(who, tile, everyone):
                return way[: place + 1]
        return way

    def keep_away(
        self, who: Combatant, target: Combatant, squares: i64, everyone: list[Combatant]
    ) -> bool:
        steps, left = self._steps_of(who), who.speed
        tile = steps.tile(who.spot)
        most = _room_at(who, tile, everyone)
        if most > _TOO_CLOSE:
            return False
        way = [tile]
        while True:
            best = tile
            for end in steps.ends(tile):
                if end.price <= left and self._reaches_from(end, who.size, target, squares):
                    room = _room_at(who, end, everyone)
                    if room > most and _is_free(who, end, everyone):
                        best, most = end, room
                        break
            if best is tile:
                return self._move(who, way)
            tile, left = best, left - best.price
            way.append(tile)

    def _search(self, who: Combatant) -> Spread:
        search = self._searches[who.size - 1]
        if search is None:
            search = self._searches[who.size - 1] = Spread(self._steps_of(who))
        return search

    def _begin_move(self, who: Combatant, everyone: list[Combatant]) -> Spread:
        """A search from where someone stands, with the squares of its foes barred."""
        search = self._search(who)
        search.restart(who.spot)
        for other in everyone:
            is_foe = other.standing and other.on_party_side != who.on_party_side
            if is_foe and self.gap(who, other) <= who.speed:
                for y in range(max(0, other.y - who.size + 1), other.y + other.size):
                    for x in range(max(0, other.x - who.size + 1), other.x + other.size):
                        search.bar(y * self.width + x)
        return search

    def _move(self, who: Combatant, way: list[Tile]) -> bool:
        """Take someone along a way, opening its doors. A PC stops on a trap."""
        self.way = way
        for place in range(1, len(way)):
            tile = way[place]
            if self._has_shut_doors():
                self._open(self.paths.doors_across(way[place - 1], tile))
            if self._is_trap_for(who, tile):
                self.trap_underfoot = self._armed.index(tile.spot)
                self._armed = [-1 if each == tile.spot else each for each in self._armed]
                self.way = way[: place + 1]
                break
        _put(who, self.way[-1])
        return len(self.way) > 1

    def _is_trap_for(self, who: Combatant, tile: Tile) -> bool:
        return len(self._armed) > 0 and who.is_hero and tile.spot in self._armed

    def _has_shut_doors(self) -> bool:
        return self.opened != self.paths.all_doors

    def _open_the_way(self, who: Combatant, guide: Spread) -> bool:
        """Open any door that stands next on the way, as someone may be just behind it."""
        if not 0 < guide.cost_of(who.spot) < FAR:
            return False
        tile = self._squares.tile(who.spot)
        return self._open(self.paths.doors_across(tile, guide.step_back(tile)))

    def _open(self, doors: int) -> bool:
        if doors & ~self.opened == 0:
            return False
        self.opened |= doors
        self._sight = self.paths.sight(self.opened)
        return True

    def place_text(self, who: Combatant, target: Combatant) -> str:
        return f"to {square_name((int(who.x), int(who.y)))}"


def _put(who: Combatant, tile: Tile) -> None:
    who.spot, who.x, who.y = tile.spot, tile.x, tile.y


def _is_free(who: Combatant, tile: Tile, everyone: list[Combatant]) -> bool:
    for other in everyone:
        if other.standing and other is not who and _gap(tile.x, tile.y, who.size, other) == 0:
            return False
    return True


def _remoteness(tile: Tile, on_foot: i64, target: Combatant) -> i64:
    """How far a square is from a target: on foot, and then as the crow flies."""
    across, down = tile.x - target.x, tile.y - target.y
    return 1000 * on_foot + max(across, -across) + max(down, -down)


def _room_at(who: Combatant, tile: Tile, everyone: list[Combatant]) -> i64:
    """The squares from here to the nearest foe who must close to attack."""
    room: i64 = FAR
    for other in everyone:
        if other.on_party_side != who.on_party_side and other.in_sight() and other.reach == 1:
            room = min(room, _gap(tile.x, tile.y, who.size, other))
    return room


def _gap(x: i64, y: i64, size: i64, other: Combatant) -> i64:
    """The squares between a combatant and a token of this size at x and y, as `distance` counts."""
    across = max(x - other.x - other.size, other.x - x - size)
    down = max(y - other.y - other.size, other.y - y - size)
    return max(0, max(across, down) + 1)


def _key(viewer: Combatant, x: i64, y: i64, size: i64) -> i64:
    """Where the facings between two small tokens are kept, or -1 if they are not."""
    across, down = x - viewer.x + _NEAR, y - viewer.y + _NEAR
    is_kept = size == 1 and viewer.size == 1 and 0 <= across < _SPAN and 0 <= down < _SPAN
    return down * _SPAN + across if is_kept else -1

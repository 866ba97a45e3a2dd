"""Moving and aiming on a map. Compiled with the fight engine.

A combatant's `spot` is the index of its top left square. It may pass through a friend but not a
foe, and may stop on neither, so one who stands in a doorway holds it.
"""

from collections.abc import Sequence
from typing import Final, final

from mypy_extensions import i64

from gmdesk.core.engine.combatant import Combatant
from gmdesk.core.engine.ground import FAR, Ground
from gmdesk.core.engine.paths import Spread, paths_of
from gmdesk.core.records.maps import Map
from gmdesk.core.records.squares import Place, Square, facing_toward, is_behind, square_name

_TOO_CLOSE: Final = 2  # an archer steps back from a foe as near as this
_DETOUR: Final = 2  # the further squares that it is worth walking to get behind a target
_ROUND_THE_SIDE: Final = 3  # and to get past those who are in the way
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
        self.paths = paths_of(map_)
        self.width: i64 = map_.width
        self.opened: int = 0  # a bit for each of the paths' doors
        self.way: list[int] = []  # the squares of the last move, its start included
        self._sight = self.paths.sight(0)
        self._traps = [y * map_.width + x for x, y in traps]
        self._armed = self._traps
        self._searches: list[Spread | None] = [None] * len(self.paths.steps)

    # Who is where.

    def enter(self, who: Combatant) -> None:
        at = self.paths.map.grid.holding(who.seat.square or Square(0, 0))
        who.size, who.facing = at.size, at.facing
        self._put(who, at.y * self.width + at.x)

    def _put(self, who: Combatant, spot: i64) -> None:
        who.spot, who.x, who.y = spot, spot % self.width, spot // self.width

    def square_of(self, who: Combatant) -> Square:
        return Square(who.x, who.y, who.facing, who.size)

    def make_room(self, who: Combatant, beside: Combatant, everyone: list[Combatant]) -> None:
        search = self._search(who)
        search.restart(beside.spot)
        self._put(who, beside.spot)
        while not search.is_spent():
            for spot in search.grow():
                if self._is_free(who, spot, everyone):
                    self._put(who, spot)
                    return

    def reset(self) -> None:
        self._armed = self._traps
        if self.opened:
            self.opened, self._sight = 0, self.paths.sight(0)

    def _is_free(self, who: Combatant, spot: i64, everyone: list[Combatant]) -> bool:
        x, y = spot % self.width, spot // self.width
        for other in everyone:
            if other.standing and other is not who and _gap(x, y, who.size, other) == 0:
                return False
        return True

    # Range and sight.

    def gap(self, who: Combatant, other: Combatant) -> i64:
        return _gap(who.x, who.y, who.size, other)

    def reaches(self, who: Combatant, target: Combatant, squares: i64) -> bool:
        return self.gap(who, target) <= squares and self._sees(who.spot, who.size, target)

    def _reaches_from(self, spot: i64, size: i64, target: Combatant, squares: i64) -> bool:
        is_near = _gap(spot % self.width, spot // self.width, size, target) <= squares
        return is_near and self._sees(spot, size, target)

    def _sees(self, spot: i64, size: i64, target: Combatant) -> bool:
        if size == 1 and target.size == 1:
            return self._sight.mask(target.spot)[spot] == 1
        here = Square(spot % self.width, spot // self.width, 0, size)
        return self._sight.terrain.tokens_see(self.square_of(target), here)

    def walk_between(self, who: Combatant, target: Combatant) -> i64:
        return self.paths.steps[0].walk_from(target.spot).cost_of(who.spot)

    def has_looked_for(self, who: Combatant, target: Combatant) -> bool:
        walk = self.paths.steps[0].walk_from(target.spot)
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
                    caught = self._caught(centre, radius, target, everyone)
                    if len(caught) > len(best):
                        best = caught
        return best

    def _caught(
        self, centre: i64, radius: i64, target: Combatant, everyone: list[Combatant]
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
        guide = self.paths.steps[0].walk_from(target.spot)
        way = self._straight_way(who, target, squares, guide, everyone)
        if not way:
            way = self._best_way(who, target, squares, guide, everyone)
        opened = self.opened
        if squares > 1 and self.paths.doors:
            way = self._as_far_as_a_shot(who, way, target, squares, everyone)
        has_moved = self._move(who, way) or self.opened != opened
        if self.paths.doors and self.trap_underfoot < 0 and not self.reaches(who, target, squares):
            return self._open_the_way(who, guide) or has_moved
        return has_moved

    def _straight_way(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        guide: Spread,
        everyone: list[Combatant],
    ) -> list[int]:
        """The way that always steps nearer, or nothing if a search might find a better one."""
        steps, spot, left = self.paths.steps[who.size - 1], who.spot, who.speed
        may_get_behind = self.has_facing and squares == 1
        if may_get_behind and guide.cost_of(spot) <= left + 1:
            return []
        way: list[int] = [spot]
        while left > 0:
            best: i64 = -1
            here, least = guide.cost_of(spot), _UNLIKELY
            for end in steps.ends(spot):
                if guide.costs[end] < here and steps.costs[end] <= left:
                    score = self._remoteness(guide, end, target)
                    if score < least and self._is_free(who, end, everyone):
                        best, least = end, score
            if best < 0:
                return []
            spot, left = best, left - steps.costs[best]
            way.append(spot)
            if self._reaches_from(spot, who.size, target, squares):
                break
        return way

    def _best_way(
        self,
        who: Combatant,
        target: Combatant,
        squares: i64,
        guide: Spread,
        everyone: list[Combatant],
    ) -> list[int]:
        """The way to the best square of all that a move reaches. Those in range score below 0."""
        search = self._begin_move(who, everyone)
        best, least = who.spot, self._remoteness(guide, who.spot, target)
        furthest = min(who.speed, guide.cost_of(who.spot) + _ROUND_THE_SIDE)
        while search.radius <= furthest:
            cost = search.radius
            for spot in search.grow(cost == furthest):
                if self._reaches_from(spot, who.size, target, squares):
                    score = cost - FAR
                    x, y = spot % self.width, spot // self.width
                    if self.has_facing and self._lies_behind(x, y, who.size, target):
                        score -= _DETOUR + 1
                else:
                    score = _UNLIKELY if least < 0 else self._remoteness(guide, spot, target)
                if score < least and self._is_free(who, spot, everyone):
                    best, least = spot, score
            if least < 0:
                is_content = least < cost - FAR - _DETOUR or squares > 1 or not self.has_facing
                furthest = min(furthest, cost if is_content else least + FAR + _DETOUR)
        way: list[int] = [best]
        while best != who.spot:
            best = search.step_back(best)
            way.append(best)
        way.reverse()
        return way

    def _as_far_as_a_shot(
        self,
        who: Combatant,
        way: list[int],
        target: Combatant,
        squares: i64,
        everyone: list[Combatant],
    ) -> list[int]:
        """A way, cut short where a door that it opens shows the target."""
        for place in range(len(way) - 1):
            spot = way[place]
            if self._armed and who.is_hero and spot in self._armed:
                break
            self._open(self.paths.doors_across(spot, way[place + 1]))
            is_in_range = self._reaches_from(spot, who.size, target, squares)
            if is_in_range and self._is_free(who, spot, everyone):
                return way[: place + 1]
        return way

    def _remoteness(self, guide: Spread, spot: i64, target: Combatant) -> i64:
        """How far a square is from a target: on foot, and then as the crow flies."""
        across, down = spot % self.width - target.x, spot // self.width - target.y
        return 1000 * guide.cost_of(spot) + max(across, -across) + max(down, -down)

    def keep_away(
        self, who: Combatant, target: Combatant, squares: i64, everyone: list[Combatant]
    ) -> bool:
        steps, spot, left = self.paths.steps[who.size - 1], who.spot, who.speed
        most = self._room_at(who, spot, everyone)
        if most > _TOO_CLOSE:
            return False
        way: list[int] = [spot]
        while True:
            best: i64 = -1
            for end in steps.ends(spot):
                if steps.costs[end] <= left and self._reaches_from(end, who.size, target, squares):
                    room = self._room_at(who, end, everyone)
                    if room > most and self._is_free(who, end, everyone):
                        best, most = end, room
                        break
            if best < 0:
                return self._move(who, way)
            spot, left = best, left - steps.costs[best]
            way.append(spot)

    def _room_at(self, who: Combatant, spot: i64, everyone: list[Combatant]) -> i64:
        """The squares from here to the nearest foe who must close to attack."""
        x, y = spot % self.width, spot // self.width
        room: i64 = FAR
        for other in everyone:
            if other.on_party_side != who.on_party_side and other.in_sight() and other.reach == 1:
                room = min(room, _gap(x, y, who.size, other))
        return room

    def _search(self, who: Combatant) -> Spread:
        search = self._searches[who.size - 1]
        if search is None:
            search = self._searches[who.size - 1] = Spread(self.paths.steps[who.size - 1])
        return search

    def _begin_move(self, who: Combatant, everyone: list[Combatant]) -> Spread:
        """A search from where someone stands, with the squares of its foes barred."""
        search = self._search(who)
        search.restart(who.spot)
        for other in everyone:
            if other.standing and other.on_party_side != who.on_party_side:
                for y in range(max(0, other.y - who.size + 1), other.y + other.size):
                    for x in range(max(0, other.x - who.size + 1), other.x + other.size):
                        search.bar(y * self.width + x)
        return search

    def _move(self, who: Combatant, way: list[int]) -> bool:
        """Take someone along a way, opening its doors. A PC stops on a trap."""
        self.way = way
        for place in range(1, len(way)):
            spot = way[place]
            if self.paths.doors:
                self._open(self.paths.doors_across(way[place - 1], spot))
            if self._armed and who.is_hero and spot in self._armed:
                self.trap_underfoot = self._armed.index(spot)
                self._armed = [-1 if each == spot else each for each in self._armed]
                self.way = way[: place + 1]
                break
        self._put(who, self.way[-1])
        return len(self.way) > 1

    def _open_the_way(self, who: Combatant, guide: Spread) -> bool:
        """Open any door that stands next on the way, as someone may be just behind it."""
        if not 0 < guide.cost_of(who.spot) < FAR:
            return False
        return self._open(self.paths.doors_across(who.spot, guide.step_back(who.spot)))

    def _open(self, doors: int) -> bool:
        if doors & ~self.opened == 0:
            return False
        self.opened |= doors
        self._sight = self.paths.sight(self.opened)
        return True

    def place_text(self, who: Combatant, target: Combatant) -> str:
        return f"to {square_name((int(who.x), int(who.y)))}"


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

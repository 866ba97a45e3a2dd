"""Sight, steps and blasts, by example and against a slow and obvious way of working them out."""

from fractions import Fraction
from random import Random

import pytest
from msgspec.structs import replace

from gmdesk.core.geometry.areas import area_of, places_in
from gmdesk.core.geometry.rooms import open_to_all, room_at
from gmdesk.core.geometry.routes import route
from gmdesk.core.geometry.terrain import Terrain
from gmdesk.core.geometry.walking import UNREACHED
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.squares import EAST, Square

WIDTH, HEIGHT = 8, 6
PLACES = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
SCALE = 200  # makes whole numbers of the random maps' hundredths and of the squares' centres


def side(a, b, point):
    cross = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return (cross > 0) - (cross < 0)


def lies_on(a, b, point):
    is_between = all(min(a[n], b[n]) <= point[n] <= max(a[n], b[n]) for n in (0, 1))
    return side(a, b, point) == 0 and is_between


def touches(start, end, segment):
    a, b = (((x * 2 + 1) * SCALE // 2, (y * 2 + 1) * SCALE // 2) for x, y in (start, end))
    x1, y1, x2, y2 = (round(Fraction(each) * SCALE) for each in segment)
    c, d = (x1, y1), (x2, y2)
    crosses = side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
    return crosses or lies_on(a, b, c) or lies_on(a, b, d) or lies_on(c, d, a) or lies_on(c, d, b)


def slow_sees(map_, start, end):
    shut = [door.at for door in map_.doors if not door.open and not door.see_through]
    return start == end or not any(touches(start, end, each) for each in (*map_.walls, *shut))


def slow_steps(map_, start, opening):
    def stops(door):
        is_stuck = door.locked or door.secret or door.see_through
        return not door.open and (is_stuck or not opening)

    shut = [door.at for door in map_.doors if stops(door)]
    return {
        end: 2 if end in places_in(map_.difficult) else 1
        for end in PLACES
        if max(abs(end[0] - start[0]), abs(end[1] - start[1])) == 1
        and end not in places_in(map_.blocked)
        and not any(touches(start, end, each) for each in (*map_.walls, *shut))
    }


def random_map(seed):
    random = Random(seed)
    fineness = random.choice([1, 1, 2, 4, 100])

    def segment():
        x = random.randint(-fineness, (WIDTH + 1) * fineness)
        y = random.randint(-fineness, (HEIGHT + 1) * fineness)
        across, down = (random.randint(-3 * fineness, 3 * fineness) for _ in range(2))
        across, down = random.choice([(across, 0), (0, down), (across, down)])
        return tuple(each / fineness for each in (x, y, x + across, y + down))

    def door():
        flags = ("open", "locked", "secret", "see_through")
        return Door(at=segment(), **{flag: random.random() < 0.25 for flag in flags})

    return Map(
        width=WIDTH,
        height=HEIGHT,
        walls=tuple(segment() for _ in range(random.randint(0, 10))),
        doors=tuple(door() for _ in range(4)),
        blocked=area_of(random.sample(PLACES, 3)),
        difficult=area_of(random.sample(PLACES, 8)),
    )


@pytest.mark.parametrize("seed", range(25))
def test_sight_and_blasts_match_the_slow_way(seed):
    map_ = random_map(seed)
    terrain = Terrain(map_)
    for index, start in enumerate(PLACES):
        seen = [n for n, end in enumerate(PLACES) if slow_sees(map_, start, end)]
        assert [n for n in range(len(PLACES)) if terrain.sees(index, n)] == seen
        near = [n for n in seen if all(abs(PLACES[n][k] - start[k]) <= 2 for k in (0, 1))]
        assert terrain.blast(index, 2) == near


@pytest.mark.parametrize("opening", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_steps_and_distances_match_the_slow_way(seed, opening):
    map_ = random_map(seed)
    terrain, steps = Terrain(map_), {start: slow_steps(map_, start, opening) for start in PLACES}
    for index, start in enumerate(PLACES):
        assert {PLACES[n]: cost for n, cost in terrain.steps(index, opening)} == steps[start]
    costs = {PLACES[seed]: 0}
    for _ in PLACES:
        for start in list(costs):
            for end, price in steps[start].items():
                costs[end] = min(costs.get(end, 999), costs[start] + price)
    assert terrain.distances(seed, opening) == [costs.get(each, UNREACHED) for each in PLACES]


def test_a_diagonal_cuts_no_corner():
    terrain = Terrain(Map(width=2, height=2, walls=((1, 0, 1, 1),)))
    assert terrain.steps(0) == [(2, 1)]
    assert not terrain.sees(0, 3)


def test_rock_stops_sight_without_a_wall_being_drawn():
    terrain = Terrain(Map(width=3, height=2, floor=((0, 0, 1), (2, 0, 1), (0, 1, 3))))
    assert list(terrain.sight(0)) == [1, 0, 0, 1, 0, 0]


def test_a_route_goes_round_a_wall_and_ends_facing_the_way_it_went():
    terrain = Terrain(Map(width=4, height=3, walls=((2, 0, 2, 2),)))
    way = route(terrain, Square(1, 0), Square(2, 0))
    assert [each.place for each in way.squares] == [(1, 0), (1, 1), (1, 2), (2, 2), (2, 1), (2, 0)]
    assert (way.cost, way.end.facing, way.is_clear) == (5, 0, True)
    assert route(terrain, Square(0, 2), Square(3, 2)).end.facing == EAST


def test_a_large_token_needs_a_gap_as_wide_as_itself():
    def gets_through(gap):
        terrain = Terrain(Map(width=8, height=6, walls=((4, 0, 4, 2), (4, 2 + gap, 4, 6))))
        return route(terrain, Square(0, 0, size=2), Square(6, 0)).is_clear

    assert (gets_through(1), gets_through(2)) == (False, True)


TWO_ROOMS = Map(
    width=7,
    height=2,
    walls=((4, 1, 4, 2),),
    doors=(Door(at=(4, 0, 4, 1), secret=True),),
)


def test_a_room_ends_at_its_doors():
    assert room_at(TWO_ROOMS, (5, 1)) == ((4, 0, 3), (4, 1, 3))


def test_what_lies_behind_a_secret_door_is_the_part_without_the_entrance_or_else_the_smaller():
    assert open_to_all(TWO_ROOMS) == ((0, 0, 4), (0, 1, 4))
    entered = replace(TWO_ROOMS, entrance=Square(6, 0))
    assert open_to_all(entered) == ((4, 0, 3), (4, 1, 3))

"""Drawing on a map, and fitting it to a picture."""

import pytest

from gmdesk.campaign.maps import drafting, fitting
from gmdesk.core.errors import UserError
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.geometry.terrain import Terrain
from gmdesk.core.geometry.walls import walls_of
from gmdesk.core.records.maps import Door, Map
from gmdesk.core.records.squares import GridSize, read_square, square_name
from tests.dungeon import block, dungeon

EMPTY = Map(width=12, height=8)
PICTURED = Map(width=30, height=20, picture="0" * 64)


def rooms(*blocks):
    map_ = EMPTY
    for each in blocks:
        map_ = drafting.with_room(map_, block(*each))
    return map_


def test_a_room_is_floor_with_four_walls():
    room = rooms((1, 1, 3, 2))
    assert places_in(room.floor) == block(1, 1, 3, 2)
    assert set(walls_of(room)) == {(1, 1, 4, 1), (1, 3, 4, 3), (1, 1, 1, 3), (4, 1, 4, 3)}


def test_a_room_among_bare_walls_leaves_the_other_squares_free():
    room = drafting.with_room(Map(width=9, height=9, walls=((7, 0, 7, 9),)), block(1, 1, 2, 2))
    assert (room.floor, len(room.walls)) == ((), 5)


def test_rooms_that_overlap_join_and_rooms_that_touch_keep_their_wall():
    assert rooms((1, 1, 3, 2), (3, 1, 3, 2)) == rooms((1, 1, 5, 2))
    assert (4, 1, 4, 3) in rooms((1, 1, 3, 2), (4, 1, 2, 2)).walls


def test_a_corridor_goes_through_the_walls_that_it_crosses():
    way = [(x, 1) for x in range(2, 7)]
    terrain = Terrain(drafting.with_corridor(rooms((1, 1, 2, 2), (6, 1, 2, 2)), way))
    assert terrain.distances(terrain.index(2, 1))[terrain.index(6, 1)] == 4
    assert [terrain.place(each) for each, _ in terrain.steps(terrain.index(4, 1))] == [
        (3, 1),
        (5, 1),
    ]


def test_a_door_takes_the_place_of_wall_and_no_later_room_walls_it_up():
    map_ = drafting.with_door(rooms((1, 1, 3, 3)), Door(at=(4, 2, 4, 3)))
    map_ = drafting.with_room(map_, block(4, 1, 2, 3))
    assert [wall for wall in map_.walls if wall[0] == wall[2] == 4] == [(4, 1, 4, 2), (4, 3, 4, 4)]


def test_the_eraser_takes_one_squares_worth_of_a_wall():
    rubbed = drafting.without_what_is_at(rooms((1, 0, 3, 1), (1, 1, 3, 2)), [(2.5, 1.05)])
    assert set(rubbed.walls) == {(1, 1, 2, 1), (3, 1, 4, 1)}


def test_filling_part_of_a_room_back_in_leaves_a_smaller_room():
    assert drafting.with_rock(rooms((1, 1, 5, 2)), block(4, 0, 4, 4)) == rooms((1, 1, 3, 2))


def test_marking_the_same_squares_again_clears_them():
    marked = drafting.with_marked(EMPTY, {(1, 1)}, is_blocked=True)
    assert marked.blocked == ((1, 1, 1),)
    assert drafting.with_marked(marked, {(1, 1)}, is_blocked=True) == EMPTY


@pytest.mark.parametrize(
    ("name", "size"),
    [("crypt_24x18.png", (24, 18)), ("Crypt [18 x 24]", (24, 18)), ("cave 1200x900.jpg", (30, 22))],
)
def test_a_size_in_a_files_name_is_proposed(name, size):
    assert fitting.proposed_grid(name, (1200, 900)) == GridSize(*size)


def test_the_squares_across_are_enough_for_a_picture():
    assert fitting.with_typed_size(PICTURED, "24", (1200, 900)).grid == GridSize(24, 18)


def test_a_rough_drag_over_three_squares_finds_a_picture_of_whole_squares():
    # The map has 40 pixels to a square, and the picture's own squares are 50.
    fitted = fitting.fitted_to_drag(PICTURED, (1200, 800), (2.52, 1.24), (6.23, 5.0), 3)
    assert (fitted.grid, fitted.picture_box) == (GridSize(24, 16), (0, 0, 24, 16))


def test_a_drag_lines_the_squares_up_with_a_picture_that_has_a_border():
    fitted = fitting.fitted_to_drag(PICTURED, (1200, 800), (0.5, 0.5), (4.25, 4.25), 3)
    assert fitted.picture_box == (0.6, 0.6, 24, 16)


def test_a_map_is_not_made_too_small_for_its_rooms():
    with pytest.raises(UserError, match="would fall off"):
        fitting.with_typed_size(dungeon(), "10 x 10", None)


@pytest.mark.parametrize(("name", "place"), [("A1", (0, 0)), ("C4", (2, 3)), ("AA12", (26, 11))])
def test_columns_are_letters_and_rows_are_numbers(name, place):
    assert square_name(place) == name
    assert read_square(name.lower(), GridSize(30, 20)).place == place

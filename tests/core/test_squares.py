import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.core.errors import UserError
from gmdesk.core.geometry.placing import Claim, arranged
from gmdesk.core.records.squares import (
    EAST,
    FACINGS,
    WEST,
    GridSize,
    Square,
    distance,
    facing_toward,
    is_behind,
    landing,
    read_grid,
)

squares = st.builds(Square, st.integers(0, 9), st.integers(0, 9), st.integers(0, 7))
claims = st.lists(
    st.builds(Claim, st.none() | squares, st.booleans(), st.booleans(), st.just(True))
)


def picture(holds):
    return ["".join(".#"[holds(Square(x, y))] for x in range(5)) for y in range(5)]


def test_a_diagonal_is_one_square():
    assert distance(Square(0, 0), Square(3, 3)) == 3
    assert distance(Square(5, 1), Square(3, 7)) == 6


def test_behind_is_the_quarter_opposite_the_facing():
    facing_north, facing_north_east = Square(2, 2, 0), Square(2, 2, 1)
    assert picture(lambda at: is_behind(at, facing_north)) == [*["....."] * 3, ".###.", "#####"]
    assert picture(lambda at: is_behind(at, facing_north_east)) == [
        *["....."] * 2,
        *["##...", "###..", "###.."],
    ]


def test_facing_toward_a_square_picks_the_nearest_of_eight_ways():
    here = Square(5, 5, 3)
    assert [facing_toward(here, Square(5 + x, 5 + y)) for x, y in FACINGS] == list(range(8))
    assert facing_toward(here, Square(9, 4)) == EAST
    assert facing_toward(here, here) == 3


@given(squares, st.lists(squares, min_size=1, max_size=4))
def test_a_blast_lands_where_it_catches_everyone_whenever_there_is_such_a_square(thrower, targets):
    def works(at):
        return distance(thrower, at) <= 4 and all(distance(at, each) <= 2 for each in targets)

    possible = any(works(Square(x, y)) for x in range(10) for y in range(10))
    assert works(landing(thrower, 4, 2, targets)) == possible


@pytest.mark.parametrize("text", ["30 x 12", "30X12", " 30 by 12 ", "30 12", "30\u00d712"])
def test_a_size_is_read_as_it_is_usually_written(text):
    assert read_grid(text) == GridSize(30, 12)


def test_one_number_is_a_square_grid():
    assert read_grid("100") == GridSize(100, 100)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("101 x 20", "100 x 100 squares, not 101 x 20"), ("1", "from 2 x 2"), ("big", "20 x 14")],
)
def test_a_bad_size_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read_grid(text)


def test_the_sides_form_ranks_that_face_each_other():
    placed = arranged(GridSize(), [Claim(None, friendly) for friendly in [True] * 3 + [False] * 3])
    [(party_x, party_facing)] = {(each.x, each.facing) for each in placed[:3]}
    [(enemy_x, enemy_facing)] = {(each.x, each.facing) for each in placed[3:]}
    assert party_x + 1 < enemy_x
    assert (party_facing, enemy_facing) == (EAST, WEST)


def test_a_newcomer_steps_aside_and_those_who_were_there_stay():
    at = Square(4, 4)
    new, first, second = arranged(
        GridSize(), [Claim(at, False, is_new=True), *[Claim(at, True)] * 2]
    )
    assert first == second == at
    assert distance(new, at) == 1


@given(claims, st.integers(2, 8), st.integers(2, 8))
def test_newcomers_share_no_square_until_the_grid_is_full(wanted, width, height):
    placed = arranged(GridSize(width, height), wanted)
    assert all(0 <= each.x < width and 0 <= each.y < height for each in placed)
    assert len({(each.x, each.y) for each in placed}) == min(len(wanted), width * height)


@given(claims)
def test_the_hidden_leave_no_gap_among_those_in_sight(wanted):
    placed = zip(wanted, arranged(GridSize(6, 6), wanted), strict=True)
    alone = arranged(GridSize(6, 6), [each for each in wanted if not each.hidden])
    assert [square for claim, square in placed if not claim.hidden] == alone

"""Walking the party through a map, and fighting on it."""

import pytest
from msgspec.structs import replace

from gmdesk.campaign.play import positions
from gmdesk.campaign.play.actions import exploring
from gmdesk.campaign.players import PlayersViewSource
from gmdesk.campaign.prep import edits
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.geometry.rooms import room_at
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Door, Map, Pin
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Scene
from gmdesk.core.records.specials import Special
from gmdesk.core.records.squares import EAST, WEST, Square
from tests.dungeon import (
    AT_THE_DOOR,
    HALL_DOOR,
    IN_THE_CRYPT,
    IN_THE_HALL,
    SECRET_DOOR,
    block,
    board,
    dungeon,
    enter,
    swing,
    walk,
)
from tests.specials import add_monster

HALL = block(1, 1, 6, 5)


def seen(table):
    return places_in(board(table).fog.seen)


def squares(table):
    return {token.name: token.square for token in board(table).tokens}


def players(table):
    return PlayersViewSource(table.campaign).view()


@pytest.fixture
def leader(table):
    return table.campaign.party[0].name


def guards(table, pinned_at=IN_THE_CRYPT, count=2, monster=None):
    """Enter the dungeon, with an encounter pinned in it."""
    monster = monster or table.campaign.usable(Kind.MONSTER)[0]
    [plan] = table.add(
        Encounter(name="Guards", slots=(EncounterLine(monster=monster.id, count=count),))
    )
    pin = Pin(x=pinned_at.x, y=pinned_at.y, link=Link(Kind.ENCOUNTER, plan.id))
    return enter(table, dungeon(pins=(pin,)))


def start(table, action="start"):
    table.do(action, encounter="Guards")
    if not table.campaign.running_fight.round:
        table.do("initiative")
    return [who for who in table.stage.fight.turn_order if not who.is_hero]


def test_the_party_sees_its_room_and_undo_darkens_the_next_again(table):
    map_ = enter(table, dungeon())
    assert seen(table) == HALL
    swing(table, HALL_DOOR)
    assert IN_THE_CRYPT.place in seen(table)
    assert table.campaign.get(Map, map_.id) == map_
    table.campaign.undo()
    assert seen(table) == HALL


def test_what_was_seen_on_the_way_is_remembered_but_not_in_view(table, leader):
    enter(table, dungeon())
    swing(table, HALL_DOOR)
    walk(table, leader, Square(17, 7), together=True)
    swing(table, HALL_DOOR)
    table.restart()
    assert seen(table) >= HALL
    assert HALL.isdisjoint(places_in(board(table).fog.in_view))
    assert len({square.place for square in squares(table).values()}) == 4


def test_a_wall_only_warns(table, leader):
    enter(table, dungeon())
    done = table.do("walk", actor=leader, to="p4")
    assert done.answers.warnings == ["There is no clear way to P4."]
    assert squares(table)[leader].place == (15, 3)


def test_a_pc_stops_on_a_trap_which_springs_only_once(table, leader):
    trap = table.campaign.usable(Kind.TRAP)[0]
    enter(table, dungeon(pins=(Pin(x=9, y=3, link=Link(Kind.TRAP, trap.id)),)))
    swing(table, HALL_DOOR)
    offer = walk(table, leader, IN_THE_CRYPT)
    assert (offer.action, offer.answers[Kind.TRAP]) == ("spring", trap.id)
    assert squares(table)[leader] == Square(9, 3, EAST)
    table.do(offer.action, "=30 =1 =1 =1", dict(offer.answers), target=leader)
    assert board(table).pins[0].is_spent
    assert walk(table, leader, AT_THE_DOOR) is None
    assert walk(table, leader, IN_THE_CRYPT) is None


def test_a_fight_starts_where_everyone_stands_and_exploring_goes_on_after_it(table, leader):
    guards(table)
    before = squares(table)
    monsters = start(table)
    assert {name: squares(table)[name] for name in before} == before
    assert IN_THE_CRYPT.place in [who.seat.square.place for who in monsters]
    walk(table, leader, AT_THE_DOOR)
    table.do("end-fight")
    assert squares(table).keys() == before.keys()
    assert squares(table)[leader].place == AT_THE_DOOR.place


def test_a_monster_joins_the_players_order_when_seen_and_stays_in_it_out_of_sight(table):
    guards(table, count=1)
    [monster] = start(table)
    assert monster.name not in [each.name for each in players(table).figures]
    swing(table, HALL_DOOR)
    assert monster.name in [each.name for each in players(table).on_map.board.tokens]
    swing(table, HALL_DOOR)
    assert monster.name not in [each.name for each in players(table).on_map.board.tokens]
    assert monster.name in [each.name for each in players(table).figures]


@pytest.mark.parametrize("when", ["action", "start"])
def test_what_an_unseen_monster_summons_is_seen_when_it_comes_into_sight(table, leader, when):
    caller = add_monster(table, "Caller", Special(name="Call", when=when, summon="2 Skeletons"))
    guards(table, count=1, monster=caller)
    start(table)
    if when == "action":
        table.do("use", actor="Caller")
    assert len(players(table).figures) == 4
    swing(table, HALL_DOOR)
    walk(table, leader, Square(17, 7))
    names = {each.name for each in players(table).figures}
    assert names >= {"Caller", "Skeleton 1", "Skeleton 2"}


def test_the_key_does_not_repeat_a_number_that_a_name_starts_with(table):
    scenes = table.add(Scene(name="1. Gate"), Scene(name="7. Well"))
    pins = tuple(Pin(x=n, y=1, link=Link(Kind.SCENE, s.id)) for n, s in enumerate(scenes, 1))
    enter(table, dungeon(pins=pins))
    assert [keyed.name for keyed in board(table).pins] == ["Gate", "7. Well"]


def test_a_secret_door_that_opens_behind_the_party_stays_wall_until_they_come_back(table, leader):
    enter(table, dungeon())
    swing(table, HALL_DOOR)
    walk(table, leader, Square(17, 7), together=True)
    before = players(table)
    swing(table, SECRET_DOOR)
    assert players(table) == before
    walk(table, leader, IN_THE_HALL)
    assert Door(at=SECRET_DOOR.at, open=True) in players(table).on_map.board.map.doors


def test_squares_are_counted_until_the_turn_ends(table):
    guards(table, pinned_at=Square(1, 1))
    start(table)
    name = table.active
    walk(table, name, Square(1, 5))
    used = board(table, table[name].id).token(table[name].id).walked
    walk(table, name, Square(5, 5))
    assert board(table, table[name].id).token(table[name].id).walked == used + 4
    table.next_turn()
    assert board(table, table[name].id).token(table[name].id).walked == 0


def test_the_proposed_target_is_in_sight_though_another_is_weaker(table, leader):
    guards(table, pinned_at=Square(1, 1))
    near, far = start(table)
    table.do("damage", target=far.name, amount=1)
    walk(table, far.name, IN_THE_CRYPT)
    stage = table.stage
    assert stage.proposed_foe(stage.find(table[leader].id)).id == near.id
    warnings = table.attempt("attack", actor=leader, target=far.name).answers.warnings
    assert f"{leader} cannot see {far.name} from there." in warnings


def test_a_try_out_leaves_the_fog_and_the_doors_as_they_were(table, leader):
    guards(table)
    before = board(table)
    start(table, "try-out")
    swing(table, HALL_DOOR)
    assert walk(table, leader, Square(12, 3)) is None
    assert players(table).on_map.board.fog == before.fog
    table.do("end-fight")
    assert board(table) == before


def test_a_room_is_revealed_and_hidden_by_hand_with_no_tokens(table):
    [map_] = table.add(dungeon())
    positions.play(table.campaign, exploring.enter_map, map_, None, False)
    positions.play(table.campaign, exploring.reveal, room_at(map_, (2, 2)))
    assert (places_in(board(table).fog.in_view), board(table).tokens) == (HALL, ())
    positions.play(table.campaign, exploring.conceal, room_at(map_, (2, 2)))
    assert not seen(table)


def test_a_door_that_is_drawn_anew_forgets_that_it_was_opened(table):
    map_ = enter(table, dungeon(with_vault=False))
    swing(table, HALL_DOOR)
    locked = replace(HALL_DOOR, locked=True)
    positions.redraw(table.campaign, map_, replace(map_, doors=(locked,)), "Lock it")
    assert board(table).map.doors == (locked,)


def test_deleting_a_map_leaves_its_fight_running_without_one(table):
    map_ = guards(table)
    start(table)
    edits.delete(table.campaign, map_)
    assert board(table) is None
    table.next_turn()
    assert len(table.order) == 6


def test_a_walk_ticks_off_a_stripped_down_turns_move(stripped):
    def left():
        return stripped.campaign.game.turn_left(stripped.stage.active)

    guards(stripped)
    start(stripped)
    assert "move" in left()
    walk(stripped, stripped.active, Square(1, 1))
    assert "move" not in left()
    stripped.campaign.undo()
    assert "move" in left()


@pytest.mark.parametrize("moves", [False, True])
def test_a_party_out_of_sight_of_an_encounter_may_go_to_its_prepared_squares(table, moves):
    map_, hero = enter(table, dungeon()), table.campaign.party[0]
    line = EncounterLine(monster=table.entry("monster", "Ogre").id, squares=(IN_THE_CRYPT,))
    squares = {hero.id: Square(13, 3)}
    table.add(Encounter(name="Crypt", map=map_.id, slots=(line,), hero_squares=squares))
    stood = board(table).token(hero.id).square
    done = table.do("start", encounter="Crypt", prepared_squares=moves)
    assert table[hero.name].seat.square.place == ((13, 3) if moves else stood.place)
    assert (table["Ogre"].seat.hidden, bool(done.answers.warnings)) == (not moves, not moves)


def test_a_party_in_sight_of_an_encounter_is_asked_nothing(table):
    map_, hero = enter(table, dungeon(), Square(13, 5)), table.campaign.party[0]
    line = EncounterLine(monster=table.entry("monster", "Ogre").id, squares=(IN_THE_CRYPT,))
    squares = {hero.id: Square(13, 3)}
    table.add(Encounter(name="Crypt", map=map_.id, slots=(line,), hero_squares=squares))
    assert not table.do("start", encounter="Crypt").answers.needs_review


def test_an_encounters_pin_is_spent_once_it_is_won(table):
    guards(table)
    for ending, is_spent in (("fled", False), ("won", True)):
        edits.edit(table.campaign, table.entry("encounter", "Guards"), {"ending": ending})
        assert board(table).pins[0].is_spent == is_spent


def test_a_step_by_key_turns_a_pc_who_explores_and_not_one_who_fights(table, leader):
    def step_east_facing_west():
        token = next(each for each in board(table).tokens if each.name == leader)
        to = replace(token.square, x=token.square.x + 1, facing=WEST)
        positions.move(table.campaign, token, to, run="keys")
        return squares(table)[leader].facing

    guards(table)
    walk(table, leader, Square(2, 2))
    assert step_east_facing_west() == EAST
    start(table)
    assert step_east_facing_west() == WEST

"""Movement, doors, blasts and facing, as the forecast and Whole turn play them."""

from random import Random

import pytest
from msgspec.structs import replace

from gmdesk.core.engine.paths import paths_of
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.geometry.walking import UNREACHED
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Map, Pin
from gmdesk.core.records.prep import Link
from gmdesk.core.records.squares import GridSize, Square, distance, is_behind
from gmdesk.forecast.playing import finished
from gmdesk.forecast.watch import replayed
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.equipment import Item
from gmdesk.games.tiny_quest.records.hazards import Trap
from tests.forecast.asking import encounter, forecast_of, matchup, odds, on_map, two_rooms
from tests.forecast.proposals import accept, start
from tests.table import stripped_enemy, stripped_hero, tiny_hero

GNAT = Monster(name="Gnat", hd=0, ac=99, endurance=9, damage=0)


def on_grid(table, line, heroes, enemies):
    """Start a fight on a plain grid with everyone at these squares."""
    written = encounter(table, line)
    squares = {table.hero(name).id: square for name, square in heroes.items()}
    slots = (replace(written.slots[0], squares=tuple(enemies)),)
    [added] = table.add(replace(written, grid=GridSize(20, 14), hero_squares=squares, slots=slots))
    start(table, added, 0)


def whole_turn(table, name):
    return accept(table.campaign, ActionKey.WHOLE_TURN, {"actor": table[name].id, "group": "alone"})


@pytest.mark.parametrize("seed", range(5))
def test_its_walks_cost_what_the_terrains_do(seed):
    random = Random(seed)
    ends = [(random.randrange(12), random.randrange(12)) for _ in range(30)]
    walls = tuple((x, y, x + random.choice((0, 3)), y + 2) for x, y in ends[:14])
    difficult = tuple((x, y, 1) for x, y in ends[14:])
    map_ = Map(width=12, height=12, walls=walls, difficult=difficult)
    walk, expected = paths_of(map_).steps[0].walk_from(66), terrain_of(map_).distances(66)
    assert [min(walk.cost_of(n), 999) for n in range(144)] == [
        999 if cost == UNREACHED else cost for cost in expected
    ]


@pytest.mark.parametrize("door", [{"locked": True}, {"secret": True}])
def test_sides_that_can_never_meet_are_a_stalemate_that_says_why(table, door):
    written = on_map(table, table.campaign.example_lineup, two_rooms(**door), "B2", "K10")
    found = forecast_of(table, written, fights=3)
    assert (found.odds.stalemate, found.verdict) == (1, "Stalemate")
    assert "never meet" in found.caveats.warnings[0]


def test_a_shut_door_is_opened(table):
    written = on_map(table, table.campaign.example_lineup, two_rooms(), "B2", "K10")
    assert odds(table, written, fights=20).stalemate == 0


def test_one_who_stands_in_a_doorway_meets_one_foe_at_a_time(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    table.add(GNAT)
    corridor = Map(name="Corridor", width=12, height=3, floor=((0, 1, 12),))
    moments = finished(replayed(matchup(table, on_map(table, "4 gnat", corridor, "A2", "K2")), 0))
    attackers = {each.actor for each in moments if any("attacks Bram" in n for n in each.lines)}
    assert len(attackers) == 1
    for moment in moments:
        assert len({each.square.place for each in moment.figures}) == 5


def test_a_monster_attacks_the_foe_beside_it_and_not_a_weaker_one_across_the_room(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram"), replace(tiny_hero("Cade"), wounds=3)])
    table.add(replace(GNAT, damage=1, goes_for="weakest"))
    on_grid(table, "gnat", {"Bram": Square(2, 2), "Cade": Square(18, 2)}, [Square(3, 2)])
    assert {line.target for line in whole_turn(table, "Gnat").lines} == {table["Bram"].id}


def test_a_move_goes_no_further_than_the_creatures_speed(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram", armor=Item("heavy"))])
    table.add(GNAT)
    on_grid(table, "gnat", {"Bram": Square(0, 2)}, [Square(19, 2)])
    for name in ("Bram", "Gnat"):
        whole_turn(table, name)
    assert (table["Bram"].seat.square.x, table["Gnat"].seat.square.x) == (4, 19 - 6)


def test_an_archer_steps_away_before_it_shoots(new_table):
    table = new_table("tiny-quest", [tiny_hero("Wren", primary=Item("ranged"))])
    table.add(GNAT)
    on_grid(table, "gnat", {"Wren": Square(9, 6)}, [Square(10, 6)])
    assert "shoots" in whole_turn(table, "Wren").lines[1].text
    assert distance(table["Wren"].seat.square, table["Gnat"].seat.square) == 1 + 6


def test_one_who_walks_up_goes_round_behind_if_that_is_near(new_table):
    table = new_table("stripped-down", [stripped_hero("Vex", (9, 6, 12, 12), "Dagger")])
    table.add(stripped_enemy("Statue", (6, 30, 12, 12), "Wand", shields=0))
    on_grid(table, "statue", {"Vex": Square(6, 6)}, [Square(8, 6, facing=6)])
    done = whole_turn(table, "Vex")
    assert is_behind(table["Vex"].seat.square, table["Statue"].seat.square)
    assert ("from behind", 2) in done.answers.rolls[0].parts


@pytest.mark.parametrize(("friend_at", "is_thrown"), [((1, 1), True), ((7, 6), False)])
def test_a_bomb_is_thrown_only_where_it_spares_friends(new_table, friend_at, is_thrown):
    bomber = stripped_hero("Vex", (9, 6, 12, 12), "Rifle", thrown=(standard_weapon("Bomb"),))
    table = new_table("stripped-down", [bomber, stripped_hero("Pip", (9, 6, 12, 12))])
    table.add(stripped_enemy("Statue", (6, 30, 12, 12), "Wand", shields=0, hearts=99))
    heroes = {"Vex": Square(4, 6), "Pip": Square(*friend_at)}
    on_grid(table, "2 statue", heroes, [Square(6, 6), Square(6, 5)])
    accept(table.campaign, ActionKey.WHOLE_TURN, {"actor": table["Vex"].id, "move": "no"})
    assert (table["Vex"].stock, table["Pip"].wounds) == ((2,) if is_thrown else (3,), 0)


def test_a_pinned_trap_springs_on_the_pc_who_walks_onto_it(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    _, pit = table.add(replace(GNAT, ac=0, endurance=1, ranged=True), Trap(name="Pit", damage=99))
    corridor = Map(name="Corridor", width=12, height=3, floor=((0, 1, 12),))
    assert odds(table, on_map(table, "gnat", corridor, "A2", "L2"), fights=5).win == 1
    trapped = replace(corridor, pins=(Pin(x=3, y=1, link=Link(Kind.TRAP, pit.id)),))
    assert odds(table, on_map(table, "gnat", trapped, "A2", "L2"), fights=5).loss == 1


def test_an_archer_who_opens_a_door_shoots_from_its_own_side(new_table):
    table = new_table("tiny-quest", [tiny_hero("Wren", primary=Item("ranged"))])
    table.add(GNAT)
    [added] = table.add(on_map(table, "gnat", two_rooms(), "D5", "K5"))
    start(table, added, 0)
    assert "shoots" in whole_turn(table, "Wren").lines[1].text
    assert table["Wren"].seat.square.place == (5, 4)


def test_an_encounter_is_forecast_on_the_map_that_it_is_pinned_to(tiny):
    [fight] = tiny.add(encounter(tiny, "troll"))
    assert matchup(tiny, fight).map is None
    pin = Pin(x=9, y=9, link=Link(Kind.ENCOUNTER, fight.id))
    [rooms] = tiny.add(replace(two_rooms(), pins=(pin,)))
    found = matchup(tiny, fight)
    assert (found.map, found.entrants[-1].seat.square.place) == (rooms, (9, 9))

"""Whom tactics choose to attack and to heal, as Whole turn shows it."""

from msgspec.structs import replace

from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.specials import Special
from gmdesk.core.records.squares import GridSize, Square, distance
from gmdesk.games.tiny_quest.records.creatures import Monster
from tests.forecast.asking import encounter, is_near, odds
from tests.forecast.proposals import accept, start
from tests.table import stripped_enemy, stripped_hero, tiny_hero

DUMMY = Monster(name="Dummy", hd=1, ac=10, endurance=3, damage=1)


def targets(table, name, rolls=""):
    answers = {"actor": table[name].id, "group": "alone"}
    lines = accept(table.campaign, ActionKey.WHOLE_TURN, answers, rolls, seed="1").lines
    return [table.stage.fight.find(line.target).name for line in lines if line.target]


def test_the_party_leaves_a_foe_that_is_about_to_flee(tiny):
    tiny.add(DUMMY, replace(DUMMY, name="Coward", gives_up="bloodied"))
    tiny.fight("coward @1, dummy @1", 20, 19, 18, 17)
    assert targets(tiny, "Odo", "1 1")[0] == "Coward"
    tiny.do("damage", target="Coward", amount="2")
    assert targets(tiny, "Brakka")[0] == "Dummy"


def test_the_party_leaves_a_foe_that_explodes_for_last(tiny):
    burst = Special(when="drop", on="foes", damage="9")
    tiny.add(DUMMY, replace(DUMMY, name="Keg", endurance=1, specials=(burst,)))
    tiny.fight("keg @1, dummy @1", 20, 19, 18, 17)
    assert targets(tiny, "Odo", "1 1")[0] == "Dummy"


def test_the_party_takes_a_hard_hitter_before_a_slightly_frailer_foe(tiny):
    tiny.add(DUMMY, replace(DUMMY, name="Brute", endurance=4, damage=4))
    tiny.fight("dummy @1, brute @1", 20, 19, 18, 17)
    assert targets(tiny, "Odo", "1 1")[0] == "Brute"


def test_the_party_takes_a_summoner_before_a_frailer_foe(tiny):
    [dummy] = tiny.add(DUMMY)
    call = Special(name="Call", summon=dummy.name)
    tiny.add(replace(DUMMY, name="Piper", endurance=6, specials=(call,)))
    tiny.fight("dummy @1, piper @1", 20, 19, 18, 17)
    assert targets(tiny, "Odo", "1 1")[0] == "Piper"


def test_of_two_like_foes_the_party_takes_first_the_one_that_can_hurt_several(tiny):
    breath = Special(name="Breath", on="foes", targets=3, damage="1")
    tiny.add(DUMMY, replace(DUMMY, name="Drake", specials=(breath,)))
    tiny.fight("dummy @1, drake @1", 20, 19, 18, 17)
    assert targets(tiny, "Odo", "1 1")[0] == "Drake"


def test_full_auto_is_spread_over_the_foes_that_it_hurts_most(new_table):
    table = new_table("stripped-down", [stripped_hero("Tock", primary="Rifle")])
    table.add(stripped_enemy("Tank", shields=5, hearts=30), stripped_enemy("Rat", shields=0))
    table.fight("2 tank, 3 rat")
    assert set(targets(table, "Tock")) == {"Rat 1", "Rat 2", "Rat 3"}


def test_a_monster_goes_back_to_its_quarry_once_that_is_awake(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram"), tiny_hero("Cade")])
    table.add(DUMMY)
    table.fight("dummy @30", 1, 2)
    quarry = targets(table, "Dummy", "1 1")[0]
    table.do("condition", target=quarry, condition="asleep 9")
    assert targets(table, "Dummy", "1 1")[0] != quarry
    table.do("damage", target=quarry, amount="1")
    assert targets(table, "Dummy", "1 1")[0] == quarry


def test_a_healer_walks_up_to_a_friend_who_is_down(new_table):
    touch = Special(name="Touch", on="friends", range=1, heal="6")
    table = new_table(
        "stripped-down", [stripped_hero("Mab", specials=(touch,)), stripped_hero("Pip")]
    )
    table.add(stripped_enemy("Statue", hearts=99))
    written = encounter(table, "statue")
    squares = {table.hero("Mab").id: Square(6, 6), table.hero("Pip").id: Square(2, 6)}
    slots = (replace(written.slots[0], squares=(Square(18, 6),)),)
    [added] = table.add(replace(written, grid=GridSize(20, 14), hero_squares=squares, slots=slots))
    start(table, added, 0)
    table.do("damage", target="Pip", amount="99!")
    targets(table, "Mab")
    assert distance(table["Mab"].seat.square, table["Pip"].seat.square) == 1
    assert table["Pip"].left() == 6


def test_on_open_ground_a_pc_who_has_met_a_foe_does_not_walk_on_to_a_weaker_one(new_table):
    table = new_table("tiny-quest", [tiny_hero("Bram")])
    table.add(DUMMY, replace(DUMMY, name="Straggler", endurance=1))
    [added] = table.add(encounter(table, "dummy, straggler", distance=3))
    start(table, added, 0)
    targets(table, "Dummy", "1 1")
    assert targets(table, "Bram", "1 1")[0] == "Dummy"


def test_monsters_that_share_one_initiative_roll_are_forecast_so(new_table):
    """Whoever acts first wins, so the PC must beat each roll that the monsters make."""
    nova = Special(name="Nova", on="foes", targets=3, damage="9")
    doom = Special(when="turn", on="foes", damage="99")
    table = new_table("tiny-quest", [tiny_hero("Bram", (2, 2, 1), specials=(nova,))])
    table.add(replace(DUMMY, hd=0, ac=99, specials=(doom,)))
    beaten = [min(20, face + 2) / 20 for face in range(1, 21)]  # DEX 2, and he wins a tie
    assert is_near(odds(table, "3 dummy", fights=900).win, sum(n**3 for n in beaten) / 20, 900)
    table.set_option("initiative", "kind")
    assert is_near(odds(table, "3 dummy", fights=900).win, sum(beaten) / 20, 900)

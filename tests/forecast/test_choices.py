"""Whom tactics choose to attack and to heal, as Whole turn shows it."""

from msgspec.structs import replace

from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.specials import Special
from gmdesk.core.records.squares import GridSize, Square, distance
from gmdesk.games.stripped_down.records.equipment import Spell
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.powers import with_use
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


def with_pip_down(new_table, enemy):
    """Pip lies 4 squares behind Mab, who heals by touch. The enemy is far off."""
    touch = Special(name="Touch", on="friends", range=1, heal="6")
    table = new_table(
        "stripped-down", [stripped_hero("Mab", specials=(touch,)), stripped_hero("Pip")]
    )
    table.add(enemy)
    written = encounter(table, enemy.name)
    squares = {table.hero("Mab").id: Square(6, 6), table.hero("Pip").id: Square(2, 6)}
    slots = (replace(written.slots[0], squares=(Square(18, 6),)),)
    [added] = table.add(replace(written, grid=GridSize(20, 14), hero_squares=squares, slots=slots))
    start(table, added, 0)
    table.do("damage", target="Pip", amount="99!")
    return table


def test_a_healer_walks_up_to_a_friend_who_is_down(new_table):
    table = with_pip_down(new_table, stripped_enemy("Statue", hearts=99))
    targets(table, "Mab")
    assert distance(table["Mab"].seat.square, table["Pip"].seat.square) == 1
    assert table["Pip"].left() == 6


def test_a_healer_does_not_walk_to_a_friend_who_would_be_felled_again_at_once(new_table):
    crush = Special(on="foes", range=1, damage="90")
    table = with_pip_down(new_table, stripped_enemy("Crusher", hearts=99, specials=(crush,)))
    targets(table, "Mab")
    assert not table["Pip"].standing


def test_a_caster_keeps_its_bottles_for_a_spell_that_hurts(new_table):
    """Its one foe is asleep, so the hex is all that it could cast now."""
    spike = Spell(name="Spike", cost=3, specials=(Special(on="foes", damage="6", piercing=True),))
    hex_ = Spell(name="Hex", cost=3, specials=(Special(on="foes", condition="Hexed 9 -5 hit"),))
    table = new_table("stripped-down", [stripped_hero("Thok", secondary="Shield")])
    table.add(stripped_enemy("Shade", primary="Wand", caster=True, spells=(spike, hex_), hearts=25))
    table.fight("shade")
    table.do("condition", target="Thok", condition="asleep 9")
    targets(table, "Shade")
    assert "Hexed" not in [each.name for each in table["Thok"].effects]


def test_a_spell_goes_to_the_deadly_foe_whom_the_casters_weapon_cannot_hurt(new_table):
    spike = Special(on="foes", damage="9", piercing=True, uses=1)
    table = new_table("stripped-down", [stripped_hero("Mab", primary="Dagger", specials=(spike,))])
    table.add(
        stripped_enemy("Rat", (17, 17, 17, 17), "Dagger", hearts=20, shields=0),
        stripped_enemy("Knight", (5, 5, 5, 5), "2-handed melee", hearts=20, shields=9),
    )
    table.fight("rat, knight")
    assert targets(table, "Mab")[0] == "Knight"


def test_a_brute_with_a_bolt_closes_in_while_it_shoots_at_archers(tiny):
    tiny.add(replace(DUMMY, name="Giant", endurance=9, damage=2, powers=with_use((), "A")))
    [added] = tiny.add(replace(encounter(tiny, "giant"), grid=GridSize(30, 14)))
    start(tiny, added, 0)
    before = tiny["Giant"].seat.square
    assert targets(tiny, "Giant")
    assert tiny["Giant"].seat.square.place != before.place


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

"""Specials in the tracker. Bram and Cora have AC 12 and drop at 4. Each has +6 to a STR save.

Bram has +6 to a DEX save and +8 to hit. A Horror is +3, AC 11 and END 9, and deals 1.
"""

from functools import partial

import pytest

from gmdesk.core.play.using import upcoming
from gmdesk.core.records.specials import Special
from gmdesk.games.tiny_quest.records.hazards import Poison
from gmdesk.games.tiny_quest.records.powers import NamedPower
from tests import specials
from tests.specials import add_monster, do_and_undo, switched_off
from tests.table import needs, said, tiny_hero

ready_made = partial(specials.ready_made, "tiny-quest")


@pytest.fixture
def pair(new_table):
    return new_table("tiny-quest", [tiny_hero("Bram", powers="I"), tiny_hero("Cora")])


@pytest.fixture
def facing(pair):
    """Starts a fight in the order Horror, Bram, Cora."""

    def start(*held, line="horror @21"):
        add_monster(pair, "Horror", *held, hd=3, ac=11, endurance=9)
        pair.fight(line, 20, 19)
        return pair

    return start


def wounds(table):
    return [table[name].wounds for name in ("Bram", "Cora", "Horror")]


def test_regeneration_heals_1_each_turn_with_no_roll_unless_burning(facing):
    table = facing(ready_made("Regeneration"))
    table.do("damage", target="Horror", amount=3)
    table.next_turn(2)
    assert upcoming(table.stage.fight) == ["Horror: Regeneration"]
    assert table.attempt("next-turn").finished
    do_and_undo(table, "next-turn")
    assert table["Horror"].wounds == 2
    table.do("condition", target="Horror", condition="on fire 2")
    table.next_turn(2)
    assert upcoming(table.stage.fight) == []
    table.next_turn()
    assert table["Horror"].wounds == 2
    table.next_turn(3)
    assert table["Horror"].wounds == 1


def test_breath_is_dex_15_for_half_of_2_once_a_day(facing):
    table = facing(ready_made("Breath"))
    assert needs(table.attempt("power")) == [15 - 6, 15 - 6]
    do_and_undo(table, "power", "9 8")
    assert wounds(table) == [1, 2, 0]
    table.next_turn(3)
    assert table.attempt("power").answers.warnings == ["Horror has no use of Breath left."]
    table.do("new-day")
    assert table.attempt("power").answers.warnings == []


def test_half_of_1_is_nothing_and_a_blast_rolls_once_for_all(facing):
    table = facing(ready_made("Breath", damage="1d4"))
    do_and_undo(table, "power", "9 8 1")
    assert wounds(table) == [0, 1, 0]


def test_a_breath_comes_back_on_its_d6(facing):
    table = facing(ready_made("Recharging breath"))
    table.do("power", "20 20")
    for face, left in (("4", 0), ("5", 1)):
        table.next_turn(2)
        assert upcoming(table.stage.fight) == ["Horror: Recharging breath may come back"]
        do_and_undo(table, "next-turn", face)
        assert table["Horror"].uses_left(table["Horror"].specials[0]) == left


def test_a_paralysing_touch_costs_two_turns_unless_str_13_is_passed(facing):
    table = facing(ready_made("Paralysing touch"))
    assert needs(table.attempt("attack", "9", target="Bram")) == [12 - 3, 13 - 6]
    assert table.attempt("attack", "8", target="Bram").finished
    assert "Paralysed" not in said(table.attempt("attack", "9 7", target="Bram"))
    do_and_undo(table, "attack", "9 6", target="Bram")
    assert upcoming(table.stage.fight) == ["Bram: loses the turn"]
    turns = []
    for _ in range(5):
        table.next_turn()
        turns.append(table.active)
    assert turns == ["Cora", "Horror", "Cora", "Horror", "Bram"]


def test_a_special_can_be_switched_off_in_the_preview(facing):
    table = facing(ready_made("Paralysing touch"))
    off = switched_off(table.attempt("attack", "9", target="Bram"))
    table.do("attack", "9", off, target="Bram")
    assert (table["Bram"].wounds, table.effects("Bram")) == (1, [])


def test_nothing_follows_a_hit_that_drops_its_target(facing):
    table = facing(ready_made("Paralysing touch"))
    table.edit("Bram", wounds=3)
    table.do("attack", "9", target="Bram")
    assert table.effects("Bram") == ["Unconscious"]


def test_a_bite_carries_one_of_the_campaigns_poisons(pair, facing):
    pair.add(Poison(name="Nightjuice", dc=17, ability="STR"))
    table = facing(ready_made("Poisonous bite", poison="Nightjuice"))
    assert needs(do_and_undo(table, "attack", "9 10", target="Bram")) == [12 - 3, 17 - 6]
    assert table.effects("Bram") == ["Poison -1 STR"]


def test_the_mindless_is_immune_to_charm_and_poison_unless_the_gm_overrules(facing):
    table = facing(ready_made("Mindless"))
    charm = {"actor": "Bram", "power": "I", "target": "Horror"}
    assert "Horror is immune to Charm" in said(do_and_undo(table, "power", "20", **charm))
    assert needs(table.do("poison", poison="Deathblade", target="Horror")) == []
    assert table.effects("Horror") == []
    table.do("power", "20", switched_off(table.attempt("power", "20", **charm)), **charm)
    assert table.effects("Horror") == ["Charmed"]


def test_a_death_burst_goes_off_once_as_it_drops(facing):
    table = facing(ready_made("Death burst"))
    table.do("damage", target="Horror", amount=8)
    do_and_undo(table, "attack", "10 7 6", actor="Bram", target="Horror")
    assert wounds(table) == [1, 2, 9]
    table.do("damage", target="Horror", amount=1)
    assert wounds(table) == [1, 2, 9]


def test_a_long_chain_of_bursts_goes_off_to_its_end(pair):
    add_monster(pair, "Puffball", Special(when="drop", on="friends", targets=1, damage="2"))
    pair.fight("250 puffball @1", 20, 19)
    pair.do("damage", target="Puffball 1", amount=2)
    assert not any(who.standing for who in pair.stage.fight.enemies)


def test_two_that_rise_and_strike_as_they_drop_do_not_go_on_for_ever(facing):
    spite = (Special(when="drop", heal="1"), Special(when="drop", on="foes", damage="9"))
    table = facing(*spite)
    table.edit("Bram", specials=spite)
    table.do("damage", target="Horror", amount=9)
    assert wounds(table) == [3, 4, 9]


def test_a_specials_damage_is_never_grievous_and_sets_nothing_off(facing):
    table = facing(ready_made("Thorns", save=None), ready_made("Tail sweep"))
    table.edit("Bram", specials=[ready_made("Thorns", save=None)])
    table.do("power", "20", target="Bram")
    assert wounds(table) == [1, 0, 0]
    table.do("attack", "10", actor="Bram", target="Horror")
    assert wounds(table) == [2, 0, 1]


def test_two_specials_of_one_name_have_their_own_uses(facing):
    table = facing(Special(damage="1", uses=1), Special(damage="2", uses=2))
    table.do("power", power="special Special", target="Bram")
    horror = table["Horror"]
    assert [horror.uses_left(each) for each in horror.specials] == [0, 2]


def test_a_leaders_bonus_lasts_while_it_stands(facing):
    table = facing(ready_made("Leader"), line="horror @21, wolf @1")
    assert needs(table.attempt("attack", actor="Wolf", target="Bram")) == [12 - 1 - 1]
    table.do("damage", target="Horror", amount=9)
    assert needs(table.attempt("attack", actor="Wolf", target="Bram")) == [12 - 1]


def test_frenzy_holds_with_half_or_less_left(facing):
    table = facing(ready_made("Frenzy"))
    for armor_class in (11, 9):
        table.do("damage", target="Horror", amount=4 if armor_class == 11 else 1)
        assert table["Horror"].armor_class() == armor_class


def test_a_special_of_the_start_fires_with_the_last_initiative(pair):
    add_monster(pair, "Horror", ready_made("Frightful presence"))
    pair.do("quick-fight", raw={"line-up": "horror @21"})
    pair.do("initiative", initiative=20)
    do_and_undo(pair, "initiative", "8 7", initiative=19)
    assert (pair.effects("Bram"), pair.effects("Cora")) == ([], ["Afraid"])


def test_a_potion_is_drunk_or_given_and_is_used_up(pair, facing):
    for _ in range(2):
        pair.do("buy", actor="Bram", gear="Healing Potion", pay=False)
    pair.edit("Bram", wounds=3)
    pair.edit("Cora", wounds=1)
    do_and_undo(pair, "use", actor="Bram", special="special Healing Potion")
    assert (pair["Bram"].wounds, pair.hero("Bram").carried[-1].quantity) == (1, 1)
    table = facing()
    table.next_turn()
    do_and_undo(table, "power", power="special Healing Potion", target="Cora")
    assert (table["Cora"].wounds, len(table.hero("Bram").carried)) == (0, 1)
    assert "already" in table.attempt("attack", target="Horror").answers.warnings[0]


def test_a_wand_has_3_charges_that_no_dawn_gives_back(pair, facing):
    pair.do("buy", actor="Cora", gear="Wand of Sparks", pay=False)
    table = facing()
    for _ in range(3):
        do_and_undo(table, "use", actor="Cora", target="Horror")
        table.do("new-day")
    assert (table["Horror"].wounds, table.hero("Cora").carried[-1].charges_used) == (3, 3)
    assert table.attempt("use", actor="Cora").error == "Cora has no item or special to use."


def test_a_weapons_special_follows_only_its_own_hits(pair, facing):
    pair.do("buy", actor="Bram", weapon="Flame Brand", form="grace", slot="backup", pay=False)
    table = facing()
    attack = {"actor": "Bram", "target": "Horror"}
    assert table.attempt("attack", "5", weapon="primary", **attack).finished
    table.do("attack", "5 9", weapon="backup", **attack)
    assert table.effects("Horror") == ["Burning"]


def test_a_power_of_the_gms_own_is_a_pick_like_any_other(pair, facing):
    pair.add(NamedPower(name="Hex", letter="", specials=(Special(condition="Hexed 2 -2 hit"),)))
    for _ in range(2):
        pair.do("learn", spell="Hex", actor="Cora")
    table = facing()
    do_and_undo(table, "power", actor="Cora", target="Horror")
    cora = table["Cora"]
    assert (table["Horror"].hit_bonus, cora.uses_left(cora.specials[0])) == (-2, 1)


def test_a_typed_condition_does_not_replace_the_rules_own(facing):
    table = facing()
    table.do("damage", target="Bram", amount=4)
    table.do("heal", target="Bram", amount=1)
    table.do("condition", target="Bram", condition="unconscious 1")
    assert not table["Bram"].standing

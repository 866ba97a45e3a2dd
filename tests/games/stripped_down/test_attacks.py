"""Weapons in play. Rolls are typed as the attack, then the damage."""

from fractions import Fraction
from itertools import product

import icepool
import pytest
from msgspec.structs import replace

from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.core.records.squares import GridSize, Square
from gmdesk.games.stripped_down.records.equipment import standard_weapon
from tests.table import needs, said

FIRST, SECOND = "Dummy 1", "Dummy 2"


def stock(name, count):
    return (replace(standard_weapon(name), stock=count),)


def ticked(table, name="Ada"):
    stage = table.stage
    offers = table.campaign.game.buttons(stage.fight, stage.find(table[name].id))
    return [offer.label for offer in offers if offer.spent]


@pytest.mark.parametrize(
    ("rolls", "lost"), [("5", 0), ("6 8", 6), ("20 3", 1), ("6 2", 0), ("6 1", 0)]
)
def test_a_dexterity_check_hits_and_shields_come_off_the_damage(duel, rolls, lost):
    table = duel()
    table.do("attack", rolls, target=FIRST)
    assert table[FIRST].wounds == lost


def test_hearts_lost_over_every_roll_match_the_dice(duel):
    table = duel("Shortsword", "Dagger")
    oracle = (icepool.d20 >= 6).if_else((icepool.d6 + 2 - 2).clip(0, None), 0)
    lost = [
        table.attempt("attack", f"{face} {die}", target=FIRST).stage.find(table[FIRST].id).wounds
        for face, die in product(range(1, 21), range(1, 7))
    ]
    assert [Fraction(lost.count(n), 120) for n in oracle.outcomes()] == list(oracle.probabilities())


def test_by_house_rule_an_absorbed_hit_costs_a_heart(duel):
    table = duel()
    table.set_option("absorbed", "heart")
    table.do("attack", "6 1", target=FIRST)
    assert table[FIRST].wounds == 1


@pytest.mark.parametrize(
    ("options", "face"), [({}, 6), ({"from_behind": True}, 4), ({"target_behind": True}, 8)]
)
def test_behind_changes_the_number_needed(duel, options, face):
    table = duel(thrown=stock("Javelin", 1))
    assert needs(table.attempt("attack", target=FIRST, **options)) == [face]
    assert needs(table.attempt("attack", target=FIRST, weapon="thrown 0 0", **options)) == [face]


def test_on_a_grid_facing_and_range_are_read_from_the_squares(stripped):
    north, east, west = 0, 2, 6
    slot = EncounterLine(monster="built-in:ogre", squares=(Square(5, 5, east),))
    squares = {"Thok": Square(4, 5, east), "Pip": Square(6, 5, east), "Mab": Square(5, 8, north)}
    squares["Lark"] = Square(11, 5, west)
    placed = {stripped.hero(name).id: square for name, square in squares.items()}
    stripped.add(Encounter(name="Bridge", slots=(slot,), grid=GridSize(), hero_squares=placed))
    stripped.do("start", encounter="Bridge")
    tries = {name: stripped.attempt("attack", actor=name, target="Ogre") for name in squares}
    assert [needs(tried) for tried in tries.values()] == [[9 - 2], [6 + 2], [9], [6]]
    assert [name for name, tried in tries.items() if tried.answers.warnings] == ["Mab"]


def test_a_turn_has_an_attack_with_each_weapon_and_a_dagger_meets_shields_once(duel):
    table = duel(secondary="Dagger")
    sword = table.do("attack", "10 5", target=FIRST)
    assert ticked(table) == ["1-handed melee 1d8"]
    dagger = table.follow(sword, "10 7")
    assert (table[FIRST].wounds, dagger.stage.follow_up) == (3 + 5, None)


def test_two_secondaries_add_two_before_shields(duel):
    table = duel("Dagger", "Shortsword")
    table.follow(table.do("attack", "10 2", target=FIRST), "10 1")
    assert table[FIRST].wounds == 2 + 1


@pytest.mark.parametrize(
    ("weapon", "mode", "shots"),
    [("Fists", 0, 2), ("Bow", 0, 1), ("Bow", 1, 3), ("Crossbow", 1, 3), ("Light Pistol", 0, 3)],
)
def test_each_shot_has_its_own_rolls_and_may_repeat_a_target(duel, weapon, mode, shots):
    table = duel(weapon)
    done = table.do("attack", "10 4", target=FIRST, weapon=f"hand 0 {mode}")
    while done.stage.follow_up:
        done = table.follow(done, "10 4")
        assert done.answers.warnings == []
    assert table[FIRST].wounds == 2 * shots


@pytest.mark.parametrize("weapon", ["Rifle", "Submachine Gun", "Shotgun"])
def test_full_auto_and_spread_warn_of_a_repeated_target(duel, weapon):
    table = duel(weapon)
    table.do("attack", "10 4", target=FIRST, weapon="hand 0 1")
    assert table.attempt("attack", target=SECOND).answers.warnings == []
    assert "different target" in table.attempt("attack", target=FIRST).answers.warnings[0]


def test_a_power_shot_uses_up_the_weapons_other_mode_too(duel):
    table = duel("Bow")
    table.do("attack", "1", target=FIRST)
    again = table.attempt("attack", target=FIRST, weapon="hand 0 1")
    assert again.answers.warnings == ["Ada has already attacked with that weapon this turn."]


def test_ticks_are_saved_and_never_enforced_and_clear_next_turn(duel):
    table = duel()
    table.do("tick", tick="move")
    for _ in range(2):
        table.do("attack", "10 3", target=FIRST)
    table.restart()
    assert (ticked(table), table[FIRST].wounds) == (["1-handed melee 1d8", "Move 4"], 2)
    table.next_turn(5)
    assert ticked(table) == []


def test_a_whole_turn_rolls_every_shot_of_both_weapons(duel):
    tried = duel("Bow", "Light Pistol").do("whole-turn", target=FIRST)
    assert needs(tried) == [6] * (1 + 3)


def test_a_bash_interrupts_even_for_no_damage_until_the_targets_turn_ends(duel):
    table = duel(secondary="Shield")
    table.do("attack", "10 1", target=FIRST, weapon="hand 1 0")
    table.next_turn()
    assert (table.active, table[FIRST].wounds) == (FIRST, 0)
    assert table.vitals(FIRST).states == ("Interrupted",)
    table.next_turn()
    assert table.vitals(FIRST).states == ()


@pytest.mark.parametrize(("carried", "thrown"), [(5, 3), (2, 2)])
def test_a_triple_throw_spends_three_and_the_secondary_action(duel, carried, thrown):
    table = duel(thrown=stock("Throwing Dagger", carried))
    done = table.do("attack", "10 3", target=FIRST, weapon="thrown 0 1")
    while done.stage.follow_up:
        done = table.follow(done, "10 3")
    assert (table.hero("Ada").thrown[0].stock, table[FIRST].wounds) == (carried - thrown, thrown)
    assert "Secondary action" in ticked(table)


def test_something_can_always_be_picked_up_and_thrown(duel):
    table = duel()
    table.do("attack", "10 4", target=FIRST, weapon="thrown 0 0")
    assert (table[FIRST].wounds, table.hero("Ada").thrown) == (2, ())


def test_a_bomb_is_one_roll_and_a_d4_for_each_of_up_to_four(duel):
    table = duel(thrown=stock("Bomb", 1), armor="none")
    caught = [FIRST, SECOND, "Dummy 3", "Ada"]
    assert table.attempt("attack", target=[*caught, "Dummy 4"], weapon="thrown 0 0").error
    table.do("attack", "6 4 3 2 1", target=caught, weapon="thrown 0 0")
    assert [table[name].wounds for name in caught] == [2, 1, 0, 1]
    assert table.hero("Ada").thrown[0].stock == 0


def test_at_no_hearts_an_enemy_is_defeated_and_a_pc_down_until_healed(duel):
    table = duel()
    assert "Dummy 1 is defeated" in said(table.do("damage", target=FIRST, amount="99!"))
    table.do("damage", target="Ada", amount="30")
    assert table.vitals("Ada").fallen == "Down"
    table.do("heal", target="Ada", amount=3)
    assert (table["Ada"].standing, table["Ada"].left()) == (True, 3)


def test_the_party_acts_first_unless_the_order_is_rolled(stripped):
    stripped.fight("bandit")
    assert stripped.order == ["Thok", "Pip", "Lark", "Mab", "Bandit"]
    stripped.do("end-fight")
    stripped.set_option("order", "rolled")
    stripped.do("quick-fight", raw={"line-up": "bandit @3"})
    assert "(d20-9)" in stripped.attempt("initiative").answers.asked[0].prompt
    for total in (-2, 9, 1, 4):
        stripped.do("initiative", initiative=total)
    assert stripped.order == ["Pip", "Mab", "Bandit", "Lark", "Thok"]

"""Attack rolls and their options. Brakka is +6 for 2, Wren +6 for 1 and +8 with her bow."""

from fractions import Fraction

import icepool
import pytest

from tests.table import needs, said, tiny_hero


@pytest.mark.parametrize(("face", "damage"), [(6, 0), (7, 2), (16, 2), (17, 4)])
def test_reaching_ac_hits_and_ten_over_doubles(fight, face, damage):
    fight.do("attack", str(face), target="Dragon")
    assert fight["Dragon"].wounds == damage


def test_damage_over_all_twenty_faces_matches_the_dice(fight):
    oracle = (icepool.d20 + 6 - 13).map(lambda over: 0 if over < 0 else 2 if over < 10 else 4)
    dragon = fight["Dragon"].id
    tries = [fight.attempt("attack", str(face), target="Dragon") for face in range(1, 21)]
    dealt = [tried.stage.find(dragon).wounds for tried in tries]
    for damage in (0, 2, 4):
        assert Fraction(dealt.count(damage), 20) == oracle.probability(damage)


@pytest.mark.parametrize(("face", "damage"), [(10, 0), (11, 2), (20, 2)])
def test_a_monster_rolls_d20_plus_hd(fight, face, damage):
    fight.do("attack", str(face), actor="Troll", target="Ysolde")
    assert fight.hero("Ysolde").wounds == damage


def test_a_monster_deals_grievous_injuries_too(fight):
    fight.do("attack", "20", actor="Dragon", target="Ysolde")
    assert fight.hero("Ysolde").wounds == 2


def test_a_monster_dies_on_reaching_its_end_and_is_skipped(fight):
    fight.do("damage", target="Troll", amount=3)
    assert fight["Troll"].standing
    fight.do("damage", target="Troll", amount=1)
    assert fight.vitals("Troll").fallen == "Dead"
    fight.next_turn(4)
    assert fight.active == "Dragon"


def test_an_allys_attack_gives_two_once_even_on_a_miss(fight):
    fight.do("attack", "1", target="Dragon")
    assert needs(fight.attempt("attack", target="Dragon")) == [7]
    assert needs(fight.attempt("attack", actor="Wren", target="Dragon")) == [5]
    assert needs(fight.attempt("attack", actor="Wren", target="Troll")) == [5]
    fight.do("attack", "1", actor="Odo", target="Dragon")
    assert needs(fight.attempt("attack", actor="Wren", target="Dragon")) == [5]
    assert needs(fight.attempt("attack", target="Dragon")) == [5]
    assert needs(fight.attempt("attack", actor="Wren", target="Dragon", ally=False)) == [7]


def test_monsters_help_each_other_but_not_their_foes(fight):
    fight.do("attack", "1", actor="Troll", target="Wren")
    assert needs(fight.attempt("attack", actor="Dragon", target="Wren")) == [15 - 4 - 2]
    assert needs(fight.attempt("attack", actor="Brakka", target="Wren")) == [15 - 6]


def test_being_attacked_in_melee_spoils_ranged_attacks_only(fight):
    fight.do("attack", "1", actor="Troll", target="Wren")
    wren = {"actor": "Wren", "target": "Dragon"}
    assert needs(fight.attempt("attack", weapon="ranged", **wren)) == [13 - 8 + 2]
    assert needs(fight.attempt("power", power="A", **wren)) == [13 - 8 + 2]
    assert needs(fight.attempt("attack", weapon="primary", **wren)) == [13 - 6]


def test_being_shot_at_does_not(fight):
    fight.do("attack", "1", actor="Odo", weapon="ranged", target="Wren")
    assert needs(fight.attempt("attack", actor="Wren", weapon="ranged", target="Dragon")) == [5]


def test_both_marks_clear_at_the_top_of_the_order(fight):
    fight.next_turn(5)
    fight.do("attack", "1", target="Wren")
    fight.do("attack", "1", actor="Brakka", target="Dragon")
    fight.next_turn()
    assert needs(fight.attempt("attack", actor="Wren", weapon="ranged", target="Dragon")) == [5]


def test_fighting_defensively_lasts_until_ones_next_turn(fight):
    fight.next_turn()
    assert needs(fight.do("attack", "1", target="Dragon", defensive=True)) == [7 + 4]
    fight.next_turn(5)
    assert (fight.active, fight["Wren"].armor_class()) == ("Brakka", 17)
    fight.next_turn()
    assert fight["Wren"].armor_class() == 15


def test_two_attacks_are_each_at_minus_four_with_any_weapon_and_target(fight):
    first = fight.do("attack", "11", target="Dragon", two=True)
    second = fight.do("attack", "6", weapon="backup", target="Troll")
    assert needs(first) + needs(second) == [13 - 6 + 4, 11 - 9 + 4]
    assert (fight["Dragon"].wounds, fight["Troll"].wounds) == (2, 1)
    assert first.stage.follow_up is not None
    assert second.stage.follow_up is None


def test_two_attacks_between_fights_are_also_two(tiny):
    first = tiny.do("attack", "1", actor="Brakka", target="Wren", two=True)
    second = tiny.follow(first, "1")
    assert needs(second) == [15 - 6 + 4]
    assert second.stage.follow_up is None


def test_defending_stacks_with_two_attacks(fight):
    assert needs(fight.attempt("attack", target="Dragon", two=True, defensive=True)) == [7 + 8]


def test_naturals_count_only_by_house_rule(fight):
    assert "a miss" in said(fight.attempt("attack", "20", {"one-off": "-20"}, target="Dragon"))
    assert "damage" in said(fight.attempt("attack", "1", {"one-off": "6"}, target="Dragon"))
    fight.set_option("naturals", "always")
    assert "2 damage" in said(fight.attempt("attack", "20", {"one-off": "-20"}, target="Dragon"))
    assert "a miss" in said(fight.attempt("attack", "1", {"one-off": "6"}, target="Dragon"))


def test_initiative_ties_go_to_the_modifier_then_pcs_then_the_list(new_table):
    party = [tiny_hero(name, (2, dex, 3 - dex)) for name, dex in [("A", 1), ("B", 1), ("C", 3)]]
    table = new_table("tiny-quest", party)
    table.fight("orc grunt @10, orc leader @10, dragon @9", 10, 10, 10)
    assert table.order == ["C", "Orc Leader", "A", "B", "Orc Grunt", "Dragon"]


def test_a_round_is_six_seconds(fight):
    started = fight.clock
    fight.next_turn(12)
    assert fight.clock - started == 12

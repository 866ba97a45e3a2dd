"""Ranks, hearts, shields and bottles, and the making of characters and enemies."""

from collections import Counter
from itertools import permutations
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmdesk.core.play.answers import Answers
from gmdesk.core.records.specials import Special
from gmdesk.games import GAMES
from gmdesk.games.stripped_down.engine import creation, totals
from gmdesk.games.stripped_down.records.equipment import Bonuses, Gear, Spell, standard_weapon
from tests.table import sample_enemies, sample_party, stripped_hero

RULES = GAMES["stripped-down"].default_rules


def warnings(character, rules=RULES):
    return [each.text for each in creation.advise_character(character, rules) if each.warning]


def damages(build, rules=RULES):
    return [modes[0].damage_text() for modes in totals.weapon_attacks(build, rules)]


def test_the_samples_have_their_published_totals():
    party, enemies = sample_party("stripped-down"), sample_enemies()
    assert [totals.hearts(each) for each in party + enemies] == [24, 20, 15, 15, 15, 20, 24, 24]
    assert [totals.shields(each) for each in party + enemies] == [9, 4, 2, 2, 2, 4, 6, 9]
    assert [totals.bottles(each, RULES) for each in party] == [0, 0, 0, 16]
    assert damages(party[1]) == ["2d4+2", "1d6+2"]


@pytest.mark.parametrize("ranks", sorted(set(permutations((6, 9, 12, 12)))))
def test_totals_of_every_legal_array(ranks):
    pc = stripped_hero("A", ranks, secondary="Shield", caster=True)
    hearts, armor, hand = {12: (15, 2, 1), 9: (20, 4, 2), 6: (24, 6, 3)}[ranks[0]]
    assert (totals.hearts(pc), totals.shields(pc)) == (hearts, armor + hand)
    assert totals.bottles(pc, RULES) == {12: 8, 9: 12, 6: 16}[ranks[2]]
    assert warnings(pc) == []


@pytest.mark.parametrize(
    ("rank", "hearts"), [(5, 24), (7, 24), (8, 20), (10, 20), (11, 15), (17, 15)]
)
def test_another_rank_takes_the_nearest_row_but_stays_for_checks(rank, hearts):
    pc = stripped_hero("A", (rank, 9, 12, 12))
    assert (totals.hearts(pc), totals.rank(pc, "Strength")) == (hearts, rank)


def test_lighter_armor_is_fine_and_heavier_warns():
    light, heavy = (stripped_hero("A", armor=armor) for armor in ("light", "heavy"))
    assert (totals.shields(light), warnings(light)) == (2, [])
    assert (totals.shields(heavy), warnings(heavy)) == (6, ["Strength 9 carries medium armor"])


def test_two_hand_shields_protect_once_and_are_two_secondaries():
    pc = stripped_hero("A", primary="Shield", secondary="Shield")
    assert (totals.shields(pc), damages(pc)) == (4 + 2, ["1d4+2", "1d4+2"])


def test_fists_replace_both_weapons_and_follow_the_house_rule():
    pc = stripped_hero("A", primary="Fists", secondary="Dagger")
    assert (damages(pc), warnings(pc)) == (["1d8"], ["Fists replace both weapons"])
    assert damages(stripped_hero("A", primary=None), {**RULES, "punch": "1d6"}) == ["1d6"]


def test_a_weapon_is_barred_only_by_a_rank_that_the_gm_sets():
    pc = stripped_hero("A", (12, 6, 9, 12), "2-handed melee", "Shield")
    assert warnings(pc) == []
    heavy = replace(pc, primary=replace(pc.primary, strength=9))
    assert warnings(heavy) == ["2-handed melee needs Strength 9"]


def test_specialty_gear_and_a_staff_add_their_bonuses():
    bonuses = Bonuses(bottles=2, spell_damage=1, stat="Mind", ranks=3)
    pc = replace(
        stripped_hero(
            "A",
            caster=True,
            spells=(Spell(name="Zap", specials=(Special(roll=True, damage="1d6"),)),),
        ),
        primary=replace(standard_weapon("Staff"), bonuses=bonuses),
        gear=(Gear(bonuses=Bonuses(hearts=5, shields=1)),),
    )
    assert (totals.hearts(pc), totals.shields(pc), totals.bottles(pc, RULES)) == (25, 5, 8 + 2)
    [zap] = totals.specials(pc, RULES)
    assert (totals.needed(pc, "Mind"), zap.bonus, damages(pc)) == (9, (("Staff", 1),), ["1d6"])


def test_customising_one_weapon_leaves_the_other_alone():
    bow = replace(standard_weapon("Bow"), bonuses=Bonuses(damage=1, range=2))
    pc = replace(stripped_hero("A", secondary="Dagger"), primary=bow)
    modes = [mode for hand in totals.weapon_attacks(pc, RULES) for mode in hand]
    assert [(m.damage_text(), m.range) for m in modes] == [("1d8+1", 8), ("1d4+1", 6), ("2d4", 1)]


def test_with_magic_off_no_one_has_bottles():
    assert totals.bottles(stripped_hero("A", caster=True), {**RULES, "magic": "off"}) == 0


@given(
    st.integers(), st.sampled_from(["both", "fantasy", "sci-fi"]), st.sampled_from(["on", "off"])
)
def test_a_random_character_is_legal_and_of_one_genre(seed, genre, magic):
    rules = {**RULES, "genre": genre, "magic": magic}
    pc = creation.random_character(Random(seed), rules)
    assert warnings(pc, rules) == []
    assert {weapon.genre for weapon in totals.held(pc)} != {"fantasy", "sci-fi"}


def test_a_rolled_enemy_takes_four_times_a_d4_from_21():
    enemy = creation.improvise("Thug", {}, None, Answers(typed_rolls="3 4 1 2"))
    assert (enemy.strength, enemy.dexterity, enemy.mind, enemy.charisma) == (9, 5, 17, 13)
    assert (totals.hearts(enemy), totals.shields(enemy), damages(enemy)) == (20, 4, ["1d8"])


def test_random_enemies_follow_the_dice():
    random, oracle = Random(1), 21 - 4 * icepool.d4
    ranks = Counter(creation.random_enemy(random, RULES).mind for _ in range(600))
    expected = {rank: float(oracle.probability(rank)) for rank in oracle.outcomes()}
    assert {rank: count / 600 for rank, count in ranks.items()} == pytest.approx(expected, abs=0.06)

"""Characters' numbers, against the text's own steps."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmdesk.core.engine.dice_text import total_of
from gmdesk.games import GAMES
from gmdesk.games.tiny_quest.engine import creation, totals
from gmdesk.games.tiny_quest.records.creatures import SKILLS, new_monster, toughened, with_hd
from gmdesk.games.tiny_quest.records.equipment import NOTHING, Item
from tests.table import sample_party, tiny_hero

RULES = GAMES["tiny-quest"].default_rules


def warnings(character):
    return [each.text for each in creation.advise(character, RULES) if each.warning]


def by_levelling(level):
    """Skill, class skill, Endurance, raises and power picks, gained one level at a time."""
    skill, class_skill, endurance, raises, picks = 1, 4, 3, 0, 2
    for reached in range(2, level + 1):
        even, third, fourth = reached % 2 == 0, reached % 3 == 0, reached % 4 == 0
        skill += 1
        class_skill += 1 + third
        endurance += even
        raises += fourth
        picks += not (even or third or fourth)
    return skill, class_skill, endurance, raises, picks


def test_the_sample_party_has_its_published_totals():
    party = sample_party("tiny-quest")
    assert [total_of(totals.ac_parts(pc)) for pc in party] == [17, 15, 17, 14]
    primaries = [totals.weapons(pc)[0] for pc in party]
    assert [(each.bonus, each.damage) for each in primaries] == [(6, 2), (6, 1), (5, 1), (5, 1)]
    assert totals.weapons(party[1])[2].bonus == 8
    backup = totals.weapons(party[3])[1]
    assert (backup.bonus, backup.damage) == (0, 2)


def test_exactly_27_starting_arrays_pass_without_a_warning():
    legal = [
        scores
        for scores in product(range(-3, 8), repeat=3)
        if not warnings(tiny_hero("A", scores, powers="AB"))
    ]
    assert len(legal) == 27
    assert legal == creation.LEGAL_ARRAYS
    assert (4, 2, -1) in legal
    assert (5, 0, 0) not in legal


@pytest.mark.parametrize("armor", ["none", "light", "heavy"])
def test_totals_at_every_level_and_legal_array(armor):
    for level, scores in product(range(1, 21), creation.LEGAL_ARRAYS):
        strength, dexterity, mind = scores
        skill, class_skill, endurance, raises, picks = by_levelling(level)
        pc = tiny_hero(
            "A",
            scores,
            "Combat Survival",
            level=level,
            primary=Item("force"),
            backup=Item("grace", quality=-1),
            ranged=Item("ranged"),
            armor=Item(armor),
        )
        assert [totals.skill(pc, name) for name in SKILLS] == [
            class_skill,
            *[skill] * 4,
            class_skill,
        ]
        assert totals.endurance(pc) == endurance
        assert (creation.points_left(pc), creation.picks_left(pc)) == (raises, picks)
        assert totals.initiative(pc) == dexterity
        half = {-1: -1, 0: 0, 1: 0, 2: 1, 3: 1, 4: 2}[dexterity]
        ac, move = {"none": (10 + dexterity, 6), "light": (13 + half, 5), "heavy": (16, 4)}[armor]
        assert (total_of(totals.ac_parts(pc)), totals.move(pc)) == (ac, move)
        assert [(each.bonus - class_skill, each.damage) for each in totals.weapons(pc)] == [
            (strength - 2, 2),
            (strength + 2 - 1, 1),
            (dexterity, 1),
        ]
        powers = [totals.power_attack(pc, letter, RULES) for letter in "ABC"]
        assert [(each.bonus - class_skill - mind, each.damage) for each in powers] == [
            (3, 1),
            (1, 2),
            (5, 1),
        ]


def test_powers_may_use_the_weapon_stat_by_house_rule():
    pc, rules = tiny_hero("A", (4, -1, 2)), {**RULES, "power_stat": "better"}
    bonuses = [totals.power_attack(pc, letter, rules).bonus for letter in "ABC"]
    assert bonuses == [4 + 2 + 3, 4 + 4 + 1, 4 + 4 + 5]


def test_a_pc_with_no_weapon_has_bare_hands():
    [hands] = totals.weapons(tiny_hero("A", (3, 1, 1), primary=NOTHING))
    assert (hands.name, hands.bonus, hands.damage) == ("Bare hands", 7, 1)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"powers": "ABC"}, "1 power use too many"),
        ({"powers": "A"}, "1 power use left"),
        ({"skills": "Combat"}, "1 class skill left"),
        (
            {"shield": Item("shield"), "backup": Item("grace"), "ranged": Item("ranged")},
            "A starting shield replaces the backup or ranged weapon",
        ),
    ],
)
def test_a_broken_creation_rule_is_named(fields, expected):
    assert warnings(tiny_hero("A", **{"powers": "AA", **fields})) == [expected]


@given(st.integers())
def test_a_random_character_is_legal(seed):
    assert warnings(creation.random_character(Random(seed), RULES)) == []


def test_a_new_monster_follows_its_hit_dice():
    made = [new_monster(1), new_monster(2), new_monster(5), toughened(new_monster(5))]
    assert [(each.ac, each.endurance, each.damage) for each in made] == [
        (11, 2, 1),
        (12, 4, 1),
        (15, 4, 1),
        (15, 10, 1),
    ]


@pytest.mark.parametrize(
    ("name", "hd", "ac", "endurance"),
    [("Orc Grunt", 3, 13, 4), ("Troll", 6, 14, 4), ("Dragon", 9, 18, 18)],
)
def test_raising_hit_dice_raises_ac_and_a_tough_monsters_end(tiny, name, hd, ac, endurance):
    raised = with_hd(tiny.entry("monster", name), hd)
    assert (raised.hd, raised.ac, raised.endurance) == (hd, ac, endurance)

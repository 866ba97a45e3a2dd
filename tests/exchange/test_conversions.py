"""Look-alikes of the d20 lists, with the results that docs/files.md's formulas give."""

import json

import pytest

from gmdesk.core.rulebook.content import built_in_id
from tests.exchange.entries import causes

MICROLITE = """## Beasts
- **Gnat (tiny):**  HD ½d8+1 (3 HP), AC 14, Sting+2 (1d2\u20134) or bite \u20133 (1d2)
- **Mudman:**  HD 6d8+36 (63HP), AC 16, Slam +9 (1d6+4 plus 1d4 acid), hug (1d6)
- **Old Wyrm:**  HD 13d12+39 (123 HP), AC 21, Bite +20 (2d6+7) or breath 8d10, DC 24 to dodge
- **Slinger:**  HD 3d8, AC 10, Sling +4 (1d4)
- **Shade:**  HD 1d12 (6 HP), AC 13, Cold touch +3 (4d6 STR)
"""
TRAPS = [
    "**Trick Stair:** CR 1; mechanical; location trigger; hidden switch bypass (Search DC 25); "
    "DC 15 Reflex save avoids; 20 ft. deep (2d6, fall); pit spikes (Atk +10 melee, 1d4 spikes per "
    "target for 1d4+2 each); Search DC 20; Disable Device DC 23. _Market Price:_ 1,300 gp.",
    "**Trick Stair:** CR 4; mechanical; touch trigger; Atk +15 ranged (1d4+4 plus poison, dart); "
    "poison (eel oil, DC 10 Fortitude save resists, 1d2 Dex/1d2 Dex); Search DC 21; "
    "Disable Device DC 22.",
    "**_Scorch_ Trap:** CR 6; magic device; spell effect (_scorch,_ 9th-level cleric, 9d6 fire, "
    "DC 17 Reflex save half damage), Search DC 30; Disable Device DC 30. _Cost:_ 5 gp.",
]
OOZE_KNIGHT = {
    "name": "Ooze Knight",
    "size": "Large",
    "type": "ooze",
    "armor_class": [{"type": "natural", "value": 15}],
    "hit_points": 84,
    "challenge_rating": 5,
    **dict(strength=18, dexterity=13, intelligence=7, wisdom=16, charisma=7),  # noqa: C408
    "actions": [
        {"name": "Multiattack", "desc": "It attacks twice."},
        {"name": "Lance", "desc": "Melee Weapon Attack: +7 to hit. Hit: 11 (2d6 + 4) damage."},
        {"name": "Spit", "desc": "Ranged Weapon Attack: +4 to hit. Hit: 14 (4d6) damage."},
    ],
}


def numbers(monster):
    return monster.hd, monster.ac, monster.endurance, monster.damage, monster.ranged


def test_microlite_monsters_in_tiny_quest(quest, bring):
    added = bring(quest, MICROLITE).added
    assert {each.name: numbers(each) for each in added} == {
        "Gnat (tiny)": (1, 11, 1, 1, False),
        "Mudman": (3, 12, 4, 2, False),
        "Old Wyrm": (4, 14, 8, 2, False),
        "Slinger": (2, 10, 4, 1, True),
        "Shade": (1, 11, 2, 1, False),
    }
    assert added[3].source == "Slinger: HD 3d8, AC 10, Sling +4 (1d4)"
    assert added[3].tags == ("beasts",)


def test_microlite_monsters_in_stripped_down(down, bring):
    gnat, mudman, _, slinger, _ = bring(down, MICROLITE).added
    assert (gnat.strength, gnat.dexterity, gnat.primary.modes[0].damage) == (12, 12, "1d4")
    assert (mudman.strength, mudman.dexterity, mudman.primary.modes[0].damage) == (6, 6, "1d12")
    assert (slinger.dexterity, slinger.primary.name, slinger.primary.modes[0].range) == (
        9,
        "Sling",
        6,
    )


def test_d20_traps_in_tiny_quest(quest, bring):
    pit, dart, scorch = bring(quest, "\n".join(TRAPS)).added
    assert (pit.search_dc, pit.disable_dc, pit.save_dc, pit.attack) == (20, 23, 15, None)
    assert (pit.damage, pit.damage_type, "pit spikes" in pit.notes) == (2, "fall", True)
    assert (dart.name, dart.attack, dart.save_dc, dart.damage) == (
        "Trick Stair (CR 4)",
        15,
        None,
        2,
    )
    assert dart.poison == built_in_id("Malys Root Paste")  # the one that costs DEX
    assert (scorch.name, scorch.damage, scorch.half_on_save) == ("Scorch Trap", 5, True)


def test_a_microlite_trap_is_known_by_its_dice(quest, bring):
    line = (
        "Flare: spell effect (4d6, fire); Save DC 13 for 1/2 damage; Search DC 27, Disable DC 26."
    )
    [flare] = bring(quest, line).added
    assert (flare.damage, flare.save_dc, flare.half_on_save, flare.disable_dc) == (2, 13, True, 26)


def test_d20_traps_in_stripped_down(down, bring):
    traps = bring(down, "\n".join(TRAPS)).added
    assert [(each.stat, each.damage) for each in traps] == [
        ("Dexterity", dice) for dice in ("2d6", "1d4+4", "9d6")
    ]


def test_5e_monsters(quest, down, bring):
    frog = {"name": "Toad", "armor_class": 11, "hit_points": 1, "challenge_rating": "1/8"}
    knight, toad = bring(quest, json.dumps({"results": [OOZE_KNIGHT, frog]})).added
    assert (numbers(knight), numbers(toad)) == ((3, 12, 4, 2, False), (1, 10, 1, 1, False))
    assert "Lance. Melee Weapon Attack: +7 to hit" in knight.source
    [enemy] = bring(down, json.dumps(OOZE_KNIGHT)).added
    assert (enemy.strength, enemy.dexterity, enemy.mind, enemy.charisma) == (6, 9, 6, 12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Imp: HD 1d8 (4 HP), AC high, Bite +1 (1d4)", "AC is “high”"),
        ("Imp: HD 1d8 (4 HP), AC 12", "no attack"),
        ("Pit: CR 1; bypass (Search DC 25); Disable Device DC 20", "no Search DC"),
        (json.dumps(OOZE_KNIGHT | {"hit_points": "many"}), "HP is “many”"),
        (json.dumps(OOZE_KNIGHT | {"challenge_rating": "1/0"}), "challenge rating is “1/0”"),
    ],
)
def test_a_foreign_entry_that_cannot_be_read_is_reported(empty, bring, text, cause):
    [reported] = causes(bring(empty, text))
    assert cause in reported

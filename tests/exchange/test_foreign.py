"""Other games' monsters and untidy names, with the results that docs/files.md gives."""

import json

import pytest

from gmdesk.exchange.importer import Importer
from gmdesk.exchange.scales import Scale, scales_taken
from gmdesk.games import GAMES
from tests.exchange.entries import DATA, causes
from tests.exchange.test_sheets import workbook

SAMPLES = {path.name[:2]: path for path in (DATA / "foreign").iterdir()}


def numbers(monsters):
    return {each.name: (each.hd, each.ac, each.endurance, each.damage) for each in monsters}


@pytest.mark.parametrize(
    ("file", "in_quest", "weapons"),
    [
        ("01", {"Quarry Giant": (3, 11, 6, 2)}, ["Maul 1d12"]),
        (
            "02",
            {"Weir Brute": (3, 11, 6, 2), "Slate Drake": (4, 12, 8, 2)},
            ["Maul 1d12", "Bite 1d12"],
        ),
        (
            "03",
            {"Weir Troll": (3, 12, 4, 1), "Peat Brute": (3, 12, 4, 1), "Gate Thug": (1, 11, 2, 1)},
            ["Claw 1d8", "Club 1d12", "Club 1d8"],
        ),
        (
            "04",
            {"Peat Brute": (3, 12, 4, 1), "Gate Thug": (1, 11, 2, 1)},
            ["Club 1d12", "Club 1d6"],
        ),
        (
            "09",
            {
                "Culvert Ghast": (2, 12, 4, 1),
                "Peat Brute": (3, 12, 4, 1),
                "Gate Thug": (1, 11, 2, 1),
                "Hedge Sprite": (1, 11, 1, 1),
            },
            ["Bite 1d12", "Club 1d12", "Club 1d6", "Thorn 1d4"],
        ),
        *(
            (file, {"Quarry Giant": (3, 11, 6, 2)}, ["Maul 1d12"])
            for file in ("10", "12", "14", "21")
        ),
        (
            "11",
            {"Quarry Giant": (3, 11, 6, 1), "Hedge Sprite": (1, 12, 1, 1)},
            ["Attack 1d4", "Attack 1d4"],
        ),
        (
            "13",
            {"Peat Brute": (3, 12, 4, 1), "Gate Thug": (1, 11, 2, 1)},
            ["Club 1d12", "Club 1d6"],
        ),
        ("15", {"Weir Troll": (3, 12, 4, 2)}, ["Claw 1d12"]),
        ("16", {"Bog Lout": (1, 11, 2, 2)}, ["Club 1d12"]),
        ("20", {"Peat Brute": (2, 12, 4, 1)}, ["Attack 1d10"]),
        (
            "05",
            {"Barrow Hound": (2, 12, 4, 1), "Mill Bear": (3, 12, 4, 2)},
            ["Bite 1d10", "Claw 1d12"],
        ),
    ],
)
def test_foreign_monsters_are_converted(quest, down, bring, file, in_quest, weapons):
    assert numbers(bring(quest, SAMPLES[file]).added) == in_quest
    enemies = bring(down, SAMPLES[file]).added
    assert [each.name for each in enemies] == list(in_quest)
    assert [f"{each.primary.name} {each.primary.modes[0].damage}" for each in enemies] == weapons


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Imp: AC 3 [16], HD 4+1* (19hp), Att 1 x bite (3d6), THAC0 15 [+4]", (2, 12, 4, 2)),
        ("Imp: AC 9 [10], HD 1/2 (2hp), Att 1 x bite (1d3)", (1, 10, 1, 1)),
        ("Imp: AC -2, HD 9, #At 2 claws/1 bite, Dam 1-4/1-4/3-18", (3, 14, 4, 2)),
        ("Imp: Init -1; Atk club +3 melee (2d6+4); AC 13; HD 2d8+2; Act 1d20", (1, 11, 2, 2)),
        ("| Imp | HD 4d8+4 (22 hp) | AC 16 | Bite +5 (1d8+1) |", (2, 12, 4, 1)),
        ("Imp: HD 3, AC 12, HP 4, Da 2", (3, 12, 4, 2)),
        ("Imp: HD 2, AC 12, HP 4, Damage 2, drops 1d6", (2, 12, 4, 2)),
        ("Imp: HD 2, AC 12, HP 4, drops 1d6 gold", (2, 12, 4, 1)),
        ("Imp: HD 6, AC 4, END 30", (6, 4, 30, 1)),
    ],
)
def test_a_line_is_read_on_its_own_scale(quest, bring, line, expected):
    assert numbers(bring(quest, line).added) == {"Imp": expected}


def test_a_monster_that_fits_either_scale_follows_the_others(quest, bring):
    plan = bring(quest, "Imp: HD 1, AC 16, hp 3\nOaf: HD 4+1, AC 5, Att club (1d10)")
    assert numbers(plan.added)["Imp"] == (1, 12, 1, 1)
    assert "1 as “old-school, descending AC” and 1 as" in scales_taken(plan.parsed.scales)


@pytest.mark.parametrize("text", ["Imp: HD 6, HP 30, AC 4", "Name,HD,AC,HP\nImp,6,4,30"])
def test_the_gm_can_choose_the_scale(quest, text):
    def read(scale):
        [found] = Importer(quest, GAMES, scale=scale).read(text).found
        return numbers([found.record])["Imp"]

    assert read(None) == read(Scale.DESCENDING) == (3, 12, 4, 1)
    assert (read(Scale.ASCENDING), read(Scale.OWN)) == ((3, 8, 4, 1), (6, 4, 30, 1))


def test_a_sentence_is_no_name(empty, bring):
    assert "It has no clear name" in causes(bring(empty, SAMPLES["06"]))[0]


def test_names_lose_their_litter(quest, bring):
    names = [each.name for each in bring(quest, SAMPLES["22"]).added]
    assert names == ["Mud Imp", "Mill Brute", "Fen Wisp", "Eel King"]


def test_a_5e_attack_that_cannot_be_read_is_reported(empty, bring):
    maul = {"name": "Maul", "desc": "Melee Weapon Attack: rather good."}
    body = {"name": "Oaf", "armor_class": 9, "hit_points": 9, "challenge_rating": 1}
    [cause] = causes(bring(empty, json.dumps(body | {"actions": [maul]})))
    assert "Its attack “Maul” could not be read" in cause


def test_a_far_column_and_a_late_header_are_read(quest, bring):
    gap, prose = [None] * 496, [["Some words"]] * 70
    rows = [*prose, ["Name", "HD", "AC", "END", *gap, "Damage"], ["Rat", 1, 10, 1, *gap, 2]]
    assert numbers(bring(quest, workbook(Beasts=rows)).added) == {"Rat": (1, 10, 1, 2)}
    text = "Bat: HD 1, AC 9, END 1\n" + "Words, words.\n" * 900 + "Name;HD;AC;END\nCat;1;12;1"
    assert [each.name for each in bring(quest, text).added] == ["Bat", "Cat"]


def test_a_late_cell_under_no_header_is_named(quest, bring):
    rows = "".join(f"Rat {n},1,10,1,\n" for n in range(80))
    plan = bring(quest, f"Name,HD,AC,END,\n{rows}Bat,1,10,1,flies")
    assert plan.parsed.remarks == ["Columns not used: number 5."]

import pytest
from msgspec.structs import replace

from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.export import stat_line
from gmdesk.games.tiny_quest.records.creatures import Monster
from gmdesk.games.tiny_quest.records.hazards import USUAL_POISON, Poison, Trap
from gmdesk.games.tiny_quest.records.powers import Power
from tests.exchange.entries import DATA, causes, unplaced

HAG = Monster(
    name="Bog Hag", hd=3, ac=12, endurance=4, ranged=True, powers=(Power("A", 2), Power("I", 1))
)
STATS = "HD 3, AC 12, END 4, Da 1R, Pow A 2/day I 1/day"


def test_a_forum_post(quest, bring):
    plan = bring(quest, DATA / "messy" / "forum-post.txt")
    assert unplaced(plan.added) == [
        HAG,
        Monster(name="leech swarm", hd=1, ac=10, endurance=2),
        Monster(name="Will-o\u2019-Wisp", hd=2, ac=15, endurance=1, powers=(Power("G", 3),)),
        Trap(name="Snare Line", attack=8, damage_type="rope", search_dc=18, disable_dc=12),
        Trap(
            name="Sinkhole",
            mechanism="20 ft. deep",
            damage=2,
            damage_type="fall",
            save_dc=17,
            search_dc=22,
            disable_dc=25,
        ),
        Poison(name="Marsh Fever Sap", dc=14, ability="DEX"),
    ]
    assert causes(plan) == ["line 16 (Mire King): HD is “lots”, not a whole number from 0 to 99."]


@pytest.mark.parametrize(
    "line",
    [
        f"12. Bog Hag \u2014 {STATS}.",
        f"  - [b]Bog Hag[/b]:\t{STATS}",
        f"> __Bog Hag__ ({STATS})",
        f"Bog Hag {STATS.replace(',', '')}",
        f"Bog Hag: {STATS.replace(',', ';').lower()}",
        f"Bog Hag: {STATS.replace(', Pow', ',' + chr(10) + 'Pow')}",
        "Bog Hag: AC: 12 | HD: 3.0 | Endurance: 4 | Dmg: 1 R | Powers: I, A x2",
        "Bog Hag: 3 HD, 12 AC, 4 END, 1R Da, A 2/day I 1/day",
        "Bog Hag \u2013 3 HD, AC 12, 4 HP, 1 ranged damage, Pow A 2/day; I 1/day",
        "Bog Hag: HD 3, AC 12, END 4, Da 1, ranged, A x2, I",
        "Bog Hag: HD 3, AC 12, END 4\nDa 1R\nPow A 2/day I 1/day",
        "Bog Hag HD: 3, AC: 12, END: 4, Da: 1R, Pow: A 2/day, I 1/day",
    ],
)
def test_a_monster_line_however_it_is_dressed(quest, bring, line):
    assert unplaced(bring(quest, f"Some prose.\n{line}\nMore prose.").added) == [HAG]


def test_other_words_on_the_line_are_kept(quest, bring):
    line = "World's End Wyrm: HD 4, AC 13, END 8, Da 2, fights to the end. Hates cold."
    [wyrm] = bring(quest, line).added
    assert (wyrm.name, wyrm.notes) == ("World's End Wyrm", "fights to the end. Hates cold")


def test_damage_may_follow_its_number(quest, bring):
    assert bring(quest, "Ant: HD 2, AC 12, END 4, 2 damage").added[0].damage == 2


@pytest.mark.parametrize(
    ("words", "attack", "save_dc", "half"),
    [
        ("Reflex DC 13 half", None, 13, True),
        ("DC 15 to avoid", None, 15, False),
        ("DC 15 Reflex save negates", None, 15, False),
        ("Reflex save DC 14 for half", None, 14, True),
        ("+8 to hit", 8, None, False),
    ],
)
def test_a_traps_save_and_attack_in_other_words(quest, bring, words, attack, save_dc, half):
    [jet] = bring(quest, f"Jet: (2, fire); {words}; Search DC 27 for a rogue, Disable DC 9").added
    assert (jet.attack, jet.save_dc, jet.half_on_save) == (attack, save_dc, half)


def test_dice_are_not_taken_for_a_condition(down, bring):
    assert "“1d8” may give its Damage" in causes(bring(down, "Pit: trap, Dex check, 1d8"))[0]


def test_traps_that_halve_and_poison(quest, bring):
    fire, dart = bring(
        quest,
        "Flare: spell effect (2, fire); Save DC 12 for ½ damage; Search DC 26, Disable DC 25.\n"
        "Dart: Atk \u20131 (1 plus poison, dart); Search DC 9, Disable DC 8.",
    ).added
    assert (fire.half_on_save, fire.save_dc, fire.attack, fire.notes) == (True, 12, None, "")
    assert (dart.attack, dart.poison) == (-1, USUAL_POISON)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Imp: HD 1, AC 11, Da 1", "It has no END"),
        ("Imp: HD 1, AC 11, END 2, AC 13", "AC is given twice"),
        ("Imp: HD 1, AC 11, END 2, Da 1,5", "Damage is “1,5”"),
        ("Imp: HD one, AC high, END 2", "HD is “one”"),
        ("HD 1, AC 11, END 2, Da 1", "It has no name"),
        ("Imp: HD 1, AC 11, END 2, " + "very " * 500, "longer than 2,000"),
        ("Pit: Save DC 15; Search DC 20, Disable DC 20", "It has no damage"),
        ("Pit: (1, fall); Save DC 15; Search DC 20", "It has no Disable DC"),
        ("Pit: (1, fall); Search DC hard, Disable DC 20", "Search DC is “hard”"),
        ("Imp: HD 1, AC 11, END 2, bites for 2 damage", "“2 damage” may give its Damage"),
        ("Imp: HD 1, AC 11, END 2, heals with D 2/day", "“D 2/day” may give its Powers"),
        ("Imp: HD 1, AC 11, END 2, 1d6 damage", "Damage is “1d6”"),
        ("Pit: (1, fall); DC 15 to jump; Search DC 9, Disable DC 9", "may give its Save DC"),
        ("Dart: hits at +8 (1, dart); Search DC 9, Disable DC 9", "may give its Attack"),
        ("Sap: DC 14, Injury, -1 DEX", "Write a poison as in"),
        ("Sap: Injury, DC 14, knockout 1 hour, knockout 2 hours", "Effect is"),
        ("Sap: Smelled, DC 14, -1 DEX", "Delivery is “Smelled”"),
        ("Sap: Injury, DC 14, -1 LUCK", "Effect is “-1 LUCK”"),
        ("Sap: Injury, DC high, -1 DEX", "DC is “high”"),
    ],
)
def test_a_line_that_looks_like_an_entry_is_reported(quest, bring, line, cause):
    plan = bring(quest, f"Intro\n{line}")
    [reported] = causes(plan)
    assert reported.startswith("line 2")
    assert cause in reported
    assert not plan.added


def test_talk_about_the_rules_is_passed_over(empty, bring):
    talk = """Monsters (HD, AC, END, damage):
        Heavy armor = +6 AC; no DEX for AC; move 4
        Cold: if unprotected, save every 10 minutes (DC 15, +1 a check).
        Each trap has a Search DC and a Disable DC."""
    with pytest.raises(UserError, match="no stat lines"):
        bring(empty, talk)


@pytest.mark.parametrize("kind", [Kind.MONSTER, Kind.TRAP, Kind.POISON])
def test_the_stat_line_of_every_built_in_entry_reads_back(empty, bring, kind):
    entries = empty.game.built_in(kind)
    plan = bring(empty, "\n".join(stat_line(empty, entry) for entry in entries))
    assert causes(plan) == []
    lines = [stat_line(empty, found.record) for found in plan.parsed.found]
    assert [line.partition("; Spells")[0] for line in lines] == [
        stat_line(empty, entry).partition("; Spells")[0] for entry in entries
    ]
    if empty.game.key == "tiny-quest":
        assert plan.already_there == len(entries)


def test_stat_lines_are_in_the_games_own_notation(quest):
    assert stat_line(quest, HAG) == f"Bog Hag: {STATS}"
    sleep = Poison(name="Doze", dc=18, knockout_minutes=60)
    assert stat_line(quest, sleep) == "Doze: Injury, DC 18, knockout 1 hour"
    assert stat_line(quest, replace(sleep, knockout_minutes=0, ability="STR")).endswith(", -1 STR")


def test_tiny_quest_lines_are_scaled_to_stripped_down(down, bring):
    plan = bring(down, DATA / "messy" / "forum-post.txt")
    assert plan.summary() == "Added 3 monsters, 2 traps and 1 poison; 1 could not be read."
    assert plan.added[0].source == f"Bog Hag: {STATS}"
    assert [each.damage for each in plan.added[3:]] == ["1d6", "3d6", "1d6"]

"""Other games' blocks, tables and objects, with the results that docs/files.md gives."""

import json

import pytest

from gmdesk.core.errors import UserError
from gmdesk.core.records.specials import Save, Special
from gmdesk.core.rulebook.special_problems import entry_problems
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.scales import Scale
from gmdesk.games import GAMES
from tests.exchange.entries import causes
from tests.exchange.foreign_texts import GHASTS, GIANTS, HAZARDS
from tests.exchange.test_foreign import SAMPLES, numbers


@pytest.mark.parametrize("form", GIANTS)
def test_a_5e_monster_in_any_form(quest, down, bring, form):
    plan = bring(quest, GIANTS[form])
    assert (numbers(plan.added), causes(plan)) == ({"Quarry Giant": (3, 11, 6, 2)}, [])
    [found] = plan.parsed.found
    assert "Keen Ear. It hears a chisel a mile off." in found.record.notes
    assert (found.scale, "Keen Ear" in found.unconverted) == (Scale.FIFTH, True)
    [giant] = bring(down, GIANTS[form]).added
    assert (giant.strength, giant.dexterity, giant.mind, giant.primary.name) == (6, 12, 9, "Maul")


@pytest.mark.parametrize("form", GHASTS)
def test_an_old_school_monster_in_any_form(quest, bring, form):
    plan = bring(quest, GHASTS[form])
    assert (numbers(plan.added), causes(plan)) == ({"Culvert Ghast": (2, 12, 4, 2)}, [])
    [ghast] = plan.added
    assert (ghast.gives_up, [each.condition for each in ghast.specials]) == (
        "half",
        ["paralysed 2"],
    )


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-16", "\r\n"), ("utf-8-sig", "\r")])
def test_blocks_that_follow_each_other_stay_apart(quest, encoding, line_end, tmp_path):
    blocks = [*list(GHASTS.values())[:3], "Rat: HD 1, AC 10, END 1\n", *list(GIANTS.values())[:5]]
    path = tmp_path / "all.txt"
    path.write_bytes("".join(blocks).replace("\n", line_end).encode(encoding))
    parsed = Importer(quest, GAMES).read(path)
    assert [numbers([each.record]) for each in parsed.items] == [
        *[{"Culvert Ghast": (2, 12, 4, 2)}] * 3,
        {"Rat": (1, 10, 1, 1)},
        *[{"Quarry Giant": (3, 11, 6, 2)}] * 5,
    ]


@pytest.mark.parametrize("form", HAZARDS)
def test_a_d20_poison_and_trap_in_any_form(quest, down, bring, form):
    poison, trap = bring(quest, HAZARDS[form]).added
    assert (poison.name, poison.delivery, poison.dc, poison.damage) == ("Eel Spit", "Injury", 13, 2)
    assert (trap.damage, trap.save_dc, trap.search_dc, trap.disable_dc) == (2, 15, 24, 20)
    assert [each.damage for each in bring(down, HAZARDS[form]).added] == ["2d6", "2d6"]


def test_the_samples_of_poisons_and_traps(quest, new_table, bring):
    poison, trap = bring(quest, SAMPLES["19"]).added
    assert (poison.delivery, poison.dc, poison.outcome) == ("Injury", 14, "-1 DEX")
    assert (trap.damage, trap.save_dc, trap.search_dc, trap.disable_dc) == (1, 15, 24, 20)
    [poison] = bring(new_table("tiny-quest", party=[]).campaign, SAMPLES["18"]).added
    assert (poison.delivery, poison.dc, poison.outcome) == ("Injury", 13, "2 damage")


def test_a_poison_that_knocks_out(quest, down, bring):
    line = "Doze (Inhaled). Make a DC 12 Constitution saving throw or fall unconscious for 8 hours."
    assert bring(quest, line).added[0].knockout_minutes == 480
    assert bring(down, line).added[0].condition == "asleep 480 min"


DRAKE = {
    "name": "Slate Drake",
    "ac": 17,
    "hp": 150,
    "cr": 9,
    "traits": [
        {"name": "Regeneration", "desc": "It regains 10 hit points a turn, unless it took fire."},
        {"name": "Hold Breath", "desc": "It can hold its breath for 1 hour."},
    ],
    "actions": [
        {
            "name": "Sting",
            "desc": "Melee Weapon Attack: +9 to hit. Hit: 7 (2d6) damage, and the target makes a "
            "DC 12 Constitution saving throw or takes 7 (2d6) poison damage.",
        },
        {
            "name": "Grit Breath (Recharge 5\u20136)",
            "desc": "A DC 16 Dexterity saving throw halves 42 (12d6) damage.",
        },
    ],
}


def test_plain_abilities_become_specials(quest, bring):
    [drake] = bring(quest, json.dumps(DRAKE)).added
    dodge = Save(stat="DEX", dc=16, half=True)
    assert drake.specials == (
        Special(name="Regeneration", when="turn", heal="1", unless="burning"),
        Special(name="Poisoned hit", when="hit", poison="Spider Venom"),
        Special(name="Grit Breath", range=4, blast=1, save=dodge, damage="2", recharge=5),
    )


def test_converted_specials_work_in_each_game(empty, bring):
    wyrm = "Wyrm: HD 9d12 (58 HP), AC 20, Bite +9 (2d6 plus paralysis) or breath 8d10, DC 24"
    added = bring(empty, json.dumps(DRAKE)).added + bring(empty, wyrm).added
    assert [len(each.specials) for each in added] == [3, 2]
    for each in added:
        assert entry_problems(each, empty.game.terms, lambda *key: bool(empty.named(*key))) == []


@pytest.mark.parametrize(
    "words", ["immune to poison and paralysis", "can hold breath 1d6 turns", "does not regenerate"]
)
def test_mere_talk_of_an_ability_makes_no_special(quest, bring, words):
    [imp] = bring(quest, f"Imp: AC 5, HD 2+1, Att claw (1d6), ML 8, {words}").added
    assert (imp.specials, words in imp.notes) == ((), True)


@pytest.mark.parametrize(("morale", "gives_up"), [(6, "kin"), (7, "half"), (11, "never")])
def test_morale_becomes_behaviour(empty, bring, morale, gives_up):
    assert bring(empty, f"Imp: AC 5, HD 2, Att 1d6, ML {morale}").added[0].gives_up == gives_up


def test_behaviour_has_columns(quest, bring):
    table = "Name,HD,AC,END,Goes for,Gives up,Leader\nImp,1,10,1,weakest,leader,Orc Grunt"
    [imp] = bring(quest, table).added
    assert (imp.goes_for, imp.gives_up, imp.leader) == ("weakest", "leader", "Orc Grunt")


def test_the_gm_can_choose_a_blocks_scale(quest):
    def read(scale):
        block = "Imp\nHit Dice: 6\nArmor Class: 4\nHit Points: 30"
        [found] = Importer(quest, GAMES, scale=scale).read(block).items
        return numbers([found.record])["Imp"]

    assert [read(scale) for scale in Scale] == [
        (6, 4, 30, 1),
        (3, 12, 4, 1),
        (3, 8, 4, 1),
        (2, 8, 4, 1),
    ]


def test_a_block_that_cannot_be_read_can_be_mended(quest):
    [problem] = Importer(quest, GAMES).read("Imp\nAC 5\nHD 4x\nDamage: 1d6").items
    assert str(problem).startswith("line 1 (Imp): HD is “4x”")
    assert problem.reread(problem.cells | {"HD": "4"}).record.hd == 2


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.yml", BOMB, "aliases"),
        ("a.md", f"```statblock\n{BOMB}```", "aliases"),
        ("a.yml", "[" * 100_000, "nested too deeply"),
        ("a.yml", "a: &a [*a]", "not valid YAML"),
        ("a.yml", "a: !!python/object/apply:os.getcwd []", "no stat lines"),
        ("a.json", json.dumps([{"name": "Spark", "level": 1, "school": "x"}] * 9), "nothing in it"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_with_nothing_usable_gets_one_sentence(empty, bring, name, content, cause):
    with pytest.raises(UserError, match=cause):
        bring(empty, content.encode(), name=name)


def test_rows_with_bars_in_yaml_are_a_table(quest, bring):
    rows = "header:\n  - Name | Type | DC | Effect\ndata:\n  - '**Sap** | Contact | 9 | -1d6 Wis'"
    [sap] = bring(quest, rows.encode(), name="hazards.yml").added
    assert (sap.name, sap.delivery, sap.outcome) == ("Sap", "Contact", "-1 MIND")


def test_text_with_a_terminals_codes_is_read_once_its_encoding_is_given(quest, tmp_path):
    path = tmp_path / "dump.txt"
    path.write_text(GHASTS["from a terminal"])
    with pytest.raises(UserError, match="control characters"):
        Importer(quest, GAMES).read(path)
    assert Importer(quest, GAMES, encoding="utf-8").read(path).found[0].record.hd == 2


def test_another_campaigns_file_gives_its_entries(quest, down, new_table, bring):
    bring(quest, SAMPLES["10"])
    other = new_table("tiny-quest", party=[]).campaign
    assert numbers(bring(other, quest.path).added) == {"Quarry Giant": (3, 11, 6, 2)}
    with pytest.raises(UserError, match="It is for Tiny Quest"):
        bring(down, quest.path)


def test_a_converted_twin_of_a_built_in_monster_keeps_its_notes(quest, bring):
    line = "Orc Grunt: AC 6 [13], HD 1, Att axe (1d8), MV 120'"
    assert [each.notes for each in bring(quest, line).added] == ["MV: 120'"]
    assert not bring(quest, line).added

"""Headers and cells of equipment, as people write them."""

import pytest

from gmdesk.core.records.kinds import Kind
from gmdesk.exchange import export
from gmdesk.games.tiny_quest.records.equipment import NOTHING, Item
from gmdesk.games.tiny_quest.records.powers import Power
from tests.exchange.entries import causes
from tests.table import tiny_hero


def sheet(column, cell):
    return f'Name,STR,DEX,MIND,{column}\nBo,2,2,1,"{cell}"'


@pytest.mark.parametrize(
    ("column", "cell", "item"),
    [
        *(("Shield", no, NOTHING) for no in ("no shield", "No.", "not yet", "Shield (no)")),
        ("Ranged", "no bow", NOTHING),
        ("Armor", "None (robes)", NOTHING),
        ("Ranged", "Yes.", Item("ranged")),
        ("Shield", "+1", Item("shield")),
        ("Armor", "Light +3", Item("light")),
        ("Armor", "Heavy (+6 AC)", Item("heavy")),
        ("Armor", "fine light +3", Item("light", quality=1)),
        ("Primary", "Force \u22122", Item("force")),
        ("Primary", "Force (+1)", Item("force", quality=1)),
        ("Primary", "Force (magic)", Item("force", quality=2)),
        ("Primary", "magic Grace +2", Item("grace", quality=2)),
        ("Primary", "Grace quality +3", Item("grace", quality=3)),
        ("Backup", "Force -2", Item("force", quality=-1)),
    ],
)
def test_an_item(quest, bring, column, cell, item):
    plan = bring(quest, sheet(column, cell))
    assert getattr(plan.added[0], column.lower()) == item
    assert not plan.parsed.found[0].doubts


@pytest.mark.parametrize(
    ("column", "cell", "item", "warning"),
    [
        ("Shield", "lost", Item("shield", "lost"), "Shield “lost” is taken as the name"),
        ("Ranged", "Notched bow", Item("ranged", "Notched bow"), "is taken as the name"),
        ("Primary", "Force (Axe +1)", Item("force", "Axe +1"), "is taken as the name"),
        ("Primary", "Grace +2", Item("grace"), "not as magic"),
    ],
)
def test_a_doubtful_item_comes_with_a_warning(quest, bring, column, cell, item, warning):
    [decision] = bring(quest, sheet(column, cell)).decisions
    assert getattr(decision.record, column.lower()) == item
    assert warning in decision.warnings[0]


@pytest.mark.parametrize(
    ("column", "cell"),
    [("Ranged", "+8"), ("Ranged", "+2"), ("Armor", "Light +4"), ("Primary", "magic Force +1")],
)
def test_a_bonus_that_may_be_a_total_is_reported(quest, bring, column, cell):
    assert f"{column} has a bonus that is unclear" in causes(bring(quest, sheet(column, cell)))[0]


@pytest.mark.parametrize("quality", range(-5, 11))
def test_every_quality_reads_back_from_its_cell(quest, bring, quality):
    types = {"primary": "grace", "backup": "force", "armor": "light"}
    types |= {"shield": "shield", "ranged": "ranged"}
    items = {slot: Item(kind, quality=quality) for slot, kind in types.items()}
    table = export.table(quest, Kind.CHARACTER, [tiny_hero("Bo", **items)])
    assert "More" not in table[0]
    [back] = bring(quest, export.csv_bytes(table)).added
    assert {slot: getattr(back, slot) for slot in items} == items


def test_the_character_sheets_own_headers(quest, bring):
    [bo] = bring(
        quest,
        "Name,STR,DEX,MIND,Primary melee weapon,Back-up melee weapon,Class Skill 1,Class Skill 2,"
        "Power 1,Power 2,Power 3\nBo,2,2,1,Force,Force,Combat,Survival,D,D,-",
    ).added
    assert (bo.primary, bo.backup) == (Item("force"), Item("force", quality=-1))
    assert (bo.class_skills, bo.powers) == (("Combat", "Survival"), (Power("D", 2),))


@pytest.mark.parametrize("header", ["Creature,HD,AC,HP", "Enemy,HD,AC,END,HP"])
def test_other_headers_for_monsters(quest, bring, header):
    [rat] = bring(quest, f"{header}\nRat,1,10,3{',9' * ('END' in header)}").added
    assert (rat.name, rat.endurance) == ("Rat", 3)


def test_stripped_down_weapons_by_their_usual_names(down, bring):
    table = "Name,Str,Dex,Mind,Cha,Primary,Secondary\n"
    table += "Bo,6,9,12,12,Longbow,Light Shield\nCy,6,9,12,12,Dagger (2d6),Heavy Shield"
    bo, cy = bring(down, table, Kind.CHARACTER).added
    assert (bo.primary.name, bo.secondary.name, bo.hand_shield) == ("Bow", "Shield", "light")
    assert (cy.primary.modes[0].damage, cy.hand_shield) == ("2d6", "heavy")

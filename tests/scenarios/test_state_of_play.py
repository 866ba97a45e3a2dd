"""Faults of wounds, uses and effects having the wrong owner, driven by keys in the real window."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.games.tiny_quest.records.creatures import Monster
from tests.scenarios.cast import ambush, mira_and_bram
from tests.table import stripped_hero
from tests.ui.driver import rows_of


def row(table, name):
    """A combatant's or an entry's cells, by their headings."""
    cells = next(cells for cells in rows_of(table) if any(each.startswith(name) for each in cells))
    return dict(zip(table.cells.headers, cells, strict=True))


def tracked(gm, name):
    return row(gm.pane("combat").table, name)


def words(gm):
    return " ".join(each.text() for each in gm.window.findChildren(QLabel) if each.isVisible())


def damage(gm, name, amount):
    gm.press("D")
    gm.type(f"{gm.label(name)}{amount}\n")


def start(gm, encounter):
    gm.desk.perform("start", {Kind.ENCOUNTER: encounter.id})
    gm.settle()


def test_wounds_and_spent_powers_carry_into_the_next_fight(new_table, launch):
    gm = launch(ambush(new_table))
    gm.press("Space", "Space", "P")
    gm.type(f"d{gm.label('Mira')}10\n")
    damage(gm, "Bram", 3)
    gm.press("Ctrl+E", "Return", "Return")
    assert gm.campaign.running_fight is None
    gm.press("Ctrl+I")
    gm.type("troll @1\n5\n20\n")
    assert gm.active == "Bram"
    assert tracked(gm, "Bram")["Damage"].startswith("3/3")
    assert gm["Bram"].ready == "F"
    assert "Bram drops" not in words(gm)
    damage(gm, "Bram", 1)
    assert "Unconscious" in tracked(gm, "Bram")["Conditions"]
    assert "Bram drops: DC 15 Physical + STR, needs 11+" in words(gm)


def test_one_monsters_wounds_and_uses_are_its_own(new_table, launch):
    table = new_table("tiny-quest", mira_and_bram())
    warlock = table.entry("monster", "Goblin Warlock")
    [coven] = table.add(
        Encounter(name="Coven", slots=(EncounterLine(monster=warlock.id, count=2),))
    )
    gm = launch(table)

    def warlocks():
        return [(gm[f"Goblin Warlock {n}"].wounds, gm[f"Goblin Warlock {n}"].ready) for n in (1, 2)]

    start(gm, coven)
    gm.type("30\n29\n")
    gm.press("J", gm.label("Goblin Warlock 1"), "Return", "P", "A")
    gm.type(f"{gm.label('Mira')}1\n")
    damage(gm, "Goblin Warlock 1", 1)
    assert warlocks() == [(1, ""), (0, "A")]
    assert gm.entry("monster", "Goblin Warlock") == warlock
    assert gm.entry("encounter", "Coven") == coven
    gm.press("Ctrl+E", "Return", "Return")
    gm.do("start", encounter="Coven", afresh=True)
    assert warlocks() == [(0, "A"), (0, "A")]


@pytest.fixture
def warded(new_table, launch):
    """Bram casts Power F on Mira (AC 16) in round 1."""
    gm = launch(ambush(new_table))
    gm.press("Space", "Space", "P")
    gm.type(f"f{gm.label('Mira')}10\n")
    assert tracked(gm, "Mira")["AC"] == "18"
    return gm


def play_until(gm, round_number, name):
    while (gm.campaign.running_fight.round, gm.active) != (round_number, name):
        gm.next_turn()


@pytest.mark.parametrize("fate", ["stays", "drops", "is removed"])
def test_a_power_ends_where_its_casters_turn_starts_in_round_11(warded, fate):
    gm = warded
    play_until(gm, 2, "Mira")
    if fate == "drops":
        damage(gm, "Bram", 4)
    elif fate == "is removed":
        gm.press("X", gm.label("Bram"), "Return")
    assert (gm["Bram"].standing, "Bram" in gm.order) == (fate != "drops", fate != "is removed")
    play_until(gm, 11, "Orc Grunt 1")
    gm.press("A")
    gm.type(f"{gm.label('Mira')}16\n")
    assert "17 vs AC 18, a miss" in rows_of(gm.tracker.log.table)[-1][1]
    gm.press("Space")
    assert gm.active == ("Bram" if fate == "stays" else "Orc Grunt 2")
    assert tracked(gm, "Mira")["AC"] == "16"


def test_a_power_outlives_the_fight_and_ends_on_the_clock(warded):
    gm = warded
    play_until(gm, 3, "Mira")
    gm.press("Ctrl+E", "Return", "Return")
    assert gm.campaign.running_fight is None
    assert tracked(gm, "Mira")["AC"] == "18"
    gm.press("Ctrl+T")
    gm.type("1 min\n")
    assert tracked(gm, "Mira")["AC"] == "16"


def test_shields_absorb_a_small_hit_and_come_off_a_larger_one(new_table, launch):
    table = new_table("stripped-down", [stripped_hero("Pip", wounds=8)])
    table.fight("bandit")
    gm = launch(table)
    gm.press("Space")
    hearts = []
    for amount in (3, 6):
        gm.press("A")
        gm.type(f"{gm.label('Pip')}20 {amount}\n")
        hearts.append(tracked(gm, "Pip")["Hearts"])
    assert hearts == ["12/20", "10/20"]
    absorbed = [text for _, text in rows_of(gm.tracker.log.table) if "absorbed" in text]
    assert absorbed == ["Pip takes 3: absorbed by 4 shields"]


@pytest.mark.qt_log_ignore("propagateSizeHints")  # the offscreen platform, at a message box
def test_editing_then_deleting_a_monster_breaks_nothing_that_uses_it(new_table, launch):
    table = new_table("tiny-quest", mira_and_bram())
    [ghast] = table.add(Monster(name="Ghast", ac=12, endurance=3))
    [crypt] = table.add(
        Encounter(name="Crypt", slots=(EncounterLine(monster=ghast.id, changes={"endurance": 6}),))
    )
    table.do("start", encounter="Crypt")
    table.do("initiative")
    gm = launch(table)

    def numbers():
        [prepared] = groups_of(gm.campaign, gm.entry("encounter", "Crypt"))
        return [(each.ac, each.endurance) for each in (prepared.monster, gm["Ghast"].saved())]

    browser = gm.pane("bestiary").browser
    browser.reveal(ghast.id)
    gm.click("Edit")
    gm.retype(browser.editor, "ac", "15")
    gm.retype(browser.editor, "endurance", "9")
    gm.press("Esc")
    assert gm.entry("monster", "Ghast") == replace(ghast, ac=15, endurance=9)
    assert numbers() == [(15, 6), (12, 6)]
    browser.list.table.setFocus()
    gm.press("Del")
    assert "Crypt and the running fight" in gm.dialog.findChild(QLabel).text()
    gm.click("Delete Ghast")
    gm.restart()
    assert ghast.id not in gm.campaign.records(Kind.MONSTER)
    assert numbers() == [(15, 6), (12, 6)]
    gm.do("end-fight")
    start(gm, crypt)
    assert tracked(gm, "Ghast")["AC"] == "15"


def test_a_poison_and_a_roster_edit_both_hold_everywhere(tiny, launch):
    tiny.fight("troll @1", 10, 20, 9, 8)
    gm = launch(tiny)

    def shown():
        """Her AC in both panes, her bow's button, and her Subterfuge + DEX in both."""
        browser = gm.pane("party").browser
        browser.reveal(gm.hero("Wren").id)
        sheet = " ".join(browser.card.toPlainText().split())
        listed = row(browser.list.table, "Wren")["AC"]
        ac = tracked(gm, "Wren")["AC"]
        gm.click("Ranged weapon")
        gm.type(gm.label("Troll"))
        bow = gm.console.rolls.cells.rows[0].sum_text
        gm.press("Esc")
        return listed, ac, bow, sheet.partition("Subterfuge (class) ")[2].split()[1]

    assert shown() == ("15", "15", "d20+8 vs AC 11", "+8")
    gm.press("O")
    gm.type(f"malys\n{gm.label('Wren')}\n1\n")
    assert shown() == ("14", "14", "d20+7 vs AC 11", "+7")
    browser = gm.pane("party").browser
    gm.click("Edit")
    gm.retype(browser.editor, "level", "2")
    gm.press("Esc")
    assert shown() == ("14", "14", "d20+8 vs AC 11", "+8")
    damage(gm, "Wren", 1)
    wren = gm.hero("Wren")
    assert (wren.level, wren.wounds, len(wren.effects)) == (2, 1, 1)

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep import edits
from gmdesk.core.records.prep import Encounter
from gmdesk.core.records.specials import Special
from gmdesk.ui.widgets.monster_stats import stats_text
from tests.specials import add_monster
from tests.ui.driver import rows_of


def lineup(gm, pane):
    return [(slot.count, slot_monster(gm.campaign, slot).name) for slot in pane.selected().slots]


def choose(gm, pane, item):
    lines = pane.details.lineup
    dict(lines.menu(lines.table.current))[item]()
    gm.settle()


def test_typing_makes_an_encounter_in_one_undo_step(building, tiny):
    gm, pane = building(tiny)
    gm.type("3 orc gr, troll")
    assert pane.details.reading.text() == "Enter adds 3 Orc Grunts, Troll"
    gm.type("\norc gr\n")
    assert lineup(gm, pane) == [(4, "Orc Grunt"), (1, "Troll")]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign.all(Encounter) == rows_of(pane.details.lineup.table) == []


def test_a_mistake_stays_in_the_field_with_its_cause(building, tiny):
    gm, pane = building(tiny, "2 trol kng")
    assert "did you mean Troll" in pane.details.reading.text()
    assert pane.details.prompt.text() == "2 trol kng"
    pane.details.prompt.setText("299 troll")
    gm.press("Return")
    assert "at most 300" in pane.details.reading.text()
    assert not gm.campaign.all(Encounter)


def test_the_bestiary_adds_by_enter_and_keys_change_the_count(building, table):
    gm, pane = building(table)
    pane.bestiary.search.setFocus()
    gm.type("ogre\n\n")
    assert lineup(gm, pane) == [(2, "Ogre")]
    pane.details.lineup.table.setFocus()
    gm.press("+", "+", "-")
    assert lineup(gm, pane) == [(3, "Ogre")]
    gm.press("F2")
    gm.type("12\n")
    assert (lineup(gm, pane), gm.dialog) == ([(12, "Ogre")], None)
    gm.press("Del")
    assert lineup(gm, pane) == []


def test_one_of_a_group_is_adjusted_and_the_bestiary_is_not(building, tiny):
    gm, pane = building(tiny, "3 orc leader")
    choose(gm, pane, "Split one off")
    gm.click("Adjust")
    gm.type("Grask")
    gm.dialog.editor.form.inputs["endurance"].widget.setValue(6)
    gm.press("Esc")
    gm.click("Hidden")
    gm.restart()
    plain, grask = gm.pane("encounters").selected().slots
    assert (plain.count, plain.changes, plain.hidden) == (2, {}, False)
    assert (grask.changes, grask.hidden) == ({"name": "Grask", "endurance": 6}, True)
    assert gm.entry("monster", "Orc Leader").endurance == 4


def test_a_variation_can_be_reset_or_kept(building, tiny):
    gm, pane = building(tiny, "troll")
    choose(gm, pane, "Raise HD")
    assert "HD 4 · AC 12" in rows_of(pane.details.lineup.table)[0][1]
    choose(gm, pane, "Back to the bestiary's")
    assert "HD 3 · AC 11" in rows_of(pane.details.lineup.table)[0][1]
    choose(gm, pane, "Raise HD")
    choose(gm, pane, "Keep in the bestiary")
    kept = gm.entry("monster", "Troll 2")
    assert (kept.hd, kept.built_in, pane.selected().slots[0].monster) == (4, False, kept.id)


def test_a_new_monster_joins_the_bestiary_and_the_lineup(building, table):
    gm, pane = building(table)
    gm.click("New")
    gm.type("Mire <King>")
    gm.press("Esc")
    assert lineup(gm, pane) == [(1, "Mire <King>")]
    assert pane.selected().slots[0].monster == gm.entry("monster", "Mire <King>").id


def test_a_rolled_enemy_has_rolled_ranks(building, stripped):
    gm, pane = building(stripped)
    gm.click("Roll")
    rolled = slot_monster(gm.campaign, pane.selected().slots[0])
    assert {rolled.strength, rolled.dexterity, rolled.mind} <= {5, 9, 13, 17}


def test_allies_waves_and_traps_reach_the_fight(building, tiny):
    gm, pane = building(tiny, "orc gr, wolf, troll")
    gm.click("Wave")
    gm.press("Down", "Down", "Return")
    pane.details.prompt.setFocus()
    gm.press("Up")
    choose(gm, pane, "Make it an ally")
    gm.click("Place a trap")
    gm.type("basic arrow\n")
    gm.press("F5", "Return")
    fight = gm.campaign.running_fight
    assert gm["Wolf"].on_party_side
    assert [(each.monster.name, each.wave) for each in fight.reserves] == [("Troll", 1)]
    assert fight.traps == (gm.entry("trap", "Basic Arrow Trap").id,)
    gm.pane("encounters")
    gm.click("Basic Arrow Trap")
    assert pane.selected().traps == ()


def test_encounters_are_named_noted_duplicated_and_deleted(building, table):
    gm, pane = building(table)
    gm.press("Ctrl+N")
    gm.type("Ford\nogre\n")
    pane.details.notes.widget.setFocus()
    gm.type("Wet.")
    pane.duplicate()
    found = [(each.name, each.notes, len(each.slots)) for each in gm.campaign.all(Encounter)]
    assert found == [("Ford", "Wet.", 1), ("Ford (copy)", "Wet.", 1)]
    pane.list.setFocus()
    gm.press("Del")
    assert pane.details.name.text() == "Ford"
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert [(each.name, each.notes) for each in gm.campaign.all(Encounter)] == [("Ford", "")]


def test_the_lineup_follows_an_edit_of_the_bestiary(building, tiny):
    own = edits.duplicate(tiny.campaign, tiny.entry("monster", "Troll"))
    gm, pane = building(tiny, own.name)
    edits.edit(gm.campaign, own, {"ac": 19})
    assert "AC 19" in rows_of(pane.details.lineup.table)[0][1]


def test_a_lines_stats_label_numbers_and_letters_but_not_names(tiny, stripped):
    assert stats_text(tiny.campaign, tiny.entry("monster", "Goblin Warlock")).endswith("Powers A")
    assert stats_text(stripped.campaign, stripped.entry("monster", "Bandit")).endswith(
        "Shields 1 · Cudgel"
    )


def test_the_wave_menu_ticks_the_lines_own_wave(building, table):
    gm, _ = building(table, "ogre")

    def open_menu():
        gm.click("Wave…")
        return [each.text() for each in QApplication.activePopupWidget().actions()]

    assert open_menu() == ["\u2713 From the start", "\u2003 Wave 1"]
    gm.press("Down", "Down", "Return")
    assert open_menu() == ["\u2003 From the start", "\u2713 Wave 1", "\u2003 Wave 2"]
    gm.press("Esc")


def test_a_follower_may_flee_only_while_its_leader_is_in_the_line_up(building, table):
    gm, pane = building(table, "ogre, giant spider")
    lines = pane.details.lineup.table
    slots = pane.selected().slots
    follower = replace(slots[0], changes={"gives_up": "leader", "leader": "giant spider"})
    for lineup, may_flee in (((follower, slots[1]), True), ((follower,), False)):
        edits.edit(gm.campaign, pane.selected(), {"slots": lineup})
        gm.settle()
        assert ("May flee" in rows_of(lines)[0][1]) == may_flee


def test_a_line_names_its_monsters_specials(building, table):
    add_monster(table, "Drake", Special(name="Sulphur", damage="1"))
    _, pane = building(table, "drake")
    assert rows_of(pane.details.lineup.table)[0][1].endswith(" · Sulphur")

"""The party and the references: listing, searching, making, editing and deleting entries."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note
from gmdesk.games.tiny_quest.records.creatures import SKILLS
from tests.ui.driver import rows_of


def messages(editor):
    return [each.text() for each in editor.findChildren(QLabel) if each.isVisible()]


def test_the_roster_shows_the_sample_partys_totals(tiny, stripped, launch):
    rows = rows_of(launch(tiny).pane("party").browser.list.table)
    assert [(row[2], row[4]) for row in rows] == [
        ("17", "+6"),
        ("15", "+6"),
        ("17", "+5"),
        ("14", "+5"),
    ]
    rows = rows_of(launch(stripped).pane("party").browser.list.table)
    assert [row[5:] for row in rows] == [
        ["24/24", "9", ""],
        ["20/20", "4", ""],
        ["15/15", "2", ""],
        ["15/15", "2", "16/16"],
    ]


def test_an_empty_party_says_what_to_do(game, new_table, launch):
    gm = launch(new_table(game.key, []))
    assert "No characters yet" in messages(gm.pane("party"))
    offered = gm.pane("party").browser.currentWidget().findChildren(QPushButton)
    assert [each.text().strip() for each in offered] == [
        "Import…",
        "Roll a character",
        "New character",
    ]
    gm.click("Roll a character")
    [hero] = gm.campaign.party
    advice = game.catalogs[Kind.CHARACTER].advise(hero, gm.campaign.rules)
    assert not [each for each in advice if each.warning]


def test_the_editor_counts_points_and_shows_totals_live(new_table, launch):
    gm = launch(new_table("tiny-quest", []))
    gm.press("Ctrl+N")
    gm.type("Mira")
    editor = gm.pane("party").browser.editor
    assert "5 points left" in messages(editor)
    gm.retype(editor, "dexterity", "4")
    gm.click("Subterfuge")
    assert "1 point left" in messages(editor)
    assert "AC\n15" in editor.card.toPlainText().replace("\u2028", "\n")
    assert (gm.hero("Mira").dexterity, gm.hero("Mira").class_skills) == (4, ("Subterfuge",))


def test_tab_follows_the_form_through_lines_added_later(tiny, launch):
    gm = launch(tiny)
    gm.press("Return")
    gm.pane("party").browser.editor.form.inputs["mind"].widget.setFocus()
    stops = []
    for _ in range(9):
        gm.press("Tab")
        stop = QApplication.focusWidget()
        stops.append(stop.accessibleName() or stop.text())
    assert stops == [*SKILLS, "Power", "Called", "Uses a day"]


def test_typing_a_name_is_one_undo_step(table, launch):
    gm = launch(table)
    first = gm.campaign.party[0].name
    gm.press("Return")
    gm.type("Someone else")
    gm.press("Esc", "Ctrl+Z")
    assert gm.campaign.party[0].name == first


def test_a_bad_value_shows_at_its_field_and_loses_nothing(stripped, launch):
    gm = launch(stripped)
    browser = gm.pane("traps").browser
    gm.press("Ctrl+N")
    gm.type("Snare")
    gm.retype(browser.editor, "damage", "x3d")
    gm.retype(browser.editor, "notes", "Hidden in leaves")
    assert "The damage must be dice such as 1d8 or 2d4+1." in messages(browser.editor)
    assert browser.editor.form.inputs["damage"].widget.text() == "x3d"
    trap = gm.entry("trap", "Snare")
    assert (trap.damage, trap.notes) == ("2d6", "Hidden in leaves")
    gm.retype(browser.editor, "damage", "3d4")
    assert not any("must be" in text for text in messages(browser.editor))
    assert gm.entry("trap", "Snare").damage == "3d4"


def test_a_number_that_ends_up_wrong_leaves_the_old_one(tiny, launch):
    gm = launch(tiny)
    gm.press("Return")
    editor = gm.pane("party").browser.editor
    gm.retype(editor, "level", "150")
    assert "The level must be a whole number from 1 to 99." in messages(editor)
    assert gm.hero("Brakka").level == 1


def test_a_wrong_number_does_not_take_back_a_change_from_elsewhere(tiny, launch):
    gm = launch(tiny)
    gm.press("Return")
    editor = gm.pane("party").browser.editor
    gm.retype(editor, "xp", "3")
    gm.do("award", xp=2)
    gm.retype(editor, "xp", "55555")
    assert gm.hero("Brakka").xp == 5


def test_lines_are_added_to_and_removed_from_a_list(tiny, launch):
    gm = launch(tiny)
    gm.press("Return")
    powers = gm.pane("party").browser.editor.form.inputs["powers"].widget
    powers.add.click()
    assert [each.letter for each in gm.hero("Brakka").powers] == ["B", "C", "A"]
    assert "1 power use too many" in messages(gm.pane("party"))
    gm.click("Remove this line")
    assert [each.letter for each in gm.hero("Brakka").powers] == ["C", "A"]


@pytest.mark.parametrize("kind", ["monster", "trap", "poison", "weapon", "gear", "spell"])
def test_every_kind_can_be_made_and_a_built_in_one_is_edited_as_a_copy(table, launch, kind):
    gm = launch(table)
    built_in = gm.campaign.usable(Kind(kind))[0]
    gm.desk.commands.run(f"new-{kind}")
    gm.settle()
    gm.type("My own")
    gm.press("Esc")
    assert not gm.entry(kind, "My own").built_in
    gm.desk.show(Kind(kind), built_in.id)
    gm.click("Edit a copy")
    gm.type("Altered")
    assert gm.entry(kind, built_in.name) == built_in
    assert gm.entry(kind, "Altered").id != built_in.id


def test_duplicate_retire_delete_and_undo(table, launch):
    gm = launch(table)
    browser, first = gm.pane("party").browser, gm.campaign.party[0].name
    choose = lambda text: dict(filter(None, browser.menu()))[text]()  # noqa: E731
    choose("Duplicate")
    choose("Retire")
    assert rows_of(browser.list.table)[-1][0] == f"{first} (copy) Retired"
    assert len(gm.campaign.party) == 4
    gm.click_row(browser.list.table, 0)
    gm.press("Del")
    assert len(gm.campaign.party) == 3
    gm.pane("rules")
    gm.window.workspace.header.undo.click()
    assert (gm.message, gm.window.workspace.current) == (f"Undone: Delete {first}", "party")
    assert browser.selected.name == gm.campaign.party[0].name == first


def test_search_sort_and_filter(tiny, launch):
    gm = launch(tiny)
    listing = gm.pane("poisons").browser.list
    listing.filter.setCurrentIndex(listing.filter.findData("rules"))
    listing.filter.activated.emit(listing.filter.currentIndex())
    listing.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.DescendingOrder)
    assert [row[2] for row in rows_of(listing.table)] == ["20", "18", "16", "15"]
    gm.press("Ctrl+F")
    gm.type("ROOT maly")
    assert listing.selected.name == "Malys Root Paste"
    gm.type("zz")
    assert listing.selected is None


def test_an_entry_is_used_from_its_pane(tiny, launch):
    gm = launch(tiny)
    gm.desk.show(Kind.TRAP, gm.entry("trap", "Pit Trap").id)
    gm.click("Spring")
    gm.type("b\n3\n")
    assert (gm.hero("Wren").wounds, gm.dialog) == (2, None)


def test_the_shop_shows_totals_before_and_after(tiny, launch):
    gm = launch(tiny)
    gm.do("award", xp=0, loot=6)
    gm.click("Shop")
    gm.type("fine\n")
    assert rows_of(gm.console.options)[1][1] == "Heavy armor AC 17 → 18"
    gm.type("2\n\n")
    assert (gm["Brakka"].ac, gm.hero("Brakka").loot) == (18, 0)


def test_deleting_a_linked_monster_says_so_first(launch, tiny):
    hag, _ = tiny.add(replace(tiny.entry("monster", "Troll"), name="Hag"), Note(text="[[hag]]"))
    gm = launch(tiny)
    gm.desk.show(hag.kind, hag.id)
    gm.press("Del")
    assert gm.dialog.findChild(QLabel).text() == "The links to Hag will lead nowhere."


def test_with_magic_off_no_bottles_show(stripped, launch):
    gm = launch(stripped)
    browser = gm.pane("party").browser
    bottles = browser.list.model.headers.index("Bottles")
    assert not browser.list.table.isColumnHidden(bottles)
    gm.set_option("magic", "off")
    assert browser.list.table.isColumnHidden(bottles)
    browser.edit()
    gm.desk.commands.run("from-paper")
    gm.settle()
    labels = [each.text() for each in gm.window.findChildren(QLabel) if each.isVisible()]
    assert "Hearts left" in labels
    assert [text for text in labels if "bottle" in text.lower()] == []


def test_a_monster_is_first_offered_for_combat(table, launch):
    browser = launch(table).pane("bestiary").browser
    assert [chip.text for chip in browser.uses.chips if chip.on] == ["Send into combat"]

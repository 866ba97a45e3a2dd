from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gmdesk.core.records.base import Foe
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.tables import RandomTable, Shop
from gmdesk.core.rulebook.table_rows import rows_as_lines
from tests.random_tables import random_table
from tests.ui.driver import run_until
from tests.ui.mouse import click_number


def browser_on(gm, record):
    gm.desk.show(record.kind, record.id)
    return gm.pane("gear" if record.kind is Kind.SHOP else "bestiary").browser


def click_words(gm, card, words):
    cursor = card.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    spot = card.cursorRect(cursor).center() + QPoint(1, 0)
    QTest.mouseClick(card.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    gm.settle()


def last_log(gm):
    return gm.campaign.log("")[-1].text


def test_a_table_is_typed_as_lines_and_its_gaps_and_loops_show(launch, table):
    gm = launch(table)
    gm.desk.commands.run("new-table")
    editor = gm.pane("bestiary").browser.editor
    gm.retype(editor, "name", "Fen")
    editor.rows.setFocus()
    gm.type("Mist\nRain\nSun")
    made = gm.entry("table", "Fen")
    assert (made.dice, rows_as_lines(made.rows)) == ("d3", "1. Mist\n2. Rain\n3. Sun")
    gm.retype(editor, "dice", "2d4")
    assert "no row for 5-8" in editor.card.toPlainText()
    editor.rows.replace_text("2-8 [[Fen]]")
    assert "Fen → Fen" in editor.problem.text()
    gm.press("Ctrl+Z")
    assert editor.rows.toPlainText() == "2. Mist\n3. Rain\n4. Sun"


def test_a_real_die_and_enter_lead_from_a_table_to_its_fight(launch, table):
    gm = launch(table)
    [crypt] = gm.add(random_table("Crypt", "1-5 Dust\n6 2d1 skeletons, rattling"))
    browser_on(gm, crypt)
    gm.click("Roll")
    gm.type("6\n")
    gm.press("Return")
    assert {"Skeleton 1", "Skeleton 2"} <= set(gm.order)
    assert gm.dialog is None
    assert gm.tracker.isVisible()


def test_dice_a_check_and_a_table_are_clicked_in_a_text(launch, tiny):
    gm = launch(tiny)
    gm.add(random_table("Omens", "1-6 A crow"))
    notes = "Take 7d1+1 unless you pass Physical + DEX, DC 15. Then see [[Omens]]."
    [eel] = gm.add(gm.campaign.game.catalogs[Kind.MONSTER].type(name="Eel", notes=notes))
    card = browser_on(gm, eel).card
    click_words(gm, card, "7d1+1")
    gm.press("Return")
    assert last_log(gm) == "Rolled 7d1+1: 8"
    click_words(gm, card, "Omens")
    gm.press("Return", "Return")
    assert last_log(gm) == "Omens: A crow"
    click_words(gm, card, "Physical")
    gm.press("Return")
    rolls = gm.console.dialogue.shown.answers.rolls
    assert [roll.against for roll in rolls] == ["DC 15"] * 4


def test_an_improvised_shop_is_kept_and_the_palette_finds_a_row(launch, table):
    gm = launch(table)
    gm.desk.commands.run("improvise-shop")
    gm.settle()
    assert "For sale" in gm.console.outcome.text()
    assert not gm.console.rolls.isVisible()
    gm.press("Return")
    [shop] = gm.campaign.all(Shop)
    assert "For sale" in browser_on(gm, shop).card.toPlainText()
    gm.press("Ctrl+K")
    gm.type("tame jackdaw")
    assert "Fantasy traits" in [hit.name for hit in gm.dialog.table.cells.rows]


def test_a_monster_goes_through_the_library_to_another_campaign(launch, table, new_table):
    gm = launch(table)
    eel = gm.campaign.game.catalogs[Kind.MONSTER].blank()
    [eel] = gm.add(replace(eel, name="Fen Eel"))
    browser_on(gm, eel)
    gm.desk.commands.run("put-in-library")
    gm.desk.switch_to(new_table(gm.campaign.game.key).campaign)
    gm.settle()
    gm.desk.commands.run("take-from-library")
    gm.settle()
    gm.type("eel\n")
    assert [each.name for each in gm.campaign.all(Foe) if not each.built_in] == ["Fen Eel"]


def test_a_pasted_table_comes_in(launch, table):
    gm = launch(table)
    gm.pane("bestiary").browser.list.table.setFocus()
    QGuiApplication.clipboard().setText("Omens (d4)\n1-3 A crow\n4 1d4 crows")
    gm.desk.commands.run("paste-import")
    run_until(lambda: gm.dialog.preview.isVisible())
    gm.click("Import 1")
    run_until(lambda: gm.dialog is None)
    assert rows_as_lines(gm.entry("table", "Omens").rows) == "1-3. A crow\n4. 1d4 crows"


def test_a_table_has_no_stat_line(launch, table):
    [fen] = table.add(random_table("Fen", "Mist\nRain"))
    gm = launch(table)
    assert "Copy as a stat line" not in [item[0] for item in browser_on(gm, fen).menu() if item]
    gm.press("Ctrl+Shift+C")
    assert gm.message.startswith("Select a character, monster")


def test_the_editor_names_a_monster_that_the_bestiary_lacks(launch, table):
    gm = launch(table)
    [crypt] = gm.add(random_table("Crypt", "1d4 skeletons\n1d6 gangers, 30 feet off"))
    browser = browser_on(gm, crypt)
    browser.edit()
    gm.settle()
    assert browser.editor.advice.text() == (
        "There is no “gangers” in the bestiary, so it offers no fight."
    )
    assert browser.list.model.rows[0] == crypt.id


def test_a_clicked_face_leads_on_to_the_choice_of_fight_or_find(launch, table):
    gm = launch(table)
    [crypt] = gm.add(random_table("Crypt", "1-5 Dust\n6 1d2 skeletons and a healing potion"))
    browser_on(gm, crypt)
    gm.click("Roll")
    click_number(gm, 6)
    offered = [option.label for _, option in gm.console.dialogue.options]
    assert offered == ["Start the fight", "Hand it out", "Both", "Only log it"]


def test_the_gms_own_tables_are_offered_first(launch, table):
    table.add(RandomTable(name="Omens"))
    gm = launch(table)
    gm.press("Ctrl+Shift+R")
    _, first = gm.console.dialogue.options[0]
    assert first.label == "Omens"

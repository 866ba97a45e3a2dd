"""Texts on screen: as typed, with their secrets marked and their links live."""

import pytest
from hypothesis import given
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from gmdesk.campaign.prep import edits
from gmdesk.core.blocks import Markdown, Table, Text
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Note
from gmdesk.ui.look.theme import theme
from gmdesk.ui.widgets.card_view import CardView
from gmdesk.ui.widgets.secret_marks import with_secret_toggled
from tests.typed_texts import FROM_A_VAULT, NUMBERS_AND_STARS, TYPED_TEXTS
from tests.ui.driver import rows_of

MILL = Note(name="Reed Mill", text="Flour.\n\n" * 60 + "## Cellar\n\n" + "Rats.\n\n" * 60)


def on_screen(*blocks):
    view = CardView("Text")
    view.show()
    view.show_blocks(blocks)
    text = view.document().toPlainText()
    view.close()
    return text


def found(view, words):
    cursor = view.document().find(words)
    assert not cursor.isNull(), view.toPlainText()
    cursor.setPosition(cursor.selectionStart() + 1)
    return cursor


def click(gm, view, words, modifier=Qt.KeyboardModifier.NoModifier):
    view.setTextCursor(found(view, words))
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, modifier, view.cursorRect().center()
    )
    gm.settle()


def top_line(view):
    return view.cursorForPosition(QPoint(20, 12)).block().text()


@given(typed=TYPED_TEXTS)
def test_no_typed_word_or_number_is_changed_or_lost(qapp, typed):
    text, expected = typed
    shown = iter(on_screen(Markdown(text)).split())
    assert [word for word in expected if word not in shown] == []


def test_a_list_has_the_gms_numbers_and_dice_keep_their_stars(qapp):
    assert on_screen(Markdown(NUMBERS_AND_STARS)).split() == NUMBERS_AND_STARS.split()


def test_a_table_too_large_to_draw_keeps_every_cell(qapp):
    text = "|a|b|\n|-|-|\n" + "".join(f"|{n}|x{n}|\n" for n in range(3000))
    assert on_screen(Markdown(text)).splitlines()[1:] == [f"{n} | x{n}" for n in range(3000)]


def test_plain_text_and_cells_show_a_link_as_its_words(qapp):
    shown = on_screen(Text("<i>[[Mill|It]]"), Table(("B",), (("[[Ford]]",),)))
    assert shown.split() == ["<i>It", "B", "Ford"]


def test_a_vault_notes_links_lead_to_the_note_and_its_heading(tiny, launch):
    gm = launch(tiny)
    note, _ = gm.add(Note(name="Vault", text=FROM_A_VAULT), MILL)
    gm.desk.show(Kind.NOTE, note.id)
    page = gm.pane("planner").page
    assert page.reader.toPlainText().splitlines() == [
        "type: place",
        "Ask at the mill, then try Reed Mill#Cellar.",
        "Secret: The miller is lying.",
    ]
    assert found(page.reader, "lying").charFormat().background() == theme().color("danger_tint")
    click(gm, page.reader, "the mill")
    assert (page.record.name, top_line(page.reader)) == ("Reed Mill", "Flour.")
    gm.press("Alt+Left")
    click(gm, page.reader, "Cellar")
    assert (page.record.name, top_line(page.reader)) == ("Reed Mill", "Cellar")


def test_a_link_on_a_sheet_is_live_and_is_listed_by_its_note(table, launch):
    gm = launch(table)
    hero = edits.edit(gm.campaign, gm.campaign.party[0], {"notes": "Of [[Reed Mill#Cellar|it]]s"})
    card = gm.pane("party").browser.card
    assert found(card, "its").charFormat().foreground() == theme().color("warning")
    edits.edit(gm.campaign, hero, {"notes": "Of [[Reed Mill#Cellar|below]]"})
    gm.pane("planner")
    gm.add(MILL)
    gm.pane("party")
    assert found(card, "below").charFormat().foreground() == theme().color("accent")
    click(gm, card, "below")
    page = gm.pane("planner").page
    assert (page.record.name, top_line(page.reader)) == ("Reed Mill", "Cellar")
    assert rows_of(page.backlinks) == [[f"{hero.name} Character"]]
    gm.click_row(page.backlinks, 0)
    assert card.isVisible()


def test_a_link_on_the_trackers_card_is_live(tiny, launch, qtbot):
    gm = launch(tiny)
    gm.add(MILL)
    for hero in gm.campaign.party:
        edits.edit(gm.campaign, hero, {"notes": "Of [[Reed Mill]]"})
    card = gm.pane("combat").moves.card
    qtbot.waitUntil(lambda: "Of Reed Mill" in card.toPlainText())
    click(gm, card, "Reed")
    assert gm.window.workspace.current == "planner"


@pytest.mark.parametrize("by_chip", [True, False])
def test_an_encounters_notes_offer_names_and_lead_to_them(table, launch, by_chip):
    gm = launch(table)
    encounter, _ = gm.add(Encounter(name="Rats"), MILL)
    gm.desk.show(Kind.ENCOUNTER, encounter.id)
    writer = gm.pane("encounters").details.notes.widget
    writer.setFocus()
    gm.type("At [[reed\n")
    assert gm.entry("encounter", "Rats").notes == "At [[Reed Mill]]"
    if by_chip:
        gm.click("Reed Mill")
    else:
        click(gm, writer, "Mill", Qt.KeyboardModifier.ControlModifier)
    assert gm.desk.selection().name == "Reed Mill"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a <b >c", "a %%b%% c"),
        ("a %%<b>%% c", "a b c"),
        ("a <%%b%%> c", "a b c"),
        ("<a %%b>c%% d", "%%a bc%% d"),
        ("a <> c", "a %%%% c"),
        ("<50%> off", "%%50% %% off"),
        ("[[Mi<ll]] x>", "%%[[Mill]] x%%"),
        ("a\n<- b\n- c>", "a\n%%\n- b\n- c\n%%"),
        ("a\n%%\n- <b>\n%%", "a\n- b"),
    ],
)
def test_a_selection_is_marked_as_a_secret_or_unmarked(before, after):
    text = before.replace("<", "").replace(">", "")
    assert with_secret_toggled(text, before.index("<"), before.index(">") - 1).text == after


def test_a_sheets_notes_say_who_reads_them_and_take_a_secret(table, launch):
    gm = launch(table)
    gm.press("Return")
    editor = gm.pane("party").browser.editor
    captions = {each.text() for each in editor.findChildren(QLabel)}
    assert {"On the player's sheet", "Concept · on the player's sheet"} <= captions
    gm.retype(editor, "notes", "🎲 A spy")
    gm.press("Ctrl+Shift+Left", "Ctrl+Shift+H")
    gm.type("!")
    assert gm.campaign.party[0].notes == "🎲 A %%spy%%!"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign.party[0].notes == "🎲 A spy"


def test_a_handout_and_the_journal_say_who_reads_them_and_take_a_secret(tiny, launch):
    gm = launch(tiny)
    gm.desk.show(Kind.NOTE, gm.add(Note(name="Letter", text="Forged", topic="handout"))[0].id)
    pane = gm.pane("planner")
    assert "players will read" in pane.page.readers.text()
    gm.click("Write")
    gm.press("Ctrl+A")
    gm.click("Secret")
    assert gm.entry("note", "Letter").text == "%%Forged%%"
    gm.press("Ctrl+J")
    gm.type("Tom lied")
    gm.press("Ctrl+Shift+Left", "Ctrl+Shift+H", "Return")
    gm.type("%%Never closed\nIn the open\n")
    assert "Tom Secret: lied" in pane.page.reader.toPlainText()
    assert found(pane.page.reader, "open").charFormat().background() != theme().color("danger_tint")

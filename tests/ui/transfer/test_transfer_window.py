import gc
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gmdesk.core.records.kinds import Kind
from gmdesk.exchange.export import records_of
from gmdesk.ui.transfer import importing
from gmdesk.ui.widgets.specials_editor import SpecialBox
from tests.exchange.entries import DATA
from tests.exchange.foreign_texts import ADVENTURE, GIANTS
from tests.ui.driver import drop_files, rows_of, run_until

POST = DATA / "messy" / "forum-post.txt"


@pytest.fixture
def choose(monkeypatch):
    """Answers the next file dialogs with this path."""

    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        return path

    return choose


@pytest.fixture
def clipboard(qapp):
    yield qapp.clipboard()
    qapp.clipboard().clear()


def own_names(gm, kind):
    return [entry.name for entry in records_of(gm.campaign, kind, own=True)]


def results(gm):
    return [row[3] for row in rows_of(gm.dialog.preview.table)]


def drop(gm, *paths):
    dropped = drop_files(gm.window, *paths)
    gm.settle()
    gm.settle()
    return dropped


def test_a_party_from_a_file_is_previewed_then_added_as_one_step(launch, new_table, game, choose):
    gm = launch(new_table(game.key, party=[]))
    choose(DATA / f"{game.key}-party.csv")
    gm.pane("party")
    gm.click("Import")
    gm.click("Choose a file")
    assert results(gm) == ["New"] * 4
    assert not gm.campaign.party
    gm.press("Return")
    assert (len(gm.campaign.party), gm.message) == (4, "Added 4 characters.")
    gm.press("Ctrl+Z")
    assert not gm.campaign.party


def test_a_dropped_post_can_be_trimmed_edited_and_mended(launch, tiny):
    gm = launch(tiny)
    assert drop(gm, POST).dropAction() == Qt.DropAction.CopyAction
    assert results(gm) == ["New"] * 6 + ["Unreadable"]
    gm.click("Edit")
    gm.type("Fen Hag\n")
    gm.press("Down", "Space")
    gm.click("Unreadable")
    detail = gm.dialog.preview.detail
    assert detail.cause.text() == "HD is “lots”, not a whole number from 0 to 99."
    detail.fields["Line"].setFocus(Qt.FocusReason.TabFocusReason)
    gm.type("Mire King: HD 5, AC 14, END 10, Da 2\n")
    assert results(gm) == ["New", "Left out", *["New"] * 5]
    gm.click("Import 6")
    assert own_names(gm, Kind.MONSTER) == ["Fen Hag", "Will-o\u2019-Wisp", "Mire King"]
    assert gm.desk.selection().name == "Fen Hag"
    drop(gm, POST)
    assert results(gm) == ["Already there", "New", *["Already there"] * 4, "Unreadable"]


def test_pasted_lines_of_another_game_show_as_converted(launch, table, clipboard):
    gm = launch(table)
    clipboard.setText("Gnat: HD 1d8 (4 HP), AC 14, Sting +2 (1d2)")
    gm.pane("bestiary")
    gm.press("Ctrl+V")
    assert results(gm) == ["Converted"]
    gm.press("Esc")
    assert own_names(gm, Kind.MONSTER) == []


def test_pasted_cells_that_could_be_two_kinds_ask_which(launch, stripped, clipboard):
    gm = launch(stripped)
    clipboard.setText("Name\tCheck\tDamage\nSap\tMind\t1d4")
    gm.press("Ctrl+Shift+I", "Ctrl+V")
    gm.click("They are poisons")
    gm.press("Return")
    assert own_names(gm, Kind.POISON) == ["Sap"]


def test_what_cannot_be_read_says_why(launch, tiny, tmp_path):
    gm = launch(tiny)
    drop(gm, POST, POST)
    assert gm.message == "Import one file at a time."
    drop(gm, tmp_path / "gone.csv")
    assert "gone.csv: It could not be opened" in gm.dialog.message.text()


def test_a_long_import_shows_progress_and_can_be_cancelled(launch, tiny, monkeypatch):
    monkeypatch.setattr(importing, "_PATIENCE", 0)
    gm = launch(tiny)
    gm.press("Ctrl+Shift+I")
    dialog = gm.dialog
    dialog.take("Rat: HD 1, AC 9, END 1\n" * 5_000)
    run_until(dialog.waiting.isVisible)
    assert dialog.waiting.bar.maximum() == 5_000
    gm.click("Cancel")
    assert dialog.text.isVisible()
    assert own_names(gm, Kind.MONSTER) == []
    assert gc.isenabled()


def test_enter_straight_after_unticking_imports_only_what_is_ticked(launch, tiny):
    gm = launch(tiny)
    drop(gm, POST)
    dialog = gm.dialog
    dialog.preview.table.setFocus()
    QTest.keyClick(dialog.preview.table, Qt.Key.Key_Space)
    dialog.go.click()
    assert gm.message.startswith("Added 2 monsters,")


def test_a_template_is_saved_for_excel(launch, tiny, choose, tmp_path):
    gm = launch(tiny)
    path = choose(tmp_path / "template.csv")
    gm.press("Ctrl+Shift+I")
    gm.dialog.save_template(Kind.MONSTER)
    assert path.read_bytes().startswith("\ufeffName,HD,AC,END,Damage,Powers,".encode())


def test_ticked_entries_are_exported(launch, table, choose, tmp_path):
    gm = launch(table)
    path = choose(tmp_path / "some.json")
    gm.pane("party")
    gm.press("Ctrl+Shift+E")
    gm.click_row(gm.dialog.table, 1)
    gm.click("Export 3")
    first, _, *rest = own_names(gm, Kind.CHARACTER)
    assert [each["name"] for each in json.loads(path.read_bytes())] == [first, *rest]


def test_the_whole_campaign_goes_out_and_comes_back(launch, table, new_table, choose, tmp_path):
    gm = launch(table)
    party = gm.campaign.party
    gm.press("Ctrl+Shift+E")
    gm.dialog.choose("")
    choose(gm.campaign.path)
    gm.click("Export")
    assert "choose another" in gm.dialog.message.text()
    path = choose(tmp_path / "all.json")
    gm.click("Export")
    gm.window.adopt(new_table(gm.campaign.game.key, party=[]).campaign)
    drop(gm, path)
    gm.press("Return")
    assert gm.campaign.party == party


def test_copy_as_a_stat_line(launch, tiny, clipboard):
    gm = launch(tiny)
    gm.desk.show(Kind.MONSTER, gm.entry("monster", "Goblin Warlock").id)
    gm.press("Ctrl+Shift+C")
    assert clipboard.text() == "Goblin Warlock: HD 2, AC 11, END 2, Da 1R, Pow A 1/day"


def test_the_code_page_is_detected_and_can_be_changed(launch, tiny, tmp_path):
    gm, path = launch(tiny), tmp_path / "monsters.csv"
    path.write_bytes("Name,HD,AC,END\nKoścień,2,12,3\n".encode("cp1250"))
    drop(gm, path)
    assert rows_of(gm.dialog.preview.table)[0][1].startswith("Koścień")
    gm.dialog.code_page.setFocus()
    gm.press("Home")
    gm.click("Import 1")
    assert own_names(gm, Kind.MONSTER) == ["Koœcieñ"]


def test_another_scale_and_an_update_are_chosen_in_the_preview(launch, tiny):
    gm, source = launch(tiny), DATA / "foreign" / "04-osr-read-as-tiny-quest.csv"
    drop(gm, source)
    gm.click("Import 2")
    drop(gm, source)
    gm.dialog.scale.setFocus()
    gm.press("End", "Up")
    assert results(gm) == ["Converted"] * 2
    gm.dialog.preview.detail.update_it.click()
    gm.settle()
    assert results(gm) == ["Update", "Converted"]
    gm.dialog.preview.update_all.click()
    gm.settle()
    assert gm.dialog.go.text() == "Update 2"
    gm.dialog.go.click()
    assert [each.ac for each in records_of(gm.campaign, Kind.MONSTER, own=True)] == [8, 9]


def test_the_preview_shows_the_source_and_what_was_not_converted(launch, tiny, tmp_path):
    gm, source = launch(tiny), tmp_path / "giant.txt"
    source.write_text(GIANTS["2024"], encoding="utf-8")
    drop(gm, source)
    detail = gm.dialog.preview.detail
    assert "HP 105 (10d12 + 40)" in detail.source.toPlainText()
    assert "from “5e”. Not converted, and kept in its notes: Keen Ear" in detail.story.text()


def test_a_dropped_adventures_first_fight_is_started(launch, table, tmp_path):
    gm, source = launch(table), tmp_path / "mill.md"
    source.write_text(ADVENTURE, encoding="utf-8")
    drop(gm, source)
    gm.press("Return")
    gm.desk.show(Kind.SCENE, records_of(gm.campaign, Kind.SCENE)[0].id)
    gm.settle()
    gm.click("Start")
    assert gm.campaign.running_fight.name == "Fight: 1. The Yard"


def test_notes_go_out_to_a_folder_and_come_back(launch, tiny, tmp_path, choose):
    gm, source = launch(tiny), tmp_path / "Mill.md"
    source.write_text("Only words.")
    drop(gm, source)
    gm.click("Read as notes")
    gm.click("Import 1")
    folder = choose(tmp_path / "out")
    gm.press("Ctrl+Shift+E")
    gm.dialog.choose("note")
    gm.click("Export 1")
    assert (folder / "Mill.md").read_text() == "Only words."
    gm.press("Ctrl+Shift+I")
    gm.click("A folder of notes")
    assert results(gm) == ["Already there"]


def test_a_special_has_its_room_in_the_previews_editor(launch, tiny, clipboard):
    gm = launch(tiny)
    clipboard.setText("Grue: AC 3 [16], HD 4+1, Att 1 x bite (2d8 + poison)")
    gm.press("Ctrl+V")
    gm.click("Edit")
    gm.settle()
    [box] = gm.dialog.findChildren(SpecialBox)
    assert box.height() >= box.minimumSizeHint().height()

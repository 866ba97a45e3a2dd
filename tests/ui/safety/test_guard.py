import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QFrame, QLabel

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.safety import backup_schedule
from gmdesk.core.records.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import backups_for_lost
from gmdesk.store.folders import data_folder
from gmdesk.ui.safety import guard
from tests.faults import (
    WRITE_FAULTS,
    check_file,
    format_1_copy,
    full_disk,
    long_note,
    pulled_stick,
    sql,
)


def banner(app, key):
    app.settle()
    shown = [each for each in app.window.findChildren(QFrame, key) if each.isVisible()]
    return " ".join(part.text() for each in shown for part in each.findChildren(QLabel))


def notes_in(path):
    with Campaign.open(path, GAMES, read_only=True) as campaign:
        return [note.name for note in campaign.all(Note)]


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """What the GM picks in the file dialog."""
    chosen = str(tmp_path / "elsewhere")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (chosen, ""))
    return tmp_path / "elsewhere.gmdesk"


@pytest.mark.parametrize(("fault", "cause"), WRITE_FAULTS)
def test_a_failed_write_shows_at_once_and_a_copy_carries_on(launch, tiny, elsewhere, fault, cause):
    app = launch(tiny)
    with fault(app.campaign.path):
        app.add(long_note("First"))
        assert banner(app, "unsaved").startswith("Not saved.")
        assert cause in banner(app, "unsaved")
        app.add(Note(name="Second"))
        app.click("Save a copy elsewhere")
    assert not banner(app, "unsaved")
    app.add(Note(name="Third"))
    app.restart()
    assert app.campaign.path == elsewhere
    assert notes_in(elsewhere) == ["First", "Second", "Third"]


def test_a_pulled_stick_is_noticed_unprompted_and_caught_up(launch, tiny, qtbot, monkeypatch):
    monkeypatch.setattr(guard, "CHECK_MS", 10)
    app = launch(tiny)
    with pulled_stick(app.campaign.path):
        qtbot.waitUntil(lambda: "drive is gone" in banner(app, "unsaved"))
        app.add(Note(name="Meanwhile"))
    qtbot.waitUntil(lambda: not banner(app, "unsaved"))
    assert notes_in(app.campaign.path) == ["Meanwhile"]


@pytest.mark.parametrize("answer", ["Cancel", "Save a copy", "Close without"])
def test_closing_with_unsaved_steps_asks_first(launch, tiny, elsewhere, answer):
    app = launch(tiny)
    path = app.campaign.path
    with pulled_stick(path):
        app.add(Note(name="Unsaved"))
        QTimer.singleShot(0, lambda: app.click(answer))
        assert app.window.close() == (answer != "Cancel")
    app.window.close()
    holder = {"Cancel": path, "Save a copy": elsewhere}.get(answer) or backups_for_lost(path)[
        0
    ].path
    assert notes_in(holder) == ["Unsaved"]


def test_backups_come_on_opening_in_play_and_on_closing_after_a_change(launch, tiny, monkeypatch):
    app = launch(tiny)
    path = app.campaign.path

    def backups_after_a_check():
        check_file(app)
        return len(backups_for_lost(path))

    assert backups_after_a_check() == 1
    app.add(Note(name="Too soon"))
    assert backups_after_a_check() == 1
    monkeypatch.setattr(backup_schedule, "BACKUP_SECONDS", 0)
    assert backups_after_a_check() == 2
    assert backups_after_a_check() == 2
    app.add(Note(name="Last thing"))
    app.restart()
    assert backups_after_a_check() == 3
    assert notes_in(backups_for_lost(path)[0].path) == ["Too soon", "Last thing"]


def test_a_backup_that_fails_is_reported(launch, tiny):
    (data_folder() / "backups").write_text("in the way")
    app = launch(tiny)
    check_file(app)
    check_file(app)
    assert "could not be written" in banner(app, "backup")


def test_an_unreadable_record_is_named_until_dismissed(launch, table):
    name = table.campaign.party[1].name
    sql(table.campaign.path, "UPDATE record SET body = '[' WHERE name = ?", name)
    table.restart()
    app = launch(table)
    assert f"“{name}” could not be read" in banner(app, "unreadable")
    app.click("Dismiss")
    check_file(app)
    assert not banner(app, "unreadable")


def test_one_click_brings_a_damaged_record_back(launch, table):
    party = table.campaign.party
    sql(table.campaign.path, "UPDATE record SET position = 77 WHERE id = ?", party[1].id)
    table.restart()
    app = launch(table)
    app.settle()
    app.click("Bring back the last sound version")
    assert f"“{party[1].name}” is back, exactly as it was" in banner(app, "mended")
    assert not banner(app, "unreadable")
    assert app.campaign.party == party


def test_a_damaged_step_is_named_and_dismissing_it_lasts(launch, tiny):
    sql(tiny.campaign.path, "UPDATE history SET label = 'Add Wreo' WHERE number = 2")
    tiny.restart()
    app = launch(tiny)
    assert "A step of the undo history is damaged" in banner(app, "unreadable")
    app.click("Dismiss")
    app.restart()
    assert not banner(app, "unreadable")
    assert app.campaign.undo_label == "Add Ysolde"


@pytest.mark.parametrize("ending", ["kill", "Close without"])
def test_steps_that_the_file_never_got_are_offered_on_opening(launch, tiny, home, tmp_path, ending):
    app = launch(tiny)
    path = app.campaign.path
    check_file(app)
    with full_disk(path):
        app.add(long_note("First"))
        check_file(app)
        app.add(Note(name="Second"))
        check_file(app)
        at_the_kill = shutil.copytree(home / "data" / "backups", tmp_path / "backups")
        QTimer.singleShot(0, lambda: app.click("Close without"))
        app.window.close()
    if ending == "kill":
        shutil.rmtree(home / "data" / "backups")
        at_the_kill.rename(home / "data" / "backups")
    assert not notes_in(path)
    app.restart()
    assert "a backup has them" in banner(app, "newer")
    app.click("Restore them")
    assert notes_in(path) == ["First", "Second"]
    app.add(Note(name="Third"))
    app.restart()
    assert not banner(app, "newer")


def test_nothing_is_offered_once_the_file_has_caught_up(launch, tiny):
    app = launch(tiny)
    with full_disk(app.campaign.path):
        app.add(long_note())
        check_file(app)
    check_file(app)
    app.add(Note(name="Later"))
    app.restart()
    assert not banner(app, "newer")


def test_the_backup_from_before_the_upgrade_is_listed_and_restores(launch, tmp_path):
    app = launch(Campaign.open(format_1_copy(tmp_path), GAMES))
    identity, notes = app.campaign.file.identity, notes_in(app.campaign.path)
    app.add(Note(name="Since"))
    app.desk.commands.run("restore")
    app.settle()
    table = app.dialog.table
    assert table.cells.cell(table.current, 2) == "Before the upgrade"
    app.press("Return")
    assert (app.campaign.file.identity, notes_in(app.campaign.path)) == (identity, notes)

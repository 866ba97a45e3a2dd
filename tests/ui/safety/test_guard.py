import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QFrame, QLabel

from gmdesk.campaign.campaign import Campaign
from gmdesk.core.folders import data_folder
from gmdesk.core.prep import Note
from gmdesk.games import GAMES
from gmdesk.store.backups import backups_of
from gmdesk.ui.safety import guard
from tests.faults import WRITE_FAULTS, check_file, long_note, pulled_stick, sql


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
    holder = {"Cancel": path, "Save a copy": elsewhere}.get(answer) or backups_of(path)[0].path
    assert notes_in(holder) == ["Unsaved"]


def test_backups_come_on_opening_in_play_and_on_closing_after_a_change(launch, tiny, monkeypatch):
    app = launch(tiny)
    path = app.campaign.path

    def backups_after_a_check():
        check_file(app)
        return len(backups_of(path))

    assert backups_after_a_check() == 1
    app.add(Note(name="Too soon"))
    assert backups_after_a_check() == 1
    monkeypatch.setattr(guard, "BACKUP_SECONDS", 0)
    assert backups_after_a_check() == 2
    assert backups_after_a_check() == 2
    app.add(Note(name="Last thing"))
    app.restart()
    assert backups_after_a_check() == 3
    assert notes_in(backups_of(path)[0].path) == ["Too soon", "Last thing"]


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

import sys

from PySide6.QtWidgets import QApplication

from gmdesk.core.records.prep import Note
from gmdesk.store.folders import log_folder


def test_a_bug_is_shown_logged_and_leaves_the_campaign_usable(launch, tiny, monkeypatch):
    app = launch(tiny)
    monkeypatch.setattr(sys, "excepthook", lambda _, error, __: app.window.handle(error))
    app.desk.changed.connect(lambda: {}["100% <b>broken"])
    app.add(Note(name="One"))
    app.settle()
    app.click("Copy details")
    details = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert "KeyError: '100% <b>broken'" in details
    app.press("Esc")
    app.add(Note(name="Two"))
    app.settle()
    assert app.dialog is None
    assert "same bug" in app.message
    assert (log_folder() / "gmdesk.log").read_text(encoding="utf-8").count(details) == 1
    app.restart()
    assert [note.name for note in app.campaign.all(Note)] == ["One", "Two"]

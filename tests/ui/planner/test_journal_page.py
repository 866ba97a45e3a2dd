from PySide6.QtWidgets import QLineEdit

from gmdesk.core.records.prep import JournalLine


def texts(gm):
    return [line.text for line in gm.campaign.all(JournalLine)]


def test_the_gms_lines_are_added_edited_and_deleted(gm, pane, click_link):
    gm.press("Ctrl+J")
    gm.type("We met\nWe left\nhalf a")
    click_link(gm, pane.page.reader, "edit")
    gm.type(" Tom\n")
    assert (texts(gm), pane.page.field.text()) == (["We met Tom", "We left"], "half a")
    click_link(gm, pane.page.reader, "edit")
    gm.press("Ctrl+A", "Backspace", "Return")
    assert texts(gm) == ["We left"]
    gm.desk.commands.run("undo")
    assert "We met Tom" in pane.page.reader.toPlainText()


def test_a_fights_line_leads_to_its_log(gm, pane, click_link):
    for lineup in ("troll", "dragon"):
        gm.fight(lineup)
        gm.do("end-fight")
    gm.press("Ctrl+J")
    click_link(gm, pane.page.reader, "log")
    assert gm.tracker.isVisible()
    assert gm.tracker.log.model.rows[0].text == "A fight begins: Troll"


def test_the_recap_is_exported(gm, pane, choose, tmp_path):
    gm.press("Ctrl+J")
    gm.type("Met [[Tom]]\n")
    choose(gm, "This night", pane.page.export)
    gm.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "night"))
    gm.dialog.accept()
    assert (tmp_path / "night.md").read_text("utf-8").endswith("- **08:00** Met Tom\n")


def test_a_line_that_waits_for_enter_is_there_after_a_restart(gm):
    gm.press("Ctrl+J")
    gm.type("half a")
    gm.restart()
    gm.press("Ctrl+J")
    gm.type(" line\n")
    assert texts(gm) == ["half a line"]

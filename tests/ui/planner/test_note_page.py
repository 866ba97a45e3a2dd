import pytest

from gmdesk.campaign.prep import journal
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Plan, Scene
from tests.ui.driver import rows_of


def showing(gm, *notes):
    gm.desk.show(Kind.NOTE, gm.add(*notes)[0].id)
    gm.pane("planner").list.setFocus()
    gm.settle()


def test_links_complete_from_notes_characters_and_monsters(gm, pane):
    gm.add(Note(name="Łucja's mill"))
    gm.desk.commands.run("new-note")
    gm.type("Rumours\n")
    pane.page.writer.insertPlainText("🎲")
    gm.type(" [[lucjas\n, [[wre\n and [[orc")
    gm.press("Down", "Tab")
    gm.type(" [[tro")
    gm.press("Esc")
    text = "🎲 [[Łucja's mill]], [[Wren]] and [[Orc Leader]] [[tro"
    assert gm.entry("note", "Rumours").text == text
    assert pane.page.writer.isVisible()


def test_a_missing_note_is_offered_and_back_returns(gm, pane, click_link, choose):
    showing(gm, Note(name="Inn", text="Run by [[Old Tom]]."))
    click_link(gm, pane.page.reader, "Old Tom")
    assert len(gm.campaign.all(Note)) == 1
    choose(gm, "Make the person")
    assert (pane.page.record.name, pane.page.record.topic) == ("Old Tom", "person")
    assert rows_of(pane.page.backlinks) == [["Inn Note"]]
    gm.press("Alt+Left")
    click_link(gm, pane.page.reader, "Old Tom")
    assert pane.page.title.text() == "Old Tom"


def test_a_rename_takes_its_links_along_and_no_others(gm, pane):
    text = "[[inn]], [[Troll]], [[Tro]]"
    gm.add(Plan(name="Night", scenes=(Scene(text=text),)))
    showing(gm, Note(name="Inn", text="x"))
    gm.press("F2", "Backspace")
    gm.type("Troll Bridge")
    assert gm.campaign.all(Plan)[0].scenes[0].text == "[[Troll Bridge]], [[Troll]], [[Tro]]"
    gm.press("Ctrl+Z")
    assert gm.campaign.all(Plan)[0].scenes[0].text == text
    assert pane.page.title.text() == "Inn"


@pytest.mark.parametrize(("typed", "why"), [("MILL", "Another note"), ("A [b]", "cannot hold")])
def test_a_name_that_will_not_do_is_explained_and_the_old_one_kept(gm, pane, typed, why):
    showing(gm, Note(name="Inn"), Note(name="Mill"))
    gm.press("F2")
    gm.type(typed)
    assert why in pane.page.problem.text()
    gm.press("Return")
    assert [note.name for note in gm.campaign.all(Note)] == ["Inn", "Mill"]
    assert pane.page.title.text() == "Inn"


def test_search_covers_notes_scenes_and_the_journal(gm, pane):
    scenes = (Scene(name="Dawn", text="Rain"), Scene(name="Dusk", text="Meet O'Déll"))
    gm.add(Note(name="Łucja O\u2019Dell"), Note(name="Other"), Plan(name="Night", scenes=scenes))
    line = journal.write_line(gm.campaign, "ODELL lied")
    gm.press("Ctrl+F")
    gm.type("odell")
    assert [row[0] for row in rows_of(pane.results)] == [
        "Łucja O\u2019Dell Note",
        "Dusk Meet O'Déll",
        f"{journal.date_text(line.date)} ODELL lied",
    ]
    gm.press("Down")
    assert [each.cursor.selectedText() for each in pane.page.reader.extraSelections()] == ["O'Déll"]
    gm.type("zz")
    assert pane.page is None
    gm.press("Esc")
    assert pane.page.title.text() == "Dusk"


def test_a_found_note_stays_open_while_the_word_is_typed_away(gm, pane):
    gm.add(Note(name="Inn", text="ale"))
    gm.press("Ctrl+F")
    gm.type("ale\n\n")
    gm.press("Backspace")
    gm.type("ms")
    assert gm.entry("note", "Inn").text == "alms"


def test_a_web_link_is_not_followed(gm, pane, click_link):
    showing(gm, Note(name="Inn", text="[a map](https://example.invalid/map)"))
    click_link(gm, pane.page.reader, "a map")
    assert "offline" in gm.message

import pytest

from gmdesk.campaign.players import handout_of
from gmdesk.campaign.prep import journal
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Note, Scene
from tests.scenes import listing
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
    gm.type("Deaf")
    assert pane.page.record.text == "Deaf"
    gm.press("Alt+Left")
    click_link(gm, pane.page.reader, "Old Tom")
    assert pane.page.title.text() == "Old Tom"


def test_a_rename_takes_its_links_along_and_no_others(gm, pane):
    text = "[[inn]], [[Troll]], [[Tro]]"
    gm.add(Scene(text=text))
    showing(gm, Note(name="Inn", text="x"))
    gm.press("F2", "Backspace")
    gm.type("Troll Bridge")
    assert gm.campaign.all(Scene)[0].text == "[[Troll Bridge]], [[Troll]], [[Tro]]"
    gm.press("Ctrl+Z")
    assert gm.campaign.all(Scene)[0].text == text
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
    gm.add(Note(name="Łucja O\u2019Dell"), Note(name="Other"), *listing("Night", *scenes))
    journal.write_line(gm.campaign, "ODELL lied")
    gm.press("Ctrl+F")
    gm.type("odell")
    assert [row[0] for row in rows_of(pane.results)] == [
        "Łucja O\u2019Dell Note",
        "Dusk Meet O'Déll",
        f"{journal.last_night(gm.campaign).title} ODELL lied",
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


def listed(pane):
    return [" ".join(row[0].split()) for row in rows_of(pane.list)]


def test_a_typed_folder_files_the_note_and_folds_by_keyboard(gm, pane):
    showing(gm, Note(name="Inn", text="x"), Note(name="Abbey"), Note(name="Ode", folder="Lore"))
    pane.page.details.folder.setFocus()
    gm.type("Towns / Ford")
    assert listed(pane) == ["▸ Lore", "▾ Towns", "▾ Ford", "Inn", "Abbey"]
    pane.list.setFocus()
    gm.press("Up", "Up", "Space")
    assert listed(pane) == ["▸ Lore", "▸ Towns", "Abbey"]
    gm.press("F2")
    gm.type("Lore/Places\n")
    assert gm.entry("note", "Inn").folder == "Lore/Places/Ford"
    gm.press("Del")
    assert gm.entry("note", "Inn").folder == "Lore/Ford"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.entry("note", "Inn").folder == "Towns/Ford"


def test_tags_are_typed_searched_and_filtered_by(gm, pane):
    showing(gm, Note(name="Inn", text="x"), Note(name="Guild", topic="faction", text="A ford"))
    pane.page.details.tags.setFocus()
    gm.type("#ford, act one")
    assert gm.entry("note", "Inn").tags == ("ford", "act one")
    assert [pane.filter.itemText(n) for n in range(4)] == [
        "All notes",
        "Factions",
        "#act one",
        "#ford",
    ]
    gm.press("Ctrl+F")
    gm.type("#ford")
    assert rows_of(pane.results) == [["Inn Note"]]
    gm.press("Esc")
    pane.filter.setFocus()
    gm.press("Down")
    gm.click("New note")
    assert listed(pane) == ["Guild Faction", "New note Faction"]
    gm.desk.show(Kind.NOTE, gm.entry("note", "Inn").id)
    assert pane.page.title.text() == "Inn"


def test_a_person_takes_stats_and_is_sent_into_a_fight(launch, table, choose):
    gm = launch(table)
    monster = gm.campaign.usable(Kind.MONSTER)[0]
    showing(gm, Note(name="Osric", topic="person", text="x"))
    choose(gm, "Take them", gm.pane("planner").page.details.stats_menu)
    gm.type(f"{monster.name}\n")
    gm.click("Fight")
    if not gm.campaign.running_fight:
        gm.press("Return")
    assert gm["Osric"].record.id == monster.id


def test_a_persons_own_stats_are_written_in_the_monster_editor(gm, pane, choose):
    showing(gm, Note(name="Osric", topic="person", text="x"))
    choose(gm, "Write them", pane.page.details.stats_menu)
    gm.retype(gm.dialog.editor, "hd", "4")
    gm.press("Tab", "Esc")
    gm.do("send-person")
    assert gm["Osric"].record.hd == 4


def test_a_heading_that_repeats_the_name_is_kept_but_not_read_twice(tiny, launch):
    [note] = tiny.add(Note(name="Reed Mill", text="# Reed Mill\n\nA wheel turns."))
    gm = launch(tiny)
    gm.desk.show(Kind.NOTE, note.id)
    gm.settle()
    assert gm.pane("planner").page.reader.toPlainText() == "A wheel turns."
    assert handout_of(note, gm.campaign.pictures).text == "A wheel turns."
    assert gm.campaign.get(Note, note.id).text == note.text

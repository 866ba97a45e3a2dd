"""What one Undo takes back, in every kind of editor."""

import pytest
from PySide6.QtWidgets import QApplication, QLineEdit

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Note, Scene
from gmdesk.ui.widgets import typing_runs


@pytest.fixture(autouse=True)
def pause(monkeypatch):
    """Time stands still, except when this is called."""
    pauses = []
    monkeypatch.setattr(typing_runs, "monotonic", lambda: 60.0 * len(pauses))
    return lambda: pauses.append(1)


def note_text(gm):
    gm.desk.show(Kind.NOTE, gm.add(Note(name="Inn"))[0].id)
    return gm.pane("planner").page.writer, lambda: gm.campaign.all(Note)[0].text


def note_name(gm):
    gm.desk.show(Kind.NOTE, gm.add(Note(name="Inn"))[0].id)
    return gm.pane("planner").page.title, lambda: gm.campaign.all(Note)[0].name


def scene_text(gm):
    gm.desk.show(Kind.SCENE, gm.add(Scene())[0].id)
    return gm.pane("planner").page.writer, lambda: gm.campaign.all(Scene)[0].text


def encounter_notes(gm):
    gm.desk.show(Kind.ENCOUNTER, gm.add(Encounter(name="Inn"))[0].id)
    return gm.pane("encounters").details.notes.widget, lambda: gm.campaign.all(Encounter)[0].notes


def encounter_name(gm):
    gm.desk.show(Kind.ENCOUNTER, gm.add(Encounter(name="Inn"))[0].id)
    return gm.pane("encounters").details.name, lambda: gm.campaign.all(Encounter)[0].name


def hero_field(gm, key):
    browser = gm.pane("party").browser
    browser.edit()
    return browser.editor.form.inputs[key].widget, lambda: str(getattr(gm.campaign.party[0], key))


def hero_notes(gm):
    return hero_field(gm, "notes")


def hero_name(gm):
    return hero_field(gm, "name")


def hero_xp(gm):
    return hero_field(gm, "xp")


def power_name(gm):
    rows, _ = hero_field(gm, "powers")
    field = next(w for w in rows.findChildren(QLineEdit) if w.accessibleName() == "Called")
    return field, lambda: gm.campaign.party[0].powers[0].name


def typing_in(gm, editor, text):
    field, saved = editor(gm)
    field.setFocus()
    gm.press("Ctrl+A")
    gm.type(text)
    return field, saved


@pytest.mark.parametrize(
    "editor",
    [
        *(note_text, note_name, scene_text, encounter_notes, encounter_name),
        *(hero_notes, hero_name, hero_xp, power_name),
    ],
)
def test_what_a_key_replaced_comes_back(tiny, launch, editor):
    gm = launch(tiny)
    _, saved = typing_in(gm, editor, "123")
    gm.press("Ctrl+A")
    gm.type("45")
    assert saved() == "45"
    gm.press("Ctrl+Z")
    assert saved() == "123"


def test_what_a_key_replaced_comes_back_after_a_restart(table, launch):
    gm = launch(table)
    _, saved = typing_in(gm, note_text, "A night's work")
    gm.press("Ctrl+A", "X")
    gm.restart()
    gm.press("Ctrl+Z")
    assert saved() == "A night's work"


def test_a_run_ends_at_a_deletion_a_pause_a_paste_and_leaving(tiny, launch, pause):
    gm = launch(tiny)
    field, saved = typing_in(gm, note_text, "One\ntwo")
    gm.press("Backspace", "Backspace")
    gm.type("en")
    pause()
    gm.type(" b")
    QApplication.clipboard().setText("c")
    gm.press("Ctrl+V")
    gm.type("d")
    field.clearFocus()
    field.setFocus()
    gm.type("e")
    field.paste()  # as its menu does
    history = []
    while saved():
        history.append(saved().removeprefix("One\n"))
        gm.press("Ctrl+Z")
    assert history == ["ten bcdec", "ten bcde", "ten bcd", "ten bc", "ten b", "ten", "t", "two"]


def test_each_removed_line_of_a_form_is_a_step(tiny, launch):
    gm = launch(tiny)
    hero_field(gm, "powers")
    gm.settle()
    gm.click("Remove this line")
    gm.click("Remove this line")
    gm.press("Ctrl+Z")
    assert len(gm.campaign.party[0].powers) == 1


@pytest.mark.parametrize("editor", [note_name, encounter_name, hero_name])
@pytest.mark.parametrize("erasing", [["Ctrl+A"], ["End", *["Backspace"] * 7]])
def test_links_follow_a_name_that_is_retyped_slowly(tiny, launch, pause, editor, erasing):
    gm = launch(tiny)
    field, saved = editor(gm)
    text = f"[[{saved()}]] [[Tro]] [[Troll]]"
    [scene] = gm.add(Scene(text=text))
    field.setFocus()
    for key in erasing:
        gm.press(key)
        pause()
    for letter in "Trolley":
        gm.type(letter)
        pause()
    assert gm.campaign.get(Scene, scene.id).text == "[[Trolley]] [[Tro]] [[Troll]]"
    gm.press("Ctrl+Z")
    assert gm.campaign.get(Scene, scene.id).text == text


@pytest.mark.parametrize("editor", [encounter_name, hero_name])
@pytest.mark.parametrize("typed", ["Mill", "A [b]", " "])
def test_a_name_that_its_links_could_not_follow_is_refused(tiny, launch, editor, typed):
    gm = launch(tiny)
    field, saved = editor(gm)
    name = saved()
    gm.add(Note(name="Mill", text=f"[[{name}]]"))
    field.setFocus()
    gm.press("Ctrl+A")
    gm.type(typed)
    gm.press("Tab")
    assert (saved(), gm.entry("note", "Mill").text) == (name, f"[[{name}]]")

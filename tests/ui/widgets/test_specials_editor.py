"""Making specials in the editors: from a ready-made one or from nothing, and never as JSON."""

import pytest
from PySide6.QtWidgets import QLabel

from gmdesk.core.records.specials import EVERYONE, Save, Special
from gmdesk.core.rulebook.special_form import special_form
from gmdesk.games.stripped_down.engine import creation
from gmdesk.ui.widgets.specials_editor import SpecialsEditor
from tests.ui.mouse import choose, titles


def texts(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]


def new_entry(gm, kind, name):
    gm.desk.commands.run(f"new-{kind}")
    gm.settle()
    gm.type(name)
    return gm.window.workspace.showing().browser.editor


def add_special(gm, specials, *path):
    """Picks from the menu, and gives the form that opens."""
    choose(gm, *path, button=specials.add)
    return next(box.fields for box in specials.boxes if box.toggle.isChecked())


def pick(gm, fields, key, text):
    box = fields.inputs[key].widget
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())
    gm.settle()


def retype(gm, fields, key, text):
    assert fields.inputs[key].widget.isVisible()
    fields.inputs[key].widget.setFocus()
    gm.press("Ctrl+A")
    gm.type(text)


def shown(fields):
    return {key for key, made in fields.inputs.items() if made.widget.isVisible()}


def test_the_form_has_every_field_of_a_special(game):
    [section] = special_form(game.terms)
    keys = {field.key.partition(".")[0] for line in section.lines for field in line}
    assert keys == set(Special.__struct_fields__)


def test_a_ready_made_special_shows_only_its_fields_and_reads_back(tiny, launch):
    gm = launch(tiny)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Hinder", "Paralysing touch")
    assert shown(fields) == {"name", "when", "on", "condition", "save.stat", "save.dc", "save.half"}
    retype(gm, fields, "save.dc", "17")
    assert gm.entry("monster", "Wyrm").specials[0].save == Save(stat="STR", dc=17)
    assert "STR 17" in specials.boxes[0].sentence.text()
    gm.click("Remove from this special: save")
    assert gm.entry("monster", "Wyrm").specials[0].save is None


def test_a_breath_is_built_from_nothing(tiny, launch):
    gm = launch(tiny)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Start from nothing")
    gm.type("Breath")
    choose(gm, "Damage", button=fields.add)
    gm.type("2")
    for part in ("A blast", "Uses a day", "A save to avoid it"):
        choose(gm, part, button=fields.add)
    pick(gm, fields, "save.stat", "DEX")
    fields.inputs["save.half"].widget.click()
    save = Save(stat="DEX", dc=15, half=True)
    breath = Special(name="Breath", damage="2", blast=2, uses=1, save=save)
    assert gm.entry("monster", "Wyrm").specials == (breath,)


def test_a_rallying_cry_is_built_from_menus_in_the_games_own_terms(stripped, launch):
    gm = launch(stripped)
    specials = new_entry(gm, "monster", "Captain").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Start from nothing")
    gm.type("Rallied")
    pick(gm, fields, "when", "Used as a secondary action")
    pick(gm, fields, "on", "Friends")
    choose(gm, "Several targets", button=fields.add)
    pick(gm, fields, "targets", "All of them")
    choose(gm, "A condition", button=fields.add)
    for path in (("It lasts", "1 round"), ("It also", "+2 to hit")):
        choose(gm, *path, button=gm.button("Pick from a list: Condition"))
    [cry] = gm.entry("monster", "Captain").specials
    assert (cry.when, cry.on, cry.targets) == ("quick", "friends", EVERYONE)
    assert "every friend: Rallied (+2 to hit, 1 round)" in specials.boxes[0].sentence.text()
    choose(gm, "A check to avoid it", button=fields.add)
    assert "save.dc" not in shown(fields)


def test_tiny_quest_is_offered_no_damage_that_ignores_armor(tiny, launch):
    gm = launch(tiny)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Attack", "Breath")
    fields.add.menu().aboutToShow.emit()
    assert "Healing" in titles(fields.add.menu())
    assert not [title for title in titles(fields.add.menu()) if "ignores" in title]


@pytest.mark.parametrize(
    ("part", "typed", "problem"),
    [
        ("A poison", "Moonmilk", "There is no poison called “Moonmilk”."),
        ("A summons", "2 Wyrm", "Wyrm summons itself, so each one would summon more."),
    ],
)
def test_a_special_that_cannot_work_says_why_and_is_kept(table, launch, part, typed, problem):
    gm = launch(table)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Start from nothing")
    choose(gm, part, button=fields.add)
    gm.type(typed)
    assert problem in texts(fields)
    gm.click("Change")
    assert problem in texts(specials)
    [kept] = gm.entry("monster", "Wyrm").specials
    assert typed in (kept.poison, kept.summon)


def test_an_emptied_field_stays_and_a_wrong_number_leaves_the_old_one(tiny, launch):
    gm = launch(tiny)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    fields = add_special(gm, specials, "Attack", "Breath")
    fields.inputs["damage"].widget.setFocus()
    gm.press("Ctrl+A", "Backspace")
    gm.type("1d4")
    retype(gm, fields, "uses", "150")
    assert "The uses must be a whole number from 0 to 99." in texts(fields)
    [breath] = gm.entry("monster", "Wyrm").specials
    assert (breath.damage, breath.uses) == ("1d4", 1)


def test_a_picked_monster_keeps_the_count_and_the_time(tiny, launch):
    gm = launch(tiny)
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    add_special(gm, specials, "Summon", "Call the pack")
    monsters = gm.button("Pick from a list: Summons")
    monsters.menu().aboutToShow.emit()
    first = titles(monsters.menu())[0]
    name = first.partition(" to ")[0]
    choose(gm, first, name, button=monsters)
    assert gm.entry("monster", "Wyrm").specials[0].summon == f"2 {name} for 3 rounds"


def test_a_carried_wand_gets_charges_and_a_special_behind_more(tiny, launch):
    gm = launch(tiny)
    gm.press("Return")
    carried = gm.pane("party").browser.editor.form.inputs["carried"].widget
    carried.add.click()
    carried.details[-1].toggle.click()
    page = carried.details[-1].page
    retype(gm, page, "name", "Wand")
    retype(gm, page, "charges", "3")
    add_special(gm, page.inputs["specials"].widget, "Attack", "Spit acid")
    wand = gm.hero("Brakka").carried[-1]
    assert (wand.name, wand.charges, wand.specials[0].name) == ("Wand", 3, "Spit acid")
    assert wand.specials[0].uses == 0  # its charges limit it, and they do not come back at dawn


def test_a_held_weapon_gets_a_stunning_special(stripped, launch):
    gm = launch(stripped)
    gm.press("Return")
    editor = gm.pane("party").browser.editor
    gm.button("More").click()
    weapons = [each for each in editor.findChildren(SpecialsEditor) if each.isVisible()]
    on_weapon = next(each for each in weapons if each.parent().parent() is not editor.form.page)
    add_special(gm, on_weapon, "Hinder", "Stunning jolt")
    assert gm.hero("Thok").primary.specials[0].condition == "Stunned 1 round"


def test_a_suggested_derp_brings_its_specials(stripped, launch):
    gm = launch(stripped)
    gm.press("Return")
    derp = next(each for each in creation.derp_ideas() if each.specials)
    choose(gm, derp.text, button=gm.button("Ideas for the derp"))
    assert gm.hero("Thok").derp.specials == derp.specials
    specials = gm.pane("party").browser.editor.form.inputs["derp.specials"].widget
    assert derp.specials[0].title in texts(specials)


def test_a_special_of_ones_own_joins_the_menu(table, launch):
    gm = launch(table)
    box = new_entry(gm, "special", "Mending").form.inputs["special"].widget
    choose(gm, "Healing", button=box.fields.add)
    gm.type("3")
    specials = new_entry(gm, "monster", "Wyrm").form.inputs["specials"].widget
    add_special(gm, specials, "My own", "Mending")
    assert gm.entry("monster", "Wyrm").specials == (Special(name="Mending", heal="3"),)


def test_ranks_are_picked_as_a_primary_and_a_secondary_in_one_undo_step(stripped, launch):
    def ranks():
        thok = gm.hero("Thok")
        return thok.strength, thok.dexterity, thok.mind, thok.charisma

    gm = launch(stripped)
    gm.press("Return")
    page = gm.pane("party").browser.editor.form.page
    pick(gm, page, "primary_stat", "Mind")
    assert ranks() == (12, 9, 6, 12)
    pick(gm, page, "secondary_stat", "Mind")
    assert ranks() == (12, 6, 9, 12)
    assert page.inputs["primary_stat"].widget.currentText() == "Dexterity"
    gm.press("Ctrl+Z")
    assert ranks() == (12, 9, 6, 12)

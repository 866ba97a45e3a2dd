"""What New leaves behind, and what a new special is called."""

import pytest
from PySide6.QtWidgets import QLineEdit

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.ui.widgets.specials_editor import ready_made


@pytest.mark.parametrize(("pane", "kind"), [("Ctrl+1", Kind.CHARACTER), ("Ctrl+4", Kind.MONSTER)])
def test_a_new_entry_is_kept_only_once_it_is_changed(launch, table, pane, kind):
    gm = launch(table)
    before = dict(gm.campaign.records(kind))
    gm.press(pane, "Ctrl+N", "Esc")
    assert gm.campaign.records(kind) == before
    gm.press("Ctrl+N")
    gm.type("Gloam")
    gm.press("Esc")
    added = [each.name for each in gm.campaign.records(kind).values() if each.id not in before]
    assert added == ["Gloam"]


def test_a_special_has_one_name_field(launch, table):
    gm = launch(table)
    gm.press("Ctrl+4", "Ctrl+Tab", "Ctrl+N")
    fields = gm.desk.window.findChildren(QLineEdit)
    names = [each for each in fields if each.isVisible() and each.accessibleName() == "Name"]
    assert [each.text() for each in names] == ["New special"]


def test_a_renamed_copy_of_a_special_is_offered_by_its_new_name(launch, table):
    gm = launch(table)
    copy = edits.duplicate(gm.campaign, gm.campaign.usable(Kind.SPECIAL)[0])
    edits.edit(gm.campaign, copy, {"name": "Frost"})
    picked = []
    [(name, pick)] = dict(ready_made(gm.campaign, picked.append))["My own"]
    pick()
    assert (name, picked[0].name) == ("Frost", "Frost")


def test_a_monsters_usual_ac_and_end_follow_its_hit_dice_until_they_are_changed(launch, tiny):
    gm = launch(tiny)
    gm.press("Ctrl+4", "Ctrl+N")
    editor = gm.pane("bestiary").browser.editor

    def numbers():
        monster = gm.entry("monster", "New monster")
        return monster.hd, monster.ac, monster.endurance

    gm.retype(editor, "hd", "12")
    assert numbers() == (12, 22, 4)
    gm.restart()
    gm.desk.show(Kind.MONSTER, gm.entry("monster", "New monster").id)
    gm.press("Return")
    editor = gm.pane("bestiary").browser.editor
    gm.retype(editor, "hd", "150")  # too many
    assert numbers() == (12, 22, 4)
    gm.retype(editor, "ac", "15")
    gm.retype(editor, "hd", "3")
    assert numbers() == (3, 15, 4)

"""Companions, the stash, and items from the sheet."""

import pytest
from PySide6.QtWidgets import QApplication

from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.games.tiny_quest.records.equipment import Item
from tests.ui.driver import rows_of
from tests.ui.mouse import choose, click_option

POTION = Item(name="Potion", quantity=2, charges=1, specials=(Special(heal="2"),))


def test_a_companion_comes_from_the_bestiary_and_joins_a_fight(table, launch):
    gm = launch(table)
    pane = gm.pane("party")
    pane.tabs.setCurrentIndex(1)
    monster = gm.campaign.usable(Kind.MONSTER)[0]
    gm.click("From the bestiary")
    click_option(gm, monster.name)
    gm.type("Rex\n")
    assert pane.selected().name == "Rex"
    assert "Companion" in pane.browser.card.toPlainText()
    gm.click("Print its card")
    assert gm.dialog.windowTitle() == "Print"
    gm.press("Esc")
    gm.fight(monster.name)
    assert "Rex" in gm.order


def test_a_companion_is_made_from_nothing(table, launch):
    gm = launch(table)
    gm.pane("party").tabs.setCurrentIndex(1)
    gm.click("New companion")
    gm.type("Rex")
    assert [each.name for each in gm.campaign.companions] == ["Rex"]


@pytest.mark.parametrize(
    ("kind", "pane"), [("companion", "party"), ("special", "bestiary"), ("condition", "bestiary")]
)
def test_find_anything_reveals_the_new_kinds(table, launch, kind, pane):
    gm = launch(table)
    gm.desk.commands.run(f"new-{kind}")
    gm.settle()
    gm.type("Zebedee")
    gm.pane("rules")
    gm.press("Ctrl+K")
    gm.type("zebedee\n")
    assert gm.window.workspace.current == pane
    assert gm.desk.selection().kind == kind


def test_a_potion_is_drunk_from_the_sheet(tiny, launch):
    tiny.edit("Brakka", carried=(POTION,), wounds=3)
    gm = launch(tiny)
    gm.click("Items and specials")
    choose(gm, "Use Potion x2")
    gm.click("Apply")
    assert (gm.hero("Brakka").wounds, gm.hero("Brakka").carried[0].quantity) == (1, 1)


def test_an_item_goes_through_the_stash_to_another(tiny, launch):
    tiny.edit("Brakka", carried=(Item(name="Rope"),))
    gm = launch(tiny)
    stash = gm.pane("party").stash
    assert not stash.isVisible()
    gm.click("Items and specials")
    choose(gm, "Put in the party's stash", "Rope")
    gm.click("Apply")
    gm.click("Rope")
    click_option(gm, "Wren")
    assert not gm.hero("Brakka").carried
    assert gm.hero("Wren").carried[-1].name == "Rope"
    assert not stash.isVisible()


def test_ready_for_a_level_is_the_first_badge(tiny, launch):
    tiny.edit("Brakka", xp=10, printed="an older sheet")
    tiny.do("condition", target="Brakka", condition="muddy")
    model = launch(tiny).pane("party").browser.list.model
    assert model.cell(model.rows[0], 0).badges[0].text == "Ready for level 2"


def test_only_a_split_party_is_offered_its_other_group(tiny, launch):
    gm = launch(tiny)
    gm.pane("party")
    with pytest.raises(AssertionError, match="no button"):
        gm.button("Switch to the other group")
    first, second, *_ = gm.campaign.party
    given = {"here": first.id, "elsewhere": second.id, "where": "Inn", "where else": "Mill"}
    gm.do(ActionKey.WHO_IS_HERE, raw=given)
    gm.settle()
    gm.click("Switch to the other group")
    assert gm.campaign.play_state.whereabouts == "Mill"


def test_an_empty_party_has_the_focus_on_new_character(new_table, game, launch):
    launch(new_table(game.key, []))
    assert QApplication.focusWidget().text().strip() == "New character"


def test_a_companions_wounds_show_in_the_list(table, launch):
    table.do("make-companion", monster="Ogre", name="Rex")
    table.do("damage", target="Rex", amount="1!")
    gm = launch(table)
    gm.press("Ctrl+1", "Ctrl+Tab")
    assert "1 damage taken" in rows_of(gm.pane("party").browser.list.table)[0][0]

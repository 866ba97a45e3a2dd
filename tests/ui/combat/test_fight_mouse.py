"""A fight with real dice and the mouse alone."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.specials import Special
from gmdesk.ui.widgets.cells import Badge, Words, share_out
from tests.table import stripped_enemy
from tests.ui.mouse import (
    choose,
    click_combatant,
    click_health,
    click_number,
    click_option,
    right_click_combatant,
    titles,
)


@pytest.fixture
def gm(tiny, launch):
    """Brakka, with +6 to hit and 2 damage, has the turn against two orcs of AC 11."""
    tiny.fight("2 orc grunt @1", 20, 15, 10, 5)
    return launch(tiny)


@pytest.fixture
def brawl(stripped, launch):
    """Thok, who needs 9+, has the turn against two dummies with no shields."""
    stripped.add(stripped_enemy("Dummy", hearts=20, shields=0))
    stripped.fight("2 dummy")
    return launch(stripped)


def place_of(gm, widget):
    return QRect(widget.mapTo(gm.window, QPoint()), widget.size())


def test_a_fight_is_set_up_with_clicks(tiny, launch):
    gm = launch(tiny)
    gm.pane("combat")
    gm.click("Unplanned fight")
    for name in ("Orc Grunt", "Troll", "Orc Grunt"):
        click_option(gm, name)
    assert gm.console.field.text() == "2 Orc Grunt, Troll"
    gm.click("Apply")
    click_number(gm, 17)
    gm.click("Roll it")
    assert gm["Brakka"].seat.initiative == 17
    assert (len(gm.order), gm.campaign.running_fight.round) == (7, 1)


def test_a_tiny_quest_attack_is_four_clicks(gm):
    gm.click("Attack")
    click_combatant(gm, "Orc Grunt 2")
    click_number(gm, 5)
    gm.click("Apply")
    assert gm["Orc Grunt 2"].wounds == 2


def test_a_face_that_was_clicked_by_mistake_can_be_changed(gm):
    gm.click("Attack")
    click_combatant(gm, "Orc Grunt 2")
    click_number(gm, 5)
    click_number(gm, 4)
    gm.click("Apply")
    assert gm["Orc Grunt 2"].wounds == 0


def test_a_stripped_down_attack_with_its_damage_is_four_clicks(brawl):
    brawl.click("Attack")
    click_combatant(brawl, "Dummy 2")
    click_number(brawl, 9)
    click_number(brawl, 7)
    assert brawl["Dummy 2"].wounds == 7


@pytest.mark.parametrize(("is_wanted", "effects"), [(True, ["stunned"]), (False, [])])
def test_a_special_that_damage_may_set_off_is_offered_before_the_last_click(
    brawl, is_wanted, effects
):
    jolt = Special(name="Jolt", when="hit", at_least=5, condition="stunned 1")
    brawl.edit("Thok", specials=(jolt,))
    brawl.click("Attack")
    click_combatant(brawl, "Dummy 2")
    click_number(brawl, 9)
    [switch] = [chip for chip in brawl.console.switches.chips if "Jolt" in chip.text]
    if not is_wanted:
        brawl.click(switch.text)
    click_number(brawl, 7)
    assert brawl["Dummy 2"].wounds == 7
    assert [each.name.lower() for each in brawl["Dummy 2"].effects] == effects


def test_a_stripped_down_attack_with_a_warning_is_four_clicks_too(brawl):
    brawl.do("attack", "1", target="Dummy 1")
    brawl.do("attack", "1", target="Dummy 1")
    brawl.click("Attack")
    click_combatant(brawl, "Dummy 2")
    click_number(brawl, 20)
    assert "already attacked" in brawl.console.remark.text()
    click_number(brawl, 4)
    assert brawl["Dummy 2"].wounds == 4


def test_an_attack_lists_the_enemies_first(gm):
    gm.click("Attack")
    names = [option.label for _, option in gm.console.dialogue.options]
    assert names[:2] == ["Orc Grunt 1", "Orc Grunt 2"]


def test_a_click_on_the_last_choice_applies_it(gm):
    gm.do("condition", target="Wren", condition="muddy")
    gm.press("Shift+C")
    click_option(gm, "Wren")
    assert (gm.effects("Wren"), gm.console.dialogue) == ([], None)


def test_the_dialog_is_as_tall_as_its_question_needs(tiny, launch):
    gm = launch(tiny)
    gm.pane("party")
    gm.desk.perform(ActionKey.CONDITION)
    gm.settle()
    gm.settle()
    corner, short = gm.dialog.pos(), gm.dialog.height()
    assert not gm.console.options.verticalScrollBar().maximum()
    click_option(gm, "Wren")
    gm.settle()
    assert (gm.dialog.pos(), short < 350, gm.dialog.height() > 500) == (corner, True, True)


def test_a_typed_condition_that_is_not_the_listed_one_says_so(gm):
    gm.type(f"c{gm.label('Wren')}burn")
    assert "not the listed Burning" in gm.console.remark.text()
    gm.press("Down")
    assert not gm.console.remark.isVisible()
    gm.press("Return")
    assert [each.name for each in gm["Wren"].effects] == ["Burning"]


def test_strangers_in_a_line_up_are_named_as_such(stripped, launch):
    gm = launch(stripped)
    gm.press("Ctrl+I")
    gm.type("bandit, 2 thug")
    assert gm.console.remark.text() == "Not in the bestiary, and so rolled: Thug."


def test_moves_are_ticked_off_only_in_a_fight(stripped, launch):
    gm = launch(stripped)
    offers = gm.pane("combat").actor.offers
    assert not any(chip.text.startswith("Move") for chip in offers.chips)
    gm.fight("bandit")
    assert any(chip.text.startswith("Move") for chip in offers.chips)


def test_a_click_on_a_pip_sets_the_damage(gm):
    click_health(gm, "Wren", 3)
    assert gm["Wren"].wounds == 3
    click_health(gm, "Wren", 2)
    assert gm["Wren"].wounds == 1
    click_health(gm, "Wren", 4)
    assert "survival" in gm.console.title.text().lower()


def test_a_click_on_a_heart_passes_shields(brawl):
    click_health(brawl, "Thok", 20)
    assert brawl.vitals("Thok").health.filled == 19
    click_health(brawl, "Thok", 22)
    assert brawl.vitals("Thok").health.filled == 22


def test_hearts_that_are_too_many_to_draw_are_clicked_on_their_bar(stripped, launch):
    stripped.add(stripped_enemy("Hulk", hearts=100, shields=0))
    stripped.fight("hulk")
    gm = launch(stripped)
    click_health(gm, "Hulk", 51)
    assert gm.vitals("Hulk").health.filled == 50


def test_a_condition_and_its_length_are_picked_for_several(gm):
    gm.click("Condition")
    click_combatant(gm, "Orc Grunt 1", Qt.KeyboardModifier.ControlModifier)
    click_combatant(gm, "Orc Grunt 2")
    gm.click("Next")
    click_option(gm, "Asleep")
    gm.click("Lasts")
    choose(gm, "Lasts 2 rounds")
    gm.click("Apply")
    for name in ("Orc Grunt 1", "Orc Grunt 2"):
        assert [(each.name, each.ends - gm.clock) for each in gm[name].effects] == [("Asleep", 12)]


def test_plus_takes_several_targets(gm):
    gm.type(f"d+{gm.label('Wren')}{gm.label('Odo')}\n1\n")
    assert [gm[name].wounds for name in ("Brakka", "Wren", "Odo")] == [0, 1, 1]


def test_a_right_click_gives_a_rows_actions(gm):
    right_click_combatant(gm, "Orc Grunt 1")
    choose(gm, "Damage")
    click_number(gm, 1)
    assert (gm["Orc Grunt 1"].wounds, gm.tracker.actor.name.text()) == (1, "Brakka")
    right_click_combatant(gm, "Orc Grunt 2")
    choose(gm, "Brakka attacks Orc Grunt 2")
    click_number(gm, 5)
    gm.click("Apply")
    assert gm["Orc Grunt 2"].wounds == 2


def test_no_menu_of_a_fight_is_long(gm):
    menus = [right_click_combatant(gm, "Orc Grunt 1")]
    menus[0].hide()
    gm.button("More").click()
    menus.append(QApplication.activePopupWidget())
    assert all(4 <= len(titles(menu)) <= 12 for menu in menus)
    menus[1].close()
    assert all(len(titles(menu)) <= 24 for menu in gm.window.menuBar().findChildren(QMenu))


def test_buttons_stay_put_as_turns_pass_and_warnings_come(gm):
    places = set()
    for _ in gm.order:
        places.add(place_of(gm, gm.button("Whole turn")).topLeft().toTuple())
        gm.click("Next turn")
    assert len(places) == 1
    seen = []
    for _ in range(2):  # the second attack of a turn brings a warning
        gm.click("Attack")
        click_combatant(gm, "Orc Grunt 1")
        parts = (gm.console.pad, gm.console.go, gm.button("Two attacks"), gm.button("Cancel"))
        seen.append((gm.console.remark.isVisible(), [place_of(gm, each) for each in parts]))
        click_number(gm, 1)
        gm.click("Apply")
    assert seen == [(False, seen[0][1]), (True, seen[0][1])]


def test_buttons_beside_a_map_stay_put_when_a_roll_falls_due(tiny, launch):
    tiny.fight("14 orc gr @1", 20, 19, 18, 17)
    tiny.do("toggle-grid")
    gm = launch(tiny)
    for height in range(680, 720, 8):  # at some heights the order gains a row
        gm.window.resize(1340, height)
        gm.settle()
        before = place_of(gm, gm.button("Whole turn"))
        gm.do("damage", target="Wren", amount="9")
        gm.settle()
        assert gm.window.workspace.due.isVisible()
        assert place_of(gm, gm.button("Whole turn")) == before
        gm.campaign.undo()


def test_no_toast_covers_a_button(tiny, launch, qtbot):
    gm = launch(tiny)
    gm.pane("party")
    buttons = [each for each in gm.window.findChildren(QAbstractButton) if each.isVisible()]

    def covers_one():
        return any(gm.window.toast.geometry().intersects(place_of(gm, each)) for each in buttons)

    gm.desk.say("A message that is long enough to reach the buttons under the party's list")
    assert covers_one()
    qtbot.waitUntil(lambda: not covers_one(), timeout=1000)
    assert gm.window.toast.isVisible()


def test_the_tracker_says_what_is_left_and_what_is_about_to_fire(brawl):
    assert brawl.tracker.actor.standing.text() == "still has 2 attacks, move, secondary action"
    assert not brawl.tracker.upcoming.isVisible()
    brawl.click("Move")
    assert brawl.tracker.actor.standing.text() == "still has 2 attacks, secondary action"
    brawl.do("condition", target="Pip", condition="burning 3 1d4 damage")
    assert brawl.tracker.upcoming.text() == "Coming up: Pip: burning"


def test_a_monster_with_no_specials_shows_nothing_new(gm):
    gm.next_turn(4)
    assert (gm.active, gm.tracker.actor.standing.text()) == ("Orc Grunt 1", "")


@pytest.mark.parametrize("action", ["Attack", "Whole turn"])
def test_a_hidden_attacker_is_offered_for_revealing(tiny, launch, action):
    tiny.add(replace(tiny.entry("monster", "Orc Grunt"), name="Lurker"))
    tiny.fight("lurker hidden @30", 20, 15, 10, 5)
    gm = launch(tiny)
    gm.click(action)
    click_combatant(gm, "Brakka")
    assert gm.console.dialogue.shown.stage.active.seat.hidden
    gm.click("Reveal Lurker")
    if action == "Attack":
        click_number(gm, 1)
    gm.click("Apply")
    assert not gm["Lurker"].seat.hidden


def test_with_no_party_the_actions_show_only_when_something_is_asked(new_table, launch):
    gm = launch(new_table("tiny-quest", []))
    assert not gm.pane("combat").moves.isVisible()
    gm.click("Unplanned fight")
    gm.type("troll\n")
    assert [line.text for line in gm.tracker.log.model.rows] == ["A fight begins: Troll"]


@pytest.mark.parametrize("room", [40, 50, 70])
def test_a_lone_badge_is_cut_short_and_never_counted(qapp, room):
    badge = Badge("Frightened, 3 rounds")
    assert share_out(Words("", badges=(badge,)), room)[1] == [badge]

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gmdesk.campaign.prep import edits, plans
from gmdesk.core import limits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import (
    Encounter,
    EncounterLine,
    JournalLine,
    Link,
    Note,
    Plan,
    Scene,
    Treasure,
)
from tests.scenes import listing
from tests.ui.driver import rows_of


def scenes(gm):
    return plans.scenes_of(gm.campaign, gm.campaign.all(Plan)[0])


def scene_names(gm):
    return [scene.name for scene in scenes(gm)]


def with_scenes(gm, *scenes):
    plan, *_ = gm.add(*listing("Night", *scenes))
    pane = gm.pane("planner")
    gm.click_row(pane.list, 1)
    return plan


def test_a_plan_is_written_from_nothing_by_keyboard_and_survives_a_restart(gm):
    gm.click("New plan")
    gm.type("Ford\nCrossing\nIt **rains**.")
    gm.press("Esc")
    assert gm.pane("planner").page.reader.toPlainText().strip() == "It rains."
    gm.restart()
    [plan] = gm.campaign.all(Plan)
    assert (plan.name, scene_names(gm), scenes(gm)[0].text) == (
        "Ford",
        ["Crossing"],
        "It **rains**.",
    )


def test_typing_is_one_undo_step_and_undo_goes_to_the_scene(gm, pane):
    with_scenes(gm, Scene(name="A", text="a"), Scene(name="B", text="b"))
    gm.press("Down", "Return")
    gm.type("ell")
    gm.press("Ctrl+Z")
    assert pane.page.writer.toPlainText() == "b"
    gm.press("Ctrl+Shift+Z", "Esc", "Up")
    assert scenes(gm)[1].text == "bell"
    gm.pane("party")
    gm.press("Ctrl+Z")
    assert pane.isVisible()
    assert (pane.page.title.text(), pane.page.reader.toPlainText().strip()) == ("B", "b")
    assert gm.message == "Undone: Write in B"


def test_scenes_are_added_moved_and_deleted(gm, pane):
    with_scenes(gm, Scene(name="A"), Scene(name="B"))
    gm.click("Add a scene")
    gm.type("C")
    gm.press("Esc", "Alt+Up", "Alt+Up", "Alt+Up")
    assert scene_names(gm) == ["C", "A", "B"]
    gm.press("Down", "Down", "Del")
    assert (scene_names(gm), pane.page.title.text()) == (["C", "A"], "A")
    gm.press("Ctrl+Z")
    assert (scene_names(gm), pane.page.title.text()) == (["C", "A", "B"], "B")
    gm.press("Del", "Del", "Del")
    assert "no scenes" in pane.page.reader.toPlainText()


def test_a_plan_is_duplicated_renamed_and_deleted(gm, pane, choose):
    plan = with_scenes(gm, Scene(name="A", text="a"))
    gm.press("Up")
    choose(gm, "Duplicate", pane.page.more)
    gm.type("Next week")
    copy = gm.entry("plan", "Next week")
    assert [each.text for each in plans.scenes_of(gm.campaign, copy)] == ["a"]
    assert copy.scenes != plan.scenes
    choose(gm, "Delete", pane.page.more)
    assert gm.campaign.all(Plan) == [plan]
    choose(gm, "Delete", pane.page.more)
    assert (pane.page, gm.campaign.all(Scene)) == (None, [])


def test_one_click_starts_the_samples_fight(sample):

    number, link = next(
        (n, link)
        for n, s in enumerate(scenes(sample))
        for link in s.links
        if link.kind == "encounter"
    )
    sample.click_row(sample.pane("planner").list, number + 1)
    sample.click("Start")
    if sample.console.dialogue:  # it shows the monsters' initiative first
        sample.press("Return")
    assert sample.campaign.running_fight.name == sample.campaign.get(Encounter, link.id).name
    assert sample.tracker.isVisible()


def test_one_click_springs_the_trap(launch, table):
    gm = launch(table)
    trap = gm.campaign.usable(Kind.TRAP)[0]
    with_scenes(gm, Scene(links=(Link(Kind.TRAP, trap.id),)))
    gm.click("Spring")
    asked = gm.console.dialogue.question.prompt
    assert trap.name in asked


def test_treasure_is_added_and_handed_out(launch, table, choose):
    gm = launch(table)
    with_scenes(gm, Scene())
    choose(gm, "Treasure", gm.pane("planner").page.things.add)
    assert gm.dialog.amount.isVisible() == bool(gm.desk.game.currency)
    gm.type("A key\n")
    assert scenes(gm)[0].treasure == (Treasure(name="A key"),)
    gm.click("Hand out")
    gm.type("a")
    if gm.dialog:
        gm.press("Return")
    assert gm.campaign.all(JournalLine)[-1].text == f"{gm.campaign.party[0].name} takes A key"


def test_loot_goes_to_everyone(gm):
    with_scenes(gm, Scene(treasure=(Treasure(name="The toll box", amount=2),)))
    before = [hero.loot for hero in gm.campaign.party]
    gm.click("Hand out")
    if gm.dialog:
        gm.press("Return")
    assert [hero.loot for hero in gm.campaign.party] == [loot + 2 for loot in before]


def test_things_are_picked_made_and_taken_out(gm, pane, choose):
    with_scenes(gm, Scene())
    things = pane.page.things
    choose(gm, "Monster", things.add)
    gm.type("troll\n")
    choose(gm, "Person", things.add)
    gm.type("Maud\n")
    assert [row[0] for row in rows_of(things.table)] == ["Troll Monster", "Maud Person"]
    assert gm.campaign.all(Note)[0].topic == "person"
    gm.click_row(things.table, 0)
    assert pane.page.peek.card.blocks[0].text == "Troll"
    gm.press("Del")
    edits.edit(gm.campaign, gm.entry("note", "Maud"), {"name": "Old Maud"})
    assert [row[0] for row in rows_of(things.table)] == ["Old Maud Person"]


def test_a_link_in_a_scene_is_read_beside_it(gm, pane, click_link):
    with_scenes(gm, Scene(text="Ask [[wren]] about `[[code]]`."))
    assert pane.page.reader.toPlainText().strip() == "Ask wren about [[code]]."
    click_link(gm, pane.page.reader, "wren")
    assert pane.page.peek.card.blocks[0].text == "Wren"
    gm.click("Open")
    assert gm.desk.selection().name == "Wren"


def test_a_paste_past_the_limit_is_refused_and_the_text_kept(gm, pane):
    with_scenes(gm, Scene(text="kept\u00a0so"))
    gm.press("Return")
    QApplication.clipboard().setText("x" * limits.TEXT_LENGTH)
    gm.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert "at most 200,000" in gm.message
    gm.type("!")
    assert scenes(gm)[0].text == "kept\u00a0so!"


@pytest.mark.parametrize(
    ("button", "command", "name"),
    [("Print the pack", "print-pack", "Night"), ("Show", "show-handout", "Notice")],
)
def test_buttons_run_commands_on_the_right_record(gm, monkeypatch, button, command, name):
    [note] = gm.add(Note(name="Notice", topic="handout"))
    with_scenes(gm, Scene(links=(Link(Kind.NOTE, note.id),)))
    ran = []
    commands = gm.desk.commands.all
    spy = replace(commands[command], run=lambda: ran.append(gm.desk.selection().name))
    monkeypatch.setitem(commands, command, spy)
    gm.click(button)
    assert ran == [name]


def test_handed_out_treasure_is_marked_in_the_same_undo_step(table, launch):
    table.add(*listing("Night", Scene(treasure=(Treasure(name="A silver key"),))))
    gm = launch(table)
    gm.pane("planner")
    gm.press("Down")
    gm.click("Hand out")
    gm.type("a\n")
    assert scenes(gm)[0].treasure[0].given
    gm.press("Ctrl+Z")
    assert not scenes(gm)[0].treasure[0].given
    assert not gm.campaign.records(Kind.JOURNAL)


def fights(gm, *names):
    slots = (EncounterLine(monster=gm.entry("monster", "Troll").id),)
    made = gm.add(*(Encounter(name=name, slots=slots) for name in names))
    return [Link(each.kind, each.id) for each in made]


def test_f5_starts_the_scenes_own_fight_and_asks_where_there_is_none(gm):
    ford, kiln, boss = fights(gm, "Ford", "Kiln", "Boss")
    with_scenes(gm, Scene(links=(ford,)), Scene(links=(kiln, boss)))
    gm.press("Down", "F5")
    assert gm.campaign.running_fight.name == "Kiln"
    gm.do("end-fight")
    gm.pane("planner")
    gm.press("F5")
    assert gm.campaign.running_fight.name == "Boss"
    gm.do("end-fight")
    gm.pane("party")
    gm.press("F5")
    assert gm.console.prompt.text() == "Which encounter?"


def test_the_arrows_reach_a_scenes_things_and_plus_adds_one(gm, pane):
    with_scenes(gm, Scene(links=tuple(fights(gm, "Kiln", "Boss"))))
    gm.press("+")
    assert QApplication.activePopupWidget() is pane.page.things.add.menu()
    gm.press("Esc", "Right", "Left")
    assert pane.list.hasFocus()
    gm.press("Right", "Down", "Return")
    assert gm.campaign.running_fight.name == "Boss"


def test_a_scene_is_found_by_name_and_is_still_open_after_a_restart(gm):
    with_scenes(gm, Scene(name="The ford"), Scene(name="The kiln"))
    gm.press("Ctrl+K")
    gm.type("the kiln\n")
    assert gm.pane("planner").page.title.text() == "The kiln"
    gm.restart()
    assert gm.pane("planner").page.title.text() == "The kiln"


def test_f2_renames_from_within_the_text(gm):
    with_scenes(gm, Scene(name="Old"))
    gm.press("Return", "F2")
    gm.type("New")
    assert scene_names(gm) == ["New"]

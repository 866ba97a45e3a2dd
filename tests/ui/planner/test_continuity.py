"""From one night to the next in the window: adventures, Last time, reminders and a split party."""

import pytest
from PySide6.QtWidgets import QLabel

from gmdesk.campaign.play.fight_notes import reminders_in
from gmdesk.campaign.prep import edits, journal, nights, plans
from gmdesk.core.records.calendar import Reminder
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, EncounterLine, Link, Note, Plan, Scene
from gmdesk.ui.planner.context import LAST_TIME
from tests.printing.reader import printed
from tests.scenes import listing
from tests.ui.driver import rows_of


def listed(gm):
    return [" ".join(row[0].split()) for row in rows_of(gm.pane("planner").list)]


def banners(gm):
    gm.settle()
    labels = gm.window.findChildren(QLabel)
    shown = (
        each for each in labels if each.isVisible() and each.parent().property("role") == "banner"
    )
    return [each.text() for each in shown if each.text()]


def test_a_night_picks_from_an_adventure_and_the_rest_carry_over(gm, pane):
    saga, *_ = gm.add(*listing("Saga", *(Scene(name=n, text=n) for n in "ABC"), holder=Adventure))
    gm.desk.show(Kind.ADVENTURE, saga.id)
    gm.click("Plan a night")
    gm.press("Down", "Down", "Space", "Up", "Up", "Space", "Return")
    assert listed(gm) == ["Night 1", "1 C", "2 A", "▸ Saga Adventure"]
    gm.press("Down", "Space")
    gm.click("Carry over")
    gm.click_row(pane.list, 4)
    assert listed(gm) == [
        "Night 2",
        "1 A",
        "Night 1",
        "✓ C",
        "▾ Saga Adventure",
        "1 A",
        "2 B",
        "✓ C",
    ]
    gm.click_row(pane.list, 1)
    gm.press("Del")
    assert (gm.entry("plan", "Night 2").scenes, len(gm.campaign.all(Scene))) == ((), 3)


def test_an_adventure_is_written_from_nothing(gm, pane):
    gm.click("New adventure")
    gm.type("Saga\nA flood.")
    gm.click("Add a scene")
    gm.type("Ford")
    [saga] = gm.campaign.all(Adventure)
    assert (saga.name, saga.text, plans.scenes_of(gm.campaign, saga)[0].name) == (
        "Saga",
        "A flood.",
        "Ford",
    )


def test_a_scene_moves_to_another_night_and_one_in_no_plan_is_still_listed(gm, pane):
    gm.add(*listing("One", Scene(name="A")), Plan(name="Two"))
    gm.desk.show(Kind.SCENE, gm.entry("scene", "A").id)
    dict(dict(filter(None, pane.page.menu()))["Move to another night"])["Two"]()
    assert (listed(gm), pane.page.title.text()) == (["Two", "1 A", "One"], "A")
    dict(filter(None, pane.page.menu()))["Take it out of this plan"]()
    assert listed(gm) == ["Two", "One", "A In no plan"]


def test_the_campaign_opens_on_last_time_once_a_night_is_written_up(launch, table, click_link):
    table.add(
        *listing("Night 1", Scene(name="Ford", text="x")), Note(name="The bell", topic="thread")
    )
    gm = launch(table)
    gm.desk.commands.run("who-is-here")
    gm.settle()
    gm.dialog.where.setFocus()
    gm.type("At the mill\n")
    gm.press("Ctrl+J")
    gm.click("Write a recap")
    gm.type("We **won**.")
    gm.pane("party")
    gm.restart()
    pane = gm.window.workspace.showing()
    assert (pane.location, pane.page.reader.toPlainText().strip()) == (LAST_TIME, "We won.")
    assert all(each in pane.page.standing.toPlainText() for each in ("At the mill", "The bell"))
    pack = printed(gm.campaign, "pack").text
    assert all(each in pack for each in ("Last time", "We won.", "At the mill", "The bell"))
    click_link(gm, pane.page.standing, "close")
    assert "The bell" not in pane.page.standing.toPlainText()
    gm.click("Go on with Night 1")
    assert pane.page.title.text() == "Ford"


def test_in_the_middle_of_a_night_it_opens_where_the_gm_was(gm):
    gm.press("Ctrl+J")
    gm.type("We set out\n")
    gm.pane("bestiary")
    gm.restart()
    assert gm.window.workspace.current == "bestiary"


def test_a_reminder_comes_up_by_the_worlds_calendar_until_it_is_ticked_off(launch, table):
    gm = launch(table)
    gm.desk.commands.run("calendar")
    gm.dialog.months.setPlainText("Thaw 2\nSun 30")
    gm.dialog.weekdays.setText("Moon, Forge")
    gm.dialog.year.setValue(412)
    gm.click("Keep")
    assert gm.window.workspace.header.clock.text() == " Moon 1 Thaw 412, 08:00"
    gm.desk.commands.run("remind")
    gm.settle()
    gm.type("Pay [[Osric]]\n1 sun\n")
    if gm.dialog:
        gm.press("Return")
    gm.do("new-day")
    assert banners(gm) == []
    gm.do("pass-time", time="3 days")
    gm.restart()
    assert banners(gm) == ["Moon 1 Sun 412, 06:00: Pay Osric"]
    gm.click("Done")
    assert (banners(gm), gm.campaign.all(Reminder)[0].done) == ([], True)
    gm.press("Ctrl+Z")
    assert len(banners(gm)) == 1


@pytest.mark.parametrize("typed", ["the ransom", "saga", "kiln"])
def test_ctrl_k_finds_a_reminder_an_adventure_and_a_scene_by_its_text(gm, typed):
    gm.add(
        Reminder(text="The ransom", due=10**6),
        *listing("Saga", Scene(text="A kiln"), holder=Adventure),
    )
    gm.pane("party")
    gm.press("Ctrl+K")
    gm.type(f"{typed}\n")
    page = gm.window.workspace.showing().page
    shown = page.standing if page.location == LAST_TIME else page.reader
    assert typed in f"{page.title.text()} {shown.toPlainText()}".lower()


def test_the_scene_and_its_reminders_are_read_during_the_fight(launch, table):
    line = EncounterLine(monster=table.campaign.usable(Kind.MONSTER)[0].id)
    [ford] = table.add(Encounter(name="Ford", slots=(line,), notes="- **Round 2:** the bank slips"))
    table.add(*listing("Night", Scene(text="Reeds move.", links=(Link(Kind.ENCOUNTER, ford.id),))))
    table.do("start", encounter="Ford")
    while not table.campaign.running_fight.round:
        table.do("initiative")
    table.do("remind", text="Rain", when="every 2 rounds")
    gm = launch(table)
    gm.press("F4")
    notes = gm.tracker.notes
    assert (notes.isVisible(), "Reeds move." in notes.toPlainText(), banners(gm)) == (
        True,
        True,
        [],
    )
    gm.press(*["Space"] * len(gm.order))
    assert banners(gm) == ["Round 2: Rain  ·  the bank slips"]
    gm.press("A", "Esc")
    assert notes.isVisible()
    gm.press(*["Space"] * len(gm.order))
    assert banners(gm) == []


def test_only_a_line_that_starts_with_its_round_is_a_reminder():
    text = "In round 2: no\n> Every round: *smoke*\nRound table: no\n%%round 12: boom%%\nRound 3:"
    assert reminders_in(text) == (("*smoke*", 0, 1), ("boom%%", 12, 0))


def test_a_split_party_is_two_groups_each_with_its_own_fight(launch, table):
    gm = launch(table)
    first, second, third, missing = gm.campaign.party
    edits.edit(gm.campaign, missing, {"absent": True})
    gm.desk.commands.run("who-is-here")
    gm.dialog.choices[third.id].button(1).click()
    gm.dialog.where_else.setText("the mill")
    gm.click("Keep")
    assert banners(gm) == [f"Elsewhere: {third.name} (the mill)"]
    gm.fight(gm.campaign.example_lineup)
    ours = gm.campaign.running_fight
    assert {seat.id for seat in ours.seats if not seat.monster} == {first.id, second.id}
    gm.click("Switch to them")
    assert ([who.id for who in gm.stage.heroes], gm.campaign.running_fight) == ([third.id], None)
    assert gm.campaign.play_state.whereabouts == "the mill"
    gm.click("Switch to them")
    assert gm.campaign.running_fight.id == ours.id
    gm.click("Reunite")
    assert ([each.absent for each in gm.campaign.party], banners(gm)) == ([False] * 3 + [True], [])


def test_a_trap_sprung_from_its_scene_is_marked_and_can_be_set_again(launch, table, choose):
    trap = table.campaign.usable(Kind.TRAP)[0]
    table.add(*listing("Night", Scene(text="x", links=(Link(Kind.TRAP, trap.id),))))
    gm = launch(table)
    things = gm.pane("planner").page.things
    gm.click("Spring")
    gm.type("a")
    for _ in range(6):
        if gm.dialog:
            gm.press("Return")
    assert rows_of(things.table)[0][0].endswith("Sprung")
    gm.click_row(things.table, 0)
    choose(gm, "Set ", things.add)
    assert gm.campaign.all(Scene)[0].sprung == ()


def by_palette(gm, words):
    gm.press("Ctrl+K")
    gm.type(words)
    gm.press("Return")


def test_the_palette_adds_a_scene_and_carries_a_night_over(gm):
    plan, played, _ = gm.add(*listing("Night 1", Scene(name="A"), Scene(name="B")))
    nights.mark_played(gm.campaign, played, plan, played=True)
    gm.pane("party")
    by_palette(gm, "add a scene")
    by_palette(gm, "carry over")
    assert [len(each.scenes) for each in gm.campaign.all(Plan)] == [1, 2]


def test_the_journals_key_writes_the_recap_of_a_night_that_has_just_been_ended(gm):
    journal.write_line(gm.campaign, "They left.")
    by_palette(gm, "end the night")
    gm.press("Ctrl+J")
    gm.type("We fled.")
    assert [each.recap_text for each in journal.nights(gm.campaign)] == ["We fled."]

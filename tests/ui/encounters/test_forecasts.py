from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link, Plan, Scene
from gmdesk.ui.odds.odds import OddsPanel
from tests.forecast.asking import encounter, forecast_of
from tests.ui.driver import rows_of, run_until
from tests.ui.encounters.waiting import finish_work


def test_a_newer_change_cancels_the_older_run(building, table):
    gm, pane = building(table, "ogre")
    gm.click("+1")
    finish_work(gm)
    assert pane.side.live.forecast == forecast_of(gm, "2 ogre", fights=40)
    assert pane.side.live.verdict.text() == pane.side.live.forecast.verdict


def test_typing_a_note_does_not_start_the_forecast_again(building, tiny):
    gm, pane = building(tiny, "ogre")
    finish_work(gm)
    edits.edit(gm.campaign, pane.selected(), {"notes": "Asleep."})
    assert not pane.side.live.worker.is_busy


def test_it_follows_wounds_unless_the_party_is_taken_as_rested(building, tiny):
    gm, pane = building(tiny, "4 orc gr")
    finish_work(gm)
    rested = pane.side.live.forecast
    for hero in gm.campaign.party:
        edits.edit(gm.campaign, hero, {"wounds": 3})
    finish_work(gm)
    assert pane.side.live.forecast.rating > rested.rating
    pane.side.state.setFocus()
    gm.press("Down")
    finish_work(gm)
    assert pane.side.live.forecast == rested


def test_an_empty_side_is_explained(building, new_table):
    _, pane = building(new_table("tiny-quest", []), "troll")
    assert "No one in the party" in pane.side.live.problem.text()
    assert not pane.side.live.answer.isVisible()


def test_harder_is_one_undo_step(building, tiny):
    gm, pane = building(tiny, "14 orc gr")  # well inside its rating, since few fights are played
    gm.press("Ctrl+]")
    finish_work(gm)
    assert pane.selected().slots[0].count > 14
    gm.press("Ctrl+Z")
    assert pane.selected().slots[0].count == 14


def test_balance_keeps_to_a_habitat_and_keeps_the_allies(building, tiny):
    gm, pane = building(tiny, "wolf ally, dragon")
    gm.click("Balance")
    gm.dialog.habitat.setCurrentText("caves")
    gm.click("Deadly")
    finish_work(gm)
    assert len(rows_of(gm.dialog.table)) == 2
    gm.press("Down", "Return")
    ally, *enemies = pane.selected().slots
    assert ally.ally
    assert all("caves" in slot_monster(gm.campaign, slot).tags for slot in enemies)
    finish_work(gm)
    assert pane.side.live.verdict.text() == "Deadly"


def test_balance_says_which_name_it_does_not_know(building, tiny):
    gm, _ = building(tiny)
    gm.press("Ctrl+L")
    gm.dialog.only.setText("zzyzx")
    finish_work(gm)
    assert "zzyzx" in gm.dialog.note.text()
    assert not gm.dialog.use.isEnabled()


def test_a_run_grows_more_dangerous(building, tiny):
    gm, _ = building(tiny, "8 orc gr")
    gm.click("A run")
    gm.press("Return", "Return")
    finish_work(gm)
    first, _, last = (int(row[3].strip("<>%")) for row in rows_of(gm.dialog.results.table))
    assert last > first
    gm.click("Take out")
    finish_work(gm)
    assert len(rows_of(gm.dialog.results.table)) == 2


def test_the_tracker_gives_the_odds_from_the_current_turn(launch, tiny):
    tiny.fight("frost giant @1", 20, 19, 18, 17)
    gm = launch(tiny)
    gm.press("Shift+O")
    panel = gm.window.findChild(OddsPanel)
    finish_work(gm)
    assert panel.forecast.odds.win < 0.5
    gm.do("damage", target="Frost Giant", amount=gm["Frost Giant"].left() - 1)
    finish_work(gm)
    assert panel.forecast.odds.win > 0.9


def test_the_odds_take_no_room_from_the_order_beside_a_map(launch, tiny):
    tiny.fight("troll @1", 20, 19, 18, 17)
    gm = launch(tiny)
    gm.press("Ctrl+G")
    height = gm.tracker.table.height()
    gm.press("Shift+O")
    run_until(lambda: gm.tracker.odds.forecast)
    gm.settle()
    odds = gm.tracker.odds
    assert odds.chart.visibleRegion().boundingRect().height() == odds.chart.sizeHint().height()
    assert gm.tracker.table.height() == height
    gm.press("Ctrl+G")
    assert gm.tracker.odds.isVisible()
    assert gm.tracker.odds.parent() is gm.tracker.table.parent()


def test_a_what_if_is_one_click_and_one_undo_step(building, tiny):
    gm, pane = building(tiny, "8 orc gr")
    finish_work(gm)
    gm.click("If they gang up")
    assert slot_monster(gm.campaign, pane.selected().slots[0]).goes_for == "weakest"
    gm.press("Ctrl+Z")
    assert pane.selected().slots[0].changes == {}


def test_the_focus_stays_by_the_forecast_when_a_what_ifs_button_goes(building, tiny):
    gm, _ = building(tiny, "8 orc gr")
    finish_work(gm)
    gm.button("If they gang up").setFocus()
    gm.press("Space")
    assert gm.button("Watch one").hasFocus()


def test_cancel_stops_the_search_and_leaves_the_focus_by_the_forecast(building, tiny):
    gm, pane = building(tiny, "3 orc gr")
    pane.side.shift(1)
    gm.button("Cancel").setFocus()
    gm.button("Cancel").click()
    finish_work(gm)
    assert gm.button("Watch one").hasFocus()
    assert pane.selected().slots[0].count == 3


def test_a_fight_can_be_watched_turn_by_turn(building, table):
    gm, _ = building(table, "2 ogre")
    gm.click("Watch one")
    finish_work(gm)
    at_first = rows_of(gm.dialog.figures)
    gm.press(*["Down"] * len(rows_of(gm.dialog.turns)))
    assert rows_of(gm.dialog.figures) != at_first


def test_a_nights_plan_names_its_most_dangerous_fight(launch, tiny):
    fights = tiny.add(*(encounter(tiny, line) for line in ("giant rat", "5 troll", "wolf")))
    scenes = tiny.add(*(Scene(links=(Link(Kind.ENCOUNTER, each.id),)) for each in fights))
    [plan] = tiny.add(Plan(name="Night", scenes=tuple(each.id for each in scenes)))
    gm = launch(tiny)
    gm.desk.show(Kind.PLAN, plan.id)
    gm.click("Forecast…")
    finish_work(gm)
    assert gm.dialog.run.risk.text().startswith("The most dangerous fight is 5 Trolls.")

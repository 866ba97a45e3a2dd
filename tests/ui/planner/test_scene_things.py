"""Adding things to a scene, and what their buttons say as the night goes on."""

import pytest

from gmdesk.campaign.prep import journal
from gmdesk.core.errors import UserError
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter, Link, Note, Scene, Treasure
from gmdesk.core.records.tables import RandomTable
from gmdesk.ui.planner.context import LAST_TIME
from tests.dungeon import IN_THE_HALL, dungeon
from tests.ui.driver import rows_of
from tests.ui.planner.test_plans import with_scenes


def test_a_typed_lineup_is_ready_to_start_and_then_leads_back_to_its_fight(gm, pane, choose):
    with_scenes(gm, Scene())
    choose(gm, "Encounter", pane.page.things.add)
    gm.type("2 skeleton\n")
    [made] = gm.campaign.all(Encounter)
    assert (made.name, made.slots[0].count) == ("2 Skeletons", 2)
    assert rows_of(pane.page.things.table)[0][0] == "2 Skeletons Encounter"
    assert gm.button("Start").property("role") == "primary"
    gm.do("start", encounter=made.name)
    gm.pane("planner")
    gm.click("Return")
    assert gm.tracker.isVisible()


def test_an_encounter_with_no_one_in_it_offers_to_be_built(gm, pane, choose):
    with_scenes(gm, Scene())
    choose(gm, "Encounter", pane.page.things.add)
    gm.type("Ambush\n")
    gm.pane("planner")
    gm.click("Build")
    assert gm.desk.selection().name == "Ambush"


def test_a_new_table_is_made_from_a_scene(gm, pane, choose):
    with_scenes(gm, Scene())
    choose(gm, "Random table", pane.page.things.add)
    gm.type("Dock trouble\n")
    made = gm.desk.selection()
    assert (type(made), made.name) == (RandomTable, "Dock trouble")
    assert gm.campaign.all(Scene)[0].links[0].id == made.id
    assert gm.pane("bestiary").browser.editor.isVisible()


def test_a_new_person_comes_before_a_note_that_only_mentions_them(gm, pane, choose):
    gm.add(Note(name="Ashmere", text="Reeve Odda rules here."))
    with_scenes(gm, Scene())
    choose(gm, "Person", pane.page.things.add)
    gm.type("Reeve Odda\n")
    assert rows_of(pane.page.things.table)[0][0] == "Reeve Odda Person"


def test_given_treasure_is_handed_out_again_only_from_its_menu(gm, pane, choose):
    with_scenes(gm, Scene(treasure=(Treasure(name="Key", given=True),)))
    things = pane.page.things
    assert not things.table.indexWidget(things.table.cells.index(0, 1)).children()[1].isVisible()
    gm.click_row(things.table, 0)
    choose(gm, "Hand out Key again", things.add)
    assert gm.console.dialogue is not None


def test_a_scene_with_its_own_number_is_listed_under_it(gm, pane):
    with_scenes(gm, Scene(name="7. The gate"), Scene(name="Yard"))
    assert [row[0].split() for row in rows_of(pane.list)[1:]] == [
        ["7", "The", "gate"],
        ["2", "Yard"],
    ]


def test_the_night_is_ended_by_a_command_once_something_has_happened(gm, pane):
    with pytest.raises(UserError, match="no night to end"):
        gm.desk.commands.run("end-night")
    journal.write_line(gm.campaign, "We won.")
    gm.desk.commands.run("end-night")
    assert journal.last_night(gm.campaign).is_ended
    assert pane.location == LAST_TIME


def test_a_scenes_map_is_played_from_there(gm, pane):
    _, map_ = gm.add(Map(name="Another", width=5, height=5), dungeon(entrance=IN_THE_HALL))
    with_scenes(gm, Scene(links=(Link(map_.kind, map_.id),)))
    gm.click("Play")
    assert gm.tracker.isVisible()
    assert gm.stage.party_map == map_.id

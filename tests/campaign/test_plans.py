"""Scenes among plans and adventures, and from one night to the next."""

import json

import pytest

from gmdesk.campaign.prep import edits, journal, nights, plans
from gmdesk.campaign.upgrade import upgraded
from gmdesk.cli import main
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, JournalLine, Note, Plan, Scene
from tests.scenes import listing


def names(campaign, holder):
    return "".join(
        each.name for each in plans.scenes_of(campaign, campaign.get(type(holder), holder.id))
    )


@pytest.fixture
def night(tiny):
    """A plan of the scenes A, B and C, of which B has been played."""
    plan, _, played, _ = tiny.add(*listing("Night 1", *(Scene(name=each) for each in "ABC")))
    nights.mark_played(tiny.campaign, played, plan, played=True)
    return plan


def test_the_unplayed_scenes_carry_over_in_one_step(tiny, night):
    campaign = tiny.campaign
    goal = nights.carry_over(campaign, night)
    assert (names(campaign, night), goal.name, names(campaign, goal)) == ("B", "Night 2", "AC")
    assert (nights.plan_to_play(campaign), nights.is_between_nights(campaign)) == (goal, True)
    assert "Played" not in journal.for_players(campaign, journal.nights(campaign))
    campaign.undo()
    assert (campaign.all(Plan), journal_texts(tiny)) == ([night], ["Played [[B]]"])


def test_they_open_the_next_night_if_that_is_already_planned(tiny, night):
    later, _ = tiny.add(*listing("Next week", Scene(name="D")))
    nights.carry_over(tiny.campaign, night)
    assert (names(tiny.campaign, later), len(tiny.campaign.all(Plan))) == ("ACD", 2)


def test_a_reused_scene_is_played_afresh_on_its_new_night(tiny, night):
    campaign, scene = tiny.campaign, tiny.entry("scene", "B")
    later = edits.add(campaign, plans.next_plan(campaign, [scene]))
    assert [plans.is_played(scene, each) for each in (night, later, None)] == [True, False, True]


def test_a_scene_belongs_to_one_adventure_and_outlives_a_plan_that_picked_it(tiny, night):
    campaign = tiny.campaign
    first, second = tiny.add(Adventure(name="First"), Adventure(name="Second"))
    plans.pick(campaign, first, campaign.all(Scene)[:2])
    plans.pick(campaign, second, campaign.all(Scene)[:1])
    plans.delete(campaign, night)
    assert (names(campaign, first), names(campaign, second)) == ("B", "A")
    assert [each.name for each in campaign.all(Scene)] == ["A", "B"]


def test_a_link_to_a_scene_follows_its_name(tiny, night):
    tiny.add(Note(name="Index", text="See [[B]]."))
    edits.edit(tiny.campaign, tiny.entry("scene", "B"), {"name": "Bridge"})
    assert tiny.entry("note", "Index").text == "See [[Bridge]]."


OLD_PLAN = {"id": "p", "name": "Night", "scenes": [{"name": "Ford"}, {}, {"name": "Ford"}, {}]}


def test_the_scenes_of_format_1_get_ids_from_their_plan_and_place(game):
    (_, plan), *scenes = upgraded(game, Kind.PLAN, OLD_PLAN)
    assert plan["scenes"] == [each["id"] for _, each in scenes] == [f"p-scene-{n}" for n in "1234"]


def test_a_plan_exported_by_release_1_is_imported_once_with_every_scene(tiny, tmp_path):
    source, path = tmp_path / "old.json", str(tiny.campaign.path)
    source.write_text(json.dumps({"gmdesk": 1, "game": "tiny-quest", "plans": [OLD_PLAN]}))
    tiny.campaign.close()
    assert [main(["import", path, str(source)]) for _ in range(2)] == [0, 0]
    tiny.restart()
    [plan] = tiny.campaign.all(Plan)
    assert [each.name for each in plans.scenes_of(tiny.campaign, plan)] == ["Ford", "", "Ford", ""]
    assert len(tiny.campaign.all(Scene)) == 4


def journal_texts(table):
    return [line.text for night in journal.nights(table.campaign) for line in night.events]


def test_a_played_scene_is_in_the_gms_journal_until_it_is_unticked(tiny, night):
    assert journal_texts(tiny) == ["Played [[B]]"]
    assert "Played" not in journal.for_players(tiny.campaign, journal.nights(tiny.campaign))
    nights.mark_played(tiny.campaign, plans.scenes_of(tiny.campaign, night)[1], night, played=False)
    assert journal_texts(tiny) == []


def test_a_scene_ticked_after_the_nights_end_starts_no_new_night(tiny, night):
    journal.end_night(tiny.campaign)
    nights.mark_played(tiny.campaign, plans.scenes_of(tiny.campaign, night)[0], night, played=True)
    assert len(journal.nights(tiny.campaign)) == 1


@pytest.mark.parametrize("is_begun", [True, False])
def test_on_a_later_day_only_a_new_plans_tick_starts_a_night(tiny, is_begun):
    plan, first, second = tiny.add(*listing("Night 1", Scene(name="A"), Scene(name="B")))
    if is_begun:
        edits.edit(tiny.campaign, first, {"played": (plan.id,)})
    tiny.add(JournalLine(text="Home", clock=0, date="2020-03-13"))
    nights.mark_played(tiny.campaign, second, plan, played=True)
    assert journal_texts(tiny) == (["Home"] if is_begun else ["Home", "Played [[B]]"])


def test_carrying_over_after_the_night_is_ended_starts_no_other_night(tiny, night):
    campaign = tiny.campaign
    journal.end_night(campaign)
    journal.write_recap(campaign, journal.last_night(campaign), "We fled.")
    nights.carry_over(campaign, night)
    assert [each.recap_text for each in journal.nights(campaign)] == ["We fled."]

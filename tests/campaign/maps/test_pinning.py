"""Scenes that are pinned to a map, and scenes that hold a map with pins."""

import pytest

from gmdesk.campaign.maps.setting_out import where_pinned
from gmdesk.campaign.play.fight_notes import due_this_round
from gmdesk.campaign.prep import edits
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.geometry.rooms import room_at
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Pin
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Scene
from gmdesk.forecast.night import night_of
from tests.dungeon import HALL_DOOR, IN_THE_CRYPT, dungeon, enter, swing
from tests.scenes import listing


def link(record):
    return Link(record.kind, record.id)


def pinned(*records):
    pins = (
        Pin(x=IN_THE_CRYPT.x, y=IN_THE_CRYPT.y + n, link=link(r)) for n, r in enumerate(records)
    )
    return dungeon(pins=tuple(pins))


@pytest.fixture
def encounters(table):
    line = EncounterLine(monster=table.campaign.usable(Kind.MONSTER)[0].id, count=2)
    return table.add(*(Encounter(name=name, slots=(line,)) for name in ("Guards", "Rats", "Boss")))


def test_the_enemies_of_a_pinned_scene_stand_at_its_pin(table, encounters):
    [scene] = table.add(Scene(name="Crypt", links=(link(encounters[0]),)))
    map_ = enter(table, pinned(scene))
    assert where_pinned(table.campaign, encounters[0]).map == map_.id
    swing(table, HALL_DOOR)
    table.do("start", encounter="Guards")
    enemies = {who.seat.square.place for who in table.stage.fight.enemies}
    assert IN_THE_CRYPT.place in enemies
    assert enemies <= places_in(room_at(map_, IN_THE_CRYPT.place))


def test_a_night_meets_what_is_pinned_to_its_map_once_unless_won_or_kept_for_a_scene(
    table, encounters
):
    _, rats, boss = encounters
    [map_] = table.add(pinned(*encounters))
    edits.edit(table.campaign, rats, {"ending": "won"})
    table.add(Scene(name="Next week", links=(link(boss),)))
    scenes = (Scene(name=name, links=(link(map_),)) for name in ("Down", "Deeper"))
    plan, *_ = table.add(*listing("Tonight", *scenes))
    assert [step.name for step in night_of(table.campaign, plan)] == ["Guards"]


def test_a_fight_from_a_pin_has_the_reminders_of_the_scene_that_holds_its_map(table, encounters):
    map_ = enter(table, pinned(encounters[0]))
    table.add(Scene(name="Crypt", text="Round 1: the water rises", links=(link(map_),)))
    table.do("start", encounter="Guards")
    if not table.campaign.running_fight.round:
        table.do("initiative")
    assert due_this_round(table.campaign, table.campaign.running_fight) == ["the water rises"]

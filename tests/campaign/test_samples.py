"""The sample adventures hold together, and say what is true of their fights."""

import pytest

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.maps.key import key_of
from gmdesk.campaign.play import attempts
from gmdesk.campaign.prep import edits
from gmdesk.campaign.samples import create_sample
from gmdesk.core.geometry.terrain import terrain_of
from gmdesk.core.picture_files import size_of
from gmdesk.core.play.actions import ActionKey
from gmdesk.core.records.base import Foe
from gmdesk.core.records.maps import Map
from gmdesk.core.records.prep import Encounter, Note
from gmdesk.core.records.squares import covered
from gmdesk.forecast.rating import Rating, possible_ratings, rating_of
from gmdesk.games import GAMES
from tests.forecast.asking import COMPILED, forecast_of
from tests.table import Table


@pytest.fixture(params=["tiny-quest", "stripped-down"])
def sample(request, tmp_path):
    """The sample as it is found when its file is opened again."""
    path = tmp_path / "sample.gmdesk"
    create_sample(path, GAMES[request.param]).close()
    with Campaign.open(path, GAMES) as campaign:
        yield Table(campaign)


def test_each_encounters_notes_give_the_rating_of_its_forecast(sample):
    for encounter in sample.campaign.all(Encounter):
        noted = Rating[encounter.notes.split()[0].upper()]
        found = forecast_of(sample, encounter, fights=None if COMPILED else 120, fresh=True)
        easiest, hardest = possible_ratings(found.odds, z=3)
        assert easiest <= noted <= hardest, encounter.name
        assert not found.caveats.warnings
        if COMPILED:
            assert rating_of(found.odds) == noted, encounter.name


def test_the_file_holds_a_portrait_of_each_pc_and_of_the_boss_and_no_history(sample):
    campaign = sample.campaign
    boss = campaign.get(Foe, campaign.all(Encounter)[-1].slots[0].monster)
    for each in (*campaign.party, boss):
        assert size_of(campaign.pictures.get(each.portrait)) == (320, 320)
    assert not campaign.undo_label


def test_every_pin_leads_somewhere_and_everyone_has_a_free_square(sample):
    [map_] = sample.campaign.all(Map)
    terrain = terrain_of(map_)
    assert len(key_of(sample.campaign, map_)) == len(map_.pins)
    for encounter in sample.campaign.all(Encounter):
        assert all(len(line.squares) == line.count for line in encounter.slots)
        foes = [square for line in encounter.slots for square in line.squares]
        places = [at for each in (*foes, *encounter.hero_squares.values()) for at in covered(each)]
        assert len(set(places)) == len(places)
        assert all(terrain.costs[terrain.index(*at)] for at in places)


def test_the_first_fight_starts_on_the_map_with_its_enemies_in_sight(sample):
    first = sample.campaign.all(Encounter)[0]
    sample.do("start", encounter=first.name)
    unseen = [who for who in sample.stage.everyone if who.seat.hidden]
    assert sample.campaign.running_fight.map == first.map
    assert len(unseen) == sum(line.count for line in first.slots if line.hidden)


def test_an_encounter_that_is_called_an_ambush_is_one(sample):
    for encounter in sample.campaign.all(Encounter):
        assert ("ambush" in encounter.name.lower()) == (encounter.opening.ambush == "enemies")


def test_the_log_says_who_ambushes(sample):
    first = sample.campaign.all(Encounter)[0]
    edits.edit(sample.campaign, first, {"opening.ambush": "party"})
    assert "The party ambushes" in [
        each.text for each in sample.do("start", encounter=first.name).lines
    ]


def test_an_action_that_a_sample_names_is_in_the_menus(sample):
    label = attempts.actions_of(sample.campaign.game)[ActionKey.BEFRIEND].label
    assert any(f"**{label}**" in note.text for note in sample.campaign.all(Note))


@pytest.mark.parametrize("rounds", [1, 2])
def test_no_one_is_still_surprised_after_fleeing_an_ambush(sample, rounds):
    first = sample.campaign.all(Encounter)[0]
    edits.edit(sample.campaign, first, {"opening.ambush": "enemies"})
    sample.do("start", encounter=first.name)
    if not sample.stage.fight.round:
        sample.do("initiative")
    while sample.stage.fight.round < rounds:
        sample.next_turn()
    sample.do("end-fight")
    assert [hero.effects for hero in sample.campaign.party] == [()] * 4

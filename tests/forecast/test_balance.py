import pytest

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.campaign.prep.encounters import slot_of
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import EncounterLine
from gmdesk.forecast import balance
from gmdesk.forecast.matchup import RANGE, party_against_slots
from gmdesk.forecast.outlook import final, forecast
from gmdesk.forecast.rating import Rating
from tests.forecast.asking import finished, groups

MONSTERS = {"tiny-quest": "Troll, Goblin Striker", "stripped-down": "Ogre, Wraith"}


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(balance, "PROPOSALS", 2)
    monkeypatch.setattr(balance, "_SAMPLES", (16, 40, 120))
    monkeypatch.setattr(balance, "FIGHTS", 200)


def slots_of(table, line):
    return [slot_of(table.campaign, arrival) for arrival in groups(table, line)]


def rating(table, slots):
    """By other dice than the search used."""
    return final(forecast([party_against_slots(table.campaign, slots)], RANGE, 200, 7))[0].rating


def test_balance_offers_different_lineups_of_the_rating_and_monsters_asked_for(table):
    monsters = [each.monster for each in groups(table, MONSTERS[table.campaign.game.key])]
    ally = EncounterLine(monster=monsters[0].id, ally=True)
    *_, last = balance.balanced(table.campaign, Rating.DEADLY, monsters, [ally])
    first, second = (proposal.slots for proposal in last.proposals)
    assert last.done == 1
    assert first != second
    for slots in (first, second):
        assert rating(table, slots) == Rating.DEADLY
        assert {slot.monster for slot in slots} <= {monster.id for monster in monsters}
        assert ally in slots


def test_a_rating_that_cannot_be_met_ends_with_nothing(tiny):
    [wyrm] = groups(tiny, "elder wyrm")
    *_, last = balance.balanced(tiny.campaign, Rating.EASY, [wyrm.monster])
    assert (last.proposals, last.done) == ([], 1)


@pytest.mark.parametrize("way", [1, -1])
def test_harder_and_easier_move_the_rating_with_the_same_monsters(tiny, way):
    before = slots_of(tiny, "6 orc gr, 2 troll")
    after = finished(balance.shifted(tiny.campaign, before, way))
    assert (rating(tiny, after) - rating(tiny, before)) * way > 0
    assert [slot.monster for slot in after] == [slot.monster for slot in before]


def test_a_lone_monster_is_made_easier_by_the_games_variations(tiny):
    before = slots_of(tiny, "frost giant")
    [after] = finished(balance.shifted(tiny.campaign, before, -1))
    assert after.count == 1
    assert slot_monster(tiny.campaign, after).hd < slot_monster(tiny.campaign, before[0]).hd


def test_the_end_of_the_scale_is_said(tiny):
    with pytest.raises(UserError, match="already Hopeless"):
        finished(balance.shifted(tiny.campaign, slots_of(tiny, "30 troll"), 1))

import pytest

from gmdesk.campaign.lineups.lineup import slot_monster
from gmdesk.core.errors import UserError
from gmdesk.core.records.prep import Encounter, EncounterLine
from gmdesk.forecast import balance
from gmdesk.forecast.playing import final, finished, forecast
from gmdesk.forecast.rating import Rating
from tests.forecast.asking import encounter, matchup

MONSTERS = {"tiny-quest": "Troll, Goblin Striker", "stripped-down": "Ogre, Wraith"}


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(balance, "PROPOSALS", 2)
    monkeypatch.setattr(balance, "_SAMPLES", (16, 40, 120))
    monkeypatch.setattr(balance, "FIGHTS", 200)


def monsters_of(table, line):
    return [slot_monster(table.campaign, slot) for slot in encounter(table, line).slots]


def rating(table, slots, seed=7):
    """By other dice than the search used, unless the seed is 0."""
    return final(forecast([matchup(table, Encounter(slots=tuple(slots)))], fights=200, seed=seed))[
        0
    ].rating


def test_balance_offers_different_lineups_of_the_rating_and_monsters_asked_for(table):
    monsters = monsters_of(table, MONSTERS[table.campaign.game.key])
    ally = EncounterLine(monster=monsters[0].id, ally=True)
    *_, last = balance.balanced(table.campaign, Rating.DEADLY, monsters, Encounter(slots=(ally,)))
    first, second = (proposal.slots for proposal in last.proposals)
    assert last.done == 1
    assert first != second
    assert last.proposals[0].odds.rounds <= last.proposals[1].odds.rounds
    for slots in (first, second):
        assert rating(table, slots) == Rating.DEADLY
        assert {slot.monster for slot in slots} <= {monster.id for monster in monsters}
        assert ally in slots


def test_a_rating_that_cannot_be_met_ends_with_nothing(tiny):
    [wyrm] = monsters_of(tiny, "elder wyrm")
    *_, last = balance.balanced(tiny.campaign, Rating.EASY, [wyrm], Encounter())
    assert (last.proposals, last.done) == ([], 1)


@pytest.mark.parametrize("way", [1, -1])
def test_harder_and_easier_move_the_rating_with_the_same_monsters(tiny, way):
    before = encounter(tiny, "6 orc gr, 2 troll")
    after = finished(balance.shifted(tiny.campaign, before, way))
    assert (rating(tiny, after, 0) - rating(tiny, before.slots, 0)) * way > 0
    assert [slot.monster for slot in after] == [slot.monster for slot in before.slots]


def test_a_lone_monster_is_made_easier_by_the_games_variations(tiny):
    before = encounter(tiny, "frost giant")
    [after] = finished(balance.shifted(tiny.campaign, before, -1))
    assert after.count == 1
    assert slot_monster(tiny.campaign, after).hd < slot_monster(tiny.campaign, before.slots[0]).hd


def test_the_end_of_the_scale_is_said(tiny):
    with pytest.raises(UserError, match="already Hopeless"):
        finished(balance.shifted(tiny.campaign, encounter(tiny, "30 troll"), 1))


@pytest.mark.parametrize("way", [1, -1])
def test_a_named_creature_is_neither_taken_out_nor_doubled(tiny, way):
    before = encounter(tiny, 'troll "Old Gnaw", 6 orc gr')
    after = finished(balance.shifted(tiny.campaign, before, way))
    assert (after[0], after[1:] == list(before.slots[1:])) == (before.slots[0], False)


def test_balance_keeps_the_named_creatures(tiny):
    before = encounter(tiny, 'troll "Old Gnaw", 2 dragon')
    *_, last = balance.balanced(tiny.campaign, Rating.DEADLY, monsters_of(tiny, "orc gr"), before)
    assert last.proposals
    for proposal in last.proposals:
        names = [slot_monster(tiny.campaign, slot).name for slot in proposal.slots]
        assert names == ["Old Gnaw", "Orc Grunt"]

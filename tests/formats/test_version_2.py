"""A campaign of each game as format version 2 saved it, in mid-fight. These files never change.

Each is the game's sample after one night, with a companion, a part-explored map and the boss
fight begun. NAME.json beside it holds every value of every record, defaults included.
"""

from pathlib import Path

import pytest

from gmdesk.campaign.prep import journal
from gmdesk.core.geometry.areas import places_in
from gmdesk.core.pictures import id_of, pictures_in
from tests.dungeon import board
from tests.formats.saved import narrowed, own_records, records_saved, there_and_back

FOLDER = Path(__file__).parent / "version-2"
KEYS = "tiny-quest", "stripped-down"


@pytest.mark.parametrize("key", KEYS)
def test_it_opens_whole_and_its_history_undoes_and_redoes(saved, key):
    campaign, expected = saved(key).campaign, records_saved(FOLDER, key)
    for _ in there_and_back(campaign):
        assert narrowed(own_records(campaign), expected) == expected


@pytest.mark.parametrize("key", KEYS)
def test_it_has_its_pictures_and_its_recap(saved, key):
    campaign, used = saved(key).campaign, pictures_in(records_saved(FOLDER, key))
    assert len(used) == 7  # the four PCs, the boss, its servant and an ally
    assert {id_of(campaign.pictures.get(each)) for each in used} == used
    assert any(night.recap_text.startswith("They ") for night in journal.nights(campaign))


@pytest.mark.parametrize(
    ("key", "entrance", "behind_a_locked_door"),
    [("tiny-quest", (2, 4), (4, 12)), ("stripped-down", (1, 8), (32, 7))],
)
def test_its_map_is_part_explored(saved, key, entrance, behind_a_locked_door):
    seen = places_in(board(saved(key)).fog.seen)
    assert entrance in seen
    assert behind_a_locked_door not in seen


def test_the_tiny_quest_fight_plays_on(saved):
    table = saved("tiny-quest")
    assert (table.active, table["Grask"].left()) == ("Grask", 6 - 3)
    assert table["Grask"].record.specials_used == ("Toll the bell",)
    assert table.effects("Hild Anvilborn") == ["Deafened"]
    table.do("wave")
    table.do("attack", "20", actor="Hild Anvilborn", target="Drowned Ringer 1")
    assert not table["Drowned Ringer 1"].standing
    table.next_turn(len(table.order) - 2)  # the fallen ringer has none
    table.do("next-turn", "5")  # the bell comes back on 5 or more
    assert (table.active, table["Grask"].left()) == ("Grask", 3 - 1)  # he is burning
    assert table["Grask"].record.specials_used == ()
    assert table.effects("Hild Anvilborn") == []


def test_the_stripped_down_fight_plays_on(saved):
    table = saved("stripped-down")
    assert (table.active, table["The Purser"].left()) == ("The Purser", 45 - 20)
    assert table["The Purser"].record.specials_used == ("Present the bill",)
    assert table.effects("Brick Okafor") == ["Appalled"]
    table.do("attack", "15 8", actor="Brick Okafor", target="The Purser")
    assert table["The Purser"].left() == 25 - (8 - 3)
    table.do("attack", "15 8", actor="Brick Okafor", target="The Purser")
    assert table["The Purser"].left() == 20 - (8 - 1)  # bloodied, it has lost 2 shields

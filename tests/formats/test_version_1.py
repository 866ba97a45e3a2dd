"""A campaign of each game as format version 1 saved it, in mid-fight. These files never change.

Each began as the game's sample. NAME.json beside it holds every value of every record, defaults
included, so a default that changes shows here as well as a field that is lost.
"""

from pathlib import Path

import pytest

from gmdesk.core.engine.effects import read_effect
from tests.formats.saved import in_full, narrowed, own_records, records_saved, there_and_back
from tests.table import needs

FOLDER = Path(__file__).parent / "version-1"


def as_format_1(campaign):
    """Every record, with each plan's scenes inside it as format 1 had them."""
    records = own_records(campaign)
    scenes = {scene["id"]: scene for scene in records["scene"]}
    for plan in records["plan"]:
        plan["scenes"] = [scenes[each] for each in plan["scenes"]]
    return records


def spell_or_derp_as_it_was(now, then):
    """Format 1's fields for what a spell or a derp does, read back from its specials."""
    if "needs_roll" in then:
        [special] = now["specials"]
        return {
            "dice": special["damage"] or special["heal"],
            "heals": bool(special["heal"]),
            "range": special["range"],
            "targets": special["targets"] or 1,
            "needs_roll": special["roll"],
            "ignores_shields": special["piercing"],
            "condition": special["condition"],
        }
    if "on" in then and "to_hit" in then:
        typed = [each["condition"] for each in now["specials"] if each["when"] == "always"]
        effect = in_full(read_effect(typed[0] if typed else "Derp", 0, ""))
        return {key: effect[key] for key in ("to_hit", "damage", "checks")} | {
            "shields": effect["defense"]
        }
    return {}


@pytest.mark.parametrize("key", ["tiny-quest", "stripped-down"])
def test_it_opens_whole_and_its_history_undoes_and_redoes(saved, key):
    campaign, expected = saved(key).campaign, records_saved(FOLDER, key)
    for _ in there_and_back(campaign):
        assert narrowed(as_format_1(campaign), expected, spell_or_derp_as_it_was) == expected


def test_the_tiny_quest_fight_plays_on(saved):
    table = saved("tiny-quest")
    assert (table.stage.fight.round, table.active, table["Grask"].wounds) == (2, "Finch", 2)
    assert (table["Corvin Ash"].armor_class(), table["Sister Tansy"].survival_checks) == (18, 1)
    table.do("wave")
    table.do("attack", "20", target="Drowned Ringer 1")
    assert not table["Drowned Ringer 1"].standing
    table.do("start", encounter="Ambush at the ford", running="pause")
    assert "Goblin Warlock" in table.order


def test_the_stripped_down_fight_plays_on(saved):
    table = saved("stripped-down")
    assert (table.active, table["The Purser"].left()) == ("Brick Okafor", 45 - (10 - 3))
    assert (table["Ilu"].bottles, table["Tock"].shields) == (16 - 2, 4 - 1)
    table.do("attack", "15 8", target="The Purser")
    assert table["The Purser"].left() == 38 - (8 - 3)


def test_an_old_spell_and_an_old_derp_do_what_they_did(saved):
    """Ilu's derp is on, for -2 to checks. Mind Spike is 1d8 past shields, for 3 bottles."""
    table = saved("stripped-down")
    assert needs(table.attempt("check", target="Ilu", stat="Mind")) == [6 + 2]
    table.do("power", "20 5", actor="Ilu", power="special Mind Spike", target="The Purser")
    assert (table["The Purser"].left(), table["Ilu"].bottles) == (38 - 5, 14 - 3)
    table.do("derp", actor="Brick Okafor")
    table.do("attack", "15 8", target="The Purser")
    assert table["The Purser"].left() == 33 - (8 + 2 - 3)

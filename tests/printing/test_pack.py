"""What a session pack needs beyond its scenes."""

from msgspec.structs import replace

from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Note, Plan, Scene
from gmdesk.core.records.specials import Special
from tests.printing.reader import printed


def test_a_nights_pack_has_its_adventures_background_and_whom_that_names(table):
    _, gate, cellar = table.add(
        Note(name="Odda", text="She lies."), Scene(name="Gate"), Scene(name="Cellar")
    )
    table.add(
        Adventure(name="Flood", text="[[Odda]] sold the bell.", scenes=(gate.id, cellar.id)),
        Adventure(name="Later", text="A dragon wakes."),
        Plan(name="Night", scenes=(gate.id, cellar.id)),
    )
    pack = printed(table.campaign, "pack")
    assert pack.pages[0].count("Odda sold the bell.") == 1
    assert "She lies." in pack.text
    assert "dragon wakes" not in pack.text


def test_a_scene_with_a_number_of_its_own_gets_no_second(stripped):
    scenes = stripped.add(Scene(name="12. The gate"), Scene(name="3 wise owls"))
    stripped.add(Plan(name="Night", scenes=tuple(each.id for each in scenes)))
    assert "12. The gate 2. 3 wise owls" in printed(stripped.campaign, "pack").text
    assert "1. 12." not in printed(stripped.campaign, "pack").text


def test_the_pack_has_the_card_of_a_companion_who_is_with_the_party(table):
    companion = table.campaign.game.catalogs[Kind.COMPANION].type
    table.add(
        companion(name="Biscuit", notes="Fetches."),
        companion(name="Crumb", notes="Sleeps all day.", retired=True),
        Plan(name="Night"),
    )
    text = printed(table.campaign, "pack").text
    assert "Fetches." in text
    assert "Sleeps all day." not in text


def test_a_long_specials_name_stays_whole_on_a_card(table):
    name = "Thermodynamically Overwhelming Countermeasures"
    monster = table.campaign.usable(Kind.MONSTER)[0]
    armed = replace(monster, specials=(Special(name=name, damage="2", uses=2),))
    assert printed(table.campaign, "cards", [armed]).lost(name) == set()

"""An encounter that the GM has not named goes by its enemies."""

from msgspec.structs import replace

from gmdesk.campaign.prep import edits, encounters
from gmdesk.core.records.prep import Encounter, EncounterLine, Note


def lined_up(table, encounter, *lines):
    return encounters.set_slots(table.campaign, encounter, lines, "Change the line-up")


def line(table, name, **values):
    return EncounterLine(monster=table.entry("monster", name).id, **values)


def test_the_name_follows_the_enemies_who_are_in_sight(table):
    bones, ogre = line(table, "Skeleton", count=2), line(table, "Ogre")
    made = lined_up(table, None, bones, replace(ogre, hidden=True))
    assert made.name == "2 Skeletons"
    twin = lined_up(table, None, bones)
    assert twin.name == "2 Skeletons 2"
    assert lined_up(table, twin, bones, ogre).name == "2 Skeletons, Ogre"
    assert lined_up(table, made).name == "Unnamed encounter"


def test_a_name_that_was_typed_or_is_linked_to_stays(table):
    bones, ogre = line(table, "Skeleton", count=2), line(table, "Ogre")
    named = edits.edit(table.campaign, lined_up(table, None, bones), {"name": "Crypt"})
    assert lined_up(table, named, ogre).name == "Crypt"
    linked = lined_up(table, None, bones)
    table.add(Note(name="Hall", text="[[2 Skeletons]]"))
    assert lined_up(table, linked, ogre).name == "2 Skeletons"


def test_a_line_whose_monster_is_lost_can_still_be_replaced(table):
    [broken] = table.add(Encounter(name="Crypt", slots=(EncounterLine(monster="lost"),)))
    assert lined_up(table, broken, line(table, "Ogre")).slots == (line(table, "Ogre"),)

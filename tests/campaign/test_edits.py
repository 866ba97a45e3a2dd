import pytest

from gmdesk.campaign.prep import edits, usage
from gmdesk.campaign.prep.search import SearchIndex
from gmdesk.core.errors import UserError
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Note, Scene
from gmdesk.core.records.specials import Special
from tests.specials import add_monster


def test_a_deleted_character_comes_back_in_its_place(table):
    names = [hero.name for hero in table.campaign.party]
    edits.delete(table.campaign, table.campaign.party[1])
    table.campaign.undo()
    assert [hero.name for hero in table.campaign.party] == names


def test_deleting_the_active_pc_passes_the_turn_once(tiny):
    tiny.fight("troll @1", 40, 30, 20, 10)
    tiny.next_turn()
    assert usage.users(tiny.campaign, tiny.hero("Wren")) == ["the running fight (Troll)"]
    edits.delete(tiny.campaign, tiny.hero("Wren"))
    assert (tiny.order, tiny.active) == (["Brakka", "Odo", "Ysolde", "Troll"], "Odo")
    tiny.campaign.undo()
    assert tiny.active == "Wren"


def test_a_built_in_entry_is_neither_edited_nor_deleted(tiny):
    troll = tiny.entry("monster", "Troll")
    with pytest.raises(UserError, match="duplicate it"):
        edits.edit(tiny.campaign, troll, {"hd": 9})
    with pytest.raises(UserError, match="duplicate it"):
        edits.delete(tiny.campaign, troll)
    copies = [edits.duplicate(tiny.campaign, troll).name for _ in range(2)]
    assert copies == ["Troll (copy)", "Troll (copy) 2"]


def test_deleting_a_trap_takes_it_out_of_encounters_and_plans(table):
    trap = edits.duplicate(table.campaign, table.campaign.usable(Kind.TRAP)[0])
    scene = Scene(links=(Link(Kind.TRAP, trap.id),))
    table.add(Encounter(name="Hall", traps=(trap.id,)), scene)
    assert usage.users(table.campaign, trap) == ["Hall", "an unnamed scene"]
    edits.delete(table.campaign, trap)
    assert table.entry("encounter", "Hall").traps == table.campaign.all(Scene)[0].links == ()


def test_waves_are_held_back_and_absent_pcs_can_join(tiny):
    orc = tiny.entry("monster", "Orc Grunt").id
    tiny.add(
        Encounter(
            name="Gate",
            slots=(EncounterLine(monster=orc), EncounterLine(monster=orc, count=2, wave=1)),
        )
    )
    edits.edit(tiny.campaign, tiny.hero("Odo"), {"absent": True})
    tiny.do("start", encounter="Gate")
    tiny.do("initiative")
    assert sorted(tiny.order) == ["Brakka", "Orc Grunt", "Wren", "Ysolde"]
    tiny.do("wave")
    tiny.do("bring-in", initiative=99)
    assert tiny.order[0] == "Odo"
    assert sorted(tiny.order)[2:5] == ["Orc Grunt", "Orc Grunt 2", "Orc Grunt 3"]


def test_a_fight_set_aside_resumes_on_the_same_turn(tiny):
    tiny.fight("troll @1", 40, 30)
    tiny.next_turn()
    tiny.do("pause")
    assert tiny.campaign.running_fight is None
    tiny.restart()
    tiny.do("resume")
    assert tiny.active == "Wren"


def test_search_follows_changes_and_puts_names_first(tiny):
    index = SearchIndex(tiny.campaign)
    [about] = tiny.add(Note(name="Ford", text="Ask for Chloé O\u2019Dell"))
    assert index.find(Kind.NOTE, "odell CHLOE") == [about.id]
    [named] = tiny.add(Note(name="Chloe"))
    assert index.find(Kind.NOTE, "chloé") == [named.id, about.id]
    tiny.campaign.undo()
    assert index.find(Kind.NOTE, "chloé") == [about.id]


@pytest.mark.parametrize("summon", ["Bog Wolf", "2 bog wolves", "Troll, 3 Bog-Wolves for 2 rounds"])
def test_a_summoner_uses_the_monster_that_it_names_however_that_is_spelt(table, summon):
    wolf, other = add_monster(table, "Bog Wolf"), add_monster(table, "Bog Wolf Cub")
    caller = add_monster(table, "Caller", Special(summon=summon))
    assert usage.users(table.campaign, wolf) == ["Caller"]
    assert usage.users(table.campaign, other) == []
    edits.edit(table.campaign, wolf, {"name": "Warg"})
    [special] = table.entry("monster", "Caller").specials
    assert "Warg" in special.summon
    assert "wol" not in special.summon.lower()
    assert usage.users(table.campaign, table.entry("monster", "Warg")) == [caller.name]

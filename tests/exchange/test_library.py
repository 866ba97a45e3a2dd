import io

from msgspec.structs import replace
from PIL import Image

from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.specials import Special
from gmdesk.exchange import library
from tests.random_tables import random_table


def own_names(campaign):
    return sorted(each.name for each in library.own_entries(campaign))


def own_entry(gm, kind, name, **fields):
    [entry] = gm.add(replace(gm.campaign.game.catalogs[kind].blank(), name=name, **fields))
    return entry


def take(campaign, name):
    with library.open_library(campaign.game, read_only=True) as shelved:
        wanted = [each for each in library.own_entries(shelved) if each.name == name]
        return library.take(campaign, shelved, wanted)


def test_a_table_brings_its_tables_monsters_and_their_items_in_one_step(table, empty):
    own_entry(table, Kind.GEAR, "Eel Crown")
    own_entry(table, Kind.MONSTER, "Fen Eel", notes="Wears the [[Eel Crown]].")
    own_entry(table, Kind.MONSTER, "Bystander")
    _, fen = table.add(
        random_table("Deep fen", "1d4 fen eels\n[[Ogre]]"),
        random_table("Fen", "Mist\n[[Deep fen]]"),
    )
    library.put(table.campaign, [fen])
    take(empty, "Fen")
    assert own_names(empty) == ["Deep fen", "Eel Crown", "Fen", "Fen Eel"]
    assert not take(empty, "Fen").added
    empty.undo()
    assert own_names(empty) == []


def test_a_trap_brings_its_poison(tiny, quest):
    poison = own_entry(tiny, Kind.POISON, "Eel Spit")
    library.put(tiny.campaign, [own_entry(tiny, Kind.TRAP, "Needle", poison=poison.id)])
    take(quest, "Needle")
    assert quest.named(Kind.TRAP, "Needle").poison == quest.named(Kind.POISON, "Eel Spit").id


def test_putting_again_updates_the_library_and_leaves_other_campaigns_alone(tiny, quest):
    eel = own_entry(tiny, Kind.MONSTER, "Fen Eel", hd=1)
    library.put(tiny.campaign, [eel])
    take(quest, "Fen Eel")
    library.put(tiny.campaign, [edits.edit(tiny.campaign, eel, {"hd": 5})])
    with library.open_library(quest.game) as shelved:
        assert [each.hd for each in library.own_entries(shelved)] == [5]
    take(quest, "Fen Eel")
    assert [each.hd for each in library.own_entries(quest)] == [1, 5]


def test_a_monster_brings_its_portrait_and_the_condition_that_it_lays(table, empty):
    png = io.BytesIO()
    Image.new("RGB", (8, 8), "green").save(png, "PNG")
    portrait = table.campaign.pictures.keep(png.getvalue())
    own_entry(table, Kind.CONDITION, "Slimed")
    slime = Special(name="Slime", when="hit", condition="slimed 3")
    eel = own_entry(table, Kind.MONSTER, "Fen Eel", specials=(slime,), portrait=portrait)
    library.put(table.campaign, [eel])
    take(empty, "Fen Eel")
    assert own_names(empty) == ["Fen Eel", "Slimed"]
    assert empty.pictures.get(portrait) == png.getvalue()

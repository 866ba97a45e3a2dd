import shutil

import pytest
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import JournalLine
from gmdesk.exchange import export
from gmdesk.exchange.documents import record_list, whole_document
from gmdesk.exchange.importer import Importer
from gmdesk.exchange.planning import planned
from gmdesk.games import GAMES
from tests.exchange.entries import DATA, causes, unplaced


def update(campaign, text):
    parsed = Importer(campaign, GAMES).read(text)
    plan = planned(campaign, parsed, updating=range(len(parsed.items)))
    plan.commit(campaign)
    return plan


def as_csv(campaign, entries):
    return export.csv_bytes(export.table(campaign, Kind.CHARACTER, entries))


@pytest.mark.parametrize("write", [as_csv, record_list])
def test_changed_fields_are_named_and_updated_in_one_step(tiny, bring, write):
    campaign, before = tiny.campaign, tiny.campaign.party
    changed = [replace(before[0], xp=7, loot=30, notes="Owes Odo"), *before[1:]]
    text = write(campaign, changed).decode()
    named = bring(campaign, text).decisions[0].update
    assert {each.label for each in named.differences} == {"XP", "Loot", "Notes"}
    assert campaign.party == before
    assert update(campaign, text).summary() == "Updated 1 character; 3 already there."
    assert campaign.party == changed
    campaign.undo()
    assert campaign.party == before


def test_an_update_keeps_whatever_has_no_column(tiny):
    powers = [{"letter": "A", "uses": 1, "name": "Zap"}]
    pc = edits.edit(tiny.campaign, tiny.campaign.party[0], {"xp": 3, "powers": powers})
    update(tiny.campaign, f'Name,STR,DEX,MIND,Powers\n{pc.name},9,{pc.dexterity},{pc.mind},"A, D"')
    after = tiny.campaign.party[0]
    assert [(each.letter, each.name) for each in after.powers] == [("A", "Zap"), ("D", "")]
    assert replace(after, powers=pc.powers) == replace(pc, strength=9)


def test_a_built_in_entry_is_never_updated(quest):
    plan = update(quest, "Troll: HD 9, AC 11, END 4, Da 2")
    assert ([each.name for each in plan.added], plan.updates) == (["Troll (imported)"], [])
    assert update(quest, "Troll: HD 8, AC 11, END 4, Da 2").updates[0].after.hd == 8


def test_an_export_of_format_1_comes_in_as_its_campaign_opens(game, empty, bring, tmp_path):
    saved = shutil.copy(DATA.parent / "formats" / "version-1" / f"{game.key}.gmdesk", tmp_path)
    assert causes(bring(empty, DATA / "format-1" / f"{game.key}-all.json")) == []
    with Campaign.open(tmp_path / saved, GAMES, read_only=True) as old:
        for kind in set(Kind) - {Kind.JOURNAL}:
            assert empty.records(kind) == old.records(kind)
        lines = empty.all(JournalLine)
        assert [each.text for each in lines] == [each.text for each in old.all(JournalLine)]
    assert all(each.public.startswith("A fight:") for each in lines if "broken off" in each.text)
    assert b'"gmdesk": 2' in whole_document(empty)


@pytest.mark.parametrize("form", ["json", "csv"])
def test_a_list_of_format_1_comes_in_whole(game, empty, new_table, bring, form):
    whole = new_table(game.key, party=[]).campaign
    bring(whole, DATA / "format-1" / f"{game.key}-all.json")
    bring(empty, DATA / "format-1" / f"{game.key}-characters.{form}")
    assert unplaced(empty.party) == unplaced(whole.party) != []


@pytest.mark.parametrize("form", ["json", "csv"])
def test_the_built_in_monsters_of_release_1_are_already_there(game, empty, bring, form):
    plan = bring(empty, DATA / "format-1" / f"{game.key}-built-in-monsters.{form}")
    assert plan.already_there == len(plan.parsed.items) > 20


def test_a_monster_of_release_1_that_the_gm_has_changed_comes_in(quest, bring):
    exported = (DATA / "format-1" / "tiny-quest-built-in-monsters.json").read_bytes()
    [orc] = bring(quest, exported.replace(b'"ac": 11', b'"ac": 17', 1)).added
    assert (orc.name, orc.ac) == ("Orc Grunt (imported)", 17)

import json

import pytest
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.prep import edits, journal
from gmdesk.campaign.samples import sample_records
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import Foe, Hero
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, JournalLine, Note, Scene
from gmdesk.exchange.documents import record_list, whole_document
from gmdesk.exchange.importer import Importer
from gmdesk.games import GAMES
from tests.exchange.entries import DATA, causes
from tests.table import Table


def test_an_import_is_one_step_and_a_second_adds_nothing(empty, bring):
    post, before = DATA / "messy" / "forum-post.txt", whole_document(empty)
    bring(empty, post)
    assert bring(empty, post).summary() == "Added nothing; 6 already there; 1 could not be read."
    assert empty.undo_label == "Import forum-post.txt"
    empty.undo()
    assert whole_document(empty) == before


def test_only_the_same_name_and_mechanics_is_already_there(quest, bring):
    lines = [f"troll: HD {hd}, AC 11, END 4, Da 2, smelly" for hd in (3, 5, 6, 5)]
    plan = bring(quest, "\n".join([*lines, "Grue: HD 3, AC 11, END 4, Da 2"]))
    assert [(each.name, each.imported_as) for each in plan.added] == [
        ("troll (imported)", "troll"),
        ("troll (imported, 2)", "troll"),
        ("Grue", "Grue"),
    ]
    edits.edit(quest, plan.added[0], {"name": "Big troll", "tags": ["bog"], "notes": "Mine."})
    edits.edit(quest, plan.added[2], {"name": "Fire grue"})
    assert not bring(quest, "\n".join([*lines, "Grue: HD 3, AC 11, END 4, Da 2"])).added
    assert b"imported_as" not in record_list(quest, plan.added)


def test_a_party_that_has_played_is_still_there(empty, bring):
    party = DATA / f"{empty.game.key}-party.csv"
    first = bring(empty, party).added[0]
    edits.edit(empty, first, {"wounds": 2, "absent": True})
    assert bring(empty, party).already_there == 4


def test_reading_pauses_at_each_entry(quest):
    job = Importer(quest, GAMES).reading("Rat: HD 1, AC 9, END 1\n" * 3)
    assert list(job) == [("Reading", done, 3) for done in range(3)]


@pytest.fixture
def played(game, tmp_path):
    """The sample adventure, with a house rule, a finished fight and a running one."""
    with Campaign.create(
        tmp_path / "played.gmdesk", game, records=sample_records(game)
    ) as campaign:
        table, option = Table(campaign), game.options[0]
        edits.set_option(campaign, option.key, list(option.choices)[1])
        table.fight(table.campaign.example_lineup)
        table.do("end-fight")
        table.fight(table.campaign.example_lineup)
        table.next_turn(3)
        yield campaign


def test_a_whole_campaign_comes_back_equal(played, empty, bring):
    document = whole_document(played)
    plan = bring(empty, document)
    assert causes(plan) == []
    for kind in Kind:
        assert list(empty.records(kind).items()) == list(played.records(kind).items())
    assert all(played.records(kind) for kind in (Kind.LOG, Kind.JOURNAL, Kind.PLAN, Kind.NOTE))
    assert Table(empty).active == Table(played).active
    assert whole_document(empty) == document
    assert not bring(empty, document).added


def test_a_used_campaign_gains_the_records_and_keeps_its_state(played, table, bring):
    table.fight(table.campaign.example_lineup)
    used, document = table.campaign, whole_document(played)
    before = used.settings, used.play_state, used.running_fight, used.log(used.play_state.fight)
    assert causes(bring(used, document)) == []
    assert (
        used.settings,
        used.play_state,
        used.running_fight,
        used.log(used.play_state.fight),
    ) == before
    assert [e.name for e in used.all(Encounter)] == [e.name for e in played.all(Encounter)]
    fight = played.play_state.fight
    assert [line.text for line in used.log(fight)] == [line.text for line in played.log(fight)]
    assert not bring(used, document).added


def test_the_log_of_a_fight_that_is_already_there_stands(played, empty, bring):
    bring(empty, whole_document(played))
    fight = played.play_state.fight
    before = empty.log(fight)
    Table(played).do("damage", target=played.party[0].name, amount="1")
    assert played.log(fight) != before
    bring(empty, whole_document(played))
    assert empty.log(fight) == before


def test_links_follow_a_record_that_comes_in_under_another_name(quest, new_table, bring):
    other, text = new_table("tiny-quest", party=[]).campaign, "[[mayor]] and [[Troll]]"
    edits.add(quest, Note(name="Mayor", text="ours"))
    journal.write_line(quest, "[[Mayor]]")
    edits.add(other, Note(name="Town", text=text))
    edits.add(other, Note(name="Mayor", text="theirs"))
    edits.add(other, Scene(text=text))
    journal.write_line(other, text)
    town, _, scene, _ = bring(quest, whole_document(other)).added
    followed = "[[Mayor (imported)]] and [[Troll]]"
    assert town.text == scene.text == followed
    assert [line.text for line in quest.all(JournalLine)] == ["[[Mayor]]", followed]
    assert not bring(quest, whole_document(other)).added


def test_references_follow_an_entry_that_is_already_there(quest, new_table, bring):
    other = new_table("tiny-quest", party=[]).campaign
    line = "Imp: HD 1, AC 9, END 1"
    [here], [there] = bring(quest, line).added, bring(other, line).added
    edits.add(other, Encounter(name="Cellar", slots=(EncounterLine(monster=there.id),)))
    [cellar] = bring(quest, whole_document(other)).added
    assert cellar.slots[0].monster == here.id


def test_records_changed_since_the_export_are_kept_beside_the_old(quest, bring):
    [imp] = bring(quest, "Imp: HD 1, AC 9, END 1").added
    edits.add(quest, Encounter(name="Cellar", slots=(EncounterLine(monster=imp.id),)))
    note = edits.add(quest, Note(name="Plot", text="old"))
    document = whole_document(quest)
    edits.update(quest, replace(imp, hd=5))
    edits.update(quest, replace(note, text="new"))
    bring(quest, document)
    assert {n.name: n.text for n in quest.all(Note)} == {"Plot": "new", "Plot (imported)": "old"}
    assert [groups_of(quest, each)[0].monster.hd for each in quest.all(Encounter)] == [5, 1]
    assert not bring(quest, document).added


def test_a_document_of_the_other_game_is_refused(quest, down, bring):
    with pytest.raises(UserError, match="It is for Stripped Down, and this campaign is Tiny Quest"):
        bring(quest, whole_document(down))


def test_a_damaged_record_is_named_and_the_rest_restored(played, empty, bring):
    document = json.loads(whole_document(played))
    document["characters"][0]["wounds"] = -1
    document["encounters"][0]["slots"][0]["monster"] = "gone"
    first, second = causes(bring(empty, json.dumps(document)))
    assert "The wounds must be a whole number" in first
    assert "no longer in the bestiary" in second
    assert len(empty.all(Hero)) == len(played.all(Hero)) - 1
    assert empty.all(Foe) == played.all(Foe)
    Table(empty).next_turn()

"""Every declared reference and link survives an import in which ids and names clash."""

from random import Random

import pytest
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.prep import edits
from gmdesk.campaign.samples import sample_records
from gmdesk.core.records.base import Change
from gmdesk.core.records.calendar import Calendar
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.maps import Exploration, Map
from gmdesk.core.records.prep import Encounter, Note
from gmdesk.core.records.squares import Square
from gmdesk.core.rulebook import references
from gmdesk.core.text.markup import links_in
from gmdesk.exchange.documents import whole_document
from tests.exchange.entries import causes
from tests.table import Table


def ids_in(game, record):
    found = []
    references.redirected(game, record, lambda kind, key: found.append((kind, key)) or key)
    return found


def own(campaign, kind):
    return [e for e in campaign.records(kind).values() if not getattr(e, "built_in", False)]


@pytest.mark.parametrize("seed", range(3))
def test_references_and_links_lead_where_they_led(game, empty, bring, tmp_path, seed):
    random = Random(seed)
    kinds = [*game.catalogs, Kind.ENCOUNTER, Kind.NOTE, Kind.PLAN, Kind.FIGHT]
    with Campaign.create(tmp_path / "from.gmdesk", game, records=sample_records(game)) as source:
        table = Table(source)
        table.fight(source.example_lineup)
        table.do("end-fight")
        edits.add(source, Note(name="Mayor", text="theirs"))
        for record in [each for kind in (*kinds, Kind.JOURNAL) for each in own(source, kind)]:
            if record.kind is Kind.FIGHT:
                linked = replace(record, encounter=source.all(Encounter)[0].id)
            else:
                linked = references.with_texts(game, record, lambda t: f"{t} [[Mayor#Past|him]]")
            source.commit("Link", [Change(record, linked)])
        document = whole_document(source, own=True)
        clashing = [r for kind in kinds for r in own(source, kind) if random.random() < 0.7]
    others = [replace(each, name=f"Other {n}") for n, each in enumerate(clashing)]
    empty.commit("Clash", [Change(None, each) for each in others])
    edits.add(empty, Note(name="Mayor", text="ours"))

    plan = bring(empty, document)
    assert causes(plan) == []
    pairs = [(i.record, v) for i, v in zip(plan.parsed.items, plan.decisions, strict=True)]
    placed = {(given.kind, given.id): decision.record.id for given, decision in pairs}
    assert any(key[1] != new_id for key, new_id in placed.items() if key[0] is not Kind.LOG)
    [mayor] = [decision.record.name for given, decision in pairs if given.name == "Mayor"]
    assert mayor != "Mayor"
    for given, decision in (pair for pair in pairs if pair[1].is_new):
        expected = [(kind, placed.get((kind, key), key)) for kind, key in ids_in(game, given)]
        assert ids_in(game, decision.record) == expected
        texts = (references.texts_of(game, each) for each in (given, decision.record))
        for before, after in zip(*texts, strict=True):
            if "[[Mayor#" in before:
                assert [*links_in(after)][-1].target == f"{mayor}#Past"
    assert not bring(empty, document).added


def test_an_exploration_follows_its_map_and_a_calendar_is_not_doubled(quest, new_table, bring):
    def world(name):
        return [
            Map(id="m", name=name, width=len(name), height=4),
            Exploration(id="m", focus=Square(len(name) % 4, 0)),
            Calendar(id=name, weekdays=(name,)),
        ]

    other = new_table("tiny-quest", party=[]).campaign
    for campaign, name in ((quest, "Ours"), (other, "Theirs")):
        campaign.commit("World", [Change(None, each) for each in world(name)])
    bring(quest, whole_document(other, own=True))
    explored = quest.records(Kind.EXPLORATION)
    assert [explored[each.id].focus for each in quest.all(Map)] == [Square(0, 0), Square(2, 0)]
    assert [each.weekdays for each in quest.all(Calendar)] == [("Ours",)]
    assert not bring(quest, whole_document(other, own=True)).added

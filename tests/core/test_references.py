"""Every declared reference, and every text with links, survives a rename, a delete and undo."""

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.prep import edits, journal
from gmdesk.campaign.prep.notes import link_target
from gmdesk.campaign.prep.usage import users
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, EncounterLine, Link, Note, Scene, Treasure
from gmdesk.core.rulebook import references
from gmdesk.core.text.markup import links_in
from tests.printing.reader import printed
from tests.scenes import listing

NAMES = st.text("abcé '-0", min_size=1, max_size=8).map(lambda text: f"New {text}!")


def web(table):
    """Gives a record of each kind that can be referred to, in a campaign where all of them are."""
    campaign, game = table.campaign, table.campaign.game
    kinds = [kind for kind in game.catalogs if kind is not Kind.CHARACTER]
    entries = [replace(game.catalogs[kind].blank(), name=f"Own {kind}") for kind in kinds]
    targets = table.add(*entries, Note(name="Own note"))
    own = {each.kind: each for each in targets}
    words = " ".join(f"[[{each.name}]] [[{each.name}#Top|it]]" for each in targets)
    for entry in targets[:-1]:
        ids = {key: own[kind].id for key, kind in references.id_fields(game, entry.kind).items()}
        edits.edit(campaign, entry, {"notes": words, **ids})
    table.edit(campaign.party[0].name, notes=words)
    slot = EncounterLine(monster=own[Kind.MONSTER].id, changes={"notes": f"Here: {words}"})
    scene = Scene(
        text=words,
        links=tuple(Link(each.kind, each.id) for each in targets),
        treasure=(Treasure(item=Link(Kind.WEAPON, own[Kind.WEAPON].id)),),
    )
    table.add(
        Encounter(name="Hall", slots=(slot,), traps=(own[Kind.TRAP].id,), notes=words),
        *listing("Night", scene),
        Note(name="Index", text=words),
    )
    journal.write_line(campaign, words)
    table.do("start", encounter="Hall")
    return targets


def everything(campaign):
    return [each for kind in campaign.game.record_types for each in campaign.records(kind).values()]


def where_links_lead(campaign):
    texts = (
        text for each in everything(campaign) for text in references.texts_of(campaign.game, each)
    )
    links = [link for text in texts for link in links_in(text)]
    return [(link_target(campaign, link.target).id, link.heading, link.alias) for link in links]


def test_each_survives_a_rename_a_delete_and_undo(table):
    campaign, targets = table.campaign, web(table)
    before, led_to = everything(campaign), where_links_lead(campaign)
    assert len(led_to) >= 2 * len(targets) * (len(targets) + 6)

    @given(st.sampled_from(targets), NAMES)
    def check(target, name):
        edits.edit(campaign, target, {"name": name})
        assert where_links_lead(campaign) == led_to
        assert users(campaign, target)
        edits.delete(campaign, target)
        needs = [
            link
            for each in everything(campaign)
            for link in references.needs_of(campaign.game, each)
        ]
        assert all(link.id in campaign.records(link.kind) for link in needs)
        assert groups_of(campaign, table.entry("encounter", "Hall"))
        campaign.undo()
        campaign.undo()
        assert everything(campaign) == before

    check()


def test_every_field_that_holds_an_id_is_declared(table):
    """Once every declared id is changed, no record's id is left anywhere but in its own `id`."""
    campaign, targets = table.campaign, web(table)
    table.do("condition", target=campaign.party[0].name, condition="marked")
    ids = [each.id for each in (*targets, *campaign.party, *campaign.all(Encounter))]
    for record in everything(campaign):
        moved = references.redirected(campaign.game, record, lambda _kind, _old: "elsewhere")
        body = msgspec.json.encode(replace(moved, id="")).decode()
        assert [each for each in ids if each in body] == [], record.kind


def test_the_pack_follows_a_link_in_a_monsters_notes(table):
    monster = replace(table.campaign.game.catalogs[Kind.MONSTER].blank(), notes="Fears [[Bell]].")
    monster, _ = table.add(
        replace(monster, name="Wight"), Note(name="Bell", text="Cracked bronze.")
    )
    [hall] = table.add(Encounter(name="Hall", slots=(EncounterLine(monster=monster.id),)))
    table.add(*listing("Night", Scene(links=(Link(Kind.ENCOUNTER, hall.id),))))
    text = printed(table.campaign, "pack").text
    assert ("Fears Bell." in text, "Cracked bronze." in text, "[[" in text) == (True, True, False)

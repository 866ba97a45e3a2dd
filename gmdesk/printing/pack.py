"""The session pack: a plan and all that it refers to, enough to run the night without gmdesk."""

from collections.abc import Iterable, Iterator

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.prep.notes import linked
from gmdesk.campaign.prep.plans import scene_name, scenes_of, target, treasure_words
from gmdesk.campaign.tables.results import needs_of_table
from gmdesk.core.blocks import Block, Heading, Markdown, Text, Title
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Entry, Hero, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Encounter, Link, Note, Scene, SceneList
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.rulebook.references import texts_of
from gmdesk.core.rulebook.sheets import NOTES
from gmdesk.core.text.wording import listed
from gmdesk.printing import documents
from gmdesk.printing.encounter import stat_blocks, with_brought
from gmdesk.printing.maps import maps_with, pages_of_maps
from gmdesk.printing.parts import Piece, Section

# Links are followed from the plan, and from what it links to. Further would print the campaign.
_LINK_DEPTH = 2
_TO_TICK = "\N{WHITE SQUARE WITH ROUNDED CORNERS}"


def pack(campaign: CampaignView, plan: SceneList, fresh: bool) -> list[Section]:
    records = _referred_to(campaign, plan)
    notes = [each for each in records if isinstance(each, Note)]
    entries = [each for each in records if isinstance(each, Entry)]
    entries = [each for each in entries if not (isinstance(each, Hero) and each.in_party)]
    reference: list[Piece] = [
        *(block for note in notes if note.topic != "handout" for block in _note(note)),
        *stat_blocks(campaign, with_brought(campaign, entries)),
    ]
    scenes = (block for each in scenes_of(campaign, plan) for block in _scene(campaign, plan, each))
    name = "People, places and things"
    party = campaign.party
    return [
        Section(plan.name, [Title(plan.name, badge="Session plan"), *scenes], contents=True),
        *pages_of_maps(campaign, maps_with(campaign, [*scenes_of(campaign, plan), *records])),
        *(documents.encounter(campaign, each) for each in records if isinstance(each, Encounter)),
        *([Section(name, [Title(name), *reference, NOTES])] if reference else []),
        *([documents.summary(campaign, party)] if party else []),
        documents.screen(campaign),
        *(documents.handout(note) for note in notes if note.topic == "handout"),
        documents.rules_card(campaign),
        *documents.sheets(campaign, party, fresh),
    ]


def _records(campaign: CampaignView, links: Iterable[Link | None]) -> list[Record]:
    return [record for link in links if (record := target(campaign, link))]


def _referred_to(campaign: CampaignView, plan: SceneList) -> list[Record]:
    """In the order of their first mention."""
    newest = [
        record
        for scene in scenes_of(campaign, plan)
        for record in (
            *_records(campaign, (*scene.links, *(each.item for each in scene.treasure))),
            *linked(campaign, scene.text),
        )
    ]
    found: dict[tuple[Kind, str], Record] = {}
    for _ in range(_LINK_DEPTH):
        added = {(each.kind, each.id): each for each in newest if (each.kind, each.id) not in found}
        found |= added
        newest = [each for record in added.values() for each in _linked_from(campaign, record)]
    # A table is of no use on paper without all that it can give.
    tables = [each for each in found.values() if isinstance(each, RandomTable)]
    while tables:
        for each in needs_of_table(campaign, tables.pop(0)):
            if isinstance(each, RandomTable) and (each.kind, each.id) not in found:
                tables.append(each)
            found.setdefault((each.kind, each.id), each)
    return list(found.values())


def _linked_from(campaign: CampaignView, record: Record) -> list[Record]:
    """What a record's texts link to. An encounter's sheet also prints its monsters' notes."""
    if isinstance(record, SceneList):
        return []
    printed = [record]
    if isinstance(record, Encounter):
        printed += [group.monster for group in groups_of(campaign, record)]
        printed += _records(campaign, (Link(Kind.TRAP, trap) for trap in record.traps))
    texts = (text for each in printed for text in texts_of(campaign.game, each))
    return [each for text in texts for each in linked(campaign, text)]


def _note(note: Note) -> list[Block]:
    return [Heading(note.name), Markdown(note.text)]


def _scene(campaign: CampaignView, plan: SceneList, scene: Scene) -> Iterator[Block]:
    yield Heading(f"{plan.scenes.index(scene.id) + 1}. {scene_name(scene, plan)}")
    yield Markdown(scene.text)
    by_kind: dict[str, list[str]] = {}
    for record in _records(campaign, scene.links):
        by_kind.setdefault(_kind_name(campaign, record), []).append(record.name)
    if by_kind:
        yield Text("; ".join(f"{listed(names)} ({kind})" for kind, names in by_kind.items()), "See")
    for treasure in scene.treasure:
        yield Text(f"{_TO_TICK} {', '.join(treasure_words(campaign, treasure))}", "Treasure")


def _kind_name(campaign: CampaignView, record: Record) -> str:
    if isinstance(record, Entry):
        return campaign.game.catalogs[record.kind].singular.lower()
    return record.topic if isinstance(record, Note) else record.kind

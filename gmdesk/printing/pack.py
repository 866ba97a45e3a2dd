"""The session pack: a plan and all that it refers to, enough to run the night without gmdesk."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.prep import journal, last_time, nights
from gmdesk.campaign.prep.encounters import person_as_monster
from gmdesk.campaign.prep.notes import linked
from gmdesk.campaign.prep.plans import (
    adventure_of,
    is_played,
    scene_heading,
    scene_name,
    scenes_of,
    target,
    treasure_words,
)
from gmdesk.campaign.tables.results import needs_of_table
from gmdesk.core.blocks import Block, Heading, Markdown, Text, Title
from gmdesk.core.game import CampaignView
from gmdesk.core.records.base import Creature, Entry, Hero, Record
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Adventure, Encounter, Link, Note, Plan, Scene, SceneList
from gmdesk.core.records.tables import RandomTable
from gmdesk.core.rulebook.references import texts_of
from gmdesk.core.rulebook.sheets import NOTES
from gmdesk.core.text.markup import without_title
from gmdesk.core.text.wording import listed
from gmdesk.printing import documents
from gmdesk.printing.encounter import stat_blocks, with_brought
from gmdesk.printing.maps import maps_with, pages_of_maps, pinned_to
from gmdesk.printing.parts import Piece, Section

# Links are followed from the plan, and from what it links to. Further would print the campaign.
_LINK_DEPTH = 2
_TO_TICK = "\N{WHITE SQUARE WITH ROUNDED CORNERS}"


def pack(campaign: CampaignView, plan: SceneList, fresh: bool) -> list[Section]:
    records = _referred_to(campaign, plan)
    maps = maps_with(campaign, [*scenes_of(campaign, plan), *records])
    records += [each for each in pinned_to(campaign, maps) if each not in records]
    threads = nights.open_threads(campaign) if isinstance(plan, Plan) else []
    notes = [each for each in records if isinstance(each, Note) and each not in threads] + threads
    asides = [each for each in records if isinstance(each, Scene) and each.id not in plan.scenes]
    entries = [each for each in records if isinstance(each, Entry)]
    entries = [each for each in entries if not (isinstance(each, Hero) and each.in_party)]
    entries += _companions(campaign)
    people = (person_as_monster(campaign, each) for each in notes if each.stats)
    entries += [replace(each, origin="own") for each in people]
    reference: list[Piece] = [
        *(block for each in asides for block in _scene(campaign, each, scene_name(each))),
        *(block for note in notes if note.topic != "handout" for block in _note(note)),
        *stat_blocks(campaign, with_brought(campaign, entries)),
    ]

    name = "People, places and things"
    party = campaign.party
    return [
        Section(plan.name, list(_plan(campaign, plan)), contents=True),
        *(_last_time(campaign) if isinstance(plan, Plan) else []),
        *pages_of_maps(campaign, maps),
        *(documents.encounter(campaign, each) for each in records if isinstance(each, Encounter)),
        *([Section(name, [Title(name), *reference, NOTES])] if reference else []),
        *([documents.summary(campaign, party)] if party else []),
        documents.screen(campaign),
        *(documents.handout(note) for note in notes if note.topic == "handout"),
        documents.rules_card(campaign),
        *documents.sheets(campaign, party, fresh),
    ]


def _plan(campaign: CampaignView, plan: SceneList) -> Iterator[Block]:
    yield Title(plan.name, badge="Adventure" if isinstance(plan, Adventure) else "Session plan")
    for adventure in _backgrounds(campaign, plan):
        if adventure is not plan:
            yield Heading(f"Background: {adventure.name}")
        yield Markdown(without_title(adventure.text, adventure.name))
    for scene in scenes_of(campaign, plan):
        played = " (played)" if is_played(scene, plan) else ""
        yield from _scene(campaign, scene, scene_heading(scene, plan) + played)


def _backgrounds(campaign: CampaignView, plan: SceneList) -> list[Adventure]:
    """The adventures that the scenes come from, if they have a text of their own."""
    if isinstance(plan, Adventure):
        return [plan]
    adventures = (adventure_of(campaign, scene) for scene in scenes_of(campaign, plan))
    return list({each.id: each for each in adventures if each and each.text}.values())


def _companions(campaign: CampaignView) -> list[Entry]:
    companions = campaign.records(Kind.COMPANION).values()
    return [each for each in companions if isinstance(each, Creature) and each.in_party]


def _last_time(campaign: CampaignView) -> list[Section]:
    """The last recap, the party's place, threads and reminders, if the GM keeps any of them."""
    night = journal.last_time(campaign)
    recap = night.recap_text if night else ""
    lists = [*last_time.threads(campaign), *last_time.reminders(campaign)]
    if not (recap or lists or campaign.play_state.whereabouts or campaign.play_state.elsewhere):
        return []
    title = Title("Last time", night.title) if night else Title("As things stand")
    story = last_time.story(campaign, night) if night else []
    return [Section(title.text, [title, *story, *last_time.party(campaign), *lists, NOTES])]


def _records(campaign: CampaignView, links: Iterable[Link | None]) -> list[Record]:
    return [record for link in links if (record := target(campaign, link))]


def _referred_to(campaign: CampaignView, plan: SceneList) -> list[Record]:
    """The records that the scenes hold or link to, in the order of their first mention."""
    texts = (adventure.text for adventure in _backgrounds(campaign, plan))
    newest = [each for text in texts for each in linked(campaign, text)]
    for scene in scenes_of(campaign, plan):
        newest += _records(campaign, (*scene.links, *(each.item for each in scene.treasure)))
        newest += linked(campaign, scene.text)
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
    state = "Closed" if note.is_closed_thread else "Open thread" if note.topic == "thread" else ""
    about = " · ".join(filter(None, [state, *(f"#{tag}" for tag in note.tags)]))
    text = Markdown(without_title(note.text, note.name))
    return [Heading(note.name), *([Text(about, small=True)] if about else []), text]


def _scene(campaign: CampaignView, scene: Scene, heading: str) -> Iterator[Block]:
    yield Heading(heading)
    yield Markdown(without_title(scene.text, scene.name))
    by_kind: dict[str, list[str]] = {}
    for record in _records(campaign, scene.links):
        kind = _kind_name(campaign, record)
        if record.id in scene.sprung:
            kind += ", sprung"
        elif isinstance(record, Encounter) and record.ending:
            kind += ", a rematch" if record.prepared else f", {record.ending}"
        by_kind.setdefault(kind, []).append(record.name)
    if by_kind:
        yield Text("; ".join(f"{listed(names)} ({kind})" for kind, names in by_kind.items()), "See")
    for treasure in scene.treasure:
        words = ", ".join(treasure_words(campaign, treasure))
        yield Text(f"{words} (given)" if treasure.given else f"{_TO_TICK} {words}", "Treasure")


def _kind_name(campaign: CampaignView, record: Record) -> str:
    if isinstance(record, Entry):
        return campaign.game.catalogs[record.kind].singular.lower()
    return record.topic if isinstance(record, Note) else record.kind

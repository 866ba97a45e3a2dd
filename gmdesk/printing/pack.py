"""The session pack: a plan and all that it refers to, enough to run the night without gmdesk."""

from collections.abc import Iterable, Iterator

from gmdesk.campaign.notes import linked
from gmdesk.campaign.plans import scene_name, target, treasure_words
from gmdesk.core.blocks import Block, Heading, Markdown, Text, Title
from gmdesk.core.library import Library
from gmdesk.core.lineup import arrivals_of
from gmdesk.core.names import listed
from gmdesk.core.pages import NOTES
from gmdesk.core.prep import Encounter, Link, Note, Plan
from gmdesk.core.records import Entry, Hero, Kind, Record
from gmdesk.core.references import texts_of
from gmdesk.printing import documents
from gmdesk.printing.encounter import stat_blocks, with_brought
from gmdesk.printing.parts import Piece, Section

# Links are followed from the plan, and from what it links to. Further would print the campaign.
_LINK_DEPTH = 2
_TO_TICK = "\N{WHITE SQUARE WITH ROUNDED CORNERS}"


def pack(library: Library, plan: Plan, fresh: bool) -> list[Section]:
    records = _referred_to(library, plan)
    notes = [each for each in records if isinstance(each, Note)]
    entries = [each for each in records if isinstance(each, Entry)]
    entries = [each for each in entries if not (isinstance(each, Hero) and each.in_party)]
    reference: list[Piece] = [
        *(block for note in notes if note.topic != "handout" for block in _note(note)),
        *stat_blocks(library, with_brought(library, entries)),
    ]
    scenes = (block for place in range(len(plan.scenes)) for block in _scene(library, plan, place))
    name = "People, places and things"
    party = library.party
    return [
        Section(plan.name, [Title(plan.name, badge="Session plan"), *scenes], contents=True),
        *(documents.encounter(library, each) for each in records if isinstance(each, Encounter)),
        *([Section(name, [Title(name), *reference, NOTES])] if reference else []),
        *([documents.summary(library, party)] if party else []),
        documents.screen(library),
        *(documents.handout(note) for note in notes if note.topic == "handout"),
        documents.rules_card(library),
        *documents.sheets(library, party, fresh),
    ]


def _records(library: Library, links: Iterable[Link | None]) -> list[Record]:
    return [record for link in links if (record := target(library, link))]


def _referred_to(library: Library, plan: Plan) -> list[Record]:
    """In the order of their first mention."""
    newest = [
        record
        for scene in plan.scenes
        for record in (
            *_records(library, (*scene.links, *(each.item for each in scene.treasure))),
            *linked(library, scene.text),
        )
    ]
    found: dict[tuple[Kind, str], Record] = {}
    for _ in range(_LINK_DEPTH):
        added = {(each.kind, each.id): each for each in newest if (each.kind, each.id) not in found}
        found |= added
        newest = [each for record in added.values() for each in _linked_from(library, record)]
    return list(found.values())


def _linked_from(library: Library, record: Record) -> list[Record]:
    """What a record's texts link to. An encounter's sheet also prints its monsters' notes."""
    if isinstance(record, Plan):
        return []
    printed = [record]
    if isinstance(record, Encounter):
        printed += [group.monster for group in arrivals_of(library, record)]
        printed += _records(library, (Link(Kind.TRAP, trap) for trap in record.traps))
    texts = (text for each in printed for text in texts_of(library.game, each))
    return [each for text in texts for each in linked(library, text)]


def _note(note: Note) -> list[Block]:
    return [Heading(note.name), Markdown(note.text)]


def _scene(library: Library, plan: Plan, place: int) -> Iterator[Block]:
    scene = plan.scenes[place]
    yield Heading(f"{place + 1}. {scene_name(plan, place)}")
    yield Markdown(scene.text)
    by_kind: dict[str, list[str]] = {}
    for record in _records(library, scene.links):
        by_kind.setdefault(_kind_name(library, record), []).append(record.name)
    if by_kind:
        yield Text("; ".join(f"{listed(names)} ({kind})" for kind, names in by_kind.items()), "See")
    for treasure in scene.treasure:
        yield Text(f"{_TO_TICK} {', '.join(treasure_words(library, treasure))}", "Treasure")


def _kind_name(library: Library, record: Record) -> str:
    if isinstance(record, Entry):
        return library.game.catalogs[record.kind].singular.lower()
    return record.topic if isinstance(record, Note) else record.kind

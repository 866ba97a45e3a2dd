"""[[Links]] by name: what they lead to, what leads here, and keeping them through a rename."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.prep.usage import naming
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.base import Change, Record
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.core.records.prep import Note
from gmdesk.core.rulebook import references
from gmdesk.core.text.markup import (
    LINK,
    SECRET_MARK,
    TextLink,
    links_in,
    read_link,
    with_links_renamed,
)
from gmdesk.core.text.names import name_key

TOPICS = {
    "person": "Person",
    "place": "Place",
    "faction": "Faction",
    "thread": "Thread",
    "handout": "Handout",
    "note": "Note",
}
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")


def is_linkable(name: str) -> bool:
    """Whether [[name]] would be read as a link to just that name."""
    is_whole = LINK.fullmatch(f"[[{name}]]") and read_link(name).target == name.strip()
    return bool(name_key(name) and is_whole and SECRET_MARK not in name)


def as_link(name: str) -> str:
    """A [[link]] to a name, or just the name where no link could hold it."""
    return f"[[{name}]]" if is_linkable(name) else name


def by_link(record: Record) -> set[str]:
    """The filing of a record under every name that it seems to link to, in any field."""
    if b"[[" not in msgspec.json.encode(record):
        return set()
    return {key for text in _strings(msgspec.to_builtins(record)) for key in _keys_in(text)}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _keys_in(text: str) -> set[str]:
    return {name_key(name) for link in links_in(text) for name in (link.target, link.name)}


def noun_of(game: AnyGame, record: Record) -> str:
    """The word for what a record is, such as "Monster" or "Closed thread"."""
    if isinstance(record, Note):
        return "Closed thread" if record.is_closed_thread else TOPICS[record.topic]
    catalog = game.catalogs.get(record.kind)
    return catalog.singular if catalog else record.kind.capitalize()


def as_markdown(text: str) -> str:
    """Plain text that Markdown will show as it is, anywhere but at the start of a line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def link_target(campaign: CampaignView, target: str) -> Record | None:
    """The record that a link leads to. A # starts a heading, unless it is part of a name."""
    keys = filter(None, (name_key(target), name_key(TextLink(target).name)))
    found = (campaign.lookup(kind).latest(key) for key in keys for kind in LINKED_KINDS)
    return next(filter(None, found), None)


def linking_to(campaign: CampaignView, name: str) -> list[Record]:
    """The records with a link to this name, apart from fights, which only hold copies."""
    return [each for each in _holding_links(campaign, name) if each.kind is not Kind.FIGHT]


def _holding_links(campaign: CampaignView, name: str) -> list[Record]:
    key, kinds = name_key(name), references.kinds_with_texts(campaign.game)
    return [each for kind in kinds for each in campaign.lookup(kind, by_link).all(key)]


def completions(campaign: CampaignView, typed: str, most: int) -> list[str]:
    """Names that hold what was typed, those that start with it first."""
    key = name_key(typed)
    starting: dict[str, str] = {}
    holding: dict[str, str] = {}
    for named in map(campaign.lookup, LINKED_KINDS):
        for name in (name for name in named if key in name):
            found = starting if name.startswith(key) else holding
            if len(found) < most and is_linkable(spelt := named.all(name)[-1].name):
                found.setdefault(name, spelt)
            if len(starting) == most:
                break
    return list((starting | holding).values())[:most]


def linked(campaign: CampaignView, text: str) -> list[Record]:
    """The records that a text links to, each once."""
    found = filter(None, (link_target(campaign, link.target) for link in links_in(text)))
    return list({(record.kind, record.id): record for record in found}.values())


def relinked(
    campaign: CampaignView, change: Change, earlier: Sequence[Change] = ()
) -> list[Change]:
    """The change, with those that make the links to a renamed record follow it.

    A name is saved as it is typed, and on its way may be empty or someone else's. So the links are
    always worked out from how things stood before `earlier`, the same undo step's changes so far.
    """
    before, after = change.before, change.after
    if not (before and after) or before.name == after.name or after.kind not in LINKED_KINDS:
        return [change]
    first = {(each.record.kind, each.record.id): each.before for each in earlier}
    old = first.get((before.kind, before.id)) or before
    is_linked_to = _is_meant(campaign, old)
    key = name_key(old.name)
    follows = after.name != old.name and is_linkable(after.name) and _is_meant(campaign, after)

    namesakes = (
        each
        for name in (old.name, after.name)
        for each in campaign.lookup(old.kind).all(name_key(name))
    )
    is_named_alone = bool(after.name.strip()) and all(each.id == old.id for each in namesakes)

    def new_name(name: str) -> str | None:
        if name_key(name) == key:
            return after.name if follows and is_linked_to else None
        return name if "#" in name and _is_a_name(campaign, name) else None

    def relink(source: Record) -> Record:
        rewrite = partial(with_links_renamed, new_name=new_name)
        if is_named_alone:
            source = references.with_name_changed(
                campaign.game, source, old.kind, old.name, after.name
            )
        return references.with_texts(campaign.game, source, rewrite)

    # Those that the step has already changed may no longer hold the old name.
    sources = {
        (each.kind, each.id): each
        for each in (*_holding_links(campaign, old.name), *naming(campaign, old))
    } | first
    sources.pop((after.kind, after.id), None)
    renamed = replace(old, name=after.name) if earlier else after
    others = [
        Change(record, relink(source))
        for (kind, record_id), source in sources.items()
        if source and (record := campaign.records(kind).get(record_id))
    ]
    return [Change(before, relink(renamed)), *others]


def _is_a_name(campaign: CampaignView, name: str) -> bool:
    return any(name_key(name) in campaign.lookup(kind) for kind in LINKED_KINDS)


def _is_meant(campaign: CampaignView, version: Record) -> bool:
    """Whether a link to this version's name would lead to it."""
    key = name_key(version.name)
    for kind in LINKED_KINDS[: LINKED_KINDS.index(version.kind) + 1]:
        rivals = campaign.lookup(kind).all(key)
        if kind is version.kind:
            rivals = [each for each in rivals if each.order > version.order]
        if rivals:
            return False
    return True

"""[[Links]] by name: what they lead to, what leads here, and keeping them through a rename."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from gmdesk.core import references
from gmdesk.core.library import Library
from gmdesk.core.markup import LINK, SECRET_MARK, TextLink, links_in, read_link, with_links_renamed
from gmdesk.core.names import name_key
from gmdesk.core.records import Change, Kind, Record

# Where several records share a name, a link means the latest of the kind that comes first here.
LINKED_KINDS = (
    *(Kind.NOTE, Kind.CHARACTER, Kind.MONSTER, Kind.TRAP, Kind.POISON, Kind.ENCOUNTER),
    *(Kind.WEAPON, Kind.GEAR, Kind.SPELL, Kind.PLAN),
)
WRITTEN_KINDS = (Kind.PLAN, Kind.NOTE, Kind.JOURNAL)  # those that the Planner holds
TOPICS = {"person": "Person", "place": "Place", "handout": "Handout", "note": "Note"}
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")


def is_linkable(name: str) -> bool:
    """Whether [[name]] would be read as a link to just that name."""
    is_whole = LINK.fullmatch(f"[[{name}]]") and read_link(name).target == name.strip()
    return bool(name_key(name) and is_whole and SECRET_MARK not in name)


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


def links_to(text: str, key: str) -> bool:
    return key in _keys_in(text)


def as_markdown(text: str) -> str:
    """Plain text that Markdown will show as it is, anywhere but at the start of a line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def link_target(library: Library, target: str) -> Record | None:
    """The record that a link leads to. A # starts a heading, unless it is part of a name."""
    keys = filter(None, (name_key(target), name_key(TextLink(target).name)))
    found = (library.lookup(kind).latest(key) for key in keys for kind in LINKED_KINDS)
    return next(filter(None, found), None)


def linking_to(library: Library, name: str) -> list[Record]:
    """The records with a link to this name, apart from fights, which only hold copies."""
    return [each for each in _holding_links(library, name) if each.kind is not Kind.FIGHT]


def _holding_links(library: Library, name: str) -> list[Record]:
    key, kinds = name_key(name), references.kinds_with_texts(library.game)
    return [each for kind in kinds for each in library.lookup(kind, by_link).all(key)]


def completions(library: Library, typed: str, most: int) -> list[str]:
    """Names that hold what was typed, those that start with it first."""
    key = name_key(typed)
    starting: dict[str, str] = {}
    holding: dict[str, str] = {}
    for named in map(library.lookup, LINKED_KINDS):
        for name in (name for name in named if key in name):
            found = starting if name.startswith(key) else holding
            if len(found) < most and is_linkable(spelt := named.all(name)[-1].name):
                found.setdefault(name, spelt)
            if len(starting) == most:
                break
    return list((starting | holding).values())[:most]


def linked(library: Library, text: str) -> list[Record]:
    """The records that a text links to, each once."""
    found = filter(None, (link_target(library, link.target) for link in links_in(text)))
    return list({(record.kind, record.id): record for record in found}.values())


def relinked(library: Library, change: Change, earlier: Sequence[Change] = ()) -> list[Change]:
    """The change, with those that make the links to a renamed record follow it.

    A name is saved as it is typed, and on its way may be empty or someone else's. So the links are
    always worked out from how things stood before `earlier`, the same undo step's changes so far.
    """
    before, after = change.before, change.after
    if not (before and after) or before.name == after.name or after.kind not in LINKED_KINDS:
        return [change]
    first = {(each.record.kind, each.record.id): each.before for each in earlier}
    old = first.get((before.kind, before.id)) or before
    if not _is_meant(library, old):
        return [change]
    key = name_key(old.name)
    follows = after.name != old.name and is_linkable(after.name) and _is_meant(library, after)

    def new_name(name: str) -> str | None:
        if name_key(name) == key:
            return after.name if follows else None
        return name if "#" in name and _is_a_name(library, name) else None

    def relink(source: Record) -> Record:
        rewrite = partial(with_links_renamed, new_name=new_name)
        return references.with_texts(library.game, source, rewrite)

    # Those that the step has already changed may no longer hold the old name.
    sources = {(each.kind, each.id): each for each in _holding_links(library, old.name)} | first
    sources.pop((after.kind, after.id), None)
    renamed = replace(old, name=after.name) if earlier else after
    others = [
        Change(record, relink(source))
        for (kind, record_id), source in sources.items()
        if source and (record := library.records(kind).get(record_id))
    ]
    return [Change(before, relink(renamed)), *others]


def _is_a_name(library: Library, name: str) -> bool:
    return any(name_key(name) in library.lookup(kind) for kind in LINKED_KINDS)


def _is_meant(library: Library, version: Record) -> bool:
    """Would a link to this version's name lead to it?"""
    key = name_key(version.name)
    for kind in LINKED_KINDS[: LINKED_KINDS.index(version.kind) + 1]:
        rivals = library.lookup(kind).all(key)
        if kind is version.kind:
            rivals = [each for each in rivals if each.order > version.order]
        if rivals:
            return False
    return True

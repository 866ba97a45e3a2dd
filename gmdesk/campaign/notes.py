"""[[Links]] by name: what they lead to, what leads here, and keeping them through a rename."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gmdesk.core.fields import with_values
from gmdesk.core.library import Library
from gmdesk.core.names import name_key
from gmdesk.core.prep import JournalLine, Note, Plan
from gmdesk.core.records import Change, Kind, Record

LINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")
# Where several records share a name, a link means the latest of the kind that comes first here.
LINKED_KINDS = (
    *(Kind.NOTE, Kind.CHARACTER, Kind.MONSTER, Kind.TRAP, Kind.POISON, Kind.ENCOUNTER),
    *(Kind.WEAPON, Kind.GEAR, Kind.SPELL, Kind.PLAN),
)
WRITTEN_KINDS = (Kind.PLAN, Kind.NOTE, Kind.JOURNAL)
TOPICS = {"person": "Person", "place": "Place", "handout": "Handout", "note": "Note"}
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")


def is_linkable(name: str) -> bool:
    return bool(name_key(name) and LINK.fullmatch(f"[[{name}]]"))


def by_link(writing: Record) -> set[str]:
    """The names that a plan, a note or a journal line links to."""
    return {name_key(name) for text in _texts(writing) for name in LINK.findall(text)}


def links_to(text: str, key: str) -> bool:
    return key in map(name_key, LINK.findall(text))


def as_markdown(text: str) -> str:
    """Plain text that Markdown will show as it is, anywhere but at the start of a line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


def link_target(library: Library, name: str) -> Record | None:
    key = name_key(name)
    found = (library.lookup(kind).latest(key) for kind in (LINKED_KINDS if key else ()))
    return next(filter(None, found), None)


def linking_to(library: Library, name: str) -> list[Record]:
    key = name_key(name)
    return [each for kind in WRITTEN_KINDS for each in library.lookup(kind, by_link).all(key)]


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
    found = filter(None, (link_target(library, name) for name in LINK.findall(text)))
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
    key = name_key(old.name)

    def relink(text: str) -> str:
        return LINK.sub(lambda m: f"[[{after.name}]]" if name_key(m[1]) == key else m[0], text)

    # Those that the step has already changed may no longer hold the old name.
    sources = {(each.kind, each.id): each for each in linking_to(library, old.name)} | first
    linking = [
        (record, source)
        for (kind, record_id), source in sources.items()
        if kind in WRITTEN_KINDS and source and key in by_link(source)
        if (record := library.records(kind).get(record_id))
    ]
    if not linking or not _is_meant(library, old):
        return [change]
    follows = after.name != old.name and is_linkable(after.name) and _is_meant(library, after)
    others = []
    for record, source in linking:
        if (record.kind, record.id) == (after.kind, after.id):
            change = Change(before, _with_texts(after, source, relink if follows else str))
        else:
            others.append(Change(record, _with_texts(record, source, relink if follows else str)))
    return [change, *others]


def _texts(record: Record) -> list[str]:
    if isinstance(record, Plan):
        return [scene.text for scene in record.scenes]
    assert isinstance(record, Note | JournalLine)
    return [record.text]


def _with_texts(record: Record, source: Record, rewrite: Callable[[str], str]) -> Record:
    texts = [rewrite(text) for text in _texts(source)]
    if isinstance(record, Plan):
        scenes = [replace(s, text=text) for s, text in zip(record.scenes, texts, strict=True)]
        return with_values(record, {"scenes": scenes})
    return with_values(record, {"text": texts[0]})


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

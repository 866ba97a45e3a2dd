"""[[Links]] by name: what they lead to, what leads here, and keeping them through a rename."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmdesk.core.fields import with_values
from gmdesk.core.library import Library
from gmdesk.core.names import fold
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


def link_key(name: str) -> str:
    return fold(name).strip()


def is_linkable(name: str) -> bool:
    return bool(link_key(name) and LINK.fullmatch(f"[[{name}]]"))


def links_to(text: str, key: str) -> bool:
    return "[[" in text and key in map(link_key, LINK.findall(text))


def as_markdown(text: str) -> str:
    """Plain text that Markdown will show as it is, anywhere but at the start of a line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines()))


class Directory:
    """Records by name. One that is kept must be told of changes, with `follow`."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._ids: dict[Kind, dict[str, str]] = {}

    def ids(self, kind: Kind) -> dict[str, str]:
        if kind not in self._ids:
            records = self._library.records(kind).values()
            self._ids[kind] = {link_key(record.name): record.id for record in records}
        return self._ids[kind]

    def follow(self, changes: Iterable[Change]) -> None:
        for change in changes:
            if not (change.before and change.after) or change.before.name != change.after.name:
                self._ids.pop(change.record.kind, None)

    def find(self, name: str) -> Record | None:
        key = link_key(name)
        for kind in LINKED_KINDS if key else ():
            if key in self.ids(kind):
                return self._library.records(kind)[self.ids(kind)[key]]
        return None

    def complete(self, typed: str, most: int) -> list[str]:
        """Names that hold what was typed, those that start with it first."""
        key = link_key(typed)
        starting: dict[str, Record] = {}
        holding: dict[str, Record] = {}
        for kind in LINKED_KINDS:
            ids, records = self.ids(kind), self._library.records(kind)
            for name in (name for name in ids if key in name):
                found = starting if name.startswith(key) else holding
                if len(found) < most and is_linkable(records[ids[name]].name):
                    found.setdefault(name, records[ids[name]])
                if len(starting) == most:
                    break
        return [record.name for record in (starting | holding).values()][:most]


def linked(library: Library, text: str) -> list[Record]:
    """The records that a text links to, each once."""
    found = filter(None, map(Directory(library).find, LINK.findall(text)))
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
    key = link_key(old.name)

    def relink(text: str) -> str:
        return LINK.sub(lambda m: f"[[{after.name}]]" if link_key(m[1]) == key else m[0], text)

    linking = []
    for record in _writings(library):
        source = first.get((record.kind, record.id), record)
        if source is not None and any(links_to(text, key) for text in _texts(source)):
            linking.append((record, source))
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


def _writings(library: Library) -> Iterator[Record]:
    """Those that may hold a link."""
    yield from library.all(Plan)
    yield from [note for note in library.all(Note) if "[[" in note.text]
    yield from [line for line in library.all(JournalLine) if "[[" in line.text]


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
    key = link_key(version.name)
    for kind in LINKED_KINDS[: LINKED_KINDS.index(version.kind) + 1]:
        rivals = [each for each in library.records(kind).values() if link_key(each.name) == key]
        if kind is version.kind:
            rivals = [each for each in rivals if each.order > version.order]
        if rivals:
            return False
    return True

"""The one walker over references, held copies and texts with links.

Each is declared on its field: a reference by `uses`, by `mentions` or as a `Link`, a text as
`Prose`, a copy by being an entry inside another record, and a name as `PoisonName` or `Summons`.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from gmdesk.core.engine.summons import read_summons, summons_problem
from gmdesk.core.records.base import Entry, Record
from gmdesk.core.records.fields import checked
from gmdesk.core.records.kinds import Kind
from gmdesk.core.records.prep import Link
from gmdesk.core.rulebook.rulebook import Rulebook
from gmdesk.core.text.names import is_called

RecordT = TypeVar("RecordT", bound=Record)
Body = dict[str, Any]
_EACH, _KEYS = "*", "keys()"  # steps of a path: every item of a list, and every key of a dict
_DROP = object()


class Role(Enum):
    """What a declared field holds."""

    ID = auto()
    LINK = auto()  # a `Link`, which says its own kind
    COPY = auto()  # an entry, with the id of the one that it was copied from
    NAME = auto()  # one entry's name, or a line-up of them
    TEXT = auto()


class Declared(Struct, frozen=True):
    """A declared field, at any depth of a record."""

    path: tuple[str, ...]
    role: Role
    kind: Kind | None = None  # of the record that an id or a copy refers to
    needed: bool = True


def declared(game: Rulebook, kind: Kind) -> tuple[Declared, ...]:
    """Every declared field of one kind of record."""
    return _declared(game.record_types[kind], game.record_types[Kind.MONSTER])


def id_fields(game: Rulebook, kind: Kind) -> dict[str, Kind]:
    """The record's own fields that hold the id of one that it needs, such as a trap's poison."""
    return {
        field.path[0]: field.kind
        for field in declared(game, kind)
        if field.role is Role.ID and field.needed and field.kind and len(field.path) == 1
    }


def kinds_that_use(game: Rulebook, used: Kind) -> list[Kind]:
    """The kinds of record that can need, or hold a copy of, one of this kind."""

    def can_use(field: Declared) -> bool:
        return field.role is Role.LINK or (field.kind is used and field.needed)

    return [kind for kind in game.record_types if any(map(can_use, declared(game, kind)))]


def kinds_with_texts(game: Rulebook) -> list[Kind]:
    return [
        kind
        for kind in game.record_types
        if any(field.role is Role.TEXT for field in declared(game, kind))
    ]


# Reading.


def texts_of(game: Rulebook, record: Record) -> list[str]:
    """Each of its texts that may hold links."""
    return [text for _, text in _values(game, record, Role.TEXT)]


def needs_of(game: Rulebook, record: Record) -> list[Link]:
    """The records that it cannot be used without."""
    links = (
        Link(field.kind, value) if field.kind else Link(Kind(value["kind"]), value["id"])
        for field, value in _values(game, record, Role.ID, Role.LINK)
        if field.needed
    )
    return list(dict.fromkeys(links))


def copies_in(game: Rulebook, record: Record) -> list[Link]:
    """The entries that it holds a copy of."""
    copies = _values(game, record, Role.COPY)
    return [Link(field.kind, copy["id"]) for field, copy in copies if field.kind and "id" in copy]


def names_in(game: Rulebook, record: Record) -> list[tuple[Kind, str]]:
    """The kind and name of each entry that its specials name."""
    fields = _values(game, record, Role.NAME)
    return [
        (field.kind, name) for field, text in fields if field.kind for name in _names(field, text)
    ]


def _names(field: Declared, text: str) -> list[str]:
    if field.kind is not Kind.MONSTER:
        return [text]
    return [] if summons_problem(text) else [each.name for each in read_summons(text)[0]]


# Rewriting. Each gives the very same record if nothing in it changes.


def with_texts(game: Rulebook, record: RecordT, rewrite: Callable[[str], str]) -> RecordT:
    return _rewritten(game, record, lambda _field, text: rewrite(text), Role.TEXT)


def with_name_changed(game: Rulebook, record: RecordT, kind: Kind, old: str, new: str) -> RecordT:
    """The record with its specials naming an entry by its new name."""

    def follow(field: Declared, text: str) -> str:
        for name in _names(field, text) if field.kind is kind else ():
            if is_called(old, name):
                text = re.sub(
                    rf"(?<!\w){re.escape(name)}(?=\s*(?:,|$|for\b|\d))", lambda _: new, text
                )
        return text

    return _rewritten(game, record, follow, Role.NAME)


def redirected(game: Rulebook, record: RecordT, new_id: Callable[[Kind, str], str]) -> RecordT:
    """The record with every id that it refers to replaced by `new_id(kind, id)`."""

    def follow(field: Declared, value: Any) -> Any:
        if field.role is Role.ID and field.kind:
            return new_id(field.kind, value)
        if "id" not in value:
            return value
        return value | {"id": new_id(field.kind or Kind(value["kind"]), value["id"])}

    return _rewritten(game, record, follow, Role.ID, Role.LINK, Role.COPY)


def without(game: Rulebook, record: RecordT, gone: Link) -> RecordT:
    """The record with each of its needs of `gone` taken out."""

    def drop(field: Declared, value: Any) -> Any:
        link = Link(field.kind, value) if field.kind else Link(Kind(value["kind"]), value["id"])
        return _DROP if field.needed and link == gone else value

    return _rewritten(game, record, drop, Role.ID, Role.LINK)


def with_copies_updated(game: Rulebook, record: RecordT, old: Entry, new: Entry) -> RecordT:
    """The record with its copies of an entry following an edit, except where they were changed."""
    before, after = _body(old), _body(new)

    def follow(field: Declared, copy: Body) -> Body:
        is_copy = field.kind is old.kind and copy.get("id") == old.id
        return _followed(copy, before, after) if is_copy else copy

    return _rewritten(game, record, follow, Role.COPY)


def _followed(copy: Body, before: Body, after: Body) -> Body:
    merged = {}
    for key in after | copy:
        mine, was, now = copy.get(key), before.get(key), after.get(key)
        if mine == was:
            mine = now
        elif all(isinstance(each or {}, dict) for each in (mine, was, now)) and mine:
            mine = _followed(mine, was or {}, now or {})
        if mine is not None:
            merged[key] = mine
    return merged


# The walk, over a record's JSON.


def _body(record: Record) -> Body:
    body: Body = msgspec.json.decode(msgspec.json.encode(record))
    return body


def _values(game: Rulebook, record: Record, *roles: Role) -> list[tuple[Declared, Any]]:
    found = []

    def note(field: Declared, value: Any) -> Any:
        found.append((field, value))
        return value

    _walk(game, record.kind, _body(record), note, roles)
    return found


def _rewritten(
    game: Rulebook, record: RecordT, change: Callable[[Declared, Any], Any], *roles: Role
) -> RecordT:
    old = _body(record)
    new = _walk(game, record.kind, old, change, roles)
    return record if new == old else checked(new, game.record_types[record.kind])


def _walk(
    game: Rulebook,
    kind: Kind,
    body: Body,
    change: Callable[[Declared, Any], Any],
    roles: tuple[Role, ...],
) -> Body:
    def step(value: Any, field: Declared, path: tuple[str, ...]) -> Any:
        if not value:
            return value
        if not path:
            return change(field, value)
        if path[0] == _EACH:
            items = [step(item, field, path[1:]) for item in value]
            return value if items == value else [item for item in items if item is not _DROP]
        if path[0] == _KEYS:
            changed = {change(field, key): item for key, item in value.items()}
        elif path[0] in value:
            new = step(value[path[0]], field, path[1:])
            if new is value[path[0]]:
                return value
            changed = value | {path[0]: new}
        else:
            return value
        return {key: item for key, item in changed.items() if _DROP not in (key, item)}

    for field in declared(game, kind):
        if field.role in roles and field.path[0] in body:
            body = step(body, field, field.path)
    return body


@cache
def _declared(record_type: Any, monster_type: Any) -> tuple[Declared, ...]:
    def search(shape: inspect.Type, path: tuple[str, ...]) -> Iterator[Declared]:
        match shape:
            case inspect.Metadata(extra={"holds_links": True}):
                yield Declared(path, Role.TEXT, needed=False)
            case inspect.Metadata(extra={"refers_to": kind, "needed": needed}):
                yield Declared(path, Role.ID, kind, needed)
            case inspect.Metadata(extra={"names": kind}):
                yield Declared(path, Role.NAME, kind)
            case inspect.Metadata(extra={"fields_of": Kind.MONSTER}):
                yield from fields(inspect.type_info(monster_type), path)
            case inspect.Metadata():
                yield from search(shape.type, path)
            case inspect.UnionType():
                for each in shape.types:
                    yield from search(each, path)
            case inspect.VarTupleType():
                yield from search(shape.item_type, (*path, _EACH))
            case inspect.DictType():
                yield from search(shape.key_type, (*path, _KEYS))
            case inspect.StructType() if shape.cls is Link:
                yield Declared(path, Role.LINK)
            case inspect.StructType():
                if isinstance(shape.cls, type) and issubclass(shape.cls, Entry):
                    yield Declared(path, Role.COPY, shape.cls.kind)
                yield from fields(shape, path)

    def fields(shape: inspect.Type, path: tuple[str, ...]) -> Iterator[Declared]:
        assert isinstance(shape, inspect.StructType)
        for field in shape.fields:
            yield from search(field.type, (*path, field.encode_name))

    return tuple(fields(inspect.type_info(record_type), ()))

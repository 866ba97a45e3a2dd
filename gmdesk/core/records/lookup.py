"""Records filed under keys, so that an edit never has to read through the whole campaign."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any

from gmdesk.core.records.base import Change, Entry, Record
from gmdesk.core.text.names import name_key

Filing = Callable[[Any], Iterable[str]]  # the keys that a record goes under
in_order = attrgetter("order")


def by_name(record: Record) -> tuple[str]:
    return (name_key(record.name),)


def by_tag(entry: Entry) -> Iterable[str]:
    return entry.tags


class Lookup:
    """One kind of record under one filing. Iterating gives the keys."""

    def __init__(self, filing: Filing, records: Iterable[Record]) -> None:
        self._filing = filing
        self._filed: dict[str, dict[str, Record]] = {}
        for record in records:
            self._put(record)

    def __contains__(self, key: str) -> bool:
        return key in self._filed

    def __iter__(self) -> Iterator[str]:
        return iter(self._filed)

    def unordered(self, key: str) -> Iterable[Any]:
        return self._filed.get(key, {}).values()

    def all(self, key: str) -> list[Any]:
        return sorted(self.unordered(key), key=in_order)

    def latest(self, key: str) -> Record | None:
        return self.all(key)[-1] if key in self._filed else None

    def follow(self, change: Change) -> None:
        for key in set(self._filing(change.before)) if change.before else ():
            del self._filed[key][change.record.id]
            if not self._filed[key]:
                del self._filed[key]
        if change.after:
            self._put(change.after)

    def _put(self, record: Record) -> None:
        for key in self._filing(record):
            self._filed.setdefault(key, {})[record.id] = record

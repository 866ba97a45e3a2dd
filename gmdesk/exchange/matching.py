"""Finding the campaign's entry that an imported one repeats, or is another version of."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import partial
from typing import Any

import msgspec

from gmdesk.campaign.campaign import Campaign
from gmdesk.core import limits
from gmdesk.core.records.base import Entry
from gmdesk.core.records.kinds import Kind
from gmdesk.core.rulebook import references
from gmdesk.core.text.markup import LINK, links_in
from gmdesk.core.text.names import fold, name_key
from gmdesk.exchange.merging import has_links
from gmdesk.exchange.rows import PC_FIELDS
from gmdesk.exchange.updating import NEVER_UPDATED

# Fields that do not make an entry another one. Any field that is not named here does.
_WORDS_AND_STATE = (
    *NEVER_UPDATED,
    *PC_FIELDS,
    *("tags", "notes", "source", "portrait"),
    *("wounds", "effects", "specials_used", "spent_on"),
)
_MOST_ALIKE = 20  # of one name, that are compared link by link
_NESTED = (msgspec.Struct, tuple)
_Key = tuple[str, bytes, bytes | str | None]


class Index:
    """The entries of one kind, the import's own included, by the names that they answer to.

    `in_file` has the key of every name among the file's records.
    """

    def __init__(self, campaign: Campaign, in_file: Container[str], kind: Kind) -> None:
        self._game, self._in_file = campaign.game, in_file
        self._catalog = campaign.game.catalogs[kind]
        self._ignored = {*_WORDS_AND_STATE, *campaign.game.reading.layout(kind).not_mechanics}
        self.by_id: dict[str, Entry] = {}
        self.order = campaign.last_order(kind)
        self.by_name: dict[str, Entry] = {}
        self.spoken_for: dict[str, Entry] = {}  # by an entry's id, the file's that stands for it
        self._reserved: set[str] = set()
        # Mechanics are worked out only when a name comes up again.
        self._unsorted: dict[str, list[Entry]] = {}
        self._twins: dict[_Key, Entry] = {}
        self._but_for_links: dict[tuple[str, bytes], list[Entry]] = {}
        self._own: dict[str, list[Entry]] = {}  # the GM's own from before the import, latest first
        self._numbers: Counter[str] = Counter()
        held: list[Entry] = campaign.all(self._catalog.type)
        for entry in held:
            self.add(entry)
        own = [entry for entry in reversed(held) if not entry.built_in]
        for key in ("imported_as", "name"):
            for entry in own:
                self._own.setdefault(fold(getattr(entry, key)), []).append(entry)

    def add(self, entry: Entry) -> None:
        name = fold(entry.name)
        self.by_id[entry.id] = entry
        self.by_name.setdefault(name, entry)
        for each in {name, fold(entry.imported_as) or name}:
            self._unsorted.setdefault(each, []).append(entry)

    def twin(self, entry: Entry) -> Entry | None:
        """One with its name and its mechanics: if there are several, the one most like it."""
        name = fold(entry.name)
        if name not in self._unsorted:
            return None
        for each in self._unsorted[name]:
            for key in self._keys(name, each):
                self._twins.setdefault(key, each)
            if has_links(each):
                self._but_for_links.setdefault((name, self._unlinked(each)), []).append(each)
        self._unsorted[name].clear()
        exact = next(filter(None, map(self._twins.get, self._keys(name, entry))), None)
        if exact or not has_links(entry):
            return exact
        alike = self._but_for_links.get((name, self._unlinked(entry)), [])[:_MOST_ALIKE]
        return next((held for held in alike if self._may_be_relinked(held, entry)), None)

    def _may_be_relinked(self, held: Entry, given: Entry) -> bool:
        """Whether an earlier import of this file could have made the one's links of the other's.

        It changes only a link to a record of the file, and only to a name that the file lacks.
        """
        return all(
            old == new or (old in self._in_file and new not in self._in_file)
            for old, new in zip(self._linked_names(given), self._linked_names(held), strict=False)
        )

    def _linked_names(self, entry: Entry) -> list[str]:
        texts = references.texts_of(self._game, msgspec.structs.replace(entry, notes=""))
        return [name_key(link.name) for text in texts for link in links_in(text)]

    def twin_but_for(self, entry: Entry, keys: Iterable[str]) -> Entry | None:
        """The one of its name, if that is its twin apart from these fields."""
        named = self.by_name.get(fold(entry.name))
        unsaid = {key: getattr(named, key) for key in keys if hasattr(named, key)}
        return self.twin(msgspec.structs.replace(entry, **unsaid)) if unsaid else None

    def reserve_twins(self, entries: Iterable[Entry]) -> None:
        """Keeps the twins of a file's entries from being taken as other entries' namesakes."""
        self._reserved |= {twin.id for twin in map(self.twin, entries) if twin}

    def namesake(self, entry: Entry) -> Entry | None:
        """One of the GM's own that has, or came in under, its name, and is not spoken for."""
        candidates = self._own.get(fold(entry.name), [])
        same = self.by_id.get(entry.id)
        if same and not same.built_in and fold(same.name) == fold(entry.name):
            candidates.append(same)
        while candidates:
            candidate = candidates.pop()
            if candidate.id not in self.spoken_for and candidate.id not in self._reserved:
                return candidate
        return None

    def _keys(self, name: str, entry: Entry) -> list[_Key]:
        mechanics = self._mechanics(entry)
        fields = msgspec.structs.asdict(entry).items()
        whole = msgspec.json.encode([value for key, value in fields if key not in NEVER_UPDATED])
        return [(name, mechanics, rest) for rest in (whole, entry.notes, None)]

    def _mechanics(self, entry: Entry) -> bytes:
        return msgspec.json.encode(_stripped(self._catalog.fresh(entry), self._ignored))

    def _unlinked(self, entry: Entry) -> bytes:
        """Its mechanics, whatever their links say."""
        return self._mechanics(references.with_texts(self._game, entry, partial(LINK.sub, "[[]]")))

    def free_name(self, name: str, variant: str) -> str:
        stem = f"{name[: limits.NAME_LENGTH - len(variant) - 12]} ({variant}"
        while True:
            self._numbers[stem] += 1
            number = self._numbers[stem]
            candidate = f"{stem}, {number})" if number > 1 else f"{stem})"
            if fold(candidate) not in self.by_name:
                return candidate


def _stripped(value: Any, ignored: Container[str]) -> Any:
    """Without the names, words and bookkeeping of an entry or of what it carries."""
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        return [
            _stripped(each, ignored) if isinstance(each, _NESTED) else each
            for key, each in fields
            if key not in ignored
        ]
    if isinstance(value, tuple):
        return sorted((_stripped(each, ignored) for each in value), key=msgspec.json.encode)
    return value

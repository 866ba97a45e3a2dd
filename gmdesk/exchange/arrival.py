"""Deciding what an import adds: what is new, what is already there, and what to call it."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.campaign import Campaign
from gmdesk.campaign.codec import record_types
from gmdesk.campaign.notes import WRITTEN_KINDS
from gmdesk.core import limits
from gmdesk.core.names import fold, listed
from gmdesk.core.records import Change, Entry, Kind, Present, Record, new_id
from gmdesk.exchange.documents import STATE
from gmdesk.exchange.haul import (
    Found,
    Haul,
    Problem,
    Progress,
    shortened,
    unwatched,
    watched,
    without_sweeps,
)
from gmdesk.exchange.merging import Merger, fault_in, link_names, relinked
from gmdesk.exchange.rows import SHARED_FIELDS, links
from gmdesk.exchange.shelf import Shelf

_NESTED = (msgspec.Struct, tuple)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What becomes of something found: `record` is new, or else the one that is already there."""

    record: Record
    is_new: bool
    warnings: Sequence[str] = ()


@dataclass
class Arrival:
    """`verdicts` has one for each item of the haul, or None where the GM left it out."""

    haul: Haul
    verdicts: list[Verdict | Problem | None]
    restores: bool = False  # a whole campaign, into one that has not been used
    state: list[Change] = field(default_factory=list)

    @property
    def added(self) -> list[Record]:
        return [each.record for each in self.verdicts if isinstance(each, Verdict) and each.is_new]

    @property
    def problems(self) -> list[Problem]:
        return [each for each in self.verdicts if isinstance(each, Problem)]

    @property
    def already_there(self) -> int:
        return sum(isinstance(each, Verdict) and not each.is_new for each in self.verdicts)

    @without_sweeps()
    def commit(self, campaign: Campaign) -> None:
        """One transaction, and one undo step."""
        changes = [*(Change(None, record) for record in self.added), *self.state]
        campaign.commit(f"Import {shortened(self.haul.source)}", changes)

    def summary(self) -> str:
        counts = Counter(record.kind for record in self.added)
        added = listed(_counted(count, kind) for kind, count in counts.items()) or "nothing"
        rest = [
            (self.already_there, "already there"),
            (len(self.problems), "could not be read"),
        ]
        verb = "Restored the campaign, with" if self.restores else "Added"
        return "; ".join([f"{verb} {added}", *(f"{n:,} {what}" for n, what in rest if n)]) + "."


def _counted(count: int, kind: Kind) -> str:
    noun = f"{kind} line" if kind in (Kind.LOG, Kind.JOURNAL) else kind.value
    return f"{count:,} {noun}{'s' * (count != 1 and kind is not Kind.GEAR)}"


@without_sweeps()
def planned(
    campaign: Campaign, haul: Haul, left_out: Container[int] = (), progress: Progress = unwatched
) -> Arrival:
    """`left_out` holds places in `haul.items`. Nothing is changed until the result is committed."""
    arrival = Arrival(haul, [each if isinstance(each, Problem) else None for each in haul.items])
    arrival.restores = bool(haul.state) and _is_unused(campaign)
    chosen = [
        (place, item)
        for place, item in enumerate(haul.items)
        if isinstance(item, Found) and place not in left_out
    ]
    # Whatever is referred to comes before what refers to it.
    catalogs = campaign.game.catalogs
    linked = {each for kind in catalogs for each in links(campaign.game, kind).values()}
    ranks = {kind: 1 - (kind in linked) for kind in catalogs}
    ranks |= {kind: 2 + n for n, kind in enumerate(Kind) if kind not in catalogs}
    chosen.sort(key=lambda each: ranks[each[1].record.kind])

    intake = _Intake(campaign, arrival.restores)
    merger = Merger(campaign, intake.ids, arrival.restores)
    shelf = Shelf(campaign.game)
    for place, found in watched(chosen, "Comparing", progress):
        if isinstance(found.record, Entry):
            verdict = intake.verdict(found, found.record)
        else:
            verdict = Verdict(*merger.merged(found.record))
        arrival.verdicts[place] = verdict
        if haul.state:
            fault = verdict.is_new and fault_in(verdict.record, shelf)
            if fault:
                arrival.verdicts[place] = Problem(found.where, shortened(found.record.name), fault)
            else:
                shelf.put(verdict.record)
    if arrival.restores:
        arrival.state = _restored_state(campaign, haul, shelf)
    elif haul.state:
        _follow_links(arrival)
    return arrival


def _follow_links(arrival: Arrival) -> None:
    """[[Links]] in the new texts lead to what they led to in the file, under its new name."""
    placed = [
        (place, item.record, verdict)
        for place, (item, verdict) in enumerate(
            zip(arrival.haul.items, arrival.verdicts, strict=True)
        )
        if isinstance(item, Found) and isinstance(verdict, Verdict)
    ]
    names = link_names([(given, verdict.record) for _, given, verdict in placed])
    for place, _, verdict in placed:
        if verdict.is_new and verdict.record.kind in WRITTEN_KINDS:
            arrival.verdicts[place] = Verdict(relinked(verdict.record, names), True)


def _is_unused(campaign: Campaign) -> bool:
    kinds = (kind for kind in record_types(campaign.game) if kind not in STATE)
    return (
        campaign.present == Present()
        and not campaign.settings.options
        and all(len(campaign.records(kind)) == len(campaign.game.built_in(kind)) for kind in kinds)
    )


def _restored_state(campaign: Campaign, haul: Haul, shelf: Shelf) -> list[Change]:
    settings, present = (haul.state[kind] for kind in STATE)
    assert isinstance(present, Present)
    if present.fight not in shelf.records(Kind.FIGHT):
        present = replace(present, fight="")
    settings = replace(settings, name=settings.name or campaign.settings.name)
    return [Change(campaign.settings, settings), Change(campaign.present, present)]


class _Index:
    """The entries of one kind, the import's own included, by the names that they answer to."""

    def __init__(self, campaign: Campaign, kind: Kind) -> None:
        self._catalog = campaign.game.catalogs[kind]
        self._ignored = {*SHARED_FIELDS, *campaign.game.reading().layout(kind).not_mechanics}
        self.links = links(campaign.game, kind)
        self.ids: set[str] = set()
        self.order = campaign.last_order(kind)
        self.by_name: dict[str, Entry] = {}
        self._arrived: set[str] = set()
        # Mechanics are worked out only when a name comes up again.
        self._unsorted: dict[str, list[Entry]] = {}
        self._twins: dict[tuple[str, bytes, str | None], Entry] = {}
        self._numbers: Counter[str] = Counter()
        for entry in campaign.all(self._catalog.type):
            self.add(entry, is_new=False)

    def add(self, entry: Entry, is_new: bool = True) -> None:
        name = fold(entry.name)
        self.ids.add(entry.id)
        self.by_name.setdefault(name, entry)
        for each in {name, fold(entry.imported_as) or name}:
            self._unsorted.setdefault(each, []).append(entry)
        if is_new:
            self._arrived.add(entry.id)

    def twin(self, entry: Entry) -> Entry | None:
        """Within one file, notes tell entries apart too, so that none of its words are lost."""
        name = fold(entry.name)
        if name not in self._unsorted:
            return None
        for each in self._unsorted[name]:
            notes = each.notes if each.id in self._arrived else None
            self._twins.setdefault((name, self._mechanics(each), notes), each)
        self._unsorted[name].clear()
        key = name, self._mechanics(entry)
        return self._twins.get((*key, None)) or self._twins.get((*key, entry.notes))

    def _mechanics(self, entry: Entry) -> bytes:
        return msgspec.json.encode(_stripped(self._catalog.fresh(entry), self._ignored))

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


class _Intake:
    def __init__(self, campaign: Campaign, restores: bool) -> None:
        self._campaign, self._restores = campaign, restores
        self._rules = campaign.rules
        self._indexes: dict[Kind, _Index] = {}
        self.ids: dict[str, str] = {}  # the file's ids that the campaign knows by others
        self._named: dict[tuple[Kind, str], str] = {}  # ids, by the file's names

    def _index(self, kind: Kind) -> _Index:
        if kind not in self._indexes:
            self._indexes[kind] = _Index(self._campaign, kind)
        return self._indexes[kind]

    def verdict(self, found: Found, given: Entry) -> Verdict:
        index = self._index(given.kind)
        entry, warnings = self._linked(given, index)
        if self._restores and entry.id and not entry.built_in and entry.id not in index.ids:
            index.add(entry)
            index.order = max(index.order, entry.order)
            return Verdict(entry, True)
        twin = index.twin(entry)
        verdict = Verdict(twin, False) if twin else self._new(entry, found, index, warnings)
        if given.id and given.id != verdict.record.id:
            self.ids[given.id] = verdict.record.id
        self._named.setdefault((given.kind, fold(given.name)), verdict.record.id)
        return verdict

    def _new(self, entry: Entry, found: Found, index: _Index, warnings: list[str]) -> Verdict:
        index.order += 1
        keeps_id = entry.id and not entry.built_in and entry.id not in index.ids
        is_taken = fold(entry.name) in index.by_name
        entry = replace(
            entry,
            id=entry.id if keeps_id else new_id(),
            name=index.free_name(entry.name, found.variant or "imported")
            if is_taken
            else entry.name,
            order=index.order,
            origin="own",
            imported_as=entry.imported_as or entry.name,
        )
        index.add(entry)
        advice = self._campaign.game.catalogs[entry.kind].advise(entry, self._rules)
        return Verdict(
            entry, True, [*found.doubts, *warnings, *(each.text for each in advice if each.warning)]
        )

    def _linked(self, entry: Entry, index: _Index) -> tuple[Entry, list[str]]:
        """A file gives a linked entry by its id there, or by its name."""
        warnings = []
        for key, kind in index.links.items():
            given, others = getattr(entry, key), self._index(kind)
            if not given or (given in others.ids and given not in self.ids):
                continue
            named = others.by_name.get(fold(given))
            known = self.ids.get(given) or self._named.get((kind, fold(given)))
            if known := known or (named.id if named else None):
                entry = replace(entry, **{key: known})
            else:
                warnings.append(f"Its {kind}, “{shortened(given)}”, is not in this campaign")
        return entry, warnings

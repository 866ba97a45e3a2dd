"""Bringing in the records that are no entries: encounters, notes, maps and the history of play."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.lineups.lineup import groups_of
from gmdesk.campaign.prep.notes import is_linkable
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.game import AnyGame, CampaignView
from gmdesk.core.records.base import Record
from gmdesk.core.records.fights import FightRecord, LogLine
from gmdesk.core.records.kinds import LINKED_KINDS, Kind
from gmdesk.core.records.prep import Encounter
from gmdesk.core.rulebook import references
from gmdesk.core.text.markup import with_links_renamed
from gmdesk.core.text.names import fold, name_key
from gmdesk.exchange.documents import HISTORY
from gmdesk.exchange.memory_campaign import MemoryCampaign

RecordT = TypeVar("RecordT", bound=Record)
_ONE_OF_EACH = (Kind.STASH, Kind.CALENDAR)  # a campaign that has one keeps it
_Telling = set[tuple[int, int, str]]  # a fight's log, as each line's clock, round and text


class Redirects:
    """The ids and the names of a file's records that the campaign knows by others."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.ids: dict[tuple[Kind, str], str] = {}
        self._names: dict[str, str] = {}

    def note_id(self, given: Record, placed: Record) -> None:
        if given.id and given.id != placed.id:
            self.ids[given.kind, given.id] = placed.id

    def note_names(self, pairs: list[tuple[Record, Record]]) -> None:
        """From (the file's record, the campaign's), finds each link that needs another name."""
        if all(given.name == placed.name for given, placed in pairs):
            return
        meant = {
            name_key(given.name): placed.name
            for kind in reversed(LINKED_KINDS)
            for given, placed in pairs
            if given.kind is kind
        }
        self._names = {
            key: name for key, name in meant.items() if name_key(name) != key and is_linkable(name)
        }

    def id_of(self, kind: Kind, given: str) -> str:
        return self.ids.get((kind, given), given)

    def followed(self, record: RecordT) -> RecordT:
        """The record with its references and [[links]] leading where they led in the file."""
        if self.ids:
            record = references.redirected(self._game, record, self.id_of)
        if self._names and has_links(record):
            with suppress(UserError):  # a text at its limit has no room for a longer name
                record = references.with_texts(self._game, record, self._relinked)
        return record

    def _relinked(self, text: str) -> str:
        return with_links_renamed(text, lambda name: self._names.get(name_key(name)))


class Merger:
    """Finds a place in the campaign for each of a file's records, `given`, that is no entry."""

    def __init__(
        self,
        campaign: CampaignView,
        given: Iterable[Record],
        redirects: Redirects,
        *,
        restores: bool,
        is_whole_campaign: bool,
    ) -> None:
        self._is_whole_campaign = is_whole_campaign
        self._spoken_for: set[str] = set()
        self._campaign, self._redirects, self._restores = campaign, redirects, restores
        self._held: dict[Kind, dict[str, Record]] = {}
        self._names: dict[Kind, dict[str, Record]] = {}
        self._orders: dict[Kind, int] = {}
        self._given_logs = _tellings(given)
        held_lines = campaign.records(Kind.LOG).values() if self._given_logs else ()
        self._held_logs = _tellings(held_lines)

    def merged(self, given: Record) -> tuple[Record, bool]:
        """The record under the id, name and order that it will have, and whether it is new."""
        kind = given.kind
        if kind is Kind.LOG:
            fight, _, number = given.id.partition(":")
            fight = self._redirects.id_of(Kind.FIGHT, fight)
            if fight in self._campaign.records(Kind.FIGHT):
                return given, False
            given = replace(given, id=f"{fight}:{number}")
        if kind is Kind.EXPLORATION:  # it has its map's id
            given = replace(given, id=self._redirects.id_of(Kind.MAP, given.id))
            present = self._campaign.records(kind).get(given.id)
            return present or given, present is None
        if kind in _ONE_OF_EACH:
            present = next(iter(self._campaign.records(kind).values()), None)
            return present or given, present is None
        if kind not in self._held:
            self._held[kind] = dict(self._campaign.records(kind))
            self._names[kind] = {fold(each.name): each for each in self._held[kind].values()}
            self._orders[kind] = self._campaign.last_order(kind)
        held, record = self._held[kind], given
        if not (self._restores and given.id and given.id not in held):
            # An id that follows from the content lets a second import know what the first added.
            other_id = self._derived_id(given)
            twin = self._earlier_version(given) or held.get(other_id) or self._twin(given)
            if twin is None:
                is_free = given.id and given.id not in held and kind is not Kind.LOG
                keeps_id = is_free and not (self._is_whole_campaign and _may_change(given))
                record = self._placed(given, given.id if keeps_id else other_id)
            if kind is not Kind.LOG:
                self._redirects.note_id(given, twin or record)
            if twin is not None:
                return twin, False
        held[record.id] = record
        return record, True

    def _earlier_version(self, given: Record) -> Record | None:
        """The campaign's record that a file could update: by its id, or without one, its name."""
        if self._is_whole_campaign:
            return None
        namesake = None if given.id else self._names[given.kind].get(fold(given.name))
        held = self._campaign.records(given.kind).get(namesake.id if namesake else given.id)
        if held is None or held.id in self._spoken_for:
            return None
        self._spoken_for.add(held.id)
        return held

    def _twin(self, given: Record) -> Record | None:
        """The campaign's record that already says all that this one does."""
        same_id = self._held[given.kind].get(given.id)
        if isinstance(given, FightRecord):
            is_told = self._given_logs[given.id] <= self._held_logs[given.id]
            return same_id if same_id and same_id.name == given.name and is_told else None
        if given.kind in HISTORY and same_id and replace(given, order=same_id.order) == same_id:
            return same_id
        record = self._redirects.followed(given)
        namesake = self._names[record.kind].get(fold(record.name)) if record.name else None
        return next(
            (
                each
                for each in filter(None, (same_id, namesake))
                if replace(record, id=each.id, name=each.name, order=each.order) == each
            ),
            None,
        )

    def _derived_id(self, record: Record) -> str:
        log = sorted(self._given_logs[record.id]) if record.kind is Kind.FIGHT else []
        content = msgspec.json.encode([record, log] if log else record)
        digest = sha256(content).hexdigest()[:16]
        if record.kind is not Kind.LOG:
            return digest
        # The dash puts it before the campaign's own lines, and out of the way of those to come.
        fight, _, number = record.id.partition(":")
        return f"{fight}:-{number}-{digest}"

    def _placed(self, record: Record, record_id: str) -> Record:
        if record.kind is Kind.LOG:  # in the order of its ids
            return replace(record, id=record_id)
        name, names = record.name, self._names[record.kind]
        if record.kind not in HISTORY:
            number, stem = 0, name[: limits.NAME_LENGTH - 20]
            while name and fold(name) in names:
                number += 1
                name = f"{stem} (imported, {number})" if number > 1 else f"{stem} (imported)"
        self._orders[record.kind] += 1
        placed = replace(record, id=record_id, name=name, order=self._orders[record.kind])
        if record.kind not in (*HISTORY, Kind.SCENE):  # one file's scenes may share a name
            names[fold(name)] = placed
        return placed


def _may_change(record: Record) -> bool:
    """Whether it could come to differ from the file's, by referring to what is placed after it."""
    looks_ahead = any(getattr(record, key, None) for key in ("map", "pins", "played", "links"))
    return record.kind is not Kind.FIGHT and (looks_ahead or has_links(record))


def has_links(record: Record) -> bool:
    return b"[[" in msgspec.json.encode(record)


def _tellings(records: Iterable[Record]) -> defaultdict[str, _Telling]:
    """The log lines among the records, by their fight's id."""
    logs: defaultdict[str, _Telling] = defaultdict(set)
    for line in records:
        if isinstance(line, LogLine):
            logs[line.id.partition(":")[0]].add((line.clock, line.round, line.text))
    return logs


def fault_in(record: Record, so_far: MemoryCampaign) -> str:
    """Why an encounter or a fight would not load beside the records so far, if it would not."""
    try:
        if isinstance(record, Encounter):
            groups_of(so_far, record)
        elif isinstance(record, FightRecord) and min(record.turn, record.round) < 0:
            raise UserError("Its round and turn must not be negative.")
    except UserError as error:
        return str(error)
    return ""

"""Bringing in a document's other records: encounters, plans, notes and the history of play."""

from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from gmdesk.campaign.codec import record_types
from gmdesk.campaign.notes import LINK, LINKED_KINDS, WRITTEN_KINDS, is_linkable
from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.fight_records import FightRecord
from gmdesk.core.library import Library
from gmdesk.core.lineup import arrivals_of
from gmdesk.core.names import fold, name_key
from gmdesk.core.prep import Encounter, Plan
from gmdesk.core.records import Kind, Record
from gmdesk.exchange.documents import HISTORY
from gmdesk.exchange.shelf import Shelf

# The fields, at any depth, whose values or keys are ids of records.
_REFERENCES = {"id", "monster", "traps", "hero_squares", "owner", "actor", "target", "seen_turn"}


class Merger:
    """`ids` holds the file's ids that the campaign knows by others, and gains more here."""

    def __init__(self, library: Library, ids: dict[str, str], restores: bool) -> None:
        self._library, self._ids, self._restores = library, ids, restores
        self._types = record_types(library.game)
        self._held: dict[Kind, dict[str, Record]] = {}
        self._names: dict[Kind, dict[str, Record]] = {}
        self._orders: dict[Kind, int] = {}

    def merged(self, given: Record) -> tuple[Record, bool]:
        """The record as the campaign will have it, and whether it is new."""
        kind = given.kind
        if kind is Kind.LOG and given.id.partition(":")[0] in self._library.records(Kind.FIGHT):
            return given, False  # the campaign's own telling of that fight stands
        if kind not in self._held:
            self._held[kind] = dict(self._library.records(kind))
            self._names[kind] = {fold(each.name): each for each in self._held[kind].values()}
            self._orders[kind] = self._library.last_order(kind)
        held, record = self._held[kind], self._redirected(given)
        if not (self._restores and record.id and record.id not in held):
            # An id that follows from the content lets a second import know what the first added.
            other_id = _derived_id(given)
            twin = held.get(other_id) or self._twin(record)
            if twin is None:
                is_free = record.id and record.id not in held and kind is not Kind.LOG
                has_links = b"[[" in msgspec.json.encode(record)  # its text may yet change
                is_free = is_free and (kind not in WRITTEN_KINDS or not has_links)
                record = self._placed(record, record.id if is_free else other_id)
            if kind not in HISTORY and given.id:
                self._ids[given.id] = (twin or record).id
            if twin is not None:
                return twin, False
        held[record.id] = record
        return record, True

    def _twin(self, record: Record) -> Record | None:
        same_id = self._held[record.kind].get(record.id)
        if record.kind is Kind.FIGHT:  # the campaign's own telling of it stands
            return same_id
        namesake = self._names[record.kind].get(fold(record.name)) if record.name else None
        candidates = filter(None, (same_id, namesake))
        return next(
            (
                each
                for each in candidates
                if replace(record, id=each.id, name=each.name, order=each.order) == each
            ),
            None,
        )

    def _placed(self, record: Record, record_id: str) -> Record:
        if record.kind is Kind.LOG:  # in the order of its ids
            return replace(record, id=record_id)
        name, names = record.name, self._names[record.kind]
        if record.kind not in HISTORY:
            number, stem = 0, name[: limits.NAME_LENGTH - 20]
            while name and fold(name) in names:
                number += 1
                name = f"{stem} (imported{f', {number}' * (number > 1)})"
        self._orders[record.kind] += 1
        placed = replace(record, id=record_id, name=name, order=self._orders[record.kind])
        if record.kind not in HISTORY:
            names[fold(name)] = placed
        return placed

    def _redirected(self, record: Record) -> Record:
        if not self._ids:
            return record
        body = self._followed(msgspec.to_builtins(record), False) | {"id": record.id}
        redirected: Record = msgspec.convert(body, self._types[record.kind])
        return redirected

    def _followed(self, value: Any, is_reference: bool) -> Any:
        if isinstance(value, dict):
            return {
                self._ids.get(key, key) if is_reference else key: self._followed(
                    each, key in _REFERENCES
                )
                for key, each in value.items()
            }
        if isinstance(value, list | tuple):
            return [self._followed(each, is_reference) for each in value]
        return self._ids.get(value, value) if is_reference and isinstance(value, str) else value


def _derived_id(record: Record) -> str:
    digest = sha256(msgspec.json.encode(record)).hexdigest()[:16]
    if record.kind is not Kind.LOG:
        return digest
    # The dash puts it before the campaign's own lines, and out of the way of those to come.
    fight, _, number = record.id.partition(":")
    return f"{fight}:-{number}-{digest}"


def link_names(pairs: list[tuple[Record, Record]]) -> dict[str, str]:
    """From (the file's record, the campaign's): the new name for each link that needs one."""
    meant = {
        name_key(given.name): placed.name
        for kind in reversed(LINKED_KINDS)
        for given, placed in pairs
        if given.kind is kind
    }
    return {key: name for key, name in meant.items() if name_key(name) != key and is_linkable(name)}


def relinked(writing: Any, names: dict[str, str]) -> Any:
    """A plan, a scene, a note or a journal line."""
    if isinstance(writing, Plan):
        return replace(writing, scenes=tuple(relinked(each, names) for each in writing.scenes))
    text = LINK.sub(lambda link: f"[[{names.get(name_key(link[1]), link[1])}]]", writing.text)
    return replace(writing, text=text) if len(text) <= limits.TEXT_LENGTH else writing


def fault_in(record: Record, shelf: Shelf) -> str:
    """Why an encounter or a fight would not load beside the shelf's records, if it would not."""
    try:
        if isinstance(record, Encounter):
            arrivals_of(shelf, record)
        elif isinstance(record, FightRecord) and min(record.turn, record.round) < 0:
            raise UserError("Its round and turn must not be negative.")
    except UserError as error:
        return str(error)
    return ""

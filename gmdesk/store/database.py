"""Reading a campaign's database in memory: its records, its history, and any damage to them."""

from collections.abc import Collection, Iterator

from sqlalchemy import Connection

from gmdesk.store import queries
from gmdesk.store.connections import driver
from gmdesk.store.queries import SET_ASIDE, Delta, StoredRecord
from gmdesk.store.rows import Key
from gmdesk.store.tables import CampaignRow

_CHECKED_AT_ONCE = 300  # records, in about two milliseconds
_MOST_ASKED_SINGLY = 1_000  # keys, past which it is quicker to read them all


class Database:
    def __init__(self, memory: Connection, head: CampaignRow) -> None:
        self.head = head
        self._memory = memory
        with memory.begin():
            self._schema = queries.schema_of(memory)
            self.labels = queries.sound_steps(memory)  # a damaged step has none
            self.vanished = max(0, head.records - queries.record_count(memory))

    @property
    def game(self) -> str:
        return self.head.game

    @property
    def identity(self) -> str:
        return self.head.identity

    @property
    def revision(self) -> str:
        return self.head.revision

    @property
    def is_open(self) -> bool:
        return not self._memory.closed

    def image(self) -> bytes:
        """The bytes of a whole campaign file, unsaved changes included."""
        return driver(self._memory).serialize()

    def rows(self, kind: str, id_prefix: str = "") -> list[StoredRecord]:
        with self._memory.begin():
            return queries.records_of(self._memory, kind, id_prefix)

    def row(self, key: Key) -> StoredRecord | None:
        with self._memory.begin():
            return queries.record_at(self._memory, key)

    def record_keys(self) -> set[Key]:
        with self._memory.begin():
            return queries.record_keys(self._memory)

    def held_among(self, keys: Collection[Key]) -> set[Key]:
        """Those of these keys that have a row."""
        if len(keys) > _MOST_ASKED_SINGLY:
            return self.record_keys().intersection(keys)
        with self._memory.begin():
            return {key for key in keys if queries.has_record(self._memory, key)}

    def damaged_rows(self) -> Iterator[list[StoredRecord]]:
        """Check every record a few at a time, giving the damaged among each few."""
        last = ("", "")
        while self.is_open:
            with self._memory.begin():
                batch = queries.records_after(self._memory, last, _CHECKED_AT_ONCE)
            kept = [each for each in batch if not str(each.kind).startswith(SET_ASIDE)]
            yield [each for each in kept if not each.is_sound]
            if len(batch) < _CHECKED_AT_ONCE:
                return
            last = batch[-1].kind, batch[-1].id

    @property
    def done_steps(self) -> range:
        return range(self.head.first_step, self.head.current_step + 1)

    @property
    def undone_steps(self) -> range:
        return range(self.head.current_step + 1, self.head.last_step + 1)

    @property
    def damaged_steps(self) -> list[int]:
        return [each for each in (*self.done_steps, *self.undone_steps) if each not in self.labels]

    def deltas(self, step: int) -> list[Delta]:
        """What a sound step did to each record."""
        with self._memory.begin():
            return queries.deltas_of(self._memory, step)

    def deltas_to_undo(self, step: int) -> list[Delta]:
        return [each.reversed() for each in reversed(self.deltas(step))]

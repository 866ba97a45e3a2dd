"""One open campaign file.

The whole database is held in memory too. Reads use that copy and each write goes to both, so
nothing that happens to the file while it is open can take the campaign away.
"""

import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from sqlalchemy import Connection, LargeBinary, bindparam, cast
from sqlmodel import SQLModel, delete, insert, select, update

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records import new_id
from gmdesk.store.connections import (
    SQL_ERRORS,
    copy_whole,
    driver,
    error_name,
    error_text,
    in_memory,
    on_disk,
)
from gmdesk.store.loading import load
from gmdesk.store.places import Lock, write_new
from gmdesk.store.tables import APPLICATION_ID, CAMPAIGN, FORMAT_VERSION, RECORDS, STEPS


class Row(NamedTuple):
    name: str
    position: int
    body: str


class RowChange(NamedTuple):
    kind: str
    id: str
    before: Row | None
    after: Row | None


class Step(msgspec.Struct, frozen=True):
    number: int
    label: str


Write = Callable[[Connection], object]

_CHANGES = msgspec.json.Decoder(list[RowChange])
_ONE_RECORD = (RECORDS.c.kind == bindparam("of_kind"), RECORDS.c.id == bindparam("of_id"))
_PUT = insert(RECORDS).prefix_with("OR REPLACE")
_DROP = delete(RECORDS).where(*_ONE_RECORD)
_REVISION = select(CAMPAIGN.c.revision)
_REVISE = update(CAMPAIGN)
_LIST_STEPS = (
    select(STEPS.c.number, STEPS.c.label)
    .where(STEPS.c.undone == bindparam("is_undone"))
    .order_by(STEPS.c.number)
)
_ADD_STEP = insert(STEPS)
_DROP_STEPS = delete(STEPS).where(
    (STEPS.c.number >= bindparam("newest")) | (STEPS.c.number < bindparam("oldest"))
)
_MARK_STEP = update(STEPS).where(STEPS.c.number == bindparam("of_number"))
_REPLACED = "another program, such as a sync client, has replaced it"


class CampaignFile:
    def __init__(self, path: Path, memory: Connection, lock: Lock | None) -> None:
        self.trouble = ""  # why the file is behind the copy in memory
        self.unsaved = 0  # by this many writes
        self.carries_on = False  # a write that the file refuses is kept in memory, not raised
        self._memory = memory
        # The revisions that the file may have: a write that reports failure may still have landed.
        self._on_disk: set[str] = set()
        with memory.begin():
            row = memory.execute(select(CAMPAIGN.c.game, CAMPAIGN.c.revision)).one()
        self.game: str = row.game
        self.revision: str = row.revision
        self._settle_at(path, lock)

    @classmethod
    def create(cls, path: Path, game: str, rows: Sequence[RowChange]) -> Self:
        with ExitStack() as on_failure:
            memory = on_failure.enter_context(in_memory())
            with memory.begin():
                memory.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                memory.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
                SQLModel.metadata.create_all(memory)
                memory.execute(insert(CAMPAIGN), {"game": game, "revision": new_id()})
                _apply(memory, rows)
            lock = _claim(path, driver(memory).serialize())
            on_failure.pop_all()
        return cls(path, memory, lock)

    @classmethod
    def open(cls, path: Path, read_only: bool = False) -> Self:
        lock = None if read_only else Lock(path)
        try:
            return cls(path, load(path), lock)
        except BaseException:
            if lock:
                lock.release()
            raise

    def close(self) -> None:
        self._memory.close()
        if self._lock:
            self._lock.release()

    @property
    def is_open(self) -> bool:
        return not self._memory.closed

    # Reading.

    def rows(self, kind: str, id_prefix: str = "") -> Sequence[tuple[str, str, bytes]]:
        """The id, name and body of each record."""
        query = (
            select(RECORDS.c.id, RECORDS.c.name, cast(RECORDS.c.body, LargeBinary))
            .where(RECORDS.c.kind == kind, RECORDS.c.id.between(id_prefix, id_prefix + "\uffff"))
            .order_by(RECORDS.c.position, RECORDS.c.id)
        )
        with self._memory.begin():
            return self._memory.execute(query).all()

    def steps(self, undone: bool) -> list[Step]:
        with self._memory.begin():
            return [Step(*row) for row in self._memory.execute(_LIST_STEPS, {"is_undone": undone})]

    def changes(self, step: Step) -> list[RowChange]:
        """Raises ValueError if the step is damaged."""
        query = select(cast(STEPS.c.changes, LargeBinary)).where(STEPS.c.number == step.number)
        with self._memory.begin():
            packed = self._memory.scalar(query)
        try:
            return _CHANGES.decode(zlib.decompress(packed or b""))
        except (zlib.error, msgspec.DecodeError) as error:
            raise ValueError(error) from error

    def image(self) -> bytes:
        """The bytes of a whole campaign file, unsaved changes included."""
        return driver(self._memory).serialize()

    # Writing.

    def commit(
        self, step: Step, changes: Sequence[RowChange], history: Sequence[RowChange]
    ) -> None:
        """Write the changes, and keep `history` as this step in place of any from its number on."""
        packed = zlib.compress(msgspec.json.encode(history), 1)
        kept = {"newest": step.number, "oldest": step.number - limits.UNDO_STEPS + 1}
        values = {"number": step.number, "label": step.label, "undone": False, "changes": packed}

        def write(connection: Connection) -> None:
            _apply(connection, changes)
            connection.execute(_DROP_STEPS, kept)
            connection.execute(_ADD_STEP, values)

        self._write(write)

    def travel(self, step: Step, undone: bool, changes: Sequence[RowChange]) -> None:
        """Write the changes that undo or redo a step."""

        def write(connection: Connection) -> None:
            _apply(connection, changes)
            connection.execute(_MARK_STEP, {"of_number": step.number, "undone": undone})

        self._write(write)

    def set_aside(self, kind: str, record_id: str) -> None:
        """Move a row to where no later write will replace it."""
        moved = update(RECORDS).where(*_ONE_RECORD).values(kind=f"unreadable {kind}", id=new_id())
        self._write(lambda each: each.execute(moved, {"of_kind": kind, "of_id": record_id}))

    def catch_up(self) -> None:
        """Find out whether the file is still ours, and give it whatever it has missed."""
        try:
            with self._disk.connect() as disk:
                with disk.begin():
                    ours = disk.scalar(_REVISION) in self._on_disk
                if ours and self.unsaved:
                    self._on_disk.add(self.revision)
                    copy_whole(self._memory, disk)
        except SQL_ERRORS as error:
            self.trouble = self._cause(error)
            return
        self.trouble = "" if ours else _REPLACED
        if ours:
            self.unsaved, self._on_disk = 0, {self.revision}

    def move_to(self, path: Path) -> None:
        """Write everything to a new file, and carry on there. The old one is left as it is."""
        if self._lock and path.absolute() == self.path.absolute():
            write_new(path, self.image())
            self._settle_at(path, self._lock)
            return
        lock = _claim(path, self.image())
        if self._lock:
            self._lock.release()
        self._settle_at(path, lock)

    def _settle_at(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self.trouble, self.unsaved = "", 0
        self._lock = lock
        self._disk = on_disk(path)
        self._on_disk = {self.revision}

    def _write(self, write: Write) -> None:
        if self._lock is None:
            raise UserError(f"{self.path} is open only for reading.")
        revision = new_id()
        with self._memory.begin():
            write(self._memory)
            self._memory.execute(_REVISE, {"revision": revision})
            if not self.unsaved:
                self.trouble = self._write_to_disk(write, revision)
            if self.trouble and not self.carries_on:
                raise UserError(f"{self.path} could not be saved: {self.trouble}.")
        self.revision = revision
        self.unsaved += bool(self.trouble)

    def _write_to_disk(self, write: Write, revision: str) -> str:
        """The cause of failure, if any."""
        try:
            with self._disk.begin() as disk:
                if disk.scalar(_REVISION) != self.revision:
                    return _REPLACED
                self._on_disk.add(revision)
                write(disk)
                disk.execute(_REVISE, {"revision": revision})
        except SQL_ERRORS as error:
            return self._cause(error)
        self._on_disk = {revision}
        return ""

    def _cause(self, error: Exception) -> str:
        name = error_name(error)
        if not os.path.exists(self.path):  # noqa: PTH110 - Path.exists raises for a failed drive
            return "it has been moved or deleted, or its drive is gone"
        if name == "SQLITE_FULL":
            return "the disk is full"
        if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            return "the file or its folder is read-only"
        if name.startswith("SQLITE_BUSY"):
            return "another program is holding it"
        if name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERROR")):
            return "another program has replaced or damaged it"
        return f"the drive refused the write ({error_text(error)})"


def _claim(path: Path, image: bytes) -> Lock:
    lock = Lock(path)
    try:
        write_new(path, image)
    except UserError:
        lock.release()
        raise
    return lock


def _apply(connection: Connection, changes: Sequence[RowChange]) -> None:
    last = {(change.kind, change.id): change for change in changes}.values()
    if puts := [{"kind": c.kind, "id": c.id, **c.after._asdict()} for c in last if c.after]:
        connection.execute(_PUT, puts)
    if drops := [{"of_kind": c.kind, "of_id": c.id} for c in last if not c.after]:
        connection.execute(_DROP, drops)

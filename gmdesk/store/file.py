"""One open campaign file.

All but its pictures is held in memory too. Reads use that copy and each write goes to both, so
nothing that happens to the file while it is open can take the campaign away.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.core.records.base import new_id
from gmdesk.store import backups, copying, picture_rows, queries
from gmdesk.store.backups import Reason, Snapshot
from gmdesk.store.connections import SQL_ERRORS, driver, for_writing, in_memory, on_disk
from gmdesk.store.copying import Copy
from gmdesk.store.database import Database
from gmdesk.store.format_1 import Upgrade
from gmdesk.store.loading import Loaded, load
from gmdesk.store.patches import shortened
from gmdesk.store.pictures import FilePictures, staged_with_pictures
from gmdesk.store.places import Lock, note_place, real_path
from gmdesk.store.plain_sqlite import USUAL_WAIT, error_name, error_text
from gmdesk.store.rows import Key, Row, RowChange
from gmdesk.store.tables import CampaignRow
from gmdesk.store.whole_files import WriteError, mode_of, put_in_place, write_new

Write = Callable[[Connection], object]

_REPLACED = "another program, such as a sync client, has replaced it"
_WAIT_IN_PLAY = 0.005  # seconds; a file that is held for longer is caught up later


class CampaignFile(Database):
    def __init__(self, path: Path, loaded: Loaded, lock: Lock | None) -> None:
        super().__init__(loaded.memory, loaded.head)
        self.trouble = ""  # why the file is behind the copy in memory
        self.unsaved = 0  # by this many writes
        self._carries_on = False
        self._mode: int | None = None
        # The revisions that the file may have: a write that reports failure may still have landed.
        self._on_disk: set[str] = set()
        self.pictures = FilePictures(on_disk(path), self.identity)
        self._settle_at(path, lock)
        self._old_revision: str | None = loaded.old_revision  # until the file is upgraded
        if loaded.old_revision is not None:
            self._on_disk.add(loaded.old_revision)

    @classmethod
    def create(
        cls,
        path: Path,
        game: str,
        rows: Mapping[Key, Row | None],
        pictures: Mapping[str, bytes] | None = None,
    ) -> Self:
        head = CampaignRow(game=game, identity=new_id(), revision=new_id(), records=len(rows))
        with ExitStack() as on_failure:
            memory = on_failure.enter_context(in_memory())
            with memory.begin():
                queries.create_tables(memory, head)
                queries.put_rows(memory, rows)
            with memory.begin() as with_pictures:
                picture_rows.put_pictures(memory, pictures or {})
                image = driver(memory).serialize()
                with_pictures.rollback()  # only the file keeps them
            lock = on_failure.enter_context(closing(Lock(path)))
            write_new(path, image)
            on_failure.pop_all()
        return cls(path, Loaded(memory, head), lock)

    @classmethod
    def open(cls, path: Path, copy: Copy, upgrade: Upgrade) -> Self:
        """Open a file of any format, from its copy. Only a writer upgrades the file itself."""
        with ExitStack() as on_failure:
            if copy.lock:
                on_failure.callback(copy.lock.close)
            file = cls(path, load(path, copy, upgrade), copy.lock)
            on_failure.pop_all()
        if copy.lock and file._old_revision is not None:
            file.catch_up()
        return file

    def close(self) -> None:
        if self._lock and self.is_open and not (self.trouble or self.vanished):
            self.pictures.tidy(self.revision)
        self._memory.close()
        if self._lock:
            self._lock.close()

    def carry_on_past_trouble(self) -> None:
        """From now on, a write that the file refuses is kept in memory, not raised or waited on."""
        self._carries_on = True
        self._connect()

    def _connect(self) -> None:
        wait = _WAIT_IN_PLAY if self._carries_on else USUAL_WAIT
        self._disk = self.pictures.disk = on_disk(self.path, wait)

    @property
    def mode(self) -> int | None:
        """The file's permissions, as they were when it was last there."""
        self._mode = mode_of(self.path) or self._mode
        return self._mode

    def snapshot(self) -> Snapshot:
        image = self.image()
        return Snapshot(self.path, self.identity, self.revision, image, self.mode, self.pictures)

    def take_identity(self, identity: str) -> None:
        """Make the copy in memory a version of that campaign. The file is not changed."""
        self.head = self._next_head(identity=identity, revision=self.revision)
        with self._memory.begin():
            queries.put_head(self._memory, self.head, self._schema)

    # Writing.

    def commit(
        self, step: int, label: str, rows: Mapping[Key, Row | None], history: Sequence[RowChange]
    ) -> None:
        """Write the rows, and keep `history` as this step in place of any from its number on."""
        changes = queries.packed([shortened(each) for each in history])
        first = max(self.head.first_step, step - limits.UNDO_STEPS + 1)

        def write(connection: Connection) -> None:
            queries.put_rows(connection, rows)
            queries.put_step(connection, step, label, changes, first)

        records = self._count_after(rows)
        self.pictures.note_used(rows.values())
        self._write(write, records=records, first_step=first, current_step=step, last_step=step)
        self.labels[step] = label

    def travel(self, to_step: int, rows: Mapping[Key, Row | None]) -> None:
        """Write the rows that undo or redo a step."""
        records = self._count_after(rows)
        self._write(lambda db: queries.put_rows(db, rows), records=records, current_step=to_step)

    def mend(self, damaged: Sequence[Key], sound: Mapping[Key, Row]) -> None:
        """Move damaged rows to where no write will replace them, and put sound ones in."""
        new_ids = {key: new_id() for key in damaged}

        def write(connection: Connection) -> None:
            for key, each in new_ids.items():
                queries.set_aside(connection, key, each)
            queries.put_rows(connection, sound)

        found = min(self.vanished, sum(self.row(key) is None for key in sound))
        self._write(write, records=self.head.records + len(sound) - found)
        self.vanished -= found

    def accept_losses(self) -> None:
        """Stop reporting vanished records, and end the history at its damaged steps."""
        damaged, head = self.damaged_steps, self.head
        first = max([head.first_step, *(n + 1 for n in damaged if n in self.done_steps)])
        last = min([head.last_step, *(n - 1 for n in damaged if n in self.undone_steps)])
        records = head.records - self.vanished
        self._write(lambda _: None, records=records, first_step=first, last_step=last)
        self.vanished = 0

    def _count_after(self, rows: Mapping[Key, Row | None]) -> int:
        before = len(self.held_among(rows))
        return self.head.records - before + sum(row is not None for row in rows.values())

    def _next_head(self, **changes: int | str) -> CampaignRow:
        values = queries.head_values(self.head)
        values.update({"revision": new_id()}, **changes)
        return CampaignRow(**values)

    def _write(self, write: Write, **head_changes: int) -> None:
        if self._lock is None:
            raise UserError(f"{self.path} is open only for reading.")
        head = self._next_head(**head_changes)
        with self._memory.begin():
            write(self._memory)
            queries.put_head(self._memory, head, self._schema)
            if not self.unsaved and self._old_revision is None:
                self.trouble = self._write_to_disk(write, head)
            if self.trouble and not self._carries_on:
                raise UserError(f"{self.path} could not be saved: {self.trouble}.")
        self.head = head
        self.unsaved += bool(self.trouble)

    def _write_to_disk(self, write: Write, head: CampaignRow) -> str:
        """Write to the file, and give the cause of failure, if any."""
        try:
            with self.pictures.turn, for_writing(self._disk) as disk, disk.begin():
                if queries.revision_of(disk) != self.revision:
                    return _REPLACED
                self._on_disk.add(head.revision)
                write(disk)
                picture_rows.put_pictures(disk, self.pictures.owed)
                queries.put_head(disk, head, self._schema)
        except SQL_ERRORS as error:
            return self._cause(error)
        self._on_disk = {head.revision}
        self.pictures.note_saved()
        return ""

    # Keeping the file level with the copy in memory.

    def catch_up(self) -> None:
        """Find out whether the file is still ours, and give it whatever it has missed."""
        try:
            with self.pictures.turn:
                ours = self._level_file()
            if ours and self._old_revision is not None:
                self._upgrade_file(self._old_revision)
        except SQL_ERRORS as error:
            self.trouble = self._cause(error)
            return
        except WriteError as error:
            self.trouble = f"its upgrade needs a backup and a new copy, and {error}".rstrip(".")
            return
        self.trouble = "" if ours else _REPLACED
        if ours:
            if self.unsaved:
                self.pictures.note_saved()
            self.unsaved, self._on_disk = 0, {self.revision}

    def _level_file(self) -> bool:
        """Give the file the writes that it has missed, if it is still ours. Gives whether it is."""
        is_behind = self.unsaved > 0 or self._old_revision is not None
        can_follow = self.unsaved > 0 and self._old_revision is None
        with for_writing(self._disk) if is_behind else self._disk.connect() as disk:
            if can_follow:
                copying.attach_image(driver(disk), self.image())
            with disk.begin():
                ours = queries.revision_of(disk) in self._on_disk
                if ours and can_follow:
                    self._on_disk.add(self.revision)
                    copying.copy_image(driver(disk))
                    picture_rows.put_pictures(disk, self.pictures.owed)
        return ours

    def _upgrade_file(self, old_revision: str) -> None:
        """Back the format 1 file up for good, and then replace it in one move."""
        real = real_path(self.path)
        earlier = backups.backups_in(backups.backup_folder(self.path, self.identity))
        with staged_with_pictures(real, self.image(), self.mode, self.pictures) as part:
            with real.open("r+b") as old:  # which a read-only file refuses
                snapshot = Snapshot(self.path, self.identity, old_revision, old.read(), self.mode)
            if not any(each.reason is Reason.UPGRADE for each in earlier):
                backups.write_backup(snapshot, datetime.now(UTC), Reason.UPGRADE)
            part.replace(real)
        self._old_revision = None

    def move_to(self, path: Path) -> None:
        """Write everything to a new file, and carry on there. The old one is left as it is."""
        with self.moving_to(path):
            pass

    @contextmanager
    def moving_to(self, path: Path) -> Iterator[None]:
        """As `move_to`, but if the block fails, the new file goes and the campaign stays."""
        with ExitStack() as on_failure:
            lock = self._lock
            if lock is None or real_path(path) != real_path(self.path):
                lock = on_failure.enter_context(closing(Lock(path)))
            with staged_with_pictures(path, self.image(), self.mode, self.pictures) as part:
                put_in_place(part, path)
            on_failure.callback(path.unlink)
            yield
            on_failure.pop_all()
        if self._lock and self._lock is not lock:
            self._lock.close()
        self._settle_at(path, lock)

    def _settle_at(self, path: Path, lock: Lock | None) -> None:
        self.path = path
        self.trouble, self.unsaved = "", 0
        self._lock = lock
        self._mode = mode_of(path)
        self._old_revision = None
        self._connect()
        self._on_disk = {self.revision}
        if lock:
            note_place(path, self.identity)

    def _cause(self, error: Exception) -> str:
        name = error_name(error)
        if not os.path.exists(self.path):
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

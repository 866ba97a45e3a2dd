"""When an open campaign is backed up."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from threading import Thread

from gmdesk.core.errors import UserError
from gmdesk.store import backups
from gmdesk.store.backups import Backup, Reason, Snapshot
from gmdesk.store.file import CampaignFile

BACKUP_SECONDS = 300


class BackupSchedule:
    """Backs up on opening, in play and on closing, and at once while the file is not saved."""

    def __init__(self, file: CampaignFile) -> None:
        self.failure = ""  # why the latest backup could not be written
        self._file = file
        self._writing: Thread | None = None
        self._last_at: float | None = None
        self._unsaved: Backup | None = None  # the one that has what the file now lacks

    def tick(self) -> None:
        """Start a backup in the background, if one is due."""
        if self._writing and self._writing.is_alive():
            return
        self._note_if_saved()
        is_due = self._last_at is None or time.monotonic() - self._last_at >= BACKUP_SECONDS
        if is_due or self._file.trouble:
            self._start()

    def back_up_now(self) -> None:
        self.wait()
        self._note_if_saved()
        self._start()
        self.wait()

    def wait(self) -> None:
        if self._writing:
            self._writing.join()

    def _note_if_saved(self) -> None:
        if self._unsaved and not self._file.unsaved:
            backups.make_routine(self._unsaved)
            self._unsaved = None

    def _start(self) -> None:
        """Write a backup, unless there is one of this revision."""
        file = self._file
        self._last_at = time.monotonic()
        earlier = backups.backups_in(backups.backup_folder(file.path, file.identity))
        tag = backups.revision_tag(file.revision)
        if file.is_open and all(each.tag != tag for each in earlier):
            reason = Reason.UNSAVED if file.unsaved else Reason.ROUTINE
            self._writing = Thread(target=self._write, args=(file.snapshot(), reason))
            self._writing.start()

    def _write(self, snapshot: Snapshot, reason: Reason) -> None:
        try:
            backup = backups.write_backup(snapshot, datetime.now(UTC), reason)
        except UserError as error:
            self.failure = str(error)
            return
        self.failure = ""
        if reason is Reason.UNSAVED:
            if self._unsaved:  # the new one has its steps too
                with suppress(OSError):
                    self._unsaved.path.unlink()
            self._unsaved = backup

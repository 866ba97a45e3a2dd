"""Watches an open campaign's file: backs it up, and says at once when it is not being saved."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

from PySide6.QtCore import QObject, QTimer

from gmdesk.campaign.campaign import SUFFIX, Unreadable
from gmdesk.core.errors import UserError
from gmdesk.core.folders import campaigns_folder
from gmdesk.store.places import unused_path
from gmdesk.ui import prefs
from gmdesk.ui.desk import Desk
from gmdesk.ui.widgets.basics import button, frame, label, row

Choice = tuple[str, Callable[[], object]]

CHECK_MS = 2_000
BACKUP_SECONDS = 300
UNSAVED_BACKUP_SECONDS = 30
_SAVE_COPY = "Save a copy elsewhere…"
_REPORTS_SHOWN = 2


class Guard(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._file = desk.campaign.file
        self._file.carries_on = True
        self._shown: dict[str, str] = {}  # each banner's text
        self._dismissed: set[Unreadable] = set()
        self._writing: Thread | None = None
        self._backup_failure = ""
        self._backed_up_at: float | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.check)
        self._timer.start(CHECK_MS)
        desk.changed.connect(self._show_state)
        desk.closing.connect(self._finish)
        QTimer.singleShot(0, self, self._show_state)

    def check(self) -> None:
        """On a timer, so that neither start-up nor a key press waits for it."""
        was_behind = self._file.unsaved
        self._file.catch_up()
        if was_behind and not self._file.unsaved:
            self._desk.say("Everything is saved again.")
        self._show_state()
        if self._writing and self._writing.is_alive():
            return
        self._banner("backup", "No backup.", self._backup_failure)
        pause = UNSAVED_BACKUP_SECONDS if self._file.trouble else BACKUP_SECONDS
        if self._backed_up_at is None or time.monotonic() - self._backed_up_at >= pause:
            self._back_up()

    def save_copy(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        folder = campaigns_folder() if campaigns_folder().is_dir() else Path.home()
        chosen, _ = QFileDialog.getSaveFileName(
            self._desk.window,
            "Save a copy, and carry on in it",
            str(unused_path(folder / self._file.path.name, "copy")),
            f"Campaigns (*{SUFFIX})",
            options=QFileDialog.Option.DontConfirmOverwrite,  # it never overwrites
        )
        if not chosen:
            return
        path = Path(chosen.removesuffix(SUFFIX) + SUFFIX)
        self._file.move_to(path)
        self._backed_up_at = None
        prefs.note_recent(path)
        prefs.remember("open", str(path.resolve()))
        self._show_state()
        self._desk.say(f"Everything is saved. You are now working in {path}.")

    def may_leave(self) -> bool:
        """Asks only if the file lacks something."""
        from gmdesk.ui.safety.leaving import ask_to_leave

        self._file.catch_up()
        return not self._file.trouble or ask_to_leave(self._desk.window, self._file, self.save_copy)

    def wait_for_backup(self) -> None:
        if self._writing:
            self._writing.join()

    def _back_up(self) -> None:
        from gmdesk.store.backups import is_backed_up, write_backup

        def write(path: Path, image: bytes, revision: str) -> None:
            try:
                write_backup(path, image, revision, datetime.now(UTC))
                self._backup_failure = ""
            except UserError as error:
                self._backup_failure = str(error)

        file = self._file
        self._backed_up_at = time.monotonic()
        if file.is_open and not is_backed_up(file):
            self._writing = Thread(target=write, args=(file.path, file.image(), file.revision))
            self._writing.start()

    def _finish(self) -> None:
        self._timer.stop()
        self._last_backup()
        self._desk.changed.connect(self._last_backup)  # a pane may yet save what was being typed

    def _last_backup(self) -> None:
        self.wait_for_backup()
        self._back_up()
        self.wait_for_backup()

    def _show_state(self) -> None:
        file, unreadable = self._file, self._desk.campaign.unreadable.values()
        text = file.trouble and (
            f"{file.path.name} cannot be written: {file.trouble}. "
            "You can play on, and a copy will hold everything."
        )
        self._banner("unsaved", "Not saved.", text, (_SAVE_COPY, self.save_copy))
        new = [str(each) for each in unreadable if each not in self._dismissed]
        more = [f"Nor could {len(new) - _REPORTS_SHOWN:,} more."] * (len(new) > _REPORTS_SHOWN)
        text = " ".join([*new[:_REPORTS_SHOWN], *more, "Nothing was deleted."] if new else [])
        restore = ("Backups…", lambda: self._desk.commands.run("restore"))
        self._banner("unreadable", "Left out.", text, restore, ("Dismiss", self._dismiss))

    def _dismiss(self) -> None:
        self._dismissed = set(self._desk.campaign.unreadable.values())
        self._show_state()

    def _banner(self, key: str, lead: str, text: str, *choices: Choice) -> None:
        """With no text, it goes."""
        if self._shown.get(key, "") == text:
            return
        self._shown[key] = text
        if not text:
            self._desk.set_banner(key, None)
            return
        words = (label(lead, "strong"), (label(text, wrap=True), 1))
        banner = frame("banner", row(*words, *(button(*each) for each in choices), margin=8))
        banner.setObjectName(key)
        self._desk.set_banner(key, banner)

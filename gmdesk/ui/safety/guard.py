"""Watches an open campaign's file, and says at once when it is unsaved, damaged or out of date."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from gmdesk.campaign.campaign import SUFFIX
from gmdesk.campaign.safety.backup_schedule import BackupSchedule
from gmdesk.campaign.safety.backups import newer_backup
from gmdesk.campaign.safety.mending import mend
from gmdesk.store.backups import Backup, make_routine
from gmdesk.store.folders import campaigns_folder
from gmdesk.store.places import real_path, unused_path
from gmdesk.ui.base import prefs
from gmdesk.ui.base.desk import Desk
from gmdesk.ui.base.later import later
from gmdesk.ui.base.names import CommandKey
from gmdesk.ui.safety.banners import Choice, SafetyBanners
from gmdesk.ui.safety.leaving import ask_to_leave
from gmdesk.ui.safety.restore import restore_in_place

CHECK_MS = 2_000
_SENTENCES_SHOWN = 2


class Guard(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._file = desk.campaign.file
        self._file.carry_on_past_trouble()
        self.backups = BackupSchedule(self._file)
        self._banners = SafetyBanners(desk)
        self._dismissed: set[str] = set()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.check)
        self._timer.start(CHECK_MS)
        desk.changed.connect(self._show_state)
        desk.closing.connect(self._finish)
        desk.when_idle(self._look_for_damage())
        later(self, self._greet).start()

    def check(self) -> None:
        """Catch the file up and back it up. It runs on a timer, so that no key press waits."""
        was_behind = self._file.unsaved
        self._file.catch_up()
        if was_behind and not self._file.unsaved:
            self._desk.say("Everything is saved again.")
        self._show_state()
        self._banners.show("backup", "No backup.", self.backups.failure)
        self.backups.tick()

    def save_copy(self) -> None:
        folder = campaigns_folder() if os.path.isdir(campaigns_folder()) else Path.home()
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
        self.backups.back_up_now()
        prefs.note_recent(path)
        prefs.remember("open", str(real_path(path)))
        self._show_state()
        self._desk.say(f"Everything is saved. You are now working in {path}.")

    def may_leave(self) -> bool:
        """Whether the campaign may close. It asks only if the file lacks something."""
        self._file.catch_up()
        if not self._file.trouble:
            return True
        self.backups.back_up_now()
        is_backed_up = not self.backups.failure
        return ask_to_leave(self._desk.window, self._file, self.save_copy, is_backed_up)

    def _finish(self) -> None:
        self._timer.stop()
        self.backups.back_up_now()
        # A pane may yet save what was being typed.
        self._desk.changed.connect(lambda: self.backups.back_up_now())

    def _greet(self) -> None:
        if self._file.is_open:
            self._show_state()
            self._offer_newer()

    def _show_state(self) -> None:
        file = self._file
        text = file.trouble and (
            f"{file.path.name} cannot be written: {file.trouble}. "
            "You can play on, and a copy will hold everything."
        )
        self._banners.show(
            "unsaved", "Not saved.", text, ("Save a copy elsewhere…", self.save_copy)
        )
        self._show_damage()

    # Steps that only a backup has.

    def _offer_newer(self) -> None:
        backup = newer_backup(self._desk.campaign)
        if backup is None:
            self._banners.hide("newer")
            return
        self._banners.show(
            "newer",
            "Newer version.",
            f"Your last steps of {backup.taken:%A %d %B, %H:%M} could not be saved to this file, "
            "but a backup has them.",
            ("Restore them", partial(restore_in_place, self._desk, backup)),
            ("Backups…", partial(self._desk.commands.run, CommandKey.RESTORE)),
            ("Dismiss", partial(self._decline, backup)),
        )

    def _decline(self, backup: Backup) -> None:
        make_routine(backup)
        self._banners.hide("newer")

    # Damage.

    def _look_for_damage(self) -> Iterator[None]:
        yield from self._desk.campaign.check_records()
        self._show_damage()

    def _show_damage(self) -> None:
        campaign = self._desk.campaign
        found = [each for each in campaign.damage() if each not in self._dismissed]
        choices: list[Choice] = [("Dismiss", self._dismiss_damage)]
        if campaign.unreadable or self._file.vanished:
            choices.insert(0, ("Bring back the last sound version", self._mend))
        self._banners.show("unreadable", "Damage.", _first_few(found), *choices)

    def _mend(self) -> None:
        told = _first_few(mend(self._desk.campaign))
        self._banners.show("mended", "Mended.", told, ("OK", partial(self._banners.hide, "mended")))

    def _dismiss_damage(self) -> None:
        self._dismissed = set(self._desk.campaign.damage())
        if self._file.vanished or self._file.damaged_steps:
            self._file.accept_losses()
        self._show_state()


def _first_few(sentences: list[str]) -> str:
    shown = sentences[:_SENTENCES_SHOWN]
    if more := len(sentences) - len(shown):
        shown.append(f"And {more:,} more.")
    return " ".join(shown)

"""Backups of a campaign: whole campaign files in the data folder, thinned by age."""

import os
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from gmdesk.core.errors import UserError
from gmdesk.core.folders import data_folder
from gmdesk.store.file import CampaignFile
from gmdesk.store.places import Lock, journal_of, path_key, staged, unused_path

RECENT = 12
# The first backup of each of so many hours, days and weeks. Only periods with a backup count, so
# a long break from play costs none, and a busy evening cannot push out an earlier one's.
PERIODS = {"%Y-%m-%d %H": 12, "%Y-%m-%d": 14, "%G-%V": 26}
_DISPLACED = "before restore"
_TIME = "%Y-%m-%d_%H-%M-%S-%f"


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    tag: str  # of the revision that it holds
    path: Path


def backup_folder(campaign: Path) -> Path:
    return data_folder() / "backups" / path_key(campaign)


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in backup_folder(campaign).glob("*.gmdesk"):
        time, _, tag = path.stem.partition("Z_")
        with suppress(ValueError):  # not one of ours, so neither listed nor thinned
            taken = datetime.strptime(time, _TIME).replace(tzinfo=UTC)
            found.append(Backup(taken.astimezone(), tag, path))
    return sorted(found, reverse=True)


def is_backed_up(file: CampaignFile) -> bool:
    return any(backup.tag == _tag(file.revision) for backup in backups_of(file.path))


def write_backup(campaign: Path, image: bytes, revision: str, now: datetime) -> None:
    """Touches no open campaign, so it may run on another thread."""
    folder = backup_folder(campaign)
    path = folder / f"{now.astimezone(UTC):{_TIME}}Z_{_tag(revision)}.gmdesk"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with staged(path, image) as part:
            part.replace(path)
        # The new one stays even if the clock has been put back.
        spare = {backup.path for backup in _surplus(backups_of(campaign))} - {path}
        for outdated in (*spare, *folder.glob(".*.part")):
            outdated.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{folder} could not be written: {error.strerror}.") from error


def _tag(revision: str) -> str:
    """Fit for a file name, whatever the campaign file says its revision is."""
    return sha256(repr(revision).encode()).hexdigest()[:12]


def _surplus(newest_first: Sequence[Backup]) -> set[Backup]:
    kept = set(newest_first[:RECENT])
    for period, how_many in PERIODS.items():
        earliest = {format(backup.taken, period): backup for backup in newest_first}
        kept.update(list(earliest.values())[:how_many])
    return set(newest_first) - kept


def restore(path: Path, backup: Backup) -> Path | None:
    """Put a backup at a closed campaign's path. Gives the new name of the file it displaces."""
    real = Path(os.path.realpath(path))
    lock = Lock(real)
    try:
        with staged(real, _image(backup)) as part:
            kept = _move_aside(real)
            part.replace(real)
    finally:
        lock.release()
    return kept


def restore_over(file: CampaignFile, backup: Backup) -> None:
    """Put a backup at an open campaign's path. The campaign stays open, under a new name."""
    real = Path(os.path.realpath(file.path))
    with staged(real, _image(backup)) as part:
        file.catch_up()
        if file.trouble:  # what is on disk is not what is open, so both are kept
            _move_aside(real)
        file.move_to(unused_path(real, _DISPLACED))
        part.replace(real)


def _image(backup: Backup) -> bytes:
    with closing(CampaignFile.open(backup.path, read_only=True)) as source:
        return source.image()


def _move_aside(path: Path) -> Path | None:
    kept = unused_path(path, _DISPLACED)
    for old, new in ((path, kept), (journal_of(path), journal_of(kept))):
        with suppress(FileNotFoundError):
            old.rename(new)
    return kept if kept.exists() else None

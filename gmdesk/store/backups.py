"""Where a campaign's backups are kept, and how they are found again.

A folder is named PATH+IDENTITY. A campaign's backups are those of its identity, under any path.
Each folder is thinned alone, so a copy that is played on cannot thin the original's. A folder with
no identity is release 1.0's, and is only read.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from gmdesk.core.pictures import Pictures
from gmdesk.store.connections import in_memory
from gmdesk.store.folders import data_folder
from gmdesk.store.picture_backups import back_up_pictures, drop_pictures_before
from gmdesk.store.picture_rows import used_pictures
from gmdesk.store.pictures import FilePictures
from gmdesk.store.places import path_key, place_of
from gmdesk.store.whole_files import make_folder, write_whole

RECENT = 12
# The first backup of each of so many hours, days and weeks. Only periods with a backup count, so
# a long break from play costs none, and a busy evening cannot push out an earlier one's.
PERIODS = {"%Y-%m-%d %H": 12, "%Y-%m-%d": 14, "%G-%V": 26}
_TIME = "%Y-%m-%d_%H-%M-%S-%f"
_SUFFIX = ".gmdesk"
_OWNER_MAY_WRITE = 0o600
_SEARCHED_BYTES = 1 << 20  # the identity is on one of a file's first pages


class Reason(StrEnum):
    """Why a backup was made. Only routine ones are thinned."""

    ROUTINE = ""
    UPGRADE = "before-upgrade"
    UNSAVED = "unsaved"  # it has steps that the campaign's file never got


class Snapshot(NamedTuple):
    """A campaign at one moment. Any thread may write it, while the open one plays on."""

    path: Path
    identity: str
    revision: str
    image: bytes
    mode: int | None
    pictures: FilePictures | None = None


@dataclass(frozen=True, order=True)
class Backup:
    taken: datetime
    tag: str  # of the revision that it holds
    path: Path
    reason: Reason

    @property
    def path_key(self) -> str:
        """The `path_key` of the campaign file that the backup was taken from."""
        return _owner(self.path.parent)[0]

    @property
    def identity(self) -> str:
        return _owner(self.path.parent)[1]


def revision_tag(revision: str) -> str:
    """A revision as part of a file name, whatever the campaign file says it is."""
    return sha256(repr(revision).encode()).hexdigest()[:12]


def backup_folder(path: Path, identity: str) -> Path:
    return data_folder() / "backups" / f"{path_key(path)}+{identity}"


# Writing.


def write_backup(snapshot: Snapshot, now: datetime, reason: Reason = Reason.ROUTINE) -> Backup:
    """Write a backup, and thin its folder."""
    folder, tag = backup_folder(snapshot.path, snapshot.identity), revision_tag(snapshot.revision)
    backup = Backup(now, tag, folder / _file_name(now, tag, reason), reason)
    make_folder(folder)
    mode = None if snapshot.mode is None else snapshot.mode | _OWNER_MAY_WRITE
    write_whole(backup.path, snapshot.image, mode)
    routine = [each for each in backups_in(folder) if each.reason is Reason.ROUTINE]
    # The new one stays even if the clock has been put back.
    surplus = {each.path for each in _surplus(routine)} - {backup.path}
    half_written = [each for each in _listing(folder) if each.suffix == ".part"]
    for outdated in (*surplus, *half_written):
        with suppress(OSError):  # the next backup tries again
            outdated.unlink()
    if snapshot.pictures and not snapshot.pictures.are_none:
        _write_pictures(snapshot, snapshot.pictures, now, mode)
    return backup


def _write_pictures(
    snapshot: Snapshot, pictures: Pictures, now: datetime, mode: int | None
) -> None:
    """Keep the pictures that a backup uses, and drop those that no backup uses any more."""
    identity = snapshot.identity
    with in_memory(snapshot.image) as held:
        back_up_pictures(identity, used_pictures(held), pictures.get, now, mode)
    folders = [folder for folder in _folders() if _owner(folder)[1] == identity]
    kept = (each for folder in folders for each in backups_in(folder))
    times = [each.taken for each in kept if each.reason is not Reason.UPGRADE]
    drop_pictures_before(identity, min(times, default=now))


def make_routine(backup: Backup) -> None:
    """Let an unsaved backup be thinned like any other, now that it need not be offered."""
    if backup.reason is Reason.UNSAVED:
        with suppress(OSError):  # then it is offered once more
            name = _file_name(backup.taken, backup.tag, Reason.ROUTINE)
            backup.path.rename(backup.path.with_name(name))


def _file_name(taken: datetime, tag: str, reason: Reason) -> str:
    return f"{taken.astimezone(UTC):{_TIME}}Z_{tag}_{reason}".removesuffix("_") + _SUFFIX


def _surplus(newest_first: Sequence[Backup]) -> set[Backup]:
    kept = set(newest_first[:RECENT])
    for period, how_many in PERIODS.items():
        earliest = {format(backup.taken, period): backup for backup in newest_first}
        kept.update(list(earliest.values())[:how_many])
    return set(newest_first) - kept


# Finding.


def backups_in(folder: Path) -> list[Backup]:
    """The backups in a folder, newest first."""
    found = []
    for path in _listing(folder):
        time, _, rest = path.stem.partition("Z_")
        tag, _, reason = rest.partition("_")
        with suppress(ValueError):  # not one of ours, so neither listed nor thinned
            taken = datetime.strptime(time, _TIME).replace(tzinfo=UTC).astimezone()
            if path.suffix == _SUFFIX:
                found.append(Backup(taken, tag, path, Reason(reason)))
    return sorted(found, reverse=True)


def backups_of(path: Path, identity: str) -> list[Backup]:
    """A campaign's backups, newest first: those made at this path, and at any earlier one."""
    own_folder = backup_folder(path, identity)
    own = backups_in(own_folder)
    found = list(own)
    for folder in _folders():
        if folder == own_folder or _owner(folder)[1] != identity:
            continue
        others = backups_in(folder)
        if own and _is_in_use(folder):  # by a copy, which shares only the time before they parted
            others = [each for each in others if each.taken < own[-1].taken]
        found += others
    upgraded_at = {each.path_key for each in found if each.reason is Reason.UPGRADE}
    return sorted(found + _format_1_backups(identity, upgraded_at), reverse=True)


def backups_for_lost(path: Path) -> list[Backup]:
    """The backups of a file that will not open, by the best clue that is left."""
    identities = {_owner(folder)[1] for folder in _folders()} - {""}
    start = _start_of(path)
    for identity in identities:
        if identity.encode() in start:
            return backups_of(path, identity)
    if place := place_of(path_key(path)):
        return backups_of(path, place.identity)
    if by_path := _format_1_backups("", {path_key(path)}):
        return by_path
    if path.suffix != _SUFFIX or not os.path.isfile(path):
        return []
    # It may be any campaign that has left its place, renamed and then ruined.
    in_use = {_owner(folder)[1] for folder in _folders() if _is_in_use(folder)}
    strays = [folder for folder in _folders() if _owner(folder)[1] in identities - in_use]
    return sorted((each for folder in strays for each in backups_in(folder)), reverse=True)


def _format_1_backups(identity: str, path_keys: set[str]) -> list[Backup]:
    """Those filed under these paths, or beside a backup of the revision that was upgraded."""
    found = []
    for folder in _folders():
        if not _owner(folder)[1]:
            held = backups_in(folder)
            if folder.name in path_keys or any(each.tag == identity for each in held):
                found += held
    return found


def _is_in_use(folder: Path) -> bool:
    """Whether the campaign is still at the path that this folder is for."""
    key, identity = _owner(folder)
    place = place_of(key)
    return place is not None and place.identity == identity and os.path.exists(place.file)


def _owner(folder: Path) -> tuple[str, str]:
    """The path key and the identity in a folder's name."""
    key, plus, identity = folder.name.rpartition("+")
    return (key, identity) if plus and identity.isalnum() else (folder.name, "")


def _folders() -> list[Path]:
    return _listing(data_folder() / "backups")


def _listing(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _start_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_SEARCHED_BYTES)
    except OSError:
        return b""

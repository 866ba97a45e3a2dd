"""The pictures of a campaign's backups: one file each, in a folder that all of them share.

A file's modification time is that of the latest backup that holds the picture.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from gmdesk.core.pictures import id_of
from gmdesk.store.folders import data_folder
from gmdesk.store.whole_files import make_folder, write_whole

_COARSE_CLOCK = timedelta(minutes=1)  # some file systems round their times


def picture_folder(identity: str) -> Path:
    return data_folder() / "backup-pictures" / identity


def backed_up_picture(identity: str, picture_id: str) -> bytes | None:
    try:
        content = (picture_folder(identity) / picture_id).read_bytes()
    except OSError:
        return None
    return content if id_of(content) == picture_id else None


def back_up_pictures(
    identity: str,
    used: Iterable[str],
    read: Callable[[str], bytes | None],
    now: datetime,
    mode: int | None,
) -> None:
    """Copy each picture that the folder lacks, and mark them all as held by a backup of now."""
    for picture_id in used:
        path = picture_folder(identity) / picture_id
        stamp = now.timestamp()
        try:
            stamp = max(stamp, path.stat().st_mtime)  # the clock may have been put back
        except OSError:
            if content := read(picture_id):
                make_folder(path.parent)
                write_whole(path, content, mode)
        with suppress(OSError):
            os.utime(path, (stamp, stamp))


def drop_pictures_before(identity: str, oldest_backup: datetime) -> None:
    """Delete the pictures that no backup holds any more."""
    with suppress(OSError):  # the next backup tries again
        for path in picture_folder(identity).iterdir():
            if path.stat().st_mtime < (oldest_backup - _COARSE_CLOCK).timestamp():
                path.unlink()

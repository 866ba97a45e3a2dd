"""What belongs to a campaign's path: its lock, its journal, and who was last seen there."""

import os
import sqlite3
import sys
import unicodedata
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from gmdesk.core.errors import UserError
from gmdesk.core.text.wording import numbered
from gmdesk.store.folders import data_folder
from gmdesk.store.plain_sqlite import error_name


class LastOpened(msgspec.Struct, frozen=True):
    """Where a campaign was last opened. It leads from a ruined file to its backups."""

    path: bytes
    identity: str

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.path))


def real_path(path: Path) -> Path:
    """The path with every symbolic link followed."""
    return Path(os.path.realpath(path))


def path_key(path: Path) -> str:
    """A name for a path that is the same for all its spellings, and fit for a file name."""
    real = Path(os.path.normcase(os.path.realpath(path)))
    return f"{real.stem[:40]}-{sha256(os.fsencode(real)).hexdigest()[:12]}"


def lock_key(path: Path) -> str:
    """The `path_key` that names a lock. A Mac ignores case, and how accents are encoded."""
    if sys.platform == "darwin":
        path = Path(unicodedata.normalize("NFC", os.path.realpath(path)).casefold())
    return path_key(path)


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


class Lock:
    """A campaign's lock: an exclusive transaction on an empty database in the data folder.

    The operating system holds it, so a crash frees it and a sync client cannot copy it.
    """

    def __init__(self, path: Path) -> None:
        self._held = ExitStack()
        place = data_folder() / "locks" / f"{lock_key(path)}.lock"
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(place, timeout=0, check_same_thread=False)
            self._held.callback(database.close)
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self.close()
            # With nowhere to keep locks, the file's revision still stops a second writer.
            if error_name(error).startswith("SQLITE_BUSY"):
                raise UserError(f"{path} is open in another gmdesk; close it there.") from None

    def close(self) -> None:
        self._held.close()


def note_place(path: Path, identity: str) -> None:
    note = _place_note(path_key(path))
    with suppress(OSError):  # the identity in the file still leads to its backups
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(msgspec.json.encode(LastOpened(os.fsencode(real_path(path)), identity)))


def place_of(key: str) -> LastOpened | None:
    """What was last noted for the path that has this `path_key`."""
    try:
        return msgspec.json.decode(_place_note(key).read_bytes(), type=LastOpened)
    except (OSError, msgspec.DecodeError):
        return None


def _place_note(key: str) -> Path:
    return data_folder() / "places" / f"{key}.json"


def unused_path(like: Path, remark: str) -> Path:
    """A free path beside this one: "Name (remark).gmdesk", numbered if that is taken."""
    paths = (like.with_stem(f"{like.stem} ({each})") for each in numbered(remark))
    return next(path for path in paths if not os.path.lexists(path))

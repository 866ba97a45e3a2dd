"""What belongs to a campaign's path: its lock, its journal, and a whole new file put there."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from gmdesk.core.errors import UserError
from gmdesk.core.folders import data_folder
from gmdesk.core.names import numbered
from gmdesk.store.connections import error_name


def path_key(path: Path) -> str:
    """The same for every spelling of a path, and fit for a file name."""
    real = Path(os.path.normcase(os.path.realpath(path)))
    return f"{real.stem[:40]}-{sha256(os.fsencode(real)).hexdigest()[:12]}"


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


class Lock:
    """The operating system holds it, so a crash frees it and a sync client cannot copy it.

    It is an exclusive transaction on an empty database in the data folder.
    """

    def __init__(self, path: Path) -> None:
        self._held = ExitStack()
        place = data_folder() / "locks" / f"{path_key(path)}.lock"
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
            database = self._held.enter_context(closing(sqlite3.connect(place, timeout=0)))
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            self.release()
            # With nowhere to keep locks, the file's revision still stops a second writer.
            if error_name(error).startswith("SQLITE_BUSY"):
                raise UserError(f"{path} is open in another gmdesk; close it there.") from None

    def release(self) -> None:
        self._held.close()


@contextmanager
def staged(path: Path, image: bytes) -> Iterator[Path]:
    """The bytes safely on disk beside the path, ready to be renamed to it."""
    part = path.parent / f".{token_hex(4)}.part"
    try:
        with part.open("xb") as file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
        yield part
    except FileExistsError:
        raise UserError(f"{path} already exists; choose another name.") from None
    except OSError as error:
        raise UserError(f"{path} could not be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            part.unlink()


def write_new(path: Path, image: bytes) -> None:
    """All of the file or none of it, and never over another."""
    with staged(path, image) as part:
        path.touch(exist_ok=False)
        journal_of(path).unlink(missing_ok=True)  # SQLite would play a stray one into the new file
        part.replace(path)


def unused_path(like: Path, remark: str) -> Path:
    """ "Name (remark).gmdesk", numbered if that is taken."""
    paths = (like.with_stem(f"{like.stem} ({each})") for each in numbered(remark))
    return next(path for path in paths if not path.exists())

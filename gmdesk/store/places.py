"""What belongs to a campaign's path: its lock, its journal, and a whole new file put there."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from filelock import BaseFileLock, FileLock, Timeout

from gmdesk.core.errors import UserError
from gmdesk.core.folders import data_folder


def path_key(path: Path) -> str:
    """The same for every spelling of a path, and fit for a file name."""
    real = Path(os.path.normcase(os.path.realpath(path)))
    return f"{real.stem[:40]}-{sha256(os.fsencode(real)).hexdigest()[:12]}"


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def take_lock(path: Path) -> BaseFileLock:
    """The operating system holds it, so a crash frees it and a sync client cannot copy it."""
    lock = FileLock(data_folder() / "locks" / f"{path_key(path)}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(f"{path} is open in another gmdesk; close it there first.") from None
    except OSError:
        pass  # With nowhere to keep locks, the file's revision still stops a second writer.
    return lock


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

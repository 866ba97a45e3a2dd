"""Writing a whole file at once: all of it or none, and safe from a power cut."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from shutil import copyfileobj

from gmdesk.core.errors import UserError
from gmdesk.store.places import journal_of

if sys.platform == "darwin":
    import fcntl


class WriteError(UserError):
    def __init__(self, path: Path, error: OSError) -> None:
        self.cause = str(error.strerror)
        if isinstance(error, PermissionError):
            self.cause = "it is open in another program, or it or its folder is read-only"
        super().__init__(f"{path} could not be written: {self.cause}.")


def mode_of(path: Path) -> int | None:
    """A file's permissions, or None if it is not there to ask."""
    try:
        return stat.S_IMODE(path.stat().st_mode)
    except OSError:
        return None


@contextmanager
def staged(path: Path, content: bytes | Path, mode: int | None = None) -> Iterator[Path]:
    """The content, or a file's, safely on disk beside the path, for the caller to rename to it."""
    part = path.parent / f".{token_hex(4)}.part"
    try:
        with part.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick may have no permissions
                    part.chmod(mode)
            with content.open("rb") if isinstance(content, Path) else BytesIO(content) as source:
                copyfileobj(source, file)
            file.flush()
            _flush(file.fileno())
        yield part
        flush_folder(path.parent)
    except OSError as error:
        raise WriteError(path, error) from error
    finally:
        with suppress(OSError):
            part.unlink()


def write_whole(path: Path, content: bytes, mode: int | None = None) -> None:
    with staged(path, content, mode) as part:
        part.replace(path)


def write_new(path: Path, image: bytes | Path, mode: int | None = None) -> None:
    """Write a campaign file where there is none."""
    with staged(path, image, mode) as part:
        put_in_place(part, path)


def put_in_place(part: Path, path: Path) -> None:
    """Give a staged campaign file a name that no file has."""
    if os.path.lexists(path):
        raise UserError(f"{path} already exists; choose another name.")
    journal_of(path).unlink(missing_ok=True)  # SQLite would play a stray one into the new file
    part.replace(path)


def make_folder(folder: Path) -> None:
    """Make a folder and any above it, so that they outlast a power cut."""
    missing = [each for each in (folder, *folder.parents) if not os.path.isdir(each)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(folder, error) from error
    for each in missing:
        flush_folder(each.parent)


def flush_folder(folder: Path) -> None:
    """Put a folder's list of names on the disk, where the system allows it. Windows does not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # its fsync stops at the drive's cache
        with suppress(OSError):  # a network drive may lack this
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)

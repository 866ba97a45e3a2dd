"""Reading a campaign file into memory, or refusing it with the cause. A refusal writes nothing."""

import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from gmdesk.core.errors import UserError
from gmdesk.store import copying, queries
from gmdesk.store.connections import (
    SQL_ERRORS,
    error_name,
    error_text,
    in_memory,
)
from gmdesk.store.format_1 import Upgrade, upgraded_database
from gmdesk.store.places import Lock
from gmdesk.store.tables import APPLICATION_ID, FORMAT_VERSION, CampaignRow

MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16sHBB8xI28xI4xI28x")
_JOURNAL_MODES = {1, 2}


class LostFileError(UserError):
    """The file is missing, cut or damaged, so a backup may help."""


class Copy(NamedTuple):
    """A file that has passed SQLite's check, in memory, and in the format that it was saved in."""

    memory: Connection
    version: int
    lock: Lock | None  # a reader has none


class EarlyCopy:
    """A writer's `copy_of` a file, made on a thread while the program goes on starting.

    Nearly all of that work is SQLite's, which runs beside Python.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        thread = ThreadPoolExecutor(max_workers=1)
        self._copy = thread.submit(copy_of, path)
        thread.shutdown(wait=False)

    def result(self) -> Copy:
        """Wait for the copy. This raises whatever making it raised."""
        return self._copy.result()


class Loaded(NamedTuple):
    memory: Connection
    head: CampaignRow
    old_revision: str | None = None  # the file's own, if it is still of format 1


class _Header(NamedTuple):
    magic: bytes
    page_size: int
    write_mode: int
    read_mode: int
    pages: int
    version: int
    application: int


def copy_of(path: Path, read_only: bool = False) -> Copy:
    """Check a file and copy it into memory. A writer locks it first."""
    with ExitStack() as on_failure:
        lock = None if read_only else on_failure.enter_context(closing(Lock(path)))
        _check_header(path)
        memory = on_failure.enter_context(in_memory())
        # Attaching rolls back a write that a crash left half done.
        with _explaining_errors(path), copying.reading(path, memory):
            version = _copy_in(path, memory)
        on_failure.pop_all()
    return Copy(memory, version, lock)


def load(path: Path, copy: Copy, upgrade: Upgrade) -> Loaded:
    """The copy in the current format, with its campaign row checked."""
    with ExitStack() as on_failure:
        memory = on_failure.enter_context(copy.memory)
        old_revision = None
        with _explaining_errors(path):
            if copy.version == 1:
                with memory as old:
                    memory = on_failure.enter_context(upgraded_database(old, upgrade))
                    with old.begin():
                        old_revision = queries.revision_of(old)
            with memory.begin():
                head = queries.sound_head(memory)
        if head is None:
            raise _damaged(path, "the part that describes the campaign fails its checksum")
        on_failure.pop_all()
    return Loaded(memory, head, old_revision)


@contextmanager
def _explaining_errors(path: Path) -> Iterator[None]:
    """Turn an error of SQLite's into a refusal that gives the cause."""
    try:
        yield
    except SQL_ERRORS as error:
        if error_name(error).startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise UserError(f"{path} could not be read: {error_text(error)}.") from error
        _check_length(path)
        raise _damaged(path, "its tables cannot be read") from error


def _copy_in(path: Path, memory: Connection) -> int:
    """Copy the attached file, if it is whole and of a format that can be read. Gives that."""
    version: int = memory.exec_driver_sql("PRAGMA disk.user_version").scalar_one()
    _check_length(path)
    if not 1 <= version <= FORMAT_VERSION:
        newer = f"{path} was saved by a newer gmdesk; update gmdesk to open it"
        with suppress(*SQL_ERRORS):
            copying.copy_in(memory)
            if queries.sound_head(memory):  # whose checksum covers the version
                raise LostFileError(f"{newer}. If there is none, its header is damaged.")
        raise UserError(f"{newer}.")
    if not copying.is_whole(memory):
        raise _damaged(path, "it fails SQLite's integrity check")
    copying.copy_in(memory)
    if memory.exec_driver_sql("SELECT count(*) FROM main.campaign").scalar() != 1:
        raise _damaged(path, "the part that describes the campaign is missing")
    return version


def _header(path: Path) -> _Header:
    try:
        with path.open("rb") as file:
            start = file.read(_HEADER.size)
    except FileNotFoundError:
        raise LostFileError(f"There is no campaign file at {path}.") from None
    except OSError as error:
        raise UserError(f"{path} could not be read: {error.strerror}.") from error
    if len(start) < _HEADER.size and MAGIC.startswith(start[: len(MAGIC)]):
        raise LostFileError(f"{path} is {'cut short' if start else 'empty'}.")
    return _Header(*_HEADER.unpack(start.ljust(_HEADER.size)))


def _check_header(path: Path) -> None:
    header = _header(path)
    if header.magic != MAGIC or header.application != APPLICATION_ID:
        # A campaign whose first bytes were overwritten looks like this too.
        raise LostFileError(f"{path} is not a gmdesk campaign.")
    if header.version < 1 or not {header.write_mode, header.read_mode} <= _JOURNAL_MODES:
        raise _damaged(path, "its header is wrong")


def _check_length(path: Path) -> None:
    header = _header(path)
    whole = header.page_size * header.pages
    if (size := path.stat().st_size) < whole:
        raise LostFileError(f"{path} is cut short: it has {size:,} of {whole:,} bytes.")


def _damaged(path: Path, cause: str) -> LostFileError:
    return LostFileError(f"{path} is damaged: {cause}.")

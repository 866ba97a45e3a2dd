"""Copying everything but the pictures between a campaign's file and its database in memory."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, NamedTuple

from gmdesk.store.header import FORMAT_VERSION, check_header, check_length, damaged, refuse
from gmdesk.store.places import Lock
from gmdesk.store.plain_sqlite import SQLITE_ERRORS, address_of, open_memory

_COPIED = ("campaign", "record", "history")
_TABLES = (*_COPIED, "picture")


class Copy(NamedTuple):
    """A file in memory, in the format that it was saved in.

    It has passed SQLite's check, unless the format is unknown: then it has what could be copied.
    """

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


def copy_of(path: Path, read_only: bool = False) -> Copy:
    """Check a file and copy it into memory, or refuse it. A writer locks it first."""
    with ExitStack() as on_failure:
        lock = None if read_only else on_failure.enter_context(closing(Lock(path)))
        check_header(path)
        memory = on_failure.enter_context(closing(open_memory()))
        try:
            # Attaching rolls back a write that a crash left half done.
            memory.execute("ATTACH ? AS disk", (address_of(path),))
            memory.execute("BEGIN")
            version = _check_and_copy(path, memory)
            memory.commit()
            memory.execute("DETACH disk")
        except SQLITE_ERRORS as error:
            refuse(path, error)
        on_failure.pop_all()
    return Copy(memory, version, lock)


def attach_image(disk: Connection, image: bytes) -> None:
    """Put the bytes of a campaign file beside an open one, before its transaction begins."""
    disk.execute("ATTACH ':memory:' AS image")
    disk.deserialize(image, name="image")


def copy_image(disk: Connection) -> None:
    """Replace a file's records and history with those of the image that is attached to it."""
    _copy(disk, "image")


def _check_and_copy(path: Path, memory: Connection) -> int:
    """Copy the attached file, if it is whole. Gives its format."""
    version: int = _value(memory, "PRAGMA disk.user_version")
    check_length(path)
    if not 1 <= version <= FORMAT_VERSION:
        with suppress(*SQLITE_ERRORS):
            _copy_in(memory)
        return version
    for table in ("sqlite_master", *_COPIED):  # so the pictures' pages are not read
        if _value(memory, f"PRAGMA disk.integrity_check({table})") != "ok":
            raise damaged(path, "it fails SQLite's integrity check")
    _copy_in(memory)
    if _value(memory, "SELECT count(*) FROM main.campaign") != 1:
        raise damaged(path, "the part that describes the campaign is missing")
    return version


def _copy_in(memory: Connection) -> None:
    """Fill an empty database from the attached file. Its picture table stays empty."""
    for setting in ("auto_vacuum", "application_id", "user_version"):
        value = _value(memory, f"PRAGMA disk.{setting}")
        memory.execute(f"PRAGMA main.{setting} = {value}")
    schema = "SELECT tbl_name, sql FROM disk.sqlite_master WHERE type IN ('table', 'index')"
    for table, definition in memory.execute(f"{schema} ORDER BY type DESC").fetchall():
        if definition and table in _TABLES:
            memory.execute(definition)
    _copy(memory, "disk")


def _copy(database: Connection, source: str) -> None:
    for table in _COPIED:
        database.execute(f"DELETE FROM main.{table}")
        database.execute(f"INSERT INTO main.{table} SELECT * FROM {source}.{table}")


def _value(database: Connection, query: str) -> Any:
    return database.execute(query).fetchall()[0][0]

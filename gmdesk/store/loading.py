"""Reading a campaign file into memory, or refusing it with the cause. A refusal writes nothing."""

import struct
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import SQLModel

from gmdesk.core.errors import UserError
from gmdesk.store.connections import (
    SQL_ERRORS,
    copy_whole,
    error_name,
    error_text,
    in_memory,
    on_disk,
)
from gmdesk.store.tables import APPLICATION_ID, FORMAT_VERSION

MAGIC = b"SQLite format 3\0"
_HEADER = struct.Struct(">16sH10xI28xI4xI28x")  # magic, page size, pages, version, application


class LostFileError(UserError):
    """The file is missing, cut or damaged, so a backup may help."""


def load(path: Path) -> Connection:
    _check_header(path)
    memory = in_memory()
    try:
        # Connecting rolls back a write that a crash left half done.
        with on_disk(path).begin() as disk:
            disk.exec_driver_sql("PRAGMA schema_version").all()  # takes the read lock
            copy_whole(disk, memory)
            _check_length(path)
        _check_content(path, memory)
    except (*SQL_ERRORS, UserError) as error:
        memory.close()
        if isinstance(error, UserError):
            raise
        if error_name(error).startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
            raise UserError(f"{path} could not be read: {error_text(error)}.") from error
        _check_length(path)
        raise _damaged(path) from error
    return memory


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_HEADER.size)
    except FileNotFoundError:
        raise LostFileError(f"There is no campaign file at {path}.") from None
    except OSError as error:
        raise UserError(f"{path} could not be read: {error.strerror}.") from error


def _check_header(path: Path) -> None:
    header = _header(path)
    if len(header) < _HEADER.size and MAGIC.startswith(header[: len(MAGIC)]):
        raise LostFileError(f"{path} is {'cut short' if header else 'empty'}.")
    magic, _, _, version, application = _HEADER.unpack(header.ljust(_HEADER.size))
    if magic != MAGIC or application != APPLICATION_ID:
        # A campaign whose first bytes were overwritten looks like this too.
        raise LostFileError(f"{path} is not a gmdesk campaign.")
    if version > FORMAT_VERSION:
        raise UserError(f"{path} was saved by a newer gmdesk; update gmdesk to open it.")
    if version < FORMAT_VERSION:
        raise _damaged(path)


def _check_length(path: Path) -> None:
    _, page_size, pages, _, _ = _HEADER.unpack(_header(path).ljust(_HEADER.size))
    if (size := path.stat().st_size) < page_size * pages:
        raise LostFileError(f"{path} is cut short: it has {size:,} of {page_size * pages:,} bytes.")


def _check_content(path: Path, memory: Connection) -> None:
    with memory.begin():
        if memory.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise _damaged(path)
        for table in SQLModel.metadata.tables.values():
            columns = ", ".join(column.name for column in table.columns)
            memory.exec_driver_sql(f"SELECT {columns} FROM {table.name} LIMIT 0").all()
        if memory.exec_driver_sql("SELECT count(*) FROM campaign").scalar() != 1:
            raise _damaged(path)


def _damaged(path: Path) -> LostFileError:
    return LostFileError(f"{path} is damaged.")

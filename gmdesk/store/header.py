"""The first bytes of a campaign file, and the refusals of a file that is not a sound campaign."""

import struct
from pathlib import Path
from typing import NamedTuple, NoReturn

from gmdesk.core.errors import UserError
from gmdesk.store.plain_sqlite import error_name, error_text

MAGIC = b"SQLite format 3\0"
APPLICATION_ID = 0x474D444B  # "GMDK"
FORMAT_VERSION = 2
_HEADER = struct.Struct(">16sHBB8xI28xI4xI28x")
_JOURNAL_MODES = {1, 2}


class LostFileError(UserError):
    """The file is missing, cut or damaged, so a backup may help."""


class _Header(NamedTuple):
    magic: bytes
    page_size: int
    write_mode: int
    read_mode: int
    pages: int
    version: int
    application: int


def check_header(path: Path) -> None:
    header = _header(path)
    if header.magic != MAGIC or header.application != APPLICATION_ID:
        # A campaign whose first bytes were overwritten looks like this too.
        raise LostFileError(f"{path} is not a gmdesk campaign.")
    if header.version < 1 or not {header.write_mode, header.read_mode} <= _JOURNAL_MODES:
        raise damaged(path, "its header is wrong")


def check_length(path: Path) -> None:
    header = _header(path)
    whole = header.page_size * header.pages
    if (size := path.stat().st_size) < whole:
        raise LostFileError(f"{path} is cut short: it has {size:,} of {whole:,} bytes.")


def damaged(path: Path, cause: str) -> LostFileError:
    return LostFileError(f"{path} is damaged: {cause}.")


def refuse(path: Path, error: Exception) -> NoReturn:
    """Turn an error of SQLite's into a refusal that gives the cause."""
    if error_name(error).startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
        raise UserError(f"{path} could not be read: {error_text(error)}.") from error
    check_length(path)
    raise damaged(path, "its tables cannot be read") from error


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

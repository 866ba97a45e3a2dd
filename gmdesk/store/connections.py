"""SQLite connections, set up so that a transaction holds everything and is durable at its end."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import cast

import sqlalchemy.dialects.sqlite  # noqa: F401 - it loads quicker now than after Qt
from sqlalchemy import Connection, Engine, NullPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

# The last comes from an error message that quotes a damaged schema.
SQL_ERRORS = (DBAPIError, sqlite3.Error, UnicodeDecodeError)
USUAL_WAIT = 2.0  # seconds, for another program to let go of the file


def on_disk(path: Path, wait: float = USUAL_WAIT) -> Engine:
    """An engine whose connections open whatever is at the path now, and never create a file."""
    return _engine(lambda: sqlite3.connect(address_of(path), timeout=wait, uri=True))


def address_of(path: Path) -> str:
    """The URI of an existing file. It has no host part, so that a Windows share is a path."""
    place = path.absolute().as_uri().removeprefix("file:").replace("///", "/", 1)
    return f"file://{place}?mode=rw"


def for_writing(engine: Engine) -> Connection:
    """A connection whose transactions fail at their start if another program holds the file."""
    return engine.connect().execution_options(exclusive=True)


def in_memory(image: bytes = b"") -> Connection:
    """A database in memory: an empty one, or a copy of a campaign file's bytes.

    The thread that makes it may hand it on to another.
    """
    connection = _engine(
        lambda: sqlite3.connect(":memory:", timeout=USUAL_WAIT, uri=True, check_same_thread=False)
    ).connect()
    if image:
        driver(connection).deserialize(image)
    return connection


def driver(connection: Connection) -> sqlite3.Connection:
    return cast("sqlite3.Connection", connection.connection.driver_connection)


def error_name(error: Exception) -> str:
    """SQLite's own name for an error, such as SQLITE_FULL."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "")


def error_text(error: Exception) -> str:
    return str(getattr(error, "orig", error))


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    def prepared() -> sqlite3.Connection:
        connection = connect()
        connection.isolation_level = None
        connection.text_factory = lambda text: text.decode(errors="replace")
        try:
            connection.execute("PRAGMA synchronous = EXTRA")  # flushes the journal's removal too
            connection.execute("PRAGMA fullfsync = ON")  # or macOS stops at the drive's cache
        except SQL_ERRORS:
            connection.close()
            raise
        return connection

    engine = create_engine("sqlite://", creator=prepared, poolclass=NullPool)
    event.listen(engine, "begin", _begin)
    return engine


def _begin(connection: Connection) -> None:
    exclusive = connection.get_execution_options().get("exclusive")
    connection.exec_driver_sql("BEGIN EXCLUSIVE" if exclusive else "BEGIN")

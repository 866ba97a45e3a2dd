"""SQLAlchemy's connections to a campaign, set up so that a transaction holds everything."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, Engine, NullPool, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from gmdesk.store.plain_sqlite import SQLITE_ERRORS, USUAL_WAIT, open_file, open_memory

SQL_ERRORS = (DBAPIError, *SQLITE_ERRORS)


def on_disk(path: Path, wait: float = USUAL_WAIT) -> Engine:
    """An engine whose connections open whatever is at the path now, and never create a file."""
    return _engine(lambda: open_file(path, wait))


def for_writing(engine: Engine) -> Connection:
    """A connection whose transactions fail at their start if another program holds the file."""
    return engine.connect().execution_options(exclusive=True)


def in_memory(image: bytes = b"") -> Connection:
    """A database in memory: an empty one, or a copy of a campaign file's bytes."""
    connection = adopted(open_memory())
    if image:
        driver(connection).deserialize(image)
    return connection


def adopted(database: sqlite3.Connection) -> Connection:
    """A connection that takes over one of SQLite's own, and closes it in the end."""
    return _engine(lambda: database).connect()


def driver(connection: Connection) -> sqlite3.Connection:
    return cast("sqlite3.Connection", connection.connection.driver_connection)


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)
    event.listen(engine, "begin", _begin)
    return engine


def _begin(connection: Connection) -> None:
    exclusive = connection.get_execution_options().get("exclusive")
    connection.exec_driver_sql("BEGIN EXCLUSIVE" if exclusive else "BEGIN")

"""SQLite's own connections, set up so that a transaction is durable at its end.

This file and those that copy a campaign in do without SQLAlchemy, so they can run while it loads.
"""

import sqlite3
from pathlib import Path

# The last comes from an error message that quotes a damaged schema.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)
USUAL_WAIT = 2.0  # seconds, for another program to let go of the file


def open_file(path: Path, wait: float) -> sqlite3.Connection:
    """Open whatever is at the path now. It never creates a file."""
    return _prepared(sqlite3.connect(address_of(path), timeout=wait, uri=True))


def open_memory() -> sqlite3.Connection:
    """An empty database in memory. The thread that makes it may hand it on to another."""
    return _prepared(
        sqlite3.connect(":memory:", timeout=USUAL_WAIT, uri=True, check_same_thread=False)
    )


def address_of(path: Path) -> str:
    """The URI of an existing file. It has no host part, so that a Windows share is a path."""
    place = path.absolute().as_uri().removeprefix("file:").replace("///", "/", 1)
    return f"file://{place}?mode=rw"


def error_name(error: Exception) -> str:
    """SQLite's own name for an error, such as SQLITE_FULL."""
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "")


def error_text(error: Exception) -> str:
    return str(getattr(error, "orig", error))


def _prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    connection.isolation_level = None
    connection.text_factory = lambda text: text.decode(errors="replace")
    try:
        connection.execute("PRAGMA synchronous = EXTRA")  # flushes the journal's removal too
        connection.execute("PRAGMA fullfsync = ON")  # or macOS stops at the drive's cache
    except SQLITE_ERRORS:
        connection.close()
        raise
    return connection

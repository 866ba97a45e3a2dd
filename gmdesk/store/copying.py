"""Copying everything but the pictures between a campaign's file and its database in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlmodel import SQLModel

from gmdesk.store.connections import address_of, driver

_TABLES = ("campaign", "record", "history")


@contextmanager
def reading(path: Path, memory: Connection) -> Iterator[None]:
    """One transaction in which the database in memory has the file attached, as `disk`."""
    driver(memory).execute("ATTACH ? AS disk", (address_of(path),))
    try:
        with memory.begin():
            yield
    finally:
        driver(memory).execute("DETACH disk")


def is_whole(memory: Connection) -> bool:
    """Whether the attached file passes SQLite's check. The pictures' pages are not read."""
    checks = (f"PRAGMA disk.integrity_check({table})" for table in ("sqlite_master", *_TABLES))
    return all(memory.exec_driver_sql(check).scalar() == "ok" for check in checks)


def copy_in(memory: Connection) -> None:
    """Fill an empty database from the attached file. Its picture table stays empty."""
    for setting in ("auto_vacuum", "application_id", "user_version"):
        value = memory.exec_driver_sql(f"PRAGMA disk.{setting}").scalar_one()
        memory.exec_driver_sql(f"PRAGMA main.{setting} = {value}")
    schema = "SELECT tbl_name, sql FROM disk.sqlite_master WHERE type IN ('table', 'index')"
    for table, definition in memory.exec_driver_sql(f"{schema} ORDER BY type DESC").all():
        if definition and table in SQLModel.metadata.tables:
            memory.exec_driver_sql(definition)
    _copy(memory, "disk", "main")


def attach_image(disk: Connection, image: bytes) -> None:
    """Put the bytes of a campaign file beside an open one, before its transaction begins."""
    driver(disk).execute("ATTACH ':memory:' AS image")
    driver(disk).deserialize(image, name="image")


def copy_image(disk: Connection) -> None:
    """Replace a file's records and history with those of the image that is attached to it."""
    _copy(disk, "image", "main")


def _copy(database: Connection, source: str, target: str) -> None:
    for table in _TABLES:
        database.exec_driver_sql(f"DELETE FROM {target}.{table}")
        database.exec_driver_sql(f"INSERT INTO {target}.{table} SELECT * FROM {source}.{table}")

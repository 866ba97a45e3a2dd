"""Reading and writing the rows of the picture table.

A damaged row is never replaced or deleted, since its pages may now lead into a sound record's.
"""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, LargeBinary, cast
from sqlmodel import col, delete, insert, select

from gmdesk.core.pictures import id_of, pictures_in_json
from gmdesk.store.connections import SQL_ERRORS, driver
from gmdesk.store.plain_sqlite import error_name
from gmdesk.store.tables import PictureRow, RecordRow, StepRow

_NUMBER, _ID = col(PictureRow.number), col(PictureRow.id)


class StoredPicture(NamedTuple):
    number: int
    content: bytes


def stored_pictures(database: Connection) -> set[str]:
    """The id of every picture, damaged or not."""
    return set(database.scalars(select(_ID)))


def sound_row(database: Connection, picture_id: str) -> StoredPicture | None:
    """The picture's latest row, unless that is damaged.

    Once SQLite has met a damaged page, its transaction can neither write nor commit.
    """
    rows = select(_NUMBER, cast(col(PictureRow.content), LargeBinary)).where(picture_id == _ID)
    try:
        found = database.execute(rows.order_by(_NUMBER.desc()).limit(1)).first()
    except SQL_ERRORS as error:
        if error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_TOOBIG")):
            return None
        raise
    return StoredPicture(*found) if found and id_of(found[1] or b"") == picture_id else None


def put_pictures(database: Connection, pictures: Mapping[str, bytes]) -> None:
    for picture_id, content in pictures.items():
        database.execute(insert(PictureRow), {"id": picture_id, "content": content})


def drop_rows(database: Connection, numbers: Iterable[int]) -> None:
    for number in numbers:
        database.execute(delete(PictureRow).where(col(PictureRow.number) == number))


def shrink(database: Connection) -> None:
    """Give the room of dropped pictures back to the disk. No transaction may be open."""
    driver(database).executescript("PRAGMA incremental_vacuum")


def used_pictures(database: Connection) -> set[str]:
    """The ids of the pictures that a record uses, or that Undo or Redo could bring back."""
    return used_by_records(database) | used_by_history(database)


def used_by_records(database: Connection) -> set[str]:
    bodies = database.scalars(select(cast(col(RecordRow.body), LargeBinary)))
    return {each for body in bodies for each in pictures_in_json(body or b"")}


def used_by_history(database: Connection) -> set[str]:
    used = set()
    for changes in database.scalars(select(cast(col(StepRow.changes), LargeBinary))):
        with suppress(zlib.error):  # a damaged step can never be undone
            used |= pictures_in_json(zlib.decompress(changes or b""))
    return used

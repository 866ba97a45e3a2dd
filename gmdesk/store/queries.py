"""Reading and writing the rows of a campaign's database, each with its checksum.

Records and steps go through statements on the table classes, and come back as tuples. An ORM
session reads 10,000 records several times slower, and every write would need one for each copy.
"""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, LargeBinary, bindparam, cast, func, tuple_
from sqlalchemy.dialects.sqlite import dialect, insert
from sqlmodel import Session, SQLModel, col, delete, select, update

from gmdesk.store.header import APPLICATION_ID, FORMAT_VERSION
from gmdesk.store.patches import RowPatch
from gmdesk.store.rows import Key, Row, RowChange, checksum
from gmdesk.store.tables import CampaignRow, RecordRow, StepRow

SET_ASIDE = "unreadable "  # before the kind of a row that play needed the place of
Delta = RowChange | RowPatch


class StoredRecord(NamedTuple):
    """A row as it was read, which may be damaged."""

    kind: str
    id: str
    name: str
    position: int
    checksum: int
    body: bytes

    @classmethod
    def sealed(cls, key: Key, name: str, position: int, body: bytes) -> "StoredRecord":
        return cls(*key, name, position, checksum(body, *key, name, position), body)

    @property
    def is_sound(self) -> bool:
        kind, record_id, name, position, expected, body = self
        return checksum(body or b"", kind, record_id, name, position) == expected

    @property
    def row(self) -> Row:
        return Row(self.name, self.position, self.body.decode())


_DELTAS = msgspec.json.Decoder(list[Delta])
_KIND, _ID, _NUMBER = col(RecordRow.kind), col(RecordRow.id), col(StepRow.number)
_ONE_RECORD = (bindparam("of_kind") == _KIND, bindparam("of_id") == _ID)
_RECORDS = select(_KIND, _ID, col(RecordRow.name), col(RecordRow.position)).add_columns(
    col(RecordRow.checksum), cast(col(RecordRow.body), LargeBinary)
)
_GET = _RECORDS.where(*_ONE_RECORD)
_HAS = select(_ID).where(*_ONE_RECORD)
_ADD = insert(RecordRow)
# An update in place lets SQLite skip the pages of a long record that stay the same.
_PUT = _ADD.on_conflict_do_update(
    index_elements=["kind", "id"],
    set_={name: _ADD.excluded[name] for name in ("name", "position", "checksum", "body")},
)
_DROP = delete(RecordRow).where(*_ONE_RECORD)
_STEPS = select(
    _NUMBER, col(StepRow.label), col(StepRow.checksum), cast(col(StepRow.changes), LargeBinary)
)
_ADD_STEP = insert(StepRow)
_DROP_STEPS = delete(StepRow).where((bindparam("new") <= _NUMBER) | (bindparam("first") > _NUMBER))
_REVISION = select(col(CampaignRow.revision))
_REVISE = update(CampaignRow)


# The campaign's own row.


def create_tables(database: Connection, head: CampaignRow) -> None:
    database.exec_driver_sql("PRAGMA auto_vacuum = INCREMENTAL")  # so that the file can shrink
    database.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    database.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
    SQLModel.metadata.create_all(database)
    database.execute(insert(CampaignRow), _sealed(head, schema_of(database)))


def schema_of(database: Connection) -> bytes:
    """The tables' definitions. The campaign row's checksum covers them too."""
    query = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    found = database.exec_driver_sql(query)
    return "".join(f"{sql}" for name, sql in found if name in SQLModel.metadata.tables).encode()


def sound_head(database: Connection) -> CampaignRow | None:
    """The campaign's row, or None if it or a table's definition is damaged."""
    with Session(database) as session:
        heads = session.exec(select(CampaignRow)).all()
    if len(heads) != 1 or heads[0] is None:
        return None
    is_sound = _sealed(heads[0], schema_of(database))["checksum"] == heads[0].checksum
    return heads[0] if is_sound else None


def put_head(database: Connection, head: CampaignRow, schema: bytes) -> None:
    database.execute(_REVISE, _sealed(head, schema))


def revision_of(database: Connection) -> str | None:
    return database.scalar(_REVISION)


def head_values(head: CampaignRow) -> dict[str, Any]:
    return {name: getattr(head, name) for name in CampaignRow.model_fields if name != "checksum"}


def _sealed(head: CampaignRow, schema: bytes) -> dict[str, Any]:
    values = head_values(head)
    return values | {"checksum": checksum(schema, FORMAT_VERSION, *values.values())}


# Records.


def records_of(database: Connection, kind: str, id_prefix: str) -> list[StoredRecord]:
    query = _RECORDS.where(
        col(RecordRow.kind) == kind, _ID.between(id_prefix, id_prefix + "\uffff")
    )
    found = database.execute(query.order_by(col(RecordRow.position), _ID)).all()
    return list(map(StoredRecord._make, found))


def records_after(database: Connection, key: Key, count: int) -> list[StoredRecord]:
    query = _RECORDS.where(tuple_(_KIND, _ID) > key).order_by(_KIND, _ID).limit(count)
    return list(map(StoredRecord._make, database.execute(query).all()))


def record_at(database: Connection, key: Key) -> StoredRecord | None:
    found = database.execute(_GET, _naming(key)).first()
    return None if found is None else StoredRecord._make(found)


def has_record(database: Connection, key: Key) -> bool:
    return database.scalar(_HAS, _naming(key)) is not None


def record_keys(database: Connection) -> set[Key]:
    return {(kind, record_id) for kind, record_id in database.execute(select(_KIND, _ID))}


def record_count(database: Connection) -> int:
    return database.scalar(select(func.count()).select_from(RecordRow)) or 0


def put_records(database: Connection, records: Iterable[StoredRecord]) -> None:
    """Write records as tuples, in the table's order, which takes half the time of naming them."""
    if values := [(*each[:-1], _text(each.body)) for each in records]:
        database.exec_driver_sql(_put_sql(), values)


@cache
def _put_sql() -> str:
    return str(_PUT.compile(dialect=dialect()))


def put_rows(database: Connection, rows: Mapping[Key, Row | None]) -> None:
    """Write each row. None deletes it."""
    put_records(
        database,
        (
            StoredRecord.sealed(key, row.name, row.position, row.body.encode())
            for key, row in rows.items()
            if row is not None
        ),
    )
    if drops := [_naming(key) for key, row in rows.items() if row is None]:
        database.execute(_DROP, drops)


def set_aside(database: Connection, key: Key, new_id: str) -> None:
    moved = update(RecordRow).where(*_ONE_RECORD).values(kind=f"{SET_ASIDE}{key[0]}", id=new_id)
    database.execute(moved, _naming(key))


def _naming(key: Key) -> dict[str, str]:
    return {"of_kind": key[0], "of_id": key[1]}


def _text(body: bytes) -> str | bytes:
    """A body as text. One that format 1 left broken keeps its bytes."""
    try:
        return body.decode()
    except UnicodeDecodeError:
        return body


# The history.


def packed(deltas: Sequence[Delta]) -> bytes:
    return zlib.compress(msgspec.json.encode(deltas), 1)


def put_step(database: Connection, number: int, label: str, changes: bytes, first: int) -> None:
    """Add a step in place of any from its number on, and drop those before the first."""
    database.execute(_DROP_STEPS, {"new": number, "first": first})
    values = {"number": number, "label": label, "changes": changes}
    database.execute(_ADD_STEP, values | {"checksum": checksum(changes, number, label)})


def sound_steps(database: Connection) -> dict[int, str]:
    """The label of each step that is not damaged, by its number."""
    return {
        number: label
        for number, label, expected, changes in database.execute(_STEPS)
        if checksum(changes or b"", number, label) == expected
    }


def deltas_of(database: Connection, number: int) -> list[Delta]:
    *_, changes = database.execute(_STEPS.where(col(StepRow.number) == number)).one()
    return _DELTAS.decode(zlib.decompress(changes))

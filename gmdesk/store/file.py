"""Reading and writing one campaign file. Each write is one transaction, with its history step."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import URL, Connection, bindparam, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import SQLModel, col, create_engine, delete, insert, select, update

from gmdesk.core import limits
from gmdesk.core.errors import UserError
from gmdesk.store.tables import APPLICATION_ID, FORMAT_VERSION, RecordRow, StepRow


class Row(NamedTuple):
    name: str
    position: int
    body: str


class RowChange(NamedTuple):
    kind: str
    id: str
    before: Row | None
    after: Row | None


@dataclass(frozen=True)
class Step:
    number: int
    label: str


_CHANGES = msgspec.json.Decoder(list[RowChange])
_PUT = insert(RecordRow).prefix_with("OR REPLACE")
_DROP = delete(RecordRow).where(
    col(RecordRow.kind) == bindparam("of_kind"), col(RecordRow.id) == bindparam("of_id")
)


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(URL.create("sqlite", database=str(path)))
        event.listen(self._engine, "connect", _on_connect)
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        self._connection = self._engine.connect()

    @classmethod
    def create(cls, path: Path, rows: Sequence[RowChange]) -> "CampaignFile":
        try:
            path.touch(exist_ok=False)
        except OSError as error:
            raise UserError(f"{path} could not be created: {error.strerror}.") from error
        file = cls(path)
        with file._transaction() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
            SQLModel.metadata.create_all(connection)
            _apply(connection, rows)
        return file

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        if not path.is_file():
            raise UserError(f"There is no campaign file at {path}.")
        return cls(path)

    def close(self) -> None:
        self._connection.close()
        self._engine.dispose()

    def bodies(self, kind: str, id_prefix: str = "") -> list[str]:
        query = (
            select(RecordRow.body)
            .where(
                RecordRow.kind == kind, col(RecordRow.id).between(id_prefix, id_prefix + "\uffff")
            )
            .order_by(col(RecordRow.position), col(RecordRow.id))
        )
        with self._transaction() as connection:
            return list(connection.scalars(query))

    def steps(self, undone: bool) -> list[Step]:
        query = select(StepRow.number, StepRow.label).where(StepRow.undone == undone)
        with self._transaction() as connection:
            return [Step(*row) for row in connection.execute(query.order_by(col(StepRow.number)))]

    def changes(self, step: Step) -> list[RowChange]:
        with self._transaction() as connection:
            packed = connection.scalar(select(StepRow.changes).where(StepRow.number == step.number))
        return _CHANGES.decode(zlib.decompress(packed or b""))

    def commit(self, step: Step, changes: Sequence[RowChange]) -> None:
        """Write the changes as this step, in place of any steps from its number on."""
        packed = zlib.compress(msgspec.json.encode(changes), 1)
        number = col(StepRow.number)
        with self._transaction() as connection:
            _apply(connection, changes)
            outdated = (number >= step.number) | (number <= step.number - limits.UNDO_STEPS)
            connection.execute(delete(StepRow).where(outdated))
            values = {
                "number": step.number,
                "label": step.label,
                "undone": False,
                "changes": packed,
            }
            connection.execute(insert(StepRow), values)

    def travel(self, step: Step, undone: bool, changes: Sequence[RowChange]) -> None:
        """Write the changes that undo or redo a step."""
        with self._transaction() as connection:
            _apply(connection, changes)
            marked = update(StepRow).where(col(StepRow.number) == step.number).values(undone=undone)
            connection.execute(marked)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._connection.begin():
                yield self._connection
        except DBAPIError as error:
            raise UserError(f"{self.path} could not be used: {error.orig}.") from error


def _on_connect(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")


def _apply(connection: Connection, changes: Sequence[RowChange]) -> None:
    if puts := [{"kind": c.kind, "id": c.id, **c.after._asdict()} for c in changes if c.after]:
        connection.execute(_PUT, puts)
    if drops := [{"of_kind": c.kind, "of_id": c.id} for c in changes if not c.after]:
        connection.execute(_DROP, drops)

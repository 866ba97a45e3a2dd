"""Upgrading a format 1 database, in memory. The file that it came from is not touched."""

import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import lru_cache, partial
from typing import Any

import msgspec
from sqlalchemy import Connection

from gmdesk.core.records.base import new_id
from gmdesk.store import queries
from gmdesk.store.backups import revision_tag
from gmdesk.store.connections import in_memory
from gmdesk.store.queries import StoredRecord
from gmdesk.store.rows import Key, Row, RowChange
from gmdesk.store.tables import CampaignRow

Body = dict[str, Any]
# From a game's key, a kind and a body, to the records that take its place. The first keeps its id.
Upgrade = Callable[[str, str, Body], list[tuple[str, Body]]]
_UpgradeRow = Callable[[Key, Row], dict[Key, Row]]

_OLD_CHANGES = msgspec.json.Decoder(list[tuple[str, str, Row | None, Row | None]])
_OLD_RECORDS = (
    "SELECT CAST(kind AS TEXT), CAST(id AS TEXT), CAST(name AS TEXT), CAST(position AS INTEGER), "
    "CAST(body AS BLOB) FROM record"
)
_OLD_STEPS = "SELECT number, CAST(label AS TEXT), undone, CAST(changes AS BLOB) FROM history"
# What a body of the wrong shape raises. Such a record stays as it is, to be reported.
_WRONG_SHAPE = (msgspec.MsgspecError, ValueError, TypeError, LookupError, AttributeError)


def upgraded_database(old: Connection, upgrade: Upgrade) -> Connection:
    """A new database of the current format, with the old one's records and history."""
    with ExitStack() as on_failure, old.begin():
        new = on_failure.enter_context(in_memory())
        game, revision = old.exec_driver_sql("SELECT game, revision FROM campaign").one()
        # The same file gets the same identity at every try, and on every computer.
        head = CampaignRow(game=str(game), identity=revision_tag(revision), revision=new_id())
        upgrade_row = partial(_upgraded_row, partial(upgrade, head.game))
        with new.begin():
            queries.create_tables(new, head)
            _copy_records(old, new, upgrade_row)
            # One step's "after" is mostly the next one's "before".
            _copy_history(old, new, head, lru_cache(maxsize=64)(upgrade_row))
            head.records = queries.record_count(new)
            queries.put_head(new, head, queries.schema_of(new))
        on_failure.pop_all()
    return new


def _copy_records(old: Connection, new: Connection, upgrade_row: _UpgradeRow) -> None:
    records = []
    for kind, record_id, name, position, body in old.exec_driver_sql(_OLD_RECORDS):
        try:
            rows = upgrade_row((kind, record_id), Row(name, position, body.decode()))
        except UnicodeDecodeError:
            records.append(StoredRecord.sealed((kind, record_id), name, position, body))
            continue
        for key, row in rows.items():
            records.append(StoredRecord.sealed(key, row.name, row.position, row.body.encode()))
    queries.put_records(new, records)


def _copy_history(
    old: Connection, new: Connection, head: CampaignRow, upgrade_row: _UpgradeRow
) -> None:
    steps = old.exec_driver_sql(f"{_OLD_STEPS} ORDER BY number")
    for count, (_, label, undone, packed) in enumerate(steps, start=1):
        head.last_step = count
        if not undone:
            head.current_step = count
        try:
            old_changes = _OLD_CHANGES.decode(zlib.decompress(packed))
        except (zlib.error, msgspec.DecodeError, UnicodeDecodeError):
            continue  # the gap is reported as a damaged step
        changes = []
        for kind, record_id, old_before, old_after in old_changes:
            before = upgrade_row((kind, record_id), old_before) if old_before else {}
            after = upgrade_row((kind, record_id), old_after) if old_after else {}
            changes += [RowChange(*key, before.get(key), after.get(key)) for key in before | after]
        # Of the several records that one became, a step keeps those that it changed.
        changes = [each for each in changes if each.before != each.after] or changes
        queries.put_step(new, count, label, queries.packed(changes), head.first_step)


def _upgraded_row(
    upgrade: Callable[[str, Body], list[tuple[str, Body]]], key: Key, row: Row
) -> dict[Key, Row]:
    try:
        (_, first), *others = upgrade(key[0], msgspec.json.decode(row.body, type=dict))
        bodies = {key: first} | {(kind, body["id"]): body for kind, body in others}
        return {each: _row(body) for each, body in bodies.items()}
    except _WRONG_SHAPE:
        return {key: row}


def _row(body: Body) -> Row:
    name = msgspec.convert(body.get("name", ""), str)
    position = msgspec.convert(body.get("order", 0), int)
    return Row(name, position, msgspec.json.encode(body).decode())
